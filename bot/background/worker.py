"""One process for all heavy work. It starts when it is needed and ends when idle, which gives its memory back.

A job is a callable that can be pickled, as its result can, such as a `partial` of a module's function. Jobs run one
at a time, so long work comes in pieces that let others in between. The worker never opens the database.
"""

import asyncio
import itertools
import logging
import pickle
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from contextvars import Context, ContextVar
from functools import partial
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, cast

from bot.background.process import BROKEN, Outcome, Process
from rules.errors import Refusal
from rules.language import Message, speak, spoken, understand, understood

T = TypeVar("T")
R = TypeVar("R")
P = ParamSpec("P")
log = logging.getLogger(__name__)

IDLE = 20
"""Seconds without a job after which the worker ends."""
offline = ContextVar("offline", default=False)
"""Set by the host's commands. They hold up no roll, so they do their jobs themselves and take no rests."""


class WorkerLost(Refusal):
    """The worker could not start, was killed or ran out of memory. The next job starts another."""

    def __init__(self) -> None:
        super().__init__(
            Message(
                "That was cut short, perhaps because the bot ran out of memory. "
                "Try again, and tell the bot's host if it happens twice."
            )
        )


class _Worker:
    def __init__(self) -> None:
        # Jobs queue for this thread, which waits for the process. Only the one in hand is lost if that dies.
        self._thread = ThreadPoolExecutor(1, "worker")
        self._process: Process | None = None
        self._users = 0
        self._idling: asyncio.TimerHandle | None = None

    async def run(self, job: Callable[[], T]) -> T:
        with self.in_use():
            in_language = partial(_in_language, spoken(), understood(), job)
            outcome = await asyncio.get_running_loop().run_in_executor(self._thread, self._exchange, in_language)
        for record in outcome.logged:
            logging.getLogger(record.name).handle(record)
        if isinstance(outcome.error, (*BROKEN, MemoryError)):
            log.warning("The worker process could not start, was killed or ran out of memory: %r", outcome.error)
            raise WorkerLost
        if outcome.error:
            raise outcome.error
        return cast(T, outcome.result)

    def _exchange(self, job: Callable[[], object]) -> Outcome:
        pickled = pickle.dumps(job)
        try:
            if not self._process or not self._process.is_alive:
                self._close()
                self._process = Process()
            answer = self._process.exchange(pickled)
        except BROKEN as error:
            self._close()
            return Outcome(None, error, [])
        return cast(Outcome, pickle.loads(answer))

    def _close(self) -> None:
        if self._process:
            self._process.close()
            self._process = None

    def tidy(self, job: Callable[[], None]) -> None:
        """Queue a job that nobody waits for, and that only a running process needs."""
        self._thread.submit(lambda: self._process and self._process.is_alive and self._exchange(job))

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Keep the process from ending for idleness within a block."""
        if self._idling:
            self._idling.cancel()
        self._users += 1
        try:
            yield
        finally:
            self._users -= 1
            if not self._users:
                # Set outside the caller's context, or the demo would take the wait for a part of the command.
                self._idling = Context().run(asyncio.get_running_loop().call_later, IDLE, self.stop)

    def stop(self) -> None:
        if process := self._process:
            process.kill()
        self._thread.submit(self._close)


def _in_language(language: str, others: tuple[str, ...], job: Callable[[], T]) -> T:
    speak(language)
    understand(*others)
    return job()


_worker = _Worker()


async def run(job: Callable[[], T]) -> T:
    """Do a job in the worker, in the caller's language, after those asked for before it. Its refusal is raised here."""
    return await (asyncio.to_thread(job) if offline.get() else _worker.run(job))


def stop() -> None:
    """End the worker now, if there is one."""
    _worker.stop()


# Long work that has a state

_keys = itertools.count()
_kept: dict[int, Any] = {}
"""In the worker, the objects that stay from one job to the next."""


class Kept(Generic[T]):
    """Stands for an object that stays in the worker."""

    def __init__(self) -> None:
        self._key = next(_keys)

    def job(self, method: Callable[Concatenate[T, P], R], /, *args: P.args, **named: P.kwargs) -> Callable[[], R]:
        """The job of calling one of the object's methods."""
        return partial(self._call, method, *args, **named)

    def _call(self, method: Callable[..., R], /, *args: Any, **named: Any) -> R:
        if self._key not in _kept:
            raise WorkerLost
        return method(_kept[self._key], *args, **named)

    def _keep(self, thing: T) -> None:
        _kept[self._key] = thing

    def _forget(self) -> None:
        _kept.pop(self._key, None)


@asynccontextmanager
async def keeping(thing: T) -> AsyncIterator[Kept[T]]:
    """Keep a copy of an object in the worker within a block."""
    kept = Kept[T]()
    with _worker.in_use():
        try:
            await run(partial(kept._keep, thing))
            yield kept
        finally:
            if offline.get():
                kept._forget()
            else:
                _worker.tidy(kept._forget)
