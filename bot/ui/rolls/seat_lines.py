"""A seat in markdown: briefly for a list, or in full."""

from bot.records.requests import Seat
from bot.table.rolls import seats
from bot.ui.core.cards import Colour
from bot.ui.core.markdown import bold, escape
from bot.words import wording
from rules.ruleset import Ruleset
from rules.targets import Result

WAITING, READY, OUT = "⏳", "🎲", "➖"
_ICONS = {True: "✅", False: "❌", None: "🎲"}
COLOURS = {True: Colour.SUCCESS, False: Colour.FAILURE, None: Colour.PLAIN}


def icon(result: Result) -> str:
    return _ICONS[result.success]


def name(seat: Seat) -> str:
    return bold(escape(seat.who.name))


def subject(seat: Seat) -> str:
    return escape(wording.subject(seat.target))


def outcome(game: Ruleset, result: Result, veiled: bool) -> str:
    """Such as "**05** against **17** · Success, 1 degree"."""
    return f"{wording.die(result, veiled, bold)} · {wording.verdict(game, result, veiled)}"


def marks(game: Ruleset, seat: Seat, veiled: bool) -> str:
    found = wording.marks(game, seat.roll, veiled) if seat.roll else []
    return f" ({', '.join(found)})" if found else ""


def rolled(game: Ruleset, seat: Seat, veiled: bool) -> str:
    return outcome(game, seat.result, veiled) + marks(game, seat, veiled)


def gate(game: Ruleset, seat: Seat, veiled: bool) -> str:
    return f"{icon(seat.gate)} {seat.gate.target.subject}: {outcome(game, seat.gate, veiled)}" if seat.gate else ""


def state(game: Ruleset, seat: Seat, veiled: bool) -> tuple[str, str]:
    """An icon, and where the seat stands."""
    if seat.state == "ready":
        return READY, "ready"
    if seat.state == "waiting":
        return WAITING, "to roll" if veiled else wording.aim(seat.target) + " + stat" * seats.lacks_stat(game, seat)
    if seat.stopped or not seat.roll:
        failed = f"{seat.gate.target.subject}: {outcome(game, seat.gate, veiled)}. " if seat.gate else ""
        return _ICONS[False] if seat.gate else OUT, failed + escape(seat.stopped)
    return icon(seat.roll.result), rolled(game, seat, veiled)


def working(seat: Seat, veiled: bool) -> list[str]:
    """How the target came about, and what the GM had to say about it."""
    if veiled:
        return []
    target = seat.roll.result.target if seat.roll and seat.state != "waiting" else seat.target
    return [escape(wording.working(target)), *(f"*{escape(remark)}*" for remark in seat.remarks)]
