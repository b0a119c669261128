"""The card of /odds, and its chart."""

from fractions import Fraction

from msgspec.structs import astuple

from bot.records.requests import Seat
from bot.table.rolls import seats
from bot.table.rolls.odds import Forecast
from bot.table.rolls.odds_charts import OddsChart
from bot.ui.core import charts
from bot.ui.core.cards import Card
from bot.ui.core.controls import Button, Control, Tap, Verb
from bot.ui.core.markdown import bold, escape, lines
from bot.ui.rolls import seat_lines
from bot.words import roll_words
from rules.language import Name, labelled, percentage, say
from rules.ruleset import Ruleset


def percent(chance: Fraction) -> str:
    return percentage(round(float(chance * 100), 2) / 100, 2)


def draw(game: Ruleset, forecast: Forecast) -> Card:
    seat, odds = forecast.seat, forecast.odds
    judged = seat.target.method != "total"
    text = _working(seat)
    if seats.lacks_stat(game, seat):
        text.append(say("No stat is counted. Name one with `stat:`."))
    if forecast.gate:
        first, chance = Name(forecast.gate[0]), bold(percent(forecast.gate[1].success))
        text.append(say("{test} comes first, and passes {chance} of the time.", test=first, chance=chance))
    if forecast.reroll and seat.target.rolled:
        chance = bold(percent(odds.with_reroll))
        text.append(say("With a {pool} reroll: {chance}", pool=Name(game.spending.reroll), chance=chance))
    if game.spending.boost and judged:
        pool = Name(game.spending.boost.pool)
        text += [
            say("With {amount} {pool}: {chance}", amount=amount, pool=pool, chance=bold(percent(each.success)))
            for amount, each in forecast.boosted.items()
        ]
    outcomes = [
        labelled(f"{seat_lines.icon(result)} {game.verdict(result)}", percent(chance))
        for result, chance in odds.outcomes
    ]
    fields = [*_contest(forecast), (say("Each outcome"), lines(*outcomes))]
    aim = say("{chance} to succeed", chance=percent(odds.success)) if judged else roll_words.aim(seat.target)
    title = labelled(seat_lines.subject(seat), aim)
    return Card(title, lines(*text), author=seat.who.name, fields=fields, rows=[_chart_button(game, forecast)])


def _working(seat: Seat) -> list[str]:
    return [seat_lines.full_sum(seat.target), *seat_lines.remarks(seat, veiled=False)]


def _chart_button(game: Ruleset, forecast: Forecast) -> list[Control]:
    """The button that draws the chart. A chart takes a hundred times as long as the card, so it is optional."""
    if not forecast.seat.target.rolled:
        return []
    return [Button(say("Chart"), Tap(Verb.CHART, 0, 0, astuple(OddsChart.of(game, forecast))))]


async def chart(figures: OddsChart) -> Card:
    steps = figures.steps()
    title = (
        say("The chance of each total or more") if figures.summed else say("The chance of success at each difficulty")
    )
    told = ", ".join(labelled(step.label, percent(step.chance)) for step in steps)
    file = await charts.odds(steps, figures.reroll, figures.contest, told)
    return Card(title, files=[file], image=file.filename)


def _contest(forecast: Forecast) -> list[tuple[str, str]]:
    rival, contest = forecast.rival, forecast.contest
    if not rival:
        return []
    heading = say("Against {who}, {subject}", who=escape(rival.who.name), subject=seat_lines.subject(rival))
    if not contest:
        return [(heading, say("Only a GM knows an NPC's numbers, so your chance of winning stays unknown."))]
    eventually = contest.win_with_rerolls
    return [
        (
            heading,
            lines(
                say("Win {win}, lose {lose}", win=bold(percent(contest.win)), lose=percent(contest.lose)),
                say("Undecided: {chance}", chance=percent(contest.undecided)),
                say("Neither can win.")
                if eventually is None
                else say("Re-rolling until someone wins: {chance}", chance=bold(percent(eventually))),
                *_working(rival),
            ),
        )
    ]
