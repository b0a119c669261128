"""A fight's turn card: the order, everyone's state, and whose turn it is."""

from bot.records.assaults import Assault
from bot.records.characters import Character
from bot.records.fights import Fight, Fighter
from bot.records.requests import Request
from bot.table.core.snapshot import Table
from bot.table.fights import turn_actions
from bot.ui.characters import condition_lines
from bot.ui.core.cards import Card, Colour
from bot.ui.core.markdown import bold, escape, lines
from bot.ui.fights import turn_controls
from bot.ui.fights.blow_lines import reloading, roughly
from bot.words import roll_words
from rules.errors import Refusal
from rules.language import Name, all_of, say, term


def draw(table: Table, fight: Fight, *, gm: bool = False) -> Card:
    """The card for everyone or, with `gm`, the GM's private one with the NPCs' numbers and further controls."""
    with table.in_public(unless=gm):
        table = table.seen_by(fight.party)
        rows = [_line(table, band, up=band == fight.up and not fight.ended, gm=gm) for band in _bands(fight)]
        if fight.ended:
            return Card(say("The fight ended in round {round}", round=fight.round), lines(*rows), pings=())
        if not fight.up:
            empty = say("Nobody is fighting yet. A GM brings them in with `/fight add`.")
            return Card(say("⚔️ Round {round}", round=fight.round), empty, Colour.WAITING, pings=())
        return Card(
            say("⚔️ Round {round}: {who}", round=fight.round, who=escape(_band_name(table, fight.up))),
            lines(*rows, *_notes(table, fight, gm=gm)),
            Colour.GM if gm else Colour.WAITING,
            rows=turn_controls.for_the_gm(table, fight) if gm else turn_controls.for_everyone(table, fight),
        )


def _bands(fight: Fight) -> list[list[Fighter]]:
    """Those who share a line. A band that is split on its turn stays together until that is over."""
    bands: dict[object, list[Fighter]] = {}
    up = fight.up
    for each in fight.fighters:
        bands.setdefault(None if each in up else each.band or each.who, []).append(each)
    return list(bands.values())


def name(table: Table, fighter: Fighter) -> str:
    """What a fighter is called by now."""
    character = table.get(Character, fighter.who.character)
    return character.name if character else fighter.who.name


def _band_name(table: Table, band: list[Fighter]) -> str:
    first = name(table, band[0])
    return first if len(band) == 1 else f"{first.rpartition(' ')[0] or first} ×{len(band)}"


def _line(table: Table, band: list[Fighter], *, up: bool, gm: bool) -> str:
    """One fighter, or a band with a shorter line for each of its members."""
    character = table.get(Character, band[0].who.character)
    # An NPC's initiative is its Agility, give or take a die.
    initiative = f" ({band[0].initiative[0]})" if band[0].initiative and character and (gm or not character.npc) else ""
    called = escape(_band_name(table, band))
    head = f"{'▶️' if up else '▫️'} {bold(called) if up else called}{initiative}"
    if len(band) == 1:
        return " · ".join([head, *_state(table, band[0], gm=gm)])
    alike: dict[tuple[str, ...], list[str]] = {}
    for each in band:
        alike.setdefault(tuple(_state(table, each, gm=gm)), []).append(escape(name(table, each).rpartition(" ")[2]))
    return lines(head, *(" · ".join([f"↳ {', '.join(numbers)}", *state]) for state, numbers in alike.items()))


def _state(table: Table, fighter: Fighter, *, gm: bool) -> list[str]:
    character, health, facts = table.get(Character, fighter.who.character), table.game.health, []
    if not character:
        return []
    if table.is_dead(character.id):
        return [term(table.game.conditions.dead)]
    if (rule := table.pool_rules(character).get(health)) and rule.start:
        left = table.pools(character)[health]
        exactly = say("{left} {pool}", left=rule.shown(left), pool=term(health))
        facts.append(str(roughly(left, rule.start)) if character.npc and not gm else exactly)
    return facts + condition_lines.of(table, character.id, apparent=not gm, but=table.game.conditions.fighting)


def _notes(table: Table, fight: Fight, *, gm: bool) -> list[str]:
    """What has to be reloaded, what the attack button repeats, and who has a blow to answer."""
    found, attackers = [], turn_actions.acting(table, fight)
    if attackers and table.game.combat and (gm or not attackers[0].npc):
        found += _about_the_attack(table, fight, attackers[0])
    if defenders := dict.fromkeys(each.name for _, each in waited_for(table, fight, fight.id)):
        found.append(say("⏳ Still to defend, above: {names}.", names=escape(str(all_of(list(defenders))))))
    return found


def _about_the_attack(table: Table, fight: Fight, attacker: Character) -> list[str]:
    foe = next(iter(turn_actions.usual_foes(table, fight)), None)
    try:
        attack = turn_actions.planned(table, fight, attacker, foe)
    except Refusal as refusal:
        return [escape(str(refusal))] if foe else []
    if mark := turn_actions.unloaded(table, attacker, attack.weapon.name):
        return [
            escape(
                say("🏹 {weapon} is not loaded. {time}", weapon=Name(mark.weapon), time=reloading(mark.half_actions))
            )
        ]
    kept = [*map(term, attack.situations), roll_words.terms(turn_actions.modifiers(table, fight, attacker, foe))]
    return [escape(say("As last time: {terms}.", terms=", ".join(filter(None, kept))))] if any(kept) else []


def waited_for(table: Table, fight: Fight, since: int) -> list[tuple[Assault, Character]]:
    """Those who have still to answer a blow that was struck here after this id, each with its card."""
    assaults = (each for each in table.all(Request).values() if isinstance(each, Assault) and each.id > since)
    seats = ((each, each.seats[index]) for each in assaults if each.channel == fight.channel for index in each.waiting)
    return [(each, found) for each, seat in seats if (found := table.get(Character, seat.who.character))]
