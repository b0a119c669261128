"""The card of /odds, and its chart."""

from fractions import Fraction

from msgspec.structs import astuple

from bot.table.rolls import seats
from bot.table.rolls.odds import Forecast
from bot.table.rolls.odds_charts import OddsChart
from bot.ui.core import charts
from bot.ui.core.cards import Card
from bot.ui.core.controls import Button, Control, Tap, Verb
from bot.ui.core.markdown import bold, escape, lines
from bot.ui.rolls import seat_lines
from bot.words import wording
from rules.ruleset import Ruleset


def percent(chance: Fraction) -> str:
    return f"{float(chance * 100):.2f}".rstrip("0").rstrip(".") + "%"


def draw(game: Ruleset, forecast: Forecast) -> Card:
    seat, odds = forecast.seat, forecast.odds
    judged = seat.target.method != "total"
    text = seat_lines.working(seat, veiled=False)
    if seats.lacks_stat(game, seat):
        text.append("No stat is counted. Name one with `stat:`.")
    if forecast.gate:
        text.append(
            f"{forecast.gate[0]} comes first, and passes {bold(percent(forecast.gate[1].success))} of the time."
        )
    if forecast.reroll and seat.target.rolled:
        text.append(f"With a {game.reroll} reroll: {bold(percent(odds.with_reroll))}")
    if game.boost and judged:
        text += [
            f"With {amount} {game.boost.pool}: {bold(percent(each.success))}"
            for amount, each in forecast.boosted.items()
        ]
    outcomes = [
        f"{seat_lines.icon(result)} {game.verdict(result)}: {percent(chance)}" for result, chance in odds.outcomes
    ]
    fields = [*_contest(forecast), ("Each outcome", lines(*outcomes))]
    title = (
        f"{seat_lines.subject(seat)}: {percent(odds.success) + ' to succeed' if judged else wording.aim(seat.target)}"
    )
    return Card(title, lines(*text), author=seat.who.name, fields=fields, rows=[_chart_button(game, forecast)])


def _chart_button(game: Ruleset, forecast: Forecast) -> list[Control]:
    """Drawing takes a hundred times as long as the card, so it waits to be asked for."""
    if not forecast.seat.target.rolled:
        return []
    return [Button("Chart", Tap(Verb.CHART, 0, 0, astuple(OddsChart.of(game, forecast))))]


async def chart(figures: OddsChart) -> Card:
    steps = figures.steps()
    title = "The chance of each total or more" if figures.summed else "The chance of success at each difficulty"
    told = ", ".join(f"{step.label}: {percent(step.chance)}" for step in steps)
    file = await charts.odds(steps, figures.reroll, figures.contest, told)
    return Card(title, files=[file], image=file.filename)


def _contest(forecast: Forecast) -> list[tuple[str, str]]:
    rival, contest = forecast.rival, forecast.contest
    if not rival:
        return []
    heading = f"Against {escape(rival.who.name)}, {seat_lines.subject(rival)}"
    if not contest:
        return [(heading, "Only a GM knows an NPC's numbers, so your chance of winning stays unknown.")]
    eventually = contest.win_with_rerolls
    return [
        (
            heading,
            lines(
                f"Win {bold(percent(contest.win))}, lose {percent(contest.lose)}",
                f"Undecided: {percent(contest.undecided)}",
                "Neither can win."
                if eventually is None
                else f"Re-rolling until someone wins: {bold(percent(eventually))}",
                *seat_lines.working(rival, veiled=False),
            ),
        )
    ]
