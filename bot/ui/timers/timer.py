"""A timer for work whose times are in the database."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Coroutine, Hashable
from typing import Any

from bot.storage.errors import Unavailable
from rules.language import ENGLISH, speak

log = logging.getLogger(__name__)
RETRY = 30
"""Seconds before looking again after a failure."""
GRACE = 2
"""Seconds that work under way gets when the bot stops. Whatever is cut short is taken up at the next start."""


class Timer(ABC):
    def __init__(self) -> None:
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None
        self._stale = self._stopped = False
        self._jobs: dict[Hashable, asyncio.Task[None]] = {}

    def look_again(self) -> None:
        """Serve what is due, and set the timer for what is not yet."""
        self._stale = True
        if not self._task and not self._stopped:
            self._task = asyncio.create_task(self._serve())

    async def stop(self) -> None:
        self._stopped = True
        await finish([*self._jobs.values(), *filter(None, [self._task])], GRACE)
        self._set_timer(None)

    def _dispatch(self, key: Hashable, job: Coroutine[Any, Any, None]) -> None:
        """Do a job apart from the timer, so that a slow one holds up no other. It is in `_jobs` until it ends."""

        async def run() -> None:
            try:
                await job
            except Exception as error:
                self._report(error)
                await asyncio.sleep(RETRY)
            finally:
                del self._jobs[key]
            self.look_again()

        self._jobs[key] = asyncio.create_task(run())

    def _set_timer(self, delay: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None if delay is None else asyncio.get_running_loop().call_later(delay, self.look_again)

    async def _serve(self) -> None:
        # Or it would speak the language of whoever happened to set it off.
        speak(ENGLISH)
        try:
            while self._stale and not self._stopped:
                self._stale = False
                self._set_timer(await self._serve_due())
        except Exception as error:
            self._report(error)
            self._set_timer(RETRY)
        finally:
            self._task = None

    def _report(self, error: Exception) -> None:
        if isinstance(error, Unavailable):
            log.warning("Could not serve what is due: %s", error, extra={"alarm": type(self).__name__})
        else:
            log.error("Could not serve what is due", exc_info=error, extra={"alarm": type(self).__name__})

    @abstractmethod
    async def _serve_due(self) -> float | None:
        """Gives the seconds until more is due, if anything will be."""


async def finish(tasks: list[asyncio.Task[Any]], patience: float) -> None:
    """Wait for tasks for this many seconds, and then cancel the rest."""
    if tasks:
        _, late = await asyncio.wait(tasks, timeout=patience)
        for task in late:
            task.cancel()
        await asyncio.gather(*late, return_exceptions=True)
