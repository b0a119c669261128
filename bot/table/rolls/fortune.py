"""Spending a point, such as Fortune, to roll a failed test again."""

from msgspec.structs import replace

from bot.records.characters import Character
from bot.records.entries import Roll
from bot.records.requests import Request, Seat
from bot.storage import log
from bot.table.characters import finding, pools
from bot.table.core.acts import Act, Visit
from bot.table.core.snapshot import Table
from bot.table.fights import blows
from bot.table.rolls import requests
from bot.table.rolls.corrections import amend
from rules.errors import Refusal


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
        and (npcs or not finding.is_npc(table, seat.who))
        for seat in request.seats
    )


async def reroll(act: Act, id_: int, round_: int) -> Request:
    request = await requests.find(act, id_)
    if round_ != request.round and request.form == "contest":
        raise Refusal("That round is over.")
    index, roll = await _seat_to_reroll(act, request)
    seat, pool = request.seats[index], act.game.reroll
    pools.change(act, finding.still_there(act.table, seat.who), pool, -1, secretly=request.private)
    result = act.game.roll(roll.result.target, act.dice)
    second = replace(roll, result=result, cause="reroll", first=roll.result.face, physical=False, spent={pool: 1})
    return amend(act, replace(request, rerolled=bool(request.needed)), index, second)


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
