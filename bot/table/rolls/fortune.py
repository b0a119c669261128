"""Spending a point, such as Fortune, to roll a failed test again."""

from msgspec.structs import replace

from bot.records.assaults import Assault, Spellcasting
from bot.records.characters import Character
from bot.records.entries import Viewer
from bot.records.places import Place
from bot.records.requests import Call, Contest, Request, Seat, SingleTest
from bot.storage import log
from bot.table.characters import finding, pools
from bot.table.core.acts import Act, Visit
from bot.table.core.snapshot import Table
from bot.table.fights import blows, healing
from bot.table.rolls import contests, corrections, requests, rolling, seats
from rules.errors import Refusal
from rules.language import Message, Name


def why_no_reroll(table: Table, request: Request, index: int, *, apparent: bool) -> Message | None:
    """Why the card cannot offer this seat a reroll, or None if it can."""
    seat = request.seats[index]
    key, roll, who = table.game.spending.reroll, seat.roll, seat.who.name
    pool = Name(key)
    if (
        not key
        or not roll
        or roll.result.success is not False
        or roll.result.face is None
        or isinstance(request, Spellcasting)
    ):
        return Message("{who} has no failed roll on this card.", who=who)
    if roll.first is not None:
        return Message("{who} has rerolled this test already, and the second die stands.", who=who)
    if request.visibility == "blind":
        return Message("Nobody knows of a blind roll, so nobody can reroll it.")
    if isinstance(request, Call) and request.rerolled:
        return Message("An extended test allows one {pool} reroll, and it has been used.", pool=pool)
    if request.closed or roll.scene != table.scene.number:
        return Message("The GM has moved on, so it is too late for {pool}.", pool=pool)
    if isinstance(request, Assault) and not table.get(
        Character, (victim := request.defender(index // 2).who).character
    ):
        return Message("{who} has left, so there is nothing to reroll for.", who=victim.name)
    if _is_built_on(table, request, index):
        return Message("Play has built on this result, so it is too late for {pool}.", pool=pool)
    if _is_pointless(table, request, index):
        return Message("No second die could change this, so {who} keeps the {pool}.", who=who, pool=pool)
    if not pools.left(table, seat.who.character, key, apparent=apparent):
        return Message("{who} has no {pool} left today.", who=who, pool=pool)
    return None


def _is_built_on(table: Table, request: Request, index: int) -> bool:
    if isinstance(request, Assault):
        return blows.is_built_on(table, request, index // 2)
    return isinstance(request, Contest) and request.stalemate == "ruled"


def _is_pointless(table: Table, request: Request, index: int) -> bool:
    """Whether even the best die would change nothing. Where the numbers are hidden, saying so would give them away."""
    seat, game = request.seats[index], table.game
    target = seat.result.target
    if isinstance(request, Call) and 0 < request.needed <= request.successes:
        return True
    if isinstance(request, SingleTest) and request.patient and not healing.can_help(table, request.patient):
        return True
    if seats.is_in_the_dark(table, seat):
        return False
    if isinstance(request, Assault) and index % 2:
        return target.hopeless or request.blows[index // 2].outcome.is_harmless
    if isinstance(request, Contest) and not (other := request.seats[1 - index]).veiled:
        return target.hopeless or contests.is_out_of_reach(game, target, other.result)
    return target.hopeless


def on_offer(table: Table, request: Request, *, npcs: bool) -> list[Seat]:
    """The seats that may reroll, unless they have rolled since. An NPC's pool is secret, so it needs `npcs`."""
    if not table.game.spending.reroll:
        return []
    return [
        seat
        for index, seat in enumerate(request.seats)
        if not why_no_reroll(table, request, index, apparent=not request.private)
        and (npcs or not finding.is_npc(table, seat.who))
    ]


async def has_lapsed(visit: Visit, request: Request, *, public: bool) -> bool:
    """Whether no reroll is left to offer, on the public card or else on the caller's own view of it.

    A public card goes only by the rolls that its whole channel knows of.
    """
    offered = on_offer(visit.table, request, npcs=not public)
    rolls = [seat.roll for seat in offered if seat.roll and (public or visit.owns(seat.who))]
    if isinstance(visit, Act) and any(roll.id >= visit.id for roll in rolls):
        return False
    for roll in sorted(rolls, key=lambda roll: -roll.id):
        viewer = _channel_of(visit, request) if public else visit.viewer
        if not await log.rolled_since(visit.store, visit.table.id, viewer, roll.who.character, roll.id, request.id):
            return False
    return True


def _channel_of(visit: Visit, request: Request) -> Viewer:
    """Everyone in a card's channel, as a reader of the log."""
    places = visit.table.all(Place)
    return Viewer(shut_out=frozenset(each for each in places if not visit.sight.reaches(each, request.channel)))


async def reroll(act: Act, id_: int, round_: int) -> Request:
    request = await requests.find(act, id_)
    if round_ != request.round and isinstance(request, Contest):
        raise Refusal("That round is over.")
    index = await _seat_to_reroll(act, request)
    seat = request.seats[index]
    kept = rolling.latest_try(act.table, seat)
    if kept.second_die is None:
        kept = replace(kept, second_die=act.game.roll(kept.target, act.dice).face)
    kept = replace(kept, rerolled_at=act.id, futile=False)
    return await corrections.amend(act, request, index, replace(seat, kept=kept), "reroll")


async def _seat_to_reroll(visit: Visit, request: Request) -> int:
    """The caller's seat that may reroll. Only a character's owner may spend their Fortune."""
    pool = Name(visit.game.spending.reroll)
    reason: Message | None = None
    for index, seat in enumerate(request.seats):
        if not visit.owns(seat.who):
            continue
        reason = why_no_reroll(visit.table, request, index, apparent=False)
        if not reason and seat.roll:
            store, character = visit.store, seat.who.character
            if not await log.rolled_since(store, visit.table.id, visit.viewer, character, seat.roll.id, request.id):
                return index
            reason = Message(
                "{who} has rolled again since, so it is too late for {pool}.", who=seat.who.name, pool=pool
            )
    raise Refusal(reason or Message("Only a character's own player can spend their {pool}.", pool=pool))
