"""Deleting a campaign, or all of a server's."""

import logging
import time
from collections.abc import Collection

from msgspec.structs import replace

from bot.records.campaigns import Campaign
from bot.storage import strays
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
        await strays.detach(chores.store, stray, replace(server, bindings=others))
    finally:
        chores.tables.forget(server.id)
        chores.tables.forget_cards([campaign])
    return stray


async def purge(chores: Chores, server: int) -> int:
    """Delete all that is stored for a server. Gives the number of its campaigns."""
    with chores.one_at_a_time(server):
        async with chores.tables.alone(server) as venue:
            for campaign in venue.tables:
                await strays.sweep(chores.store, await _detach(chores, venue, campaign))
            await chores.owe_scrub()
            await strays.drop_server(chores.store, server)
            chores.tables.forget(server)
    return len(venue.tables)


async def take_attendance(chores: Chores, present: Collection[int], now: int) -> int | None:
    """Note who has removed the bot or brought it back, and purge those long gone. Gives the time of the next purge."""
    due = []
    for server, left_at in (await chores.store.known_servers()).items():
        if (server in present) != (left_at is None):
            left_at = None if server in present else now
            await chores.tables.note(server, left_at=left_at)
        if left_at is None:
            continue
        if now >= left_at + KEPT_FOR and chores.free(server):
            await purge(chores, server)
            log.info("Purged a server that removed the bot", extra={"server": server})
        else:
            due.append(max(left_at + KEPT_FOR, now + RETRY))
    return min(due, default=None)
