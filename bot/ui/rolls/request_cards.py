"""The card of a test, a call or an opposed test: a function of the request and of whether a GM alone sees it."""

from msgspec.structs import replace

from bot.records.characters import Character
from bot.records.requests import Request, Seat
from bot.table.characters import finding
from bot.table.core import people
from bot.table.core.snapshot import Table
from bot.table.rolls import calls, seats
from bot.ui.core.cards import Card, Colour
from bot.ui.core.markdown import bold, escape, lines, quotation, when
from bot.ui.fights import attack_cards
from bot.ui.rolls import request_controls, seat_lines
from bot.words import wording
from rules.names import listed
from rules.numbers import counted

_FOOTERS = {
    "public": "",
    "secret": "Secret: only the roller and the GMs know of this.",
    "hidden": "Hidden: only the GMs know the targets.",
    "blind": "Blind: only the GMs know that this happened.",
}


def draw(table: Table, request: Request, *, gm: bool = False) -> Card:
    named = replace(request, note=people.with_names(table, request.note)) if "<@" in request.note else request
    card = _BODIES[request.form](table, named, gm)
    rows = request_controls.rows(table, request, gm=gm)
    return replace(card, rows=rows, footer=_FOOTERS[request.visibility] or card.footer)


def _test(table: Table, request: Request, gm: bool) -> Card:
    game, seat = table.game, request.seats[0]
    veiled, subject = seat.veiled and not gm, seat_lines.subject(seat)
    colour, working = Colour.WAITING, seat_lines.working(seat, veiled)
    if seat.state == "waiting":
        title = subject if veiled else f"{subject}: {seat_lines.state(game, seat, veiled)[1]}"
        text = ["Pick the stat that the GM names, then roll." * seats.lacks_stat(game, seat), *working]
    elif seat.roll and not seat.stopped:
        result = seat.roll.result
        title = f"{seat_lines.icon(result)} {subject}: {wording.verdict(game, result, veiled)}"
        die = f"Rolled {wording.die(result, veiled, bold)}" if result.face is not None else ""
        colour, text = (
            seat_lines.COLOURS[result.success],
            [die + seat_lines.marks(game, seat, veiled), *working],
        )
    else:
        title, colour = f"{subject}: not attempted", Colour.WAITING if request.ask_gm else Colour.FAILURE
        text = [escape(seat.stopped), "The GM has been asked." * request.ask_gm]
    character = table.get(Character, seat.who.character)
    return Card(
        title,
        lines(quotation(request.note), seat_lines.gate(game, seat, veiled), *text, *_effects(table, request, gm)),
        colour,
        f"{seat.who.name} tends to {request.patient.name}" if request.patient else seat.who.name,
        character.sheet.details.get("portrait", "") if character else "",
    )


def _effects(table: Table, request: Request, gm: bool) -> list[str]:
    return [
        f"{escape(each.who.name)}: {each.pool} {each.after - each.amount} → {bold(str(each.after))}"
        + " (kept from the player until revealed)" * each.withheld
        if gm or not finding.is_npc(table, each.who)
        else f"{escape(each.who.name)}: {each.pool} changed"
        for each in request.effects
    ]


def _call(table: Table, request: Request, gm: bool) -> Card:
    game, subject, alone = table.game, calls.subject(request), len(request.seats) == 1
    shown = [seat for seat in request.seats if gm or not seat.veiled]
    rows = []
    for seat in request.seats:
        rows.append(_call_line(table, request, seat, seat not in shown, subject))
        if alone:
            rows += seat_lines.working(seat, not shown)
    # What all the open seats share is said once.
    shared = [seat.attempt.stat for seat in shown]
    shared += [wording.terms([term]) for seat in shown for term in seat.target.terms if term.source in _SET_BY_THE_GM]
    remarks = [f"*{escape(remark)}*" for seat in shown for remark in seat.remarks]
    heading = [] if alone else [", ".join(filter(None, dict.fromkeys(shared))), *dict.fromkeys(remarks)]
    due = ""
    if request.due and request.waiting:
        then = "rolled for" if request.overdue == "roll" else "skipped"
        due = f"Due {when(request.due)} ({when(request.due, 'R')}). Whoever is missing then is {then}."
    return Card(
        escape(subject or f"d{game.sides} test") + (": extended test" if request.needed else ""),
        "\n\n".join(
            filter(
                None,
                [
                    lines(quotation(request.note), *heading),
                    lines(*rows),
                    lines(_summary(request), due, *_effects(table, request, gm)),
                ],
            )
        ),
        Colour.WAITING if request.waiting else _call_colour(request),
        "The GM calls for",
    )


_SET_BY_THE_GM = ("difficulty", "modifier")


def _call_line(table: Table, request: Request, seat: Seat, veiled: bool, subject: str) -> str:
    game = table.game
    icon, state = seat_lines.state(game, seat, veiled)
    own = f" ({seat_lines.subject(seat)})" if seat.target.subject != subject else ""
    claimed = f", with {escape(listed(seat.attempt.talents, 'and'))}" if seat.attempt.talents and not veiled else ""
    line = f"{icon} {seat_lines.name(seat)}{own}: {state}{claimed}"
    if request.needed and seat.state == "waiting" and seat.roll:
        line += f"\nLast attempt: {seat_lines.rolled(game, seat, veiled)}"
    if seat.roll and seat.gate:
        line += f", after passing {seat.gate.target.subject} with {wording.die(seat.gate, veiled)}"
    return line


def _summary(request: Request) -> str:
    if request.needed:
        attempts = counted(sum(seat.tries for seat in request.seats), "attempt")
        progress = f"{request.successes} of {counted(request.needed, 'success', 'successes')} in {attempts}"
        if request.successes >= request.needed:
            return bold(f"Complete: {progress}.")
        if not request.waiting:
            return bold(f"Stopped at {progress}.")
        return f"{progress} so far. {_missing(request)}"
    if request.waiting:
        return _missing(request)
    tried = [seat for seat in request.seats if seat.state == "done" and seat.result.success is not None]
    if len(request.seats) > 1 and tried:
        return bold(f"{request.successes} of {len(tried)} succeeded.")
    return "Closed." * request.closed


def _missing(request: Request) -> str:
    return f"Waiting for {escape(listed([request.seats[index].who.name for index in request.waiting], 'and', 20))}."


def _call_colour(request: Request) -> Colour:
    if request.needed:
        return seat_lines.COLOURS[request.successes >= request.needed]
    outcomes = {seat.result.success for seat in request.seats if seat.state == "done"}
    return seat_lines.COLOURS[outcomes.pop()] if len(outcomes) == 1 else Colour.PLAIN


def _contest(table: Table, request: Request, gm: bool) -> Card:
    game, sides = table.game, []
    for seat in request.seats:
        veiled = seat.veiled and not gm
        icon, state = seat_lines.state(game, seat, veiled)
        gate = seat_lines.gate(game, seat, veiled) if seat.roll else ""
        heading = f"{icon} {escape(seat.who.name)}, {seat_lines.subject(seat)}"
        sides.append((heading, lines(gate, state[0].upper() + state[1:], *seat_lines.working(seat, veiled))))
    title, colour, status = _contest_status(request)
    progress = [f"Round {request.round}"] * (request.round > 1)
    progress += [f"After {counted(request.rerolls, 're-roll')}"] * bool(request.rerolls)
    return Card(
        title, lines(quotation(request.note), status), colour, "Opposed test", fields=sides, footer=". ".join(progress)
    )


def _contest_status(request: Request) -> tuple[str, Colour, str]:
    first, second = (escape(seat.who.name) for seat in request.seats)
    if request.winner is not None:
        return f"🏆 {(first, second)[request.winner]} wins", Colour.SUCCESS, ""
    if request.closed:
        return f"{first} against {second}", Colour.PLAIN, "Closed with no winner."
    if request.stalemate:
        return "Stalemate", Colour.PLAIN, "Neither gains the advantage. Both can roll again next round."
    if request.undecided:
        return "No winner yet", Colour.GM, "The GM chooses a stalemate or a re-roll."
    return (
        f"{first} against {second}",
        Colour.WAITING,
        "Both dice are shown once both sides have tapped Roll.",
    )


_BODIES = {"test": _test, "call": _call, "contest": _contest, "attack": attack_cards.body}
