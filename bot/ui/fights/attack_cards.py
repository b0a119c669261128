"""The card of an attack or a spell, and its players' buttons."""

from bot.records.assaults import Assault, Spellcasting
from bot.records.characters import Character
from bot.table.core.snapshot import Table
from bot.table.fights import attacking, blows
from bot.ui.core.cards import Card, Colour
from bot.ui.core.controls import Button, Control, Style, Tap, Verb
from bot.ui.core.markdown import bold, lines
from bot.ui.fights.blow_lines import BlowLines, combat_of
from bot.ui.rolls import seat_lines
from bot.words import roll_words
from rules.language import Message, Name, say

_DEFENCES = {"parry": Message("Parry"), "dodge": Message("Dodge")}
_EXTRA_DEFENCES = {"parry": Message("{pool}: extra parry"), "dodge": Message("{pool}: extra dodge")}


def body(table: Table, assault: Assault, gm: bool) -> Card:
    """The card without its controls. With `gm`, it has an NPC's numbers."""
    told = [BlowLines(table, assault, index, gm=gm) for index in range(len(assault.blows))]
    if isinstance(assault, Spellcasting):
        return _spell(table, assault, [each for each in told if each.hits], gm)
    return Card(told[0].headline, lines(*told[0].details()), told[0].colour)


def _spell(table: Table, spell: Spellcasting, missiles: list[BlowLines], gm: bool) -> Card:
    caster, casting = spell.seats[-1], spell.casting
    veiled, who = caster.veiled and not gm, spell.caster.name
    outcome, *dice = roll_words.casting(casting, veiled)
    first = (
        [say("Channelling: {outcome}", outcome=seat_lines.rolled(table.game, caster, veiled))] if caster.roll else []
    )
    by = [f"*{each}*" for each in roll_words.rolled_by(caster.rolled_by) if not caster.roll]
    hits = [lines(bold(each.headline), *each.details(with_weapon=False)) for each in missiles]
    return Card(
        f"{'✨' if casting.success else '❌'} {outcome}",
        "\n\n".join(filter(None, [lines(*first, *dice, *seat_lines.remarks(caster, veiled), *by), *hits])),
        Colour.GM if casting.backlash else seat_lines.COLOURS[casting.success],
        say("{who} casts {spell}", who=who, spell=spell.note.text)
        if spell.note
        else say("{who} casts a spell", who=who),
    )


def buttons(table: Table, assault: Assault) -> list[Control]:
    """The defenders' choices while a blow waits for them, and afterwards what may follow from it."""

    def tap(verb: Verb, *details: str | int) -> Tap:
        return Tap(verb, table.id, assault.id, details)

    if not table.game.combat:
        return []
    combat = combat_of(table, assault)
    found: list[Control] = []
    if waiting := attacking.unanswered(assault):
        open_ = {each for index in waiting for each in blows.defences(table, assault, index).items()}
        for defence, costly in sorted(open_, key=lambda each: (each[0] != "parry", each[1])):
            label = _EXTRA_DEFENCES[defence].of(pool=Name(combat.extra_defence)) if costly else _DEFENCES[defence]
            found.append(
                Button(str(label), tap(Verb.DEFEND, defence, int(costly)), Style.GOOD if costly else Style.MAIN)
            )
        return [*found, Button(say("Take it"), tap(Verb.DEFEND, "take", 0))]
    if attacking.survivable(table, assault):
        found.append(Button(say("Burn a {pool} Point", pool=Name(combat.saving)), tap(Verb.FATE), Style.DANGER))
    still_there = all(table.get(Character, seat.who.character) for seat in assault.seats)
    if still_there and assault.blows and not assault.repeated and not assault.blows[0].attack.weapon.magic:
        found.append(Button(say("Attack again"), tap(Verb.AGAIN), Style.MAIN))
    return found
