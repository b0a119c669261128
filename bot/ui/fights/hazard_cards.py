"""The card of /gm damage: a blow's card, with no attacker."""

from bot.records.assaults import Hazard
from bot.table.core import people
from bot.table.core.snapshot import Table
from bot.ui.core.cards import Card, Colour
from bot.ui.core.markdown import bold, escape, lines, quotation, struck
from bot.ui.fights.blow_lines import BlowLines
from bot.ui.rolls import seat_lines
from rules.combat import IGNORES_ARMOUR, IGNORES_TOUGHNESS
from rules.language import Message, dice_notation, say, say_plural

_IGNORED = {IGNORES_ARMOUR: Message("ignoring armour"), IGNORES_TOUGHNESS: Message("ignoring Toughness")}


def body(table: Table, hazard: Hazard, gm: bool) -> Card:
    """The card without its controls. With `gm`, it has an NPC's numbers."""
    told = [_HazardLines(table, hazard, index, gm=gm) for index in range(len(hazard.blows))]
    first, reason = told[0], quotation(people.note_text(table, hazard.note))
    if len(told) == 1:
        return Card(first.headline, lines(reason, *first.details()), first.colour)
    rows = [row for each in told for row in (bold(each.headline), *each.details(with_weapon=False))]
    colour = Colour.FAILURE if any(each.colour == Colour.FAILURE for each in told) else first.colour
    title = say_plural("Damage to {count} character", "Damage to {count} characters", len(told))
    return Card(title, lines(reason, first.how, *rows), colour)


class _HazardLines(BlowLines):
    """The words for one victim. The damage dice stand where an attack has its test."""

    def __init__(self, table: Table, hazard: Hazard, index: int, *, gm: bool) -> None:
        super().__init__(table, hazard, index, gm=gm)
        self._throw = hazard.throws[index]

    @property
    def headline(self) -> str:
        victim = escape(self._defender.who.name)
        if self._outcome.critical:
            return say("💀 {victim} is hit: critical", victim=victim)
        told = say("{victim} is hit: {harm}", victim=victim, harm=self._harm())
        return f"{'⚔️' if self._defender.veiled else '🩸'} {told}"

    @property
    def die(self) -> str:
        dice = escape(dice_notation(self._throw.notation))
        return f"🎲 {dice}: {self._throw.working(struck)}" if self._throw.faces else ""

    @property
    def how(self) -> str:
        return ", ".join(str(words) for feature, words in _IGNORED.items() if feature in self._blow.force.features)

    @property
    def working(self) -> list[str]:
        return seat_lines.remarks(self._attacker, False)
