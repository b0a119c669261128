"""Long work on a server's data, and clearing up after it."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.storage import bulk, orphans
from bot.storage.errors import Unavailable
from bot.storage.orphans import Orphan
from bot.table.core.tables import Tables
from rules.errors import Refusal

log = logging.getLogger(__name__)

MOST_AT_ONCE = 3
"""Each holds database connections and memory for as long as it lasts."""
RETRY = 30
_OWED = "scrub owed"
# A scrub rebuilds a SQLite file, and every table waits for that. So it gets a small share of the time,
# and if it is slow it waits for a quiet minute, though not for more than a day.
_QUIET = 60
_LONGEST_PUT_OFF = 24 * 60 * 60
_REST_PER_SECOND = 200
_REST_IN_HAND = 200


class LongJobs:
    def __init__(self, tables: Tables, later: Callable[[], None] = lambda: None) -> None:
        """`later` is called when something is left for `catch_up`."""
        self.tables = tables
        self.store = tables.store
        self.later = later
        self._busy: set[int] = set()
        self._scrubbing = False
        self._rested_at = -float("inf")
        self._put_off_at: float | None = None

    def free(self, server: int) -> bool:
        return server not in self._busy and len(self._busy) < MOST_AT_ONCE

    @contextmanager
    def one_at_a_time(self, server: int) -> Iterator[None]:
        """Allow a server one long job at a time, so that an erasure cannot miss data being imported or exported."""
        if not self.free(server):
            raise Refusal("Another export, import or erasure is under way, so this did nothing. Try again in a minute.")
        self._busy.add(server)
        try:
            yield
        finally:
            self._busy.remove(server)

    async def owe_scrub(self) -> None:
        """Record that a scrub is due. Call it before deleting, so that the files are scrubbed even after a crash."""
        await self.store.save_fact(_OWED, "")

    async def sweep(self, orphan: Orphan) -> None:
        """Delete a detached campaign's rows. If the database is unavailable, leave them for `catch_up`."""
        try:
            await orphans.sweep(self.store, orphan)
        except Unavailable as error:
            log.warning("Could not sweep a campaign's rows yet: %s", error)
            self.later()

    async def scrub(self, asking: int = 0, *, regardless: bool = False) -> bool:
        """Wipe deleted data from the database's files, and return whether that is done. If not, it is retried later.

        Recent play puts a slow scrub off, unless that play is in the server `asking`.
        """
        if await self._scrub(asking, regardless=regardless):
            return True
        self.later()
        return False

    async def _would_disturb(self, asking: int) -> bool:
        now = time.monotonic()
        self._put_off_at = self._put_off_at or now
        if not self.store.database.scrubs_slowly or now - self._put_off_at > _LONGEST_PUT_OFF:
            return False
        return await bulk.acted_since(self.store, time.time_ns() - _QUIET * 10**9, but=asking)

    async def _scrub(self, asking: int = 0, *, regardless: bool = False) -> bool:
        began = time.monotonic()
        if self._scrubbing or (began < self._rested_at and not regardless):
            return False
        self._scrubbing = True
        try:
            if not regardless and await self._would_disturb(asking):
                return False
            await self.store.database.scrub(self.store.writer.turn)
            self._put_off_at = None
            if not self._busy:
                await bulk.drop_fact(self.store, _OWED)
        except (Unavailable, OSError) as error:
            log.warning("Could not scrub the database yet: %s", error)
            return False
        finally:
            self._scrubbing = False
            rest = (time.monotonic() - began) * _REST_PER_SECOND
            self._rested_at = max(self._rested_at, began - _REST_IN_HAND) + rest
        return True

    async def catch_up(self) -> float | None:
        """Finish what a crash or an outage cut short. Gives the seconds until the next try, if one is needed."""
        waiting = False
        for orphan in await orphans.listed(self.store):
            if not self.free(orphan.server):
                waiting = True
                continue
            with self.one_at_a_time(orphan.server):
                await self.owe_scrub()
                await orphans.sweep(self.store, orphan)
        if await self.store.fact(_OWED) is not None and not await self._scrub():
            return max(RETRY, self._rested_at - time.monotonic())
        return RETRY if waiting else None
