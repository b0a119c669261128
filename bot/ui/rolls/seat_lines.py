"""One character's part in a request (a seat) as markdown: briefly for a list, or in full."""

from bot.records.requests import Request, Seat
from bot.table.characters import finding
from bot.table.core.snapshot import Table
from bot.table.rolls import rolling, seats
from bot.ui.core.cards import Colour
from bot.ui.core.markdown import bold, escape
from bot.words import roll_words
from rules.language import Name, labelled, say, term
from rules.numbers import plain
from rules.ruleset import Ruleset
from rules.targets import BASE, NAMED, Barred, Result, Stop, Target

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
    """Such as "Success, 1 degree · **05** against **17**"."""
    return f"{roll_words.verdict(game, result, veiled)} · {roll_words.die(result, veiled, bold)}"


def marks(game: Ruleset, seat: Seat, veiled: bool) -> str:
    found = roll_words.marks(game, seat.roll, veiled) if seat.roll else []
    return f" ({', '.join(found)})" if found else ""


def rolled(game: Ruleset, seat: Seat, veiled: bool) -> str:
    return outcome(game, seat.result, veiled) + marks(game, seat, veiled)


def gate(game: Ruleset, seat: Seat, veiled: bool) -> str:
    """The result of the test that had to be passed first. Empty if there was none."""
    return (
        labelled(f"{icon(seat.gate)} {term(seat.gate.target.subject)}", outcome(game, seat.gate, veiled))
        if seat.gate
        else ""
    )


def warning(table: Table, request: Request, seat: Seat, *, gm: bool, with_target: bool = True) -> str:
    """What a waiting character has to pass first, or what bars them. An NPC's is for the GM's view alone."""
    if seat.state != "waiting" or request.closed or (not gm and finding.is_npc(table, seat.who)):
        return ""
    if missing := seats.missing_number(table, seat):
        return say("⚠️ {test} comes first, and is not on the sheet.", test=Name(missing))
    try:
        first = seats.gate_for(table, seat, apparent=not gm and not request.private)
    except Barred as barred:
        return f"⚠️ {escape(roll_words.stop(barred.stop, seat.who))}"
    if not first:
        return ""
    if with_target and (gm or not seat.veiled):
        return say("⚠️ {test} comes first: {target}", test=Name(first.subject), target=roll_words.aim(first))
    return say("⚠️ {test} comes first.", test=Name(first.subject))


def setback(table: Table, request: Request, seat: Seat) -> str:
    """What a failed test keeps its character from, and until when."""
    last = seat.roll.result if seat.roll else seat.gate
    reason = table.game.conditions.barred_by(last) if last and seat.state != "waiting" else ""
    if not reason or rolling.is_behind_their_back(table, request, seat.who):  # Such a roll leaves no condition.
        return ""
    return escape(roll_words.stop(Stop(reason), seat.who))


def state(game: Ruleset, seat: Seat, veiled: bool) -> tuple[str, str]:
    """An icon and a few words for whether the character is waiting, ready, out or has rolled."""
    if seat.state == "ready":
        return READY, say("ready")
    if seat.state == "waiting":
        if veiled:
            return WAITING, say("to roll")
        aim = roll_words.aim(seat.target)
        return WAITING, say("{target} + stat", target=aim) if seats.lacks_stat(game, seat) else aim
    if seat.gate and not seat.gate.success:
        return icon(seat.gate), labelled(term(seat.gate.target.subject), outcome(game, seat.gate, veiled))
    if seat.stopped or not seat.roll:
        return OUT, escape(roll_words.stop(seat.stopped, seat.who))
    return icon(seat.roll.result), rolled(game, seat, veiled)


def die(result: Result, veiled: bool) -> str:
    """Such as "**05** against **17**". A target of one term is named here, as it needs no sum."""
    shown, terms = roll_words.die(result, veiled, bold), result.target.terms
    alone = not veiled and len(terms) == 1 and terms[0].kind == NAMED
    return f"{shown} ({escape(term(terms[0].name))})" if alone else shown


def source(target: Target, veiled: bool) -> str:
    """Such as " (Fellowship)", to follow a target of one term that is not the number which is tested."""
    if veiled or not target.rolled or len(target.terms) != 1:
        return ""
    [only] = target.terms
    return f" ({escape(term(only.name))})" if only.kind == NAMED and only.name != target.subject else ""


def sum_of(target: Target, veiled: bool) -> str:
    """The sum behind a target. Empty where `die` or `source` has said it all."""
    if veiled or not target.rolled or (len(target.terms) == 1 and target.terms[0].kind in (NAMED, BASE)):
        return ""
    return escape(roll_words.sum_of(target.terms) if len(target.terms) > 1 else roll_words.label(target.terms[0]))


def shown_target(seat: Seat) -> Target:
    """The target that a seat's die was judged against, or else the one that waits for a die."""
    return seat.roll.result.target if seat.roll and seat.state != "waiting" else seat.target


def remarks(seat: Seat, veiled: bool) -> list[str]:
    """What the GM had to say about a target, to go beneath its sum."""
    if veiled or not seat.remarks:
        return []
    target = shown_target(seat)
    summed = target.terms if target.rolled else ()
    return [f"*{escape(str(roll_words.remark(remark, summed)))}*" for remark in seat.remarks]


def working(seat: Seat, veiled: bool) -> list[str]:
    """How the target came about or why it takes no die, and what the GM had to say about it."""
    if veiled or (seat.state == "done" and not seat.roll):
        return []
    target = shown_target(seat)
    no_die = roll_words.working(target) if seat.roll and not target.rolled else ""
    return [no_die or sum_of(target, veiled), *remarks(seat, veiled)]


def full_sum(target: Target) -> str:
    """A target with its sum, for a card that shows it nowhere else: "Fellowship 33 − Hard 20 = 13"."""
    if not target.rolled:
        return roll_words.working(target)
    summed = escape(roll_words.sum_of(target.terms))
    return f"{summed} = {bold(plain(target.value))}" if len(target.terms) > 1 else summed
