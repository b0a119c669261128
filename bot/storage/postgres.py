"""A PostgreSQL database, which several processes can share by shard.

A process holds its shards with advisory locks, which live and die with the connection that writes. Once that is lost,
anyone may change the data, and the server may come back as an older copy. So the generation goes up at every loss, and
nothing is read or written until the locks are held again.
"""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from weakref import WeakSet

import asyncpg
from sqlalchemy import exc
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.storage.database import Batch, Database, Shards, reason
from bot.storage.errors import AlreadyDone, Unavailable, Uncertain, Unusable
from bot.storage.postgres_urls import POOLED, read_url

log = logging.getLogger(__name__)

# Advisory locks take two numbers. The first says what is locked.
_MIGRATING, _SHARD_TOTAL, _SHARD, _PROCESS, _SERVING, _COMMITTING = range(0x52570001, 0x52570007)
_LOCKS = """
    SELECT pid, classid, objid FROM pg_locks
    WHERE locktype = 'advisory' AND granted
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""
_SHARE = "SELECT pg_advisory_lock_shared($1, $2)"
_MAY_WRITE = """
    SELECT current_setting('transaction_read_only') = 'off' AND has_schema_privilege(current_schema(), 'CREATE')
"""
_PATIENCE = 10
"""Seconds after which a write counts as failed."""
_HANDOVER = 2
"""Seconds to wait for a shard's lock, which the server frees a moment after its holder has died."""
_RETRY = 0.5
"""Seconds between tries to take lost shards again."""
_PULSE = 5
"""Seconds between a running bot's checks for a server that has gone without closing the connection."""
# With the system's defaults, a machine that lost its power would keep its shards for over two hours.
_KEEPALIVES = "SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3"
# SQLAlchemy gives a shutdown or a full disk no class of its own.
_OUTAGES: tuple[type[Exception], ...] = (
    *Database.outages,
    exc.DBAPIError,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)
_BAD_ROWS = (asyncpg.DataError, asyncpg.IntegrityConstraintViolationError)


class _Taken(Unusable):
    def __init__(self, *, by_a_bot: bool) -> None:
        super().__init__("Another Rollwright process is using these shards, or another SHARD_COUNT. Stop it first.")
        self.by_a_bot = by_a_bot


class Postgres(Database):
    begin_snapshot = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    outages = _OUTAGES
    commit_patience = _PATIENCE

    def __init__(self, url: str) -> None:
        super().__init__()
        self._address = read_url(url)
        self._engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=self._connect,
            isolation_level="AUTOCOMMIT",
            pool_pre_ping=True,
            hide_parameters=True,
        )
        self.dialect = self.engine.dialect
        self._connections = WeakSet[asyncpg.Connection]()
        self._shards: Shards | None = None
        """What has been claimed, whether or not it is held at the moment."""
        self._mark = secrets.randbits(31)
        """Is locked along with the shards, which tells this process's connections from another's."""
        self._held: asyncpg.Connection | None = None
        self._in_use = asyncio.Lock()
        self._retaking: asyncio.Task[None] | None = None
        self._retry: asyncio.TimerHandle | None = None
        self._trouble = "its shards have not been claimed"
        self._serving = False
        self._displaced = asyncio.Event()

    @property
    def engine(self) -> AsyncEngine:
        return self._engine

    async def _connect(self, **options: int) -> asyncpg.Connection:
        try:
            connection = await asyncpg.connect(self._address.dsn, timeout=self._address.timeout or _PATIENCE, **options)
        except Exception as error:
            # A bad value in the URL can come back as almost any error.
            raise ConnectionError(reason(error)) from error
        self._connections.add(connection)
        while self._address.warnings:
            log.warning(self._address.warnings.pop(0))
        return connection

    # Holding the shards

    async def claim(self, shards: Shards) -> None:
        try:
            await self._refuse_pooler()
            await self._take(shards)
        except self.outages as error:
            raise Unusable(f"The database at DATABASE_URL cannot be reached: {reason(error)}.") from error
        self._shards = shards

    async def _refuse_pooler(self) -> None:
        """One in transaction mode gives itself away by serving two connections with the same backend."""
        async with AsyncExitStack() as stack:
            backends = set()
            for _ in range(2):
                # Named statements would collide there.
                connection = await self._connect(statement_cache_size=0)
                stack.push_async_callback(connection.close, timeout=_PATIENCE)
                backends.add(await connection.fetchval("SELECT pg_backend_pid()", timeout=_PATIENCE))
        if len(backends) == 1:
            raise Unusable(f"{POOLED}.")

    async def _take(self, shards: Shards) -> None:
        connection = await self._connect()
        try:
            async with asyncio.timeout(_PATIENCE):
                await self._lock(connection, shards)
        except BaseException:
            connection.terminate()
            raise
        self._held = connection
        connection.add_termination_listener(self._lose)

    async def _lock(self, connection: asyncpg.Connection, shards: Shards) -> None:
        await connection.execute(_KEEPALIVES)
        # The server may not have noticed that this process gave up on an earlier connection.
        own = {pid for pid, *lock in await connection.fetch(_LOCKS) if lock == [_PROCESS, self._mark]}
        for pid in own:
            with suppress(asyncpg.InsufficientPrivilegeError):
                await connection.execute("SELECT pg_terminate_backend($1)", pid)
        await connection.execute(_SHARE, _PROCESS, self._mark)
        await connection.execute(_SHARE, _SHARD_TOTAL, shards.total)
        locked = False
        with suppress(TimeoutError):
            for shard in sorted(shards.own):
                await connection.execute("SELECT pg_advisory_lock($1, $2)", _SHARD, shard, timeout=_HANDOVER)
            locked = True
        locks = await connection.fetch(_LOCKS)
        rivals = {pid for pid, what, which in locks if what == _SHARD_TOTAL and which != shards.total}
        if rivals or not locked:
            rivals |= {pid for pid, what, which in locks if what == _SHARD and which in shards.own}
            raise _Taken(by_a_bot=any(what == _SERVING and pid in rivals - own for pid, what, _ in locks))
        # The last holder may have a COMMIT under way on another connection.
        await connection.execute("SELECT pg_advisory_xact_lock($1, 0)", _COMMITTING)
        if self._serving:
            await connection.execute(_SHARE, _SERVING, 0)

    def _lose(self, connection: asyncpg.Connection | None) -> None:
        """Give this connection up, if it is the one that holds the shards, and set about taking them again."""
        if connection is self._held and self._held:
            self._held.terminate()
            self._held, self._trouble = None, "the connection was lost"
            log.warning("Lost the connection that holds this process's shards")
            self._start_retaking()
            self._go_stale()

    def _doubt(self) -> None:
        """Taking the shards again waits until the server has made up its mind."""
        self._lose(self._held)

    def _start_retaking(self) -> None:
        if self._retry:
            self._retry.cancel()
        if self._shards and not self._retaking and not self._displaced.is_set():
            self._retaking = asyncio.create_task(self._retake(self._shards))

    async def _retake(self, shards: Shards) -> None:
        try:
            await self._take(shards)
            log.info("Took this process's shards again")
        except Exception as error:
            before = self._trouble
            self._trouble = "another Rollwright process is using it" if isinstance(error, _Taken) else reason(error)
            if self._serving and isinstance(error, _Taken) and error.by_a_bot:
                self._displaced.set()
                return
            if self._trouble != before:
                log.warning("Waiting for the database: %s", self._trouble)
            self._retry = asyncio.get_running_loop().call_later(_RETRY, self._start_retaking)
        finally:
            self._retaking = None

    async def _holding(self) -> asyncpg.Connection:
        """The connection that holds the shards. If there is none, this waits for one try to take them."""
        if self._held and self._held.is_closed():
            self._lose(self._held)
        if not self._held:
            self._start_retaking()
            if self._retaking:
                await asyncio.wait([self._retaking])
        if not self._held:
            raise Unavailable(self._trouble)
        return self._held

    @asynccontextmanager
    async def _using(self) -> AsyncIterator[asyncpg.Connection]:
        """Sole use, for a limited time, of the connection that holds the shards. An outage gives it up."""
        generation, connection = self.generation, None
        try:
            async with asyncio.timeout(_PATIENCE), self._in_use:
                held = await self._holding()
                self.check_generation(generation)
                connection = held
                yield connection
        except _BAD_ROWS:
            raise
        except BaseException as error:
            if connection and isinstance(error, TimeoutError):
                # Reads would wait on a silent server for as long as TCP does.
                for each in list(self._connections):
                    each.terminate()
            self._lose(connection)
            if isinstance(error, self.outages):
                raise Unavailable(reason(error)) from error
            raise

    async def guard(self) -> None:
        self._serving = True
        while not self._displaced.is_set():
            with suppress(Unavailable):
                async with self._using() as connection:
                    await connection.execute(_SHARE, _SERVING, 0)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._displaced.wait(), _PULSE)
        raise Unusable("Another Rollwright bot took over these shards while the database was away, so this one stops.")

    # Reading and writing

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        if self._shards:
            await self._holding()
        async with super().reading() as connection:
            yield connection

    async def before_migrating(self, connection: AsyncConnection, revision: str | None) -> None:
        """Processes that start together take turns."""
        await connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATING}, 0)")

    async def write(self, batch: Batch, *, durable: bool = True) -> None:
        sent = False
        try:
            async with self._using() as connection:
                # Not asyncpg's own context, whose rollback would wait for ever on a server that has gone silent.
                await connection.execute(self.begin if durable else f"{self.begin}; SET LOCAL synchronous_commit = off")
                try:
                    for sql, rows in batch:
                        await connection.executemany(sql, rows)
                except _BAD_ROWS:
                    await connection.execute("ROLLBACK")
                    raise
                sent = not connection.is_closed()
                await connection.execute("COMMIT")
        except _BAD_ROWS as error:
            if getattr(error, "constraint_name", "") == "ix_actions_interaction":
                raise AlreadyDone from error
            raise
        except Unavailable as error:
            if sent and not self._rolled_back(error.__cause__):
                raise Uncertain(str(error)) from error.__cause__
            raise

    def _rolled_back(self, error: BaseException | None) -> bool:
        """Only the server's plain refusal says so. Its FATAL or PANIC can come after the commit."""
        return getattr(error, "severity_en", None) == "ERROR"

    async def _confirm_claim(self, connection: AsyncConnection) -> None:
        """Whoever takes the shards after this look waits for the COMMIT, or for the server to give up on it."""
        if not self._shards:
            return
        held = self._held
        await connection.exec_driver_sql(
            f"SELECT set_config('idle_in_transaction_session_timeout', '{_PATIENCE}s', true),"
            f" pg_advisory_xact_lock_shared({_COMMITTING}, 0)"
        )
        if not (await connection.exec_driver_sql(f"{_LOCKS} AND classid = {_PROCESS} AND objid = {self._mark}")).all():
            self._lose(held)
            raise Unavailable("the connection was lost")

    async def scrub(self, turn: asyncio.Lock) -> None:
        """Frees the old rows' space for reuse. VACUUM FULL would stop every process, so it is the host's to run."""
        async with self.reading() as connection:
            await connection.exec_driver_sql("VACUUM entries, records, actions, posts, servers")

    async def examine(self) -> None:
        try:
            await self._refuse_pooler()
        except self.outages as error:
            raise Unavailable(reason(error)) from error
        async with self.reading() as connection:
            if not (await connection.exec_driver_sql(_MAY_WRITE)).scalar():
                raise Unusable("The database is read-only, or its user may not create tables in it.")

    async def close(self) -> None:
        held, self._held, self._shards, self._trouble = self._held, None, None, "it has been closed"
        if self._retry:
            self._retry.cancel()
        if self._retaking:
            self._retaking.cancel()
            await asyncio.wait([self._retaking])
        if held:
            with suppress(*self.outages):
                await held.close(timeout=_HANDOVER)
        await self.engine.dispose()
