"""Backups. One is a SQLite file whatever it was made from, which is also how data moves between the two databases."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, MetaData, Table, exc, func, inspect, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.bulk import pages, snapshot
from bot.storage.database import ALL_SHARDS, Database
from bot.storage.errors import Unavailable, Unusable
from bot.storage.opening import database_at, revision_of, upgrade
from bot.storage.schema import campaigns, metadata
from bot.storage.sqlite import SqliteFile

Progress = Callable[[int, int], object]
"""Is told how much is done, and of how much."""
_COPIED = 5000
_VERSION = "alembic_version"


async def back_up(url: str, file: Path, progress: Progress) -> None:
    """Copy one moment of a database, which a bot may be writing to. The file appears only once it is whole."""
    async with database_at(url) as source:
        revision = await _format_of(source, "The database")
        with _becoming(file) as partial:
            async with SqliteFile(partial) as target, target.transaction() as writing:
                await _copy(source, writing, revision, progress)


@contextmanager
def _becoming(file: Path) -> Iterator[Path]:
    """An empty file that only its owner can read, which takes this name if all goes well."""
    if file.exists():
        raise Unusable(f"{file} exists already. Choose another name.")
    if not file.parent.is_dir():
        raise Unusable(f"There is no folder {file.parent}. Make it first.")
    with TemporaryDirectory(dir=file.parent, prefix=".rollwright-") as scratch:
        partial = Path(scratch, file.name)
        partial.touch(0o600)
        yield partial
        partial.rename(file)


async def restore(file: Path, url: str, progress: Progress) -> None:
    """Load a backup into a database that has no campaigns, wholly or not at all, at this release's format."""
    async with SqliteFile(file) as source, database_at(url) as target:
        revision = await _format_of(source, str(file))
        await source.verify()
        await target.claim(ALL_SHARDS)
        set_up = await revision_of(target)
        async with target.transaction() as writing:
            if set_up:
                if await writing.scalar(select(campaigns.c.id).limit(1)):
                    raise Unusable("The database holds campaigns already. Point DATABASE_URL at an empty one.")
                await writing.run_sync(metadata.drop_all)
                await writing.exec_driver_sql(f"DROP TABLE {_VERSION}")
            await _copy(source, writing, revision, progress)
            await writing.run_sync(upgrade)


async def _format_of(database: Database, called: str) -> str:
    try:
        revision = await revision_of(database)
    except (Unavailable, exc.DBAPIError) as error:
        raise Unusable(f"{called} cannot be read: {getattr(error, 'orig', error)}.") from error
    if not revision:
        raise Unusable(f"{called} holds no Rollwright data.")
    return revision


async def _copy(source: Database, writing: AsyncConnection, revision: str, progress: Progress) -> None:
    async with snapshot(source) as query:
        tables, done = await writing.run_sync(_make_tables, revision), 0
        total = sum([(await query(select(func.count()).select_from(table)))[0][0] for table in tables])
        for table in tables:
            async for found in pages(query, table, size=_COPIED):
                await writing.execute(table.insert(), [row._asdict() for row in found])
                done += len(found)
                progress(done, total)


def _make_tables(connection: Connection, revision: str) -> list[Table]:
    """As they were in that format, which may be older than the schema that this release knows."""
    others = {*inspect(connection).get_table_names(), _VERSION}
    upgrade(connection, revision)
    made = MetaData()
    made.reflect(connection, only=lambda name, _: name not in others)
    return made.sorted_tables
