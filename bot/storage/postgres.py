"""A PostgreSQL database, which several processes can share by shard."""

import asyncio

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
_MAY_WRITE = """
    SELECT current_setting('transaction_read_only') = 'off' AND has_schema_privilege(current_schema(), 'CREATE')
"""
_PATIENCE = 10
"""Seconds after which a write counts as failed."""
_HANDOVER = 2
"""Seconds to wait for a shard's lock, which the server frees a moment after its holder has died."""
# With the system's defaults, a machine that lost its power would keep its shards for over two hours.
_KEEPALIVES = "SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3"
# SQLAlchemy gives a shutdown or a full disk no class of its own.
_OUTAGES: tuple[type[Exception], ...] = (
    *Database.outages,
    exc.DBAPIError,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
)
# asyncpg answers an unknown or malformed option in the URL with a TypeError or a ValueError.
_UNREACHABLE: tuple[type[Exception], ...] = (*_OUTAGES, TypeError, ValueError)
_BAD_ROWS = (asyncpg.DataError, asyncpg.IntegrityConstraintViolationError)


class Postgres(Database):
    begin_snapshot = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    outages = _OUTAGES

    def __init__(self, url: URL) -> None:
        # Hosting services hand out URLs with libpq's name for what asyncpg calls ssl.
        query = {"ssl" if name == "sslmode" else name: value for name, value in url.query.items()}
        self.engine = create_async_engine(
            url.set(drivername="postgresql+asyncpg", query=query),
            isolation_level="AUTOCOMMIT",
            pool_pre_ping=True,
            hide_parameters=True,
            connect_args={"timeout": _PATIENCE},
        )
        self._shards = Shards()
        # The locks live and die with the connection that writes, so no action is ever committed without them.
        self._held: AsyncConnection | None = None
        self._writing: asyncpg.Connection | None = None

    async def claim(self, shards: Shards) -> None:
        self._shards = shards
        try:
            await self._connection()
        except _UNREACHABLE as error:
            where = self.engine.url.render_as_string(hide_password=True)
            raise Unusable(f"The database at {where} cannot be reached: {getattr(error, 'orig', error)}.") from error

    async def _connection(self) -> asyncpg.Connection:
        if self._writing is None or self._writing.is_closed():
            await self._disconnect()
            self._held = await self.engine.connect()
            connection = (await self._held.get_raw_connection()).driver_connection
            if not await self._lock(connection):
                await self._disconnect()
                raise Unusable(
                    "Another Rollwright process is using these shards, or another SHARD_COUNT. Stop it first."
                )
            self._writing = connection
        return self._writing

    async def _lock(self, connection: asyncpg.Connection) -> bool:
        total, own = self._shards
        await connection.execute(_KEEPALIVES)
        await connection.execute("SELECT pg_advisory_lock_shared($1, $2)", _SHARD_TOTAL, total)
        try:
            for shard in sorted(own):
                await connection.execute("SELECT pg_advisory_lock($1, $2)", _SHARD, shard, timeout=_HANDOVER)
        except TimeoutError:
            return False
        return not await connection.fetchval(_OTHER_TOTALS, _SHARD_TOTAL, total)

    async def before_migrating(self, connection: AsyncConnection, revision: str | None) -> None:
        """Processes that start together take turns."""
        await connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATING}, 0)")

    async def write(self, batch: Batch) -> None:
        try:
            async with asyncio.timeout(_PATIENCE):
                connection = await self._connection()
                # Not asyncpg's own context, whose rollback would wait for ever on a server that has gone silent.
                await connection.execute(self.begin)
                try:
                    for sql, rows in batch:
                        await connection.executemany(sql, rows)
                except _BAD_ROWS:
                    await connection.execute("ROLLBACK")
                    raise
                await connection.execute("COMMIT")
        except _BAD_ROWS as error:
            if getattr(error, "constraint_name", "") == "ix_actions_interaction":
                raise AlreadyDone from error
            raise
        except BaseException as error:
            await self._disconnect()
            if isinstance(error, (*self.outages, Unusable)):
                raise Unavailable(str(error) or "it did not answer in time") from error
            raise

    async def _disconnect(self) -> None:
        held, self._held, self._writing = self._held, None, None
        if held:
            await held.invalidate()
            await held.close()

    async def scrub(self, turn: asyncio.Lock) -> None:
        """Frees the old rows' space for reuse. VACUUM FULL would stop every process, so it is the host's to run."""
        async with self.reading() as connection:
            await connection.exec_driver_sql("VACUUM entries, records, actions, posts, servers")

    async def examine(self) -> None:
        async with self.reading() as connection:
            if not (await connection.exec_driver_sql(_MAY_WRITE)).scalar():
                raise Unusable("The database is read-only, or its user may not create tables in it.")

    async def close(self) -> None:
        await self._disconnect()
        await self.engine.dispose()
