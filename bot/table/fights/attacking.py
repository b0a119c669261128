"""/attack: making an attack of one blow or several."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from msgspec.structs import replace

from bot.records.assaults import Assault
from bot.records.characters import Character, LastAttack, Mark, Plan
from bot.table.characters import finding, marks
from bot.table.core.acts import Act, Visit
from bot.table.fights import blows, defences, turns
from bot.table.fights.game import combat_of, require_able
from bot.table.options import attempts
from bot.table.options.typed_options import Ask
from bot.table.rolls import requests, rolling, seats
from rules.combat import Attack, Combat
from rules.errors import Refusal
from rules.language import Name, Plural, any_of, quoted
from rules.names import Names
from rules.targets import Attempt, Term


class Swing(NamedTuple):
    """One blow, as it is declared."""

    attacker: Character
    foe: Character
    attack: Attack
    modifiers: tuple[Term, ...] = ()


def last_foe(visit: Visit, character: Character) -> Character | None:
    """Whom a character attacked last, if they are still there."""
    last = visit.table.get(LastAttack, character.id)
    return visit.table.get(Character, last.foe) if last else None


def read_location(combat: Combat, text: str) -> str:
    """The location that a typed name means."""
    if found := Names.of(combat.locations).find(text):
        return found
    choices = any_of(list(map(Name, combat.locations)))
    raise Refusal("{text} is not one of {choices}.", text=quoted(text), choices=choices)


def attack(act: Act, ask: Ask) -> Assault:
    """Make an attack. The target and the weapon default to the last used, or else the sheet's first weapon."""
    combat, character = combat_of(act.table), finding.actor(act, ask.as_)
    usual = defences.habits(act.table, character.id)
    foes = foes_named(act, ask.target) if ask.target else list(filter(None, [last_foe(act, character)]))
    if not foes:
        raise Refusal("Whom does {who} attack? Name them with target:.", who=character.name)
    situations = [each for each in ask.situation.split(",") if each.strip()]
    declared = combat.declare(character.sheet, ask.weapon, usual.weapon, ask.action, situations)
    if ask.location:
        declared = combat.aimed_at(declared, read_location(combat, ask.location))
    if ask.weapon or not ask.action:  # An action may bring its own weapon, as a grapple does.
        act.put(replace(usual, weapon=declared.weapon.name))
    count = combat.blows(character.sheet, declared)
    if len(foes) > count:
        raise Refusal(
            Plural(
                "This attack has {count} blow. Name fewer targets.",
                "This attack has {count} blows. Name fewer targets.",
                count,
            )
        )
    declared, modifiers = (
        combat.disguised(declared) if character.npc else declared,
        attempts.modifier(ask.mod, by_gm=act.gm),
    )
    return strike(act, [Swing(character, foe, declared, modifiers) for foe, _ in zip(cycle(foes), range(count))])


def foes_named(visit: Visit, text: str) -> list[Character]:
    """One character for each name on a list."""
    names = [text] if finding.called(visit.table, text) else filter(None, map(str.strip, text.split(",")))
    return [finding.in_play(visit, finding.find(visit, name)) for name in names]


def strike(act: Act, swings: Sequence[Swing]) -> Assault:
    """Roll these blows on one card. Whatever would refuse one of them does so before any die is rolled."""
    if len(swings) > blows.MOST:
        raise Refusal("One card holds {most} blows. Attack with fewer at a time.", most=blows.MOST)
    assault = Assault(act.id, act.caller.user, act.place, (), blows=())
    for swing in swings:
        assault = _declare(act, assault, swing)
    requests.admit(act, assault)
    for index, swing in enumerate(swings):
        rolled = rolling.roll(act, assault, assault.attacker(index), None, foe=swing.foe.who)
        assault = blows.settle(act, assault.with_seat(2 * index, rolled), index)
        _leave_its_marks(act, swing, assault.blows[index].reloading)
    turns.note_action(act, {swing.attacker.id for swing in swings})
    return act.put(assault)


def _declare(act: Act, assault: Assault, swing: Swing) -> Assault:
    attacker, foe, attack, modifiers = swing
    require_able(act.table, attacker)
    combat, roller = combat_of(act.table), act.table.roller(attacker.id)
    blow, defender = blows.aimed(act, act.new_id() if assault.blows else act.id, attacker, foe, attack)
    own = combat.target(roller, act.table.roller(foe.id), attack)
    seat = seats.seat_for(act, attacker.who, Attempt(own.subject, extras=modifiers))
    seat = seats.taken_up(act, replace(seat, target=act.game.adjusted(own, roller, seat.attempt)))
    blow = replace(blow, reloading=combat.reloading(attacker.sheet, attack), at_hand=_wields(act, attacker, attack))
    return replace(assault, seats=(*assault.seats, seat, defender), blows=(*assault.blows, blow))


def _wields(visit: Visit, character: Character, attack: Attack) -> bool:
    """An NPC's attack has only the start of its weapon's name, without the figures."""
    return any(name.startswith(attack.weapon.name) for name in visit.game.equipment.wielded(character.sheet))


def _leave_its_marks(act: Act, swing: Swing, reloading: int) -> None:
    """Remember an attack for next time and, in a fight, put its maker in the stance that it leaves."""
    combat, id_, weapon = combat_of(act.table), swing.attacker.id, swing.attack.weapon.name
    act.put(LastAttack(id_, act.id, swing.foe.id, swing.attack, swing.modifiers))
    if (habits := defences.habits(act.table, id_)).plan != Plan():
        act.put(replace(habits, plan=Plan()))
    if not act.table.fight:
        return
    if stance := combat.leaves(swing.attack):
        marks.add(act, id_, marks.made(act, stance, act.id))
    marks.lift(act, [id_], lambda mark: mark.weapon == weapon)
    if reloading > 1:  # Half an action fits in the same turn as the shot.
        marks.add(act, id_, Mark(combat.unloaded, act.id, "fight", weapon=weapon, half_actions=reloading))


async def again(act: Act, id_: int) -> Assault:
    """The same attack on the same foes. Each card gives one, so a double tap does not attack twice."""
    earlier, combat = await requests.find_as(act, Assault, id_), combat_of(act.table)
    if not act.controls(mine := earlier.attacker(0).who):
        raise Refusal("Only {who}'s player or a GM can attack with them.", who=mine.name)
    if earlier.repeated:
        raise Refusal("This attack has been repeated already. Use the button on the newer card.")
    act.put(replace(earlier, repeated=True))
    act.take_up(act.id, act.caller.channel)
    swings = []
    for index, blow in enumerate(earlier.blows):
        attacker, foe = (finding.still_there(act.table, each.who) for each in earlier.seats[2 * index : 2 * index + 2])
        if blow.at_hand and not _wields(act, attacker, blow.attack):
            raise Refusal("{who} no longer has that weapon at hand. Use /attack.", who=attacker.name)
        swings.append(Swing(attacker, foe, combat.repeated(blow.attack), earlier.attacker(index).attempt.extras))
    return strike(act, swings)
