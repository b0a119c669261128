"""A timer for work whose times are in the database."""

import asyncio
import logging
from abc import ABC, abstractmethod

log = logging.getLogger(__name__)

RETRY = 30
"""Seconds before looking again after a failure."""


class Alarm(ABC):
    def __init__(self) -> None:
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None
        self._stale = False

    def look_again(self) -> None:
        """Serve what is due, and set the timer for what is not yet."""
        self._stale = True
        if not self._task:
            self._task = asyncio.create_task(self._serve())

    async def stop(self) -> None:
        if self._task:
            await self._task
        self._set_timer(None)

    def _set_timer(self, delay: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None if delay is None else asyncio.get_running_loop().call_later(delay, self.look_again)

    async def _serve(self) -> None:
        try:
            while self._stale:
                self._stale = False
                self._set_timer(await self._serve_due())
        except Exception:
            log.exception("Could not serve what is due", extra={"alarm": type(self).__name__})
            self._set_timer(RETRY)
        finally:
            self._task = None

    @abstractmethod
    async def _serve_due(self) -> float | None:
        """Gives the seconds until more is due, if anything will be."""
