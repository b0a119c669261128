"""What the store needs from either kind of database."""

from __future__ import annotations

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar

from sqlalchemy import Connection, Dialect, Executable, exc

from bot.storage.errors import Unavailable, Uncertain
from bot.storage.rows import Row

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

T = TypeVar("T")
Batch = Sequence[tuple[str, Sequence[Row]]]
"""Statements, each with all of its rows."""


class Shards(NamedTuple):
    """The share of Discord's servers that a process looks after. The default is all of them."""

    total: int = 1
    own: tuple[int, ...] = (0,)

    def hold(self, server: int) -> bool:
        return (server >> 22) % self.total in self.own


ALL_SHARDS = Shards()


class Database(ABC):
    dialect: Dialect
    begin = begin_snapshot = "BEGIN"
    outages: tuple[type[Exception], ...] = (
        exc.OperationalError,
        exc.InterfaceError,
        exc.TimeoutError,
        OSError,
    )
    commit_patience: float | None = None
    """Seconds to wait for the answer to a transaction's COMMIT."""

    def __init__(self) -> None:
        self.generation = 0
        """Goes up whenever what this process has read so far may be out of date."""
        self.on_stale: Callable[[], None] = lambda: None
        """Is called as `generation` goes up."""

    @property
    @abstractmethod
    def engine(self) -> AsyncEngine: ...

    def check_generation(self, generation: int) -> None:
        """Raise `Unavailable` if what was read in that generation may be out of date."""
        if generation != self.generation:
            raise Unavailable("the data may have changed since it was read")

    def _go_stale(self) -> None:
        self.generation += 1
        self.on_stale()

    @abstractmethod
    async def claim(self, shards: Shards) -> None:
        """Become the only writer for these shards' servers, or raise `Unusable`."""

    async def guard(self) -> None:
        """Keep the claim as a running bot, until cancelled. Raises `Unusable` if another bot has taken it over."""
        await asyncio.Event().wait()

    @abstractmethod
    async def before_migrating(self, connection: AsyncConnection, revision: str | None) -> None:
        """Make ready to change the schema, which is at `revision`."""

    @abstractmethod
    async def write(self, batch: Batch, *, durable: bool = True) -> None:
        """Commit all of the batch, or none of it. Unless it is `durable`, a crash of the machine may take it back.

        Raises `AlreadyDone` for a repeated interaction and `Unavailable` when no batch would get through.
        That is `Uncertain` if this one may have got through.
        """

    @abstractmethod
    async def scrub(self, turn: asyncio.Lock) -> None:
        """Clear the files of what has been deleted, or raise `Unavailable`. Holding `turn` pauses the writer."""

    @property
    def scrubs_slowly(self) -> bool:
        """Whether a scrub would pause the writer for long enough that players notice."""
        return False

    @abstractmethod
    async def examine(self) -> None:
        """Raise `Unusable` if the database is damaged or could not be written. Changes nothing."""

    @abstractmethod
    async def close(self) -> None: ...

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()

    async def query(self, statement: Executable, values: Mapping[str, Any]) -> Sequence[Any]:
        """The rows of one statement, which sees all that has been committed."""
        return await self.read(lambda connection: connection.execute(statement, values).all())

    async def read(self, work: Callable[[Connection], T]) -> T:
        """The result of a function that only reads. It may be called on another thread."""
        async with self.reading() as connection:
            return await connection.run_sync(work)

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        """A connection on which each statement sees all that has been committed."""
        async with self._minding_outages(), self.engine.connect() as connection:
            yield connection

    @asynccontextmanager
    async def _minding_outages(self) -> AsyncIterator[None]:
        try:
            yield
        except self.outages as error:
            await self._drop_connections()
            raise Unavailable(reason(error)) from error

    async def _drop_connections(self) -> None:
        """Close the pooled connections, so that the next read makes a new one."""
        await self.engine.dispose()

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        """A connection that sees one moment throughout, and holds up no writer."""
        async with self._begun(self.begin_snapshot) as connection:
            yield connection
            await connection.exec_driver_sql("COMMIT")

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        """One transaction, for work too rare or too large for the writer's batches. It fails as `write` does."""
        generation, sent = self.generation, False
        try:
            async with self._begun(self.begin) as connection:
                yield connection
                async with asyncio.timeout(self.commit_patience):
                    await self._confirm_claim(connection)
                    self.check_generation(generation)
                    sent = True
                    await connection.exec_driver_sql("COMMIT")
        except Unavailable as error:
            cause = error.__cause__
            if sent and not self._rolled_back(cause.driver_exception if isinstance(cause, exc.DBAPIError) else cause):
                self._doubt()
                raise Uncertain(str(error)) from cause
            raise

    @asynccontextmanager
    async def _begun(self, begin: str) -> AsyncIterator[AsyncConnection]:
        async with self.reading() as connection:
            await connection.exec_driver_sql(begin)
            try:
                yield connection
            except BaseException:
                await connection.invalidate()
                raise

    @abstractmethod
    async def _confirm_claim(self, connection: AsyncConnection) -> None:
        """Raise `Unavailable` if a claim was made and does not cover the COMMIT that comes next on this connection."""

    @abstractmethod
    def _rolled_back(self, error: BaseException | None) -> bool:
        """Whether a COMMIT that failed with this error of the driver's is known to have written nothing."""

    def _doubt(self) -> None:
        """Act on not knowing whether a COMMIT got through."""
        self._go_stale()


def reason(error: BaseException) -> str:
    """The driver's own words, without the statement that SQLAlchemy adds."""
    said = str(getattr(error, "orig", error)).rstrip(".")
    return said or ("it did not answer in time" if isinstance(error, TimeoutError) else type(error).__name__)
