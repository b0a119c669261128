"""The timer that purges servers and finishes interrupted work."""

import discord

from bot.table.campaigns import deleting
from bot.table.core.long_jobs import RETRY
from bot.table.privacy import erasure
from bot.ui.delivery.host import Host
from bot.ui.timers.timer import Timer


class Upkeep(Timer):
    """Purges the servers that removed the bot long ago, and finishes what was cut short."""

    def __init__(self, client: discord.Client, host: Host) -> None:
        super().__init__()
        self._client, self._host = client, host

    async def _serve_due(self) -> float | None:
        jobs, now = self._host.jobs, int(discord.utils.utcnow().timestamp())
        waits = [None if await erasure.resume(jobs, now) else RETRY]
        # Until every shard has said which servers it has, a missing one means nothing.
        if self._client.is_ready():
            purge_at = await deleting.take_attendance(jobs, self._host.roster.has_bot, now)
            waits.append(purge_at and purge_at - now)
        return min(filter(None, [*waits, await jobs.catch_up()]), default=None)
