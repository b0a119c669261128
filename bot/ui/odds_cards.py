"""The card of /odds."""

from fractions import Fraction

from bot.table import seats, wording
from bot.table.odds import Forecast
from bot.ui import seat_lines
from bot.ui.cards import Card
from bot.ui.text import bold, escape, lines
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
    return Card(title, lines(*text), author=seat.who.name, fields=fields)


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
