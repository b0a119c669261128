"""The card of an attack, and its players' buttons. A spell's is left to `spell_cards`."""

from msgspec.structs import replace

from bot.records.assaults import Assault, Hazard, Spellcasting
from bot.records.characters import Character
from bot.table.characters import pools
from bot.table.core.snapshot import Table
from bot.table.fights import defences, defending
from bot.ui.core.cards import Card, Colour, notice
from bot.ui.core.controls import PER_ROW, Button, Control, Style, Tap, Verb, cancel_button
from bot.ui.core.markdown import bold, escape, lines
from bot.ui.fights import hazard_cards, spell_cards
from bot.ui.fights.blow_lines import BlowLines, combat_of, reloading
from rules.language import Message, Name, say, say_plural

_DEFENCES = {"parry": Message("Parry"), "dodge": Message("Dodge")}
_EXTRA_DEFENCES = {"parry": Message("{pool}: extra parry"), "dodge": Message("{pool}: extra dodge")}


def body(table: Table, assault: Assault, gm: bool) -> Card:
    """The card without its controls. With `gm`, it has an NPC's numbers."""
    if isinstance(assault, Spellcasting):
        return spell_cards.body(table, assault, gm)
    if isinstance(assault, Hazard):
        return hazard_cards.body(table, assault, gm)
    told = [BlowLines(table, assault, index, gm=gm) for index in range(len(assault.blows))]
    half_actions = assault.blows[0].reloading if gm or not assault.seats[0].veiled else 0
    footer = reloading(half_actions) if half_actions else ""
    if len(told) == 1:
        return Card(told[0].headline, lines(*told[0].details()), told[0].colour, footer=footer)
    return replace(_several(assault, told), footer=footer)


def _several(assault: Assault, told: list[BlowLines]) -> Card:
    """A miss takes one line, and what all the blows share is said once."""
    names = list(dict.fromkeys(assault.attacker(index).who.name for index in range(len(told))))
    hits, first = [each for each in told if each.hits], told[0]
    same_weapon, same_sum = (
        all(each.how == first.how for each in told),
        all(each.working == first.working for each in told),
    )
    rows = [first.how * same_weapon, *first.working * same_sum]
    for each in told:
        if each.hits:
            rows += [bold(each.headline), *each.details(with_weapon=not same_weapon, with_sum=not same_sum)]
        else:
            rows.append(f"{each.headline} · {each.die}")
    colours = [each.colour for each in hits]
    colour = next((each for each in (Colour.WAITING, Colour.FAILURE, Colour.SUCCESS) if each in colours), first.colour)
    who = names[0] if len(names) == 1 else f"{names[0].rpartition(' ')[0] or names[0]} ×{len(names)}"
    title = say_plural(
        "{who}: {count} hit in {blows}", "{who}: {count} hits in {blows}", len(hits), who=escape(who), blows=len(told)
    )
    return Card(title, lines(*rows), colour)


def buttons(table: Table, assault: Assault) -> list[Control]:
    """The defenders' choices while a blow waits for them, and afterwards Attack again."""
    if not table.game.combat:
        return []
    if isinstance(assault, Spellcasting):
        return spell_cards.buttons(table, assault)
    if waiting := defending.unanswered(assault):
        return _defences(table, assault, waiting)
    still_there = all(table.get(Character, seat.who.character) for seat in assault.seats)
    if still_there and not assault.repeated:
        return [Button(say("Attack again"), Tap(Verb.AGAIN, table.id, assault.id), Style.MAIN)]
    return []


def _defences(table: Table, assault: Assault, waiting: list[int]) -> list[Control]:
    """Each defender's tap answers the first blow at their own character."""

    def tap(choice: str, costly: bool) -> Tap:
        return Tap(Verb.DEFEND, table.id, assault.id, (choice, int(costly), sum(1 << index for index in waiting)))

    found: list[Control] = []
    open_ = {each for index in waiting for each in defences.on_offer(table, assault, index).items()}
    for defence, costly in sorted(open_, key=lambda each: (each[1], each[0] != "parry")):
        label = _EXTRA_DEFENCES[defence].of(pool=Name(combat_of(table, assault).extra_defence))
        found.append(
            Button(
                str(label if costly else _DEFENCES[defence]), tap(defence, costly), Style.GOOD if costly else Style.MAIN
            )
        )
    return [*found, Button(say("Take it"), tap("take", False))]


def aftermath(table: Table, assault: Assault) -> list[Control]:
    """What a critical leaves to decide. It goes in the card's last row, where no second tap on a defence lands."""
    if not table.game.combat:
        return []
    found: list[Control] = [
        Button(say("Take {who} out", who=who.name), Tap(Verb.TAKE_OUT, table.id, assault.id, (who.character,)))
        for who in defending.fallen(table, assault)[: PER_ROW - 1]
    ]
    if defending.survivable(table, assault):
        label = say("Burn a {pool} Point", pool=Name(table.game.combat.saving))
        found.append(Button(label, Tap(Verb.FATE, table.id, assault.id), Style.DANGER))
    return found


def ask_to_burn(table: Table, assault: Assault, index: int) -> Card:
    """The question before a point is burnt for good."""
    victim, pool = assault.defender(index).who, combat_of(table, assault).saving
    left = pools.left(table, victim.character, pool)
    text = say(
        "Burn a {pool} Point so that {who} lives? It is gone for good: {pool} {before} → {after}.",
        pool=Name(pool),
        who=victim.name,
        before=left,
        after=left - 1,
    )
    burn = Button(say("Burn it"), Tap(Verb.BURN, table.id, assault.id, (index,)), Style.DANGER)
    return notice(text, [burn, cancel_button(table.id)])
