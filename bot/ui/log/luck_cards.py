"""The card of /stats."""

from bot.records.searches import Search
from bot.table.core.acts import Visit
from bot.table.log.luck import Luck, Spread
from bot.ui.core import charts
from bot.ui.core.cards import Card
from bot.ui.core.markdown import bold, escape, lines
from bot.ui.log import log_cards
from rules.numbers import counted

NOTABLE, SUSPICIOUS = 0.05, 0.01
"""Tables look at their luck often, so the customary 1 in 20 is too little to accuse a die on."""
_COUNTED = "Each die of a test counts once, as first judged. Physical dice and undone rolls are left out."


async def draw(visit: Visit, search: Search, luck: Luck) -> Card:
    title = f"Luck: {log_cards.scope(visit, search)}"
    footer = (
        f"{_COUNTED} Secret rolls are included."
        if visit.gm
        else f"{_COUNTED} Rolls against hidden targets are left out too."
    )
    if not luck.spreads:
        return Card(title, "There are no dice to count yet. Roll a `/test` first.", footer=footer)
    fields = [("Most used", lines(*(f"{escape(skill)}: {times:,}" for skill, times in luck.skills)))]
    file = await charts.dice(luck.spreads)
    return Card(
        title,
        lines(_passes(luck), *map(_fairness, luck.spreads)),
        fields=fields if luck.skills else (),
        footer=footer,
        files=[file],
        image=file.filename,
    )


def _passes(luck: Luck) -> str:
    if not luck.judged:
        return ""
    surplus = luck.passes - luck.expected
    # Half a pass is allowed for, since passes come only in whole numbers.
    if abs(surplus) - 0.5 <= 2 * luck.deviation:
        verdict = "That is ordinary luck."
    else:
        verdict = "That is unusually good luck." if surplus > 0 else "That is unusually bad luck."
    passed = f"{bold(f'{luck.passes:,}')} of {luck.judged:,} passed"
    return f"{passed}, against {bold(f'{luck.expected:,.1f}')} expected from the targets. {verdict}"


def _fairness(spread: Spread) -> str:
    die, rolls = f"d{spread.sides}", counted(spread.rolled, "roll")
    if spread.rolled < spread.enough:
        return f"After {rolls} it is too early to say whether the {die} is fair. That takes {spread.enough}."
    if spread.chance < SUSPICIOUS:
        return f"The {die} looks uneven: in {rolls}, a fair die falls this unevenly less than 1 time in 100."
    verdict = "looks a little uneven" if spread.chance < NOTABLE else "looks fair"
    return f"The {die} {verdict}: in {rolls}, a fair die falls at least this unevenly {spread.chance:.0%} of the time."
