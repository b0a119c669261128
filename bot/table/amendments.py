"""Changing a roll that has been made: Fortune, and the GM's correction."""

from msgspec.structs import replace

from bot.records.characters import Character
from bot.records.entries import Event, Roll
from bot.records.requests import Asked, Request, Seat
from bot.storage import log
from bot.table import attempts, cast, outcomes, pools, requests, seats
from bot.table.acts import Act, Visit
from bot.table.combat import blows
from bot.table.snapshot import Table
from rules.errors import Refusal, quoted
from rules.numbers import number
from rules.targets import Difficulty, Term


def why_no_reroll(table: Table, request: Request, seat: Seat, *, apparent: bool) -> str:
    """Nothing, if the card can offer this seat a reroll."""
    pool, roll, name = table.game.reroll, seat.roll, seat.who.name
    if not pool or not roll or roll.result.success is not False or roll.result.face is None:
        return f"{name} has no failed roll on this card."
    if roll.first is not None:
        return f"{name} has rerolled this test already, and the second die stands."
    if request.visibility == "blind":
        return "Nobody knows of a blind roll, so nobody can reroll it."
    if request.rerolled:
        return f"An extended test allows one {pool} reroll, and it has been used."
    if request.closed or roll.scene != table.scene:
        return f"The GM has moved on, so it is too late for {pool}."
    if request.blow and not table.get(Character, request.seats[blows.DEFENDER].who.character):
        return f"{request.seats[blows.DEFENDER].who.name} has left, so there is nothing to reroll for."
    if request.stalemate == "ruled" or blows.is_built_on(table, request):
        return f"Play has built on this result, so it is too late for {pool}."
    if not pools.left(table, seat.who.character, pool, apparent=apparent):
        return f"{name} has no {pool} left today."
    return ""


def reroll_on_offer(table: Table, request: Request, *, npcs: bool) -> bool:
    """An NPC's pool is a secret, so a public card offers it nothing."""
    return bool(table.game.reroll) and any(
        not why_no_reroll(table, request, seat, apparent=not request.private)
        and (npcs or not cast.is_npc(table, seat.who))
        for seat in request.seats
    )


async def reroll(act: Act, id_: int, round_: int) -> Request:
    request = await requests.find(act, id_)
    if round_ != request.round and request.form == "contest":
        raise Refusal("That round is over.")
    index, roll = await _seat_to_reroll(act, request)
    seat, pool = request.seats[index], act.game.reroll
    pools.change(act, cast.still_there(act.table, seat.who), pool, -1, secretly=request.private)
    result = act.game.roll(roll.result.target, act.dice)
    second = replace(roll, result=result, cause="reroll", first=roll.result.face, physical=False, spent={pool: 1})
    return _amend(act, replace(request, rerolled=bool(request.needed)), index, second)


async def _seat_to_reroll(visit: Visit, request: Request) -> tuple[int, Roll]:
    """Only its owner spends a character's Fortune."""
    reasons = []
    for index, seat in enumerate(request.seats):
        if not visit.owns(seat.who):
            continue
        reasons.append(why_no_reroll(visit.table, request, seat, apparent=False))
        if not reasons[-1] and seat.roll:
            store, character = visit.store, seat.who.character
            if not await log.rolled_since(store, visit.table.id, visit.viewer, character, seat.roll.id, request.id):
                return index, seat.roll
            reasons[-1] = f"{seat.who.name} has rolled again since, so it is too late for {visit.game.reroll}."
    raise Refusal(reasons[-1] if reasons else f"Only a character's own player can spend their {visit.game.reroll}.")


def _amend(act: Act, request: Request, index: int, roll: Roll) -> Request:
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
    act.require_gm("correct a roll")
    request = await requests.find(act, id_)
    if index not in correctable(request):
        raise Refusal("That seat has no die to judge again. Use /gm undo instead.")
    if blows.is_built_on(act.table, request):
        raise Refusal("Play has built on this blow. Take back what followed with /gm undo first.")
    difficulty = act.game.difficulty(diff, act.caller.language) if diff.strip() else None
    modifier = number(mod) if mod.strip() else None
    if mod.strip() and modifier is None:
        raise Refusal(f"The modifier is a number such as -10, and {quoted(mod)} is not one.")
    if (difficulty and difficulty.ruling) or (difficulty is None and modifier is None):
        raise Refusal("Give a difficulty that has a number, or a modifier, or both.")

    seat = request.seats[index]
    remarks = (f"Corrected by the GM: {reason}" if reason else "Corrected by the GM.",)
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
        seats.announce(act, request, Event("correct", (seat.who,)))
        return act.put(request)
    target = seat.roll.result.target
    result = act.game.judge(
        replace(target, terms=_corrected(target.terms, difficulty, modifier)), seat.roll.result.face
    )
    return _amend(act, request, index, replace(seat.roll, result=result, cause="correction", spent={}, remarks=remarks))


def _corrected(terms: tuple[Term, ...], difficulty: Difficulty | None, modifier: int | None) -> tuple[Term, ...]:
    if difficulty:
        terms = (*(term for term in terms if term.source != "difficulty"), difficulty.term)
    if modifier is not None:
        terms = (
            *(term for term in terms if term.source != "modifier"),
            *attempts.modifier(modifier, by_gm=True),
        )
    return terms
