"""Long work in pieces, which leaves the event loop and the database to other servers while they are playing."""

import asyncio
import time
from collections.abc import Callable
from contextvars import ContextVar
from functools import lru_cache
from typing import TypeVar

from bot.background import worker

T = TypeVar("T")

SHORT = 4
"""Pieces. Most work has no more, and is over before a worker could have started."""
_REST = 3
"""Seconds of rest for each second that a piece took in the bot's process."""
_SHORTEST_REST, _LONGEST_REST = 0.01, 0.1
_PAUSE = 0.001
PLAYING = 10.0
"""Seconds for which a server counts as playing after a command or a tap."""

_serving = ContextVar("serving", default=0)
"""The server that the running task works for, if it has one."""
_last_heard: dict[int, float] = {}
"""The two servers that were heard from last, with when. One of any two is not a job's own."""


def hear_from(server: int) -> None:
    """Note a command or a tap. Long work that the running task goes on to do is this server's."""
    _serving.set(server)
    _last_heard.pop(server, None)
    _last_heard[server] = time.monotonic()
    if len(_last_heard) > 2:
        del _last_heard[next(iter(_last_heard))]


def _others_are_playing() -> bool:
    own, since = _serving.get(), time.monotonic() - PLAYING
    return any(at > since for server, at in _last_heard.items() if server != own)


class Pace:
    """The pace of one long job. It calls `do` or `rest` once for each piece, such as a page of rows."""

    def __init__(self, short: int = SHORT, *, light: bool = False) -> None:
        """The first `short` pieces are done in the bot's own process, with no rest.

        So is all of a `light` job while no other server is playing, which saves it the worker's start.
        """
        self._short, self._light = short, light
        self._began = time.perf_counter()

    async def do(self, job: Callable[[], T]) -> T:
        """Do the heavy part of a piece in the worker. Waiting for it counts towards the rest."""
        here = self._short > 0 or (self._light and not _others_are_playing())
        if here and not worker.offline.get():
            async with _turn(asyncio.get_running_loop()):
                await asyncio.sleep(_PAUSE if _others_are_playing() else 0)
                result = job()
            await self.rest()
            return result
        rested_at = self._rested_at()
        result = await worker.run(job)
        await self._rest_until(rested_at)
        return result

    async def rest(self) -> None:
        """Rest in proportion to the work since the last rest, if that spares another server."""
        await self._rest_until(self._rested_at())

    def _rested_at(self) -> float:
        now = time.perf_counter()
        return now + min(max(_REST * (now - self._began), _SHORTEST_REST), _LONGEST_REST)

    async def _rest_until(self, rested_at: float) -> None:
        self._short -= 1
        if self._short < 0 and not worker.offline.get():
            await asyncio.sleep(rested_at - time.perf_counter() if _others_are_playing() else 0)
        self._began = time.perf_counter()


@lru_cache(maxsize=1)
def _turn(_: asyncio.AbstractEventLoop) -> asyncio.Lock:
    """Short jobs take turns by the piece, so that many of them cost a roll no more than one does."""
    return asyncio.Lock()
