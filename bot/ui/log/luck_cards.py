"""The card of /stats."""

from bot.records.searches import Search
from bot.table.core.acts import Visit
from bot.table.log.luck import Luck, Spread
from bot.ui.core import charts
from bot.ui.core.cards import Card
from bot.ui.core.markdown import bold, escape, lines
from bot.ui.log import log_cards
from rules.language import grouped, labelled, percentage, say, say_plural

NOTABLE, SUSPICIOUS = 0.05, 0.01
"""The p-values for calling a die a little uneven, and uneven. Players check often, so 0.05 alone would mislead."""


async def draw(visit: Visit, search: Search, luck: Luck) -> Card:
    title = say("Luck: {scope}", scope=log_cards.scope(visit, search))
    counting = say("Each die of a test counts once, as first judged. Physical dice and undone rolls are left out.")
    secrets = say("Secret rolls are included.") if visit.gm else say("Rolls against hidden targets are left out too.")
    footer = f"{counting} {secrets}"
    if not luck.spreads:
        return Card(title, say("There are no dice to count yet. Roll a `/test` first."), footer=footer)
    most_used = [labelled(escape(log_cards.skill_name(skill)), grouped(times)) for skill, times in luck.skills]
    file = await charts.dice(luck.spreads)
    return Card(
        title,
        lines(_passes(luck), *map(_fairness, luck.spreads)),
        fields=[(say("Most used"), lines(*most_used))] if luck.skills else (),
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
        verdict = say("That is ordinary luck.")
    else:
        verdict = say("That is unusually good luck.") if surplus > 0 else say("That is unusually bad luck.")
    passed = say(
        "{passes} of {judged} passed, against {expected} expected from the targets.",
        passes=bold(grouped(luck.passes)),
        judged=grouped(luck.judged),
        expected=bold(grouped(luck.expected, 1)),
    )
    return f"{passed} {verdict}"


def _fairness(spread: Spread) -> str:
    sides, rolls = spread.sides, spread.rolled
    if rolls < spread.enough:
        return say_plural(
            "After {count} roll it is too early to say whether the d{sides} is fair. That takes {enough}.",
            "After {count} rolls it is too early to say whether the d{sides} is fair. That takes {enough}.",
            rolls,
            sides=sides,
            enough=spread.enough,
        )
    if spread.chance < SUSPICIOUS:
        return say_plural(
            "The d{sides} looks uneven: in {count} roll, a fair die falls this unevenly less than 1 time in 100.",
            "The d{sides} looks uneven: in {count} rolls, a fair die falls this unevenly less than 1 time in 100.",
            rolls,
            sides=sides,
        )
    if spread.chance < NOTABLE:
        return say_plural(
            "The d{sides} looks a little uneven: in {count} roll, "
            "a fair die falls at least this unevenly {share} of the time.",
            "The d{sides} looks a little uneven: in {count} rolls, "
            "a fair die falls at least this unevenly {share} of the time.",
            rolls,
            sides=sides,
            share=percentage(spread.chance),
        )
    return say_plural(
        "The d{sides} looks fair: in {count} roll, a fair die falls at least this unevenly {share} of the time.",
        "The d{sides} looks fair: in {count} rolls, a fair die falls at least this unevenly {share} of the time.",
        rolls,
        sides=sides,
        share=percentage(spread.chance),
    )
