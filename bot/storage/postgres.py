"""A PostgreSQL database, which several processes can share by shard."""

import asyncpg
from sqlalchemy import URL, exc
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.storage.database import Batch, Database, Shards
from bot.storage.errors import AlreadyDone, Unavailable, Unusable

# Advisory locks take two numbers. The first says what is locked.
_MIGRATING, _SHARD_TOTAL, _SHARD = 0x52570001, 0x52570002, 0x52570003
_OTHER_TOTALS = """
    SELECT count(*) FROM pg_locks
    WHERE locktype = 'advisory' AND classid = $1 AND objid <> $2
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""
_PATIENCE = 10
"""Seconds after which a write counts as failed."""


class Postgres(Database):
    outages = (*Database.outages, asyncpg.PostgresError, asyncpg.InterfaceError)

    def __init__(self, url: URL) -> None:
        self.engine = create_async_engine(
            url.set(drivername="postgresql+asyncpg"),
            isolation_level="AUTOCOMMIT",
            pool_pre_ping=True,
            connect_args={"timeout": _PATIENCE},
        )
        self._shards = Shards()
        # The locks live and die with the connection that writes, so nothing is ever written without them.
        self._held: AsyncConnection | None = None

    async def claim(self, shards: Shards) -> None:
        self._shards = shards
        try:
            await self._connection()
        except (*self.outages, exc.DBAPIError) as error:
            where = self.engine.url.render_as_string(hide_password=True)
            raise Unusable(f"The database at {where} cannot be reached: {getattr(error, 'orig', error)}.") from error

    async def _connection(self) -> asyncpg.Connection:
        fresh = self._held is None
        self._held = self._held or await self.engine.connect()
        connection = (await self._held.get_raw_connection()).driver_connection
        assert connection is not None
        if fresh and not await self._lock(connection):
            await self._disconnect()
            raise Unusable("Another Rollwright process has one of these shards, or another SHARD_COUNT. Stop it first.")
        return connection

    async def _lock(self, connection: asyncpg.Connection) -> bool:
        total, own = self._shards
        await connection.execute("SELECT pg_advisory_lock_shared($1, $2)", _SHARD_TOTAL, total)
        if await connection.fetchval(_OTHER_TOTALS, _SHARD_TOTAL, total):
            return False
        return all([await connection.fetchval("SELECT pg_try_advisory_lock($1, $2)", _SHARD, shard) for shard in own])

    async def before_migrating(self, connection: AsyncConnection, revision: str | None) -> None:
        """Processes that start together take turns."""
        await connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATING}, 0)")

    async def write(self, batch: Batch) -> None:
        try:
            connection = await self._connection()
            async with connection.transaction():
                for sql, rows in batch:
                    await connection.executemany(sql, rows, timeout=_PATIENCE)
        except asyncpg.UniqueViolationError as error:
            if error.constraint_name == "ix_actions_interaction":
                raise AlreadyDone from error
            raise
        except (asyncpg.DataError, asyncpg.IntegrityConstraintViolationError):
            raise
        except (*self.outages, exc.DBAPIError, Unusable) as error:
            await self._disconnect()
            raise Unavailable(str(error)) from error

    async def _disconnect(self) -> None:
        held, self._held = self._held, None
        if held:
            await held.invalidate()
            await held.close()

    async def scrub(self) -> None:
        async with self.reading() as connection:
            await connection.exec_driver_sql("VACUUM entries, records, actions")

    async def close(self) -> None:
        await self._disconnect()
        await self.engine.dispose()
