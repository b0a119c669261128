"""What the store needs from either kind of database."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import NamedTuple, Self

from sqlalchemy import exc
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.storage.errors import Unavailable
from bot.storage.rows import Row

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
    engine: AsyncEngine
    begin = begin_snapshot = "BEGIN"
    outages: tuple[type[Exception], ...] = (
        exc.OperationalError,
        exc.InterfaceError,
        exc.TimeoutError,
        OSError,
    )

    @abstractmethod
    async def claim(self, shards: Shards) -> None:
        """Become the only writer for these shards' servers, or raise `Unusable`."""

    @abstractmethod
    async def before_migrating(self, connection: AsyncConnection, revision: str | None) -> None:
        """Make ready to change the schema, which is at `revision`."""

    @abstractmethod
    async def write(self, batch: Batch) -> None:
        """Commit all of the batch durably, or none of it.

        Raises `AlreadyDone` for a repeated interaction and `Unavailable` when no batch would get through.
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

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        """A connection on which each statement sees all that has been committed."""
        try:
            async with self.engine.connect() as connection:
                yield connection
        except self.outages as error:
            await self.engine.dispose()
            raise Unavailable(str(getattr(error, "orig", error))) from error

    def snapshot(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """A connection that sees one moment throughout, and holds up no writer."""
        return self._between(self.begin_snapshot)

    def transaction(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """One transaction, for work too rare or too large for the writer's batches."""
        return self._between(self.begin)

    @asynccontextmanager
    async def _between(self, begin: str) -> AsyncIterator[AsyncConnection]:
        async with self.reading() as connection:
            await connection.exec_driver_sql(begin)
            try:
                yield connection
                await connection.exec_driver_sql("COMMIT")
            except BaseException:
                await connection.invalidate()
                raise
