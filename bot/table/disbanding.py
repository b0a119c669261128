"""Deleting a campaign, or all of a server's."""

import logging
import time
from collections.abc import Callable

from msgspec.structs import replace

from bot.records.campaigns import Campaign
from bot.storage import bulk, strays
from bot.storage.strays import Stray
from bot.table.acts import Caller, Visit
from bot.table.chores import RETRY, Chores
from bot.table.snapshot import Venue
from rules.errors import Refusal

log = logging.getLogger(__name__)

KEPT_FOR = 30 * 24 * 60 * 60
"""Seconds that a server's data outlasts the bot's removal from it."""


def check(visit: Visit) -> None:
    visit.require_gm("delete the campaign")
    if visit.table.id not in visit.venue.tables:
        raise Refusal("Nothing is stored for this channel's campaign, so there is nothing to delete.")


async def disband(chores: Chores, caller: Caller, campaign: int) -> Campaign:
    """The server's other campaigns play on while its rows go."""
    with chores.one_at_a_time(caller.server):
        async with chores.tables.alone(caller.server, caller.user) as venue:
            if not (table := venue.tables.get(campaign)):
                raise Refusal("That campaign has been deleted already.")
            check(Visit(caller, venue, table, chores.store))
            stray = await _detach(chores, venue, campaign)
            # The default campaign starts again at once, and must not find the old one's log.
            if campaign == caller.server:
                await chores.sweep(stray)
        if campaign != caller.server:
            await chores.sweep(stray)
    return table.campaign


async def _detach(chores: Chores, venue: Venue, campaign: int) -> Stray:
    server = venue.server
    stray = Stray(server.id, campaign, max(venue.last_id, time.time_ns()) + 1)
    others = {place: bound for place, bound in server.bindings.items() if bound != campaign}
    try:
        await chores.owe_scrub()
        await strays.detach(chores.store, stray, replace(server, bindings=others), venue.generation)
    finally:
        chores.tables.forget(server.id)
        chores.tables.forget_cards([campaign])
    return stray


async def purge(chores: Chores, server: int) -> int:
    """Delete all that is stored for a server. Gives the number of its campaigns."""
    with chores.one_at_a_time(server):
        async with chores.tables.alone(server) as venue:
            await _purge(chores, venue)
    return len(venue.tables)


async def _purge(chores: Chores, venue: Venue) -> None:
    for campaign in venue.tables:
        await strays.sweep(chores.store, await _detach(chores, venue, campaign))
    await chores.owe_scrub()
    await strays.drop_server(chores.store, venue.server.id)
    chores.tables.forget(venue.server.id)


async def _purge_if_still_gone(chores: Chores, server: int, left_at: int) -> None:
    """The last check is made while the server's commands wait, so that none can slip in before the purge."""
    with chores.one_at_a_time(server):
        async with chores.tables.alone(server) as venue:
            if venue.server.left_at != left_at:
                return
            if not await bulk.played_since(chores.store, server, left_at):
                await _purge(chores, venue)
                log.info("Purged a server that removed the bot", extra={"server": server})
                return
        await chores.tables.note(server, left_at=None, without_bot=True)


async def take_attendance(chores: Chores, has_bot: Callable[[int], bool], now: int) -> int | None:
    """Note who has removed the bot or brought it back, and purge those long gone. Gives the time of the next purge."""
    due = []
    for server, known in (await chores.store.known_servers()).items():
        left_at = known.left_at
        if has_bot(server):
            if left_at is not None or known.without_bot:
                await chores.tables.note(server, left_at=None, without_bot=False)
            continue
        # Discord lists only the servers that have the bot user, so the absence of any other means nothing.
        if known.without_bot:
            continue
        if left_at is None:
            await chores.tables.note(server, left_at=(left_at := now))
        if now >= left_at + KEPT_FOR and chores.free(server):
            await _purge_if_still_gone(chores, server, left_at)
        else:
            due.append(max(left_at + KEPT_FOR, now + RETRY))
    return min(due, default=None)
