"""A GM fetches what was rolled out of sight, and may show it to everyone."""

from msgspec.structs import replace

from bot.records import events
from bot.records.entries import Entry
from bot.records.requests import Request
from bot.storage import log
from bot.table.characters import finding, pools
from bot.table.core.acts import Act, Visit
from bot.table.rolls import effects, requests, rolling
from rules.errors import Refusal
from rules.language import Message

LISTED = 15


async def secrets(visit: Visit, page: int) -> tuple[list[tuple[Entry, int]], bool]:
    """One page of the secret cards, each as its last roll and its number of rolls, and whether there are more."""
    visit.require_gm(Message("Only a GM can see everyone's secret rolls."))
    found = await log.secrets(visit.store, visit.table.id, page * LISTED, LISTED + 1)
    return found[:LISTED], len(found) > LISTED


async def card(visit: Visit, id_: int) -> Request | list[Entry]:
    """A request, or the entries of a roll that has none, such as plain dice."""
    visit.require_gm(Message("Only a GM can see or reveal a card's secrets."))
    if await visit.fetch(Request, id_):
        return await requests.find(visit, id_)
    # A spell that has no request, the longest of these, has two entries.
    near = await log.page(visit.store, visit.table.id, visit.viewer, log.EVERYTHING, 2, after=id_ - 1)
    entries = [entry for entry, _ in near if entry.card == id_ and not entry.undone]
    return entries if entries and entries[-1].kind in ("dice", "table", "spell") else await requests.find(visit, id_)


def has_secrets(request: Request) -> bool:
    return request.private or any(seat.veiled for seat in request.seats)


def place_of(found: Request | list[Entry]) -> int:
    """Where a card was made."""
    return found.channel if isinstance(found, Request) else found[-1].channel


async def reveal(act: Act, id_: int, *, here: bool) -> Request | list[Entry]:
    """Show everyone a card's secrets: where it was made or, with `here`, in the caller's channel."""
    found = await card(act, id_)
    if not (has_secrets(found) if isinstance(found, Request) else not found[-1].revealed):
        raise Refusal("Everyone can see all of that already.")
    act.reveals = id_
    act.take_up(id_, place_of(found))
    if here:
        act.bring_here(id_)
    if isinstance(found, list):
        act.log(events.Revealed(id_, about=found[-1].about))
        return [replace(entry, revealed=True) for entry in found]
    act.log(events.Revealed(id_, about=tuple(seat.who for seat in found.seats)))
    for seat in found.seats:
        finding.appear(act, seat.who)
        if found.private and seat.roll and seat.began >= act.table.scene.day_began:
            for pool, amount in rolling.latest_try(act.table, seat).paid.items():
                pools.disclose(act, seat.who.character, pool, amount)
    seats = tuple(replace(seat, veiled=False) for seat in found.seats)
    released = tuple(effects.release(act, effect) for effect in found.effects)
    return act.put(replace(found, channel=act.place, visibility="public", seats=seats, effects=released))
