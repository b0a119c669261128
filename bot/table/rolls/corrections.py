"""The GM's correction of a roll, which judges the same die against another target."""

from msgspec.structs import replace

from bot.records import events
from bot.records.entries import Roll
from bot.records.remarks import Corrected
from bot.records.requests import Asked, Request
from bot.table.core.acts import Act
from bot.table.fights import blows
from bot.table.options import attempts
from bot.table.rolls import outcomes, requests, seats
from rules.errors import Refusal
from rules.language import Message, quoted
from rules.numbers import number
from rules.targets import DIFFICULTY, MODIFIERS, Difficulty, Term


def amend(act: Act, request: Request, index: int, roll: Roll) -> Request:
    seat = request.seats[index]
    assert seat.roll
    made = seats.record(act, request, seat, replace(roll, replaces=seat.roll.id), instead_of=seat.roll.result)
    return outcomes.settle(act, request.with_seat(index, replace(seat, roll=made)))


def correctable(request: Request) -> list[int]:
    """The seats that have a die to judge again, or a target still to roll against."""
    return [
        index
        for index, seat in enumerate(request.seats)
        if (
            seat.roll.result.face is not None
            if seat.roll
            else seat.target.rolled and seat.state in ("waiting", "ready")
        )
    ]


async def correct(act: Act, id_: int, index: int, diff: str, mod: str, reason: str) -> Request:
    """Give a seat another difficulty or modifier. What is left empty stays as it is."""
    act.require_gm(Message("Only a GM can correct a roll."))
    request = await requests.find(act, id_)
    if index not in correctable(request):
        raise Refusal("That seat has no die to judge again. Use /gm undo instead.")
    if blows.is_built_on(act.table, request):
        raise Refusal("Play has built on this blow. Take back what followed with /gm undo first.")
    difficulty = act.game.difficulties.read(diff, act.caller.language) if diff.strip() else None
    modifier = number(mod) if mod.strip() else None
    if mod.strip() and modifier is None:
        raise Refusal("The modifier is a number such as -10, and {text} is not one.", text=quoted(mod))
    if (difficulty and difficulty.ruling) or (difficulty is None and modifier is None):
        raise Refusal("Give a difficulty that has a number, or a modifier, or both.")

    seat = request.seats[index]
    remarks = (Corrected(act.note(reason)),)
    attempt = replace(
        seat.attempt,
        difficulty=difficulty or seat.attempt.difficulty,
        extras=_corrected(seat.attempt.extras, None, modifier),
    )
    if difficulty:
        seat = replace(seat, asked=Asked(difficulty, True, seat.asked.boost), setting=0)
    seat = replace(
        seat,
        attempt=attempt,
        target=replace(seat.target, terms=_corrected(seat.target.terms, difficulty, modifier)),
    )
    request = request.with_seat(index, replace(seat, remarks=remarks))
    if not seat.roll or seat.roll.result.face is None:
        seats.announce(act, request, events.TargetCorrected(about=(seat.who,)))
        return act.put(request)
    target = seat.roll.result.target
    result = act.game.judge(
        replace(target, terms=_corrected(target.terms, difficulty, modifier)), seat.roll.result.face
    )
    return amend(act, request, index, replace(seat.roll, result=result, cause="correction", spent={}, remarks=remarks))


def _corrected(terms: tuple[Term, ...], difficulty: Difficulty | None, modifier: int | None) -> tuple[Term, ...]:
    if difficulty:
        terms = (*(term for term in terms if term.kind != DIFFICULTY), difficulty.term)
    if modifier is not None:
        terms = (
            *(term for term in terms if term.kind not in MODIFIERS),
            *attempts.modifier(modifier, by_gm=True),
        )
    return terms
