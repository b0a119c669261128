"""One character's part in a request (a seat) as markdown: briefly for a list, or in full."""

from bot.records.requests import Seat
from bot.table.rolls import seats
from bot.ui.core.cards import Colour
from bot.ui.core.markdown import bold, escape
from bot.words import roll_words
from rules.language import say, term
from rules.ruleset import Ruleset
from rules.targets import BASE, NAMED, Result, Target

WAITING, READY, OUT = "⏳", "🎲", "➖"
_ICONS = {True: "✅", False: "❌", None: "🎲"}
COLOURS = {True: Colour.SUCCESS, False: Colour.FAILURE, None: Colour.PLAIN}


def icon(result: Result) -> str:
    return _ICONS[result.success]


def name(seat: Seat) -> str:
    return bold(escape(seat.who.name))


def subject(seat: Seat) -> str:
    return escape(roll_words.subject(seat.target))


def outcome(game: Ruleset, result: Result, veiled: bool) -> str:
    """Such as "**05** against **17** · Success, 1 degree"."""
    return f"{roll_words.die(result, veiled, bold)} · {roll_words.verdict(game, result, veiled)}"


def marks(game: Ruleset, seat: Seat, veiled: bool) -> str:
    found = roll_words.marks(game, seat.roll, veiled) if seat.roll else []
    return f" ({', '.join(found)})" if found else ""


def rolled(game: Ruleset, seat: Seat, veiled: bool) -> str:
    return outcome(game, seat.result, veiled) + marks(game, seat, veiled)


def gate(game: Ruleset, seat: Seat, veiled: bool) -> str:
    """The result of the test that had to be passed first. Empty if there was none."""
    return (
        f"{icon(seat.gate)} {term(seat.gate.target.subject)}: {outcome(game, seat.gate, veiled)}" if seat.gate else ""
    )


def state(game: Ruleset, seat: Seat, veiled: bool) -> tuple[str, str]:
    """An icon and a few words for whether the character is waiting, ready, out or has rolled."""
    if seat.state == "ready":
        return READY, say("ready")
    if seat.state == "waiting":
        if veiled:
            return WAITING, say("to roll")
        aim = roll_words.aim(seat.target)
        return WAITING, say("{target} + stat", target=aim) if seats.lacks_stat(game, seat) else aim
    if seat.stopped or not seat.roll:
        failed = f"{term(seat.gate.target.subject)}: {outcome(game, seat.gate, veiled)}. " if seat.gate else ""
        return _ICONS[False] if seat.gate else OUT, failed + escape(roll_words.stop(seat.stopped, seat.who))
    return icon(seat.roll.result), rolled(game, seat, veiled)


def die(result: Result, veiled: bool) -> str:
    """Such as "**05** against **17**". A target of one term is named here, as it needs no sum."""
    shown, terms = roll_words.die(result, veiled, bold), result.target.terms
    alone = not veiled and len(terms) == 1 and terms[0].kind == NAMED
    return f"{shown} ({escape(term(terms[0].name))})" if alone else shown


def sum_of(target: Target, veiled: bool) -> str:
    """The sum behind a target. Empty where `die` has said it all."""
    if veiled or not target.rolled or (len(target.terms) == 1 and target.terms[0].kind in (NAMED, BASE)):
        return ""
    return escape(roll_words.sum_of(target.terms))


def remarks(seat: Seat, veiled: bool) -> list[str]:
    """What the GM had to say about a target."""
    return [] if veiled else [f"*{escape(str(roll_words.remark(remark)))}*" for remark in seat.remarks]


def working(seat: Seat, veiled: bool) -> list[str]:
    """How the target came about, and what the GM had to say about it."""
    if veiled:
        return []
    target = seat.roll.result.target if seat.roll and seat.state != "waiting" else seat.target
    return [escape(roll_words.working(target)), *remarks(seat, veiled)]
