"""A SQLite file: write-ahead logged, and synced to disk at every durable commit."""

from __future__ import annotations

import asyncio
import os
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, create_engine, event

from bot.storage.database import Batch, Database, Shards
from bot.storage.errors import AlreadyDone, Unavailable, Uncertain, Unusable

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

T = TypeVar("T")
_PRAGMAS = ("synchronous=FULL", "secure_delete=ON")
_SMALL_CACHE = "cache_size=-256"
"""For readers, whose cached pages every commit throws away."""
_PATIENCE = 5
"""Seconds to wait for a lock that another program holds."""
_READING: dict[str, Any] = {
    "isolation_level": "AUTOCOMMIT",
    "skip_autocommit_rollback": True,
    "hide_parameters": True,
    "connect_args": {"timeout": _PATIENCE},
}
_READERS = 15
"""Queries at a time, which is as many as SQLAlchemy's pool has connections for. A thread starts only when needed."""
_QUICKLY_SCRUBBED = 16 * 2**20
_SCRUBBING_PATIENCE = 500
"""Milliseconds that a scrub waits for readers, during which nobody can write."""
# A commit is the last thing that is written to the log. Any other error, such as a failed sync, may come after it.
_BEFORE_THE_COMMIT = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_BUSY)


class _Moved(Unavailable):
    """The file is not the one that this process has been reading."""


class SqliteFile(Database):
    begin = "BEGIN IMMEDIATE"

    def __init__(self, path: Path) -> None:
        super().__init__()
        # The lock is named after the file, so every way to the file has to give the same name.
        self.path = Path(os.path.realpath(path))
        # With mode=rw a file that has vanished is an error, and not a new, empty database.
        self._uri = f"{self.path.as_uri()}?mode=rw"
        url = URL.create("sqlite", database=self.path.as_uri(), query={"mode": "rw", "uri": "true"})
        # A query crosses to one of these threads once. Through aiosqlite, it would cross for each of its steps.
        self._plain_engine, self._readers = create_engine(url, **_READING), ThreadPoolExecutor(_READERS, "reader")
        self.dialect = self._plain_engine.dialect
        _configure_each_connection(self._plain_engine)
        self._lock = FileLock(self.path.with_name(f"{self.path.name}.lock"), thread_local=False)
        # A batch crosses to this thread once. Through aiosqlite, each of its statements would cross.
        self._thread = ThreadPoolExecutor(1, "writer")
        self._writing: sqlite3.Connection | None = None
        self._syncing = True
        self._inode: int | None = None

    @cached_property
    def engine(self) -> AsyncEngine:
        """For snapshots and long transactions. Play needs neither, and SQLAlchemy's asyncio layer takes 8 MB."""
        from sqlalchemy.ext.asyncio import create_async_engine

        engine = create_async_engine(self._plain_engine.url.set(drivername="sqlite+aiosqlite"), **_READING)
        _configure_each_connection(engine.sync_engine)
        return engine

    async def _drop_connections(self) -> None:
        self._plain_engine.dispose()
        if "engine" in vars(self):
            await self.engine.dispose()

    async def claim(self, shards: Shards) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(blocking=False)
            self._refuse_hard_links()
            with closing(sqlite3.connect(self.path, timeout=_PATIENCE, isolation_level=None)) as connection:
                connection.execute("PRAGMA journal_mode=WAL")
                # Only a write shows that the file can be written.
                connection.execute("PRAGMA user_version=0")
            self._inode = self.path.stat().st_ino
        except Timeout:
            raise Unusable(f"Another Rollwright process is using {self.path}. Stop it first.") from None
        except (OSError, sqlite3.Error) as error:
            raise Unusable(f"The database at {self.path} cannot be written: {error}.") from error

    def _refuse_hard_links(self) -> None:
        """Each name would have a lock and a write-ahead log of its own, and no name leads to the others."""
        if self.path.is_file() and self.path.stat().st_nlink > 1:
            raise Unusable(
                f"{self.path} has a hard link, through which another process could damage it. "
                "Remove the link, or make it a symbolic one."
            )

    async def before_migrating(self, connection: AsyncConnection, revision: str | None) -> None:
        if revision is not None:
            await asyncio.to_thread(self._copy, self.path.with_name(f"{self.path.name}.format-{revision}.bak"))

    def _copy(self, destination: Path) -> None:
        with (
            closing(sqlite3.connect(self._uri, uri=True)) as source,
            closing(sqlite3.connect(destination)) as copy,
        ):
            source.backup(copy)

    async def read(self, work: Callable[[Connection], T]) -> T:
        def read() -> T:
            with self._plain_engine.connect() as connection:
                return work(connection)

        async with self._minding_outages():
            return await asyncio.get_running_loop().run_in_executor(self._readers, read)

    async def write(self, batch: Batch, *, durable: bool = True) -> None:
        await self._on_thread(self._write, batch, durable)

    async def _on_thread(self, work: Callable[..., None], *arguments: object) -> None:
        try:
            await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)
        except Unavailable as error:
            await self._drop_connections()
            if isinstance(error, Uncertain | _Moved):
                self._go_stale()
            raise

    def _write(self, batch: Batch, durable: bool) -> None:
        self._check_file()
        sent = False
        try:
            with self._connection(durable) as connection:
                connection.execute(self.begin)
                for sql, rows in batch:
                    connection.executemany(sql, rows)
                sent = True
                connection.execute("COMMIT")
        except sqlite3.IntegrityError as error:
            if "actions.interaction" in str(error):
                raise AlreadyDone from error
            raise
        except sqlite3.OperationalError as error:
            self._disconnect()
            raise (Uncertain if sent and not self._rolled_back(error) else Unavailable)(str(error)) from error

    def _rolled_back(self, error: BaseException | None) -> bool:
        return getattr(error, "sqlite_errorcode", None) in _BEFORE_THE_COMMIT

    async def _confirm_claim(self, connection: AsyncConnection) -> None:
        await self._on_thread(self._check_file)

    def _check_file(self) -> None:
        """SQLite would go on writing to a file that has been deleted or replaced, where nobody can read it."""
        try:
            known, self._inode = self._inode, self.path.stat().st_ino
            if known not in (None, self._inode):
                raise OSError(f"{self.path} has been replaced")
        except OSError as error:
            self._disconnect()
            raise _Moved(str(error)) from error

    def _connection(self, syncing: bool) -> sqlite3.Connection:
        if self._writing is None:
            self._writing = sqlite3.connect(self._uri, timeout=_PATIENCE, isolation_level=None, uri=True)
            _configure(self._writing)
            self._syncing = True
        if syncing != self._syncing:
            self._writing.execute(f"PRAGMA synchronous={'FULL' if syncing else 'NORMAL'}")
            self._syncing = syncing
        return self._writing

    def _disconnect(self) -> None:
        if self._writing:
            self._writing.close()
            self._writing = None

    async def scrub(self, turn: asyncio.Lock) -> None:
        """secure_delete is not enough: a page that is split can keep copies of its old rows in its free space."""
        async with turn, self.reading() as connection:
            try:
                await connection.exec_driver_sql(f"PRAGMA busy_timeout={_SCRUBBING_PATIENCE}")
                for step in ("PRAGMA wal_checkpoint(TRUNCATE)", "VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)"):
                    result = await connection.exec_driver_sql(step)
                    if result.returns_rows and result.scalar():
                        raise Unavailable("an export or a backup is still reading the old data")
            finally:
                await connection.invalidate()

    @property
    def scrubs_slowly(self) -> bool:
        return self.path.stat().st_size > _QUICKLY_SCRUBBED

    async def examine(self) -> None:
        if not os.access(self.path, os.W_OK) or not os.access(self.path.parent, os.W_OK):
            raise Unusable(f"{self.path} and its folder have to be writable.")
        self._refuse_hard_links()
        await self.verify()

    async def verify(self) -> None:
        async with self.reading() as connection:
            # SQLite reads zeros for what a last page lacks, and its check does not look into the values.
            if self.path.stat().st_size % (await connection.exec_driver_sql("PRAGMA page_size")).scalar_one():
                raise Unusable(f"{self.path} is cut short, so restore a whole backup.")
            if (found := (await connection.exec_driver_sql("PRAGMA quick_check(1)")).scalar()) != "ok":
                raise Unusable(f"{self.path} is damaged, so restore a backup: {' '.join(str(found).split())}.")

    async def close(self) -> None:
        await asyncio.to_thread(self._readers.shutdown)
        await self._drop_connections()
        await asyncio.get_running_loop().run_in_executor(self._thread, self._disconnect)
        self._thread.shutdown()
        self._lock.release()


def _configure_each_connection(engine: Engine) -> None:
    event.listen(engine, "connect", lambda connection, _: _configure(connection, _SMALL_CACHE))


def _configure(connection: Any, *more: str) -> None:
    with closing(connection.cursor()) as cursor:
        for pragma in (*_PRAGMAS, *more):
            cursor.execute(f"PRAGMA {pragma}")
