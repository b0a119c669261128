"""Spending a point, such as Fortune, to roll a failed test again."""

from msgspec.structs import replace

from bot.records.characters import Character
from bot.records.entries import Roll
from bot.records.requests import Blow, Call, Contest, Request, Seat
from bot.storage import log
from bot.table.characters import finding, pools
from bot.table.core.acts import Act, Visit
from bot.table.core.snapshot import Table
from bot.table.fights import blows
from bot.table.rolls import requests
from bot.table.rolls.corrections import amend
from rules.errors import Refusal
from rules.language import Message, Name


def why_no_reroll(table: Table, request: Request, seat: Seat, *, apparent: bool) -> Message | None:
    """Why the card cannot offer this seat a reroll, or None if it can."""
    key, roll, who = table.game.spending.reroll, seat.roll, seat.who.name
    pool = Name(key)
    if not key or not roll or roll.result.success is not False or roll.result.face is None:
        return Message("{who} has no failed roll on this card.", who=who)
    if roll.first is not None:
        return Message("{who} has rerolled this test already, and the second die stands.", who=who)
    if request.visibility == "blind":
        return Message("Nobody knows of a blind roll, so nobody can reroll it.")
    if isinstance(request, Call) and request.rerolled:
        return Message("An extended test allows one {pool} reroll, and it has been used.", pool=pool)
    if request.closed or roll.scene != table.scene:
        return Message("The GM has moved on, so it is too late for {pool}.", pool=pool)
    if isinstance(request, Blow) and not table.get(Character, (victim := request.seats[blows.DEFENDER].who).character):
        return Message("{who} has left, so there is nothing to reroll for.", who=victim.name)
    if (isinstance(request, Contest) and request.stalemate == "ruled") or blows.is_built_on(table, request):
        return Message("Play has built on this result, so it is too late for {pool}.", pool=pool)
    if not pools.left(table, seat.who.character, key, apparent=apparent):
        return Message("{who} has no {pool} left today.", who=who, pool=pool)
    return None


def reroll_on_offer(table: Table, request: Request, *, npcs: bool) -> bool:
    """Whether any seat may reroll. Pass `npcs=False` for a public card, since an NPC's pool is secret."""
    return bool(table.game.spending.reroll) and any(
        not why_no_reroll(table, request, seat, apparent=not request.private)
        and (npcs or not finding.is_npc(table, seat.who))
        for seat in request.seats
    )


async def reroll(act: Act, id_: int, round_: int) -> Request:
    request = await requests.find(act, id_)
    if round_ != request.round and isinstance(request, Contest):
        raise Refusal("That round is over.")
    index, roll = await _seat_to_reroll(act, request)
    seat, pool = request.seats[index], act.game.spending.reroll
    pools.change(act, finding.still_there(act.table, seat.who), pool, -1, secretly=request.private)
    result = act.game.roll(roll.result.target, act.dice)
    second = replace(roll, result=result, cause="reroll", first=roll.result.face, physical=False, spent={pool: 1})
    if isinstance(request, Call) and request.needed:
        request = replace(request, rerolled=True)
    return amend(act, request, index, second)


async def _seat_to_reroll(visit: Visit, request: Request) -> tuple[int, Roll]:
    """The caller's seat that may reroll, and its roll. Only a character's owner may spend their Fortune."""
    pool = Name(visit.game.spending.reroll)
    reason: Message | None = None
    for index, seat in enumerate(request.seats):
        if not visit.owns(seat.who):
            continue
        reason = why_no_reroll(visit.table, request, seat, apparent=False)
        if not reason and seat.roll:
            store, character = visit.store, seat.who.character
            if not await log.rolled_since(store, visit.table.id, visit.viewer, character, seat.roll.id, request.id):
                return index, seat.roll
            reason = Message(
                "{who} has rolled again since, so it is too late for {pool}.", who=seat.who.name, pool=pool
            )
    raise Refusal(reason or Message("Only a character's own player can spend their {pool}.", pool=pool))
