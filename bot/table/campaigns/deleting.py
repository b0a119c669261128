"""Deleting a campaign, or all of a server's."""

import logging
import time
from collections.abc import Callable

from msgspec.structs import replace

from bot.records.campaigns import Campaign
from bot.storage import bulk, orphans
from bot.storage.orphans import Orphan
from bot.table.core.acts import Caller, Visit
from bot.table.core.long_jobs import RETRY, LongJobs
from bot.table.core.snapshot import ServerState
from rules.errors import Refusal
from rules.language import Message

log = logging.getLogger(__name__)

KEPT_FOR = 30 * 24 * 60 * 60
"""Seconds that a server's data outlasts the bot's removal from it."""


def check(visit: Visit) -> None:
    visit.require_gm(Message("Only a GM can delete the campaign."))
    if visit.table.id not in visit.server_state.tables:
        raise Refusal("Nothing is stored for this channel's campaign, so there is nothing to delete.")


async def delete_campaign(jobs: LongJobs, caller: Caller, campaign: int) -> Campaign:
    """Delete a campaign. The server's other campaigns stay playable while its rows are removed."""
    with jobs.one_at_a_time(caller.server):
        async with jobs.tables.alone(caller.server, caller.user) as server_state:
            if not (table := server_state.tables.get(campaign)):
                raise Refusal("That campaign has been deleted already.")
            check(Visit(caller, server_state, table, jobs.store))
            orphan = await _detach(jobs, server_state, campaign)
            # The default campaign starts again at once, and must not find the old one's log.
            if campaign == caller.server:
                await jobs.sweep(orphan)
        if campaign != caller.server:
            await jobs.sweep(orphan)
    return table.campaign


async def _detach(jobs: LongJobs, server_state: ServerState, campaign: int) -> Orphan:
    server = server_state.server
    orphan = Orphan(server.id, campaign, max(server_state.last_id, time.time_ns()) + 1)
    others = {place: bound for place, bound in server.bindings.items() if bound != campaign}
    try:
        await jobs.owe_scrub()
        await orphans.detach(jobs.store, orphan, replace(server, bindings=others), server_state.generation)
    finally:
        jobs.tables.forget(server.id)
        jobs.tables.forget_cards([campaign])
    return orphan


async def purge(jobs: LongJobs, server: int) -> int:
    """Delete all that is stored for a server. Gives the number of its campaigns."""
    with jobs.one_at_a_time(server):
        async with jobs.tables.alone(server) as server_state:
            await _purge(jobs, server_state)
    return len(server_state.tables)


async def _purge(jobs: LongJobs, server_state: ServerState) -> None:
    for campaign in server_state.tables:
        await orphans.sweep(jobs.store, await _detach(jobs, server_state, campaign))
    await jobs.owe_scrub()
    await orphans.drop_server(jobs.store, server_state.server.id)
    jobs.tables.forget(server_state.server.id)


async def _purge_if_still_gone(jobs: LongJobs, server: int, left_at: int) -> None:
    """Purge a server that has not come back. Its commands wait, so none can run between the check and the purge."""
    with jobs.one_at_a_time(server):
        async with jobs.tables.alone(server) as server_state:
            if server_state.server.left_at != left_at:
                return
            if not await bulk.played_since(jobs.store, server, left_at):
                await _purge(jobs, server_state)
                log.info("Purged a server that removed the bot", extra={"server": server})
                return
        await jobs.tables.note(server, left_at=None, without_bot=True)


async def take_attendance(jobs: LongJobs, has_bot: Callable[[int], bool], now: int) -> int | None:
    """Note who has removed the bot or brought it back, and purge those long gone. Gives the time of the next purge."""
    due = []
    for server, known in (await jobs.store.known_servers()).items():
        left_at = known.left_at
        if has_bot(server):
            if left_at is not None or known.without_bot:
                await jobs.tables.note(server, left_at=None, without_bot=False)
            continue
        # Discord lists only the servers that have the bot user, so the absence of any other means nothing.
        if known.without_bot:
            continue
        if left_at is None:
            await jobs.tables.note(server, left_at=(left_at := now))
        if now >= left_at + KEPT_FOR and jobs.free(server):
            await _purge_if_still_gone(jobs, server, left_at)
        else:
            due.append(max(left_at + KEPT_FOR, now + RETRY))
    return min(due, default=None)
