"""From a DATABASE_URL to a database at this release's format."""

import re
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import Connection, exc, inspect, make_url, text

from bot.storage.database import Database, Shards
from bot.storage.errors import Unavailable, Unusable
from bot.storage.schema import REVISION
from bot.storage.sqlite import SqliteFile


def database_at(url: str) -> Database:
    if re.match(r"postgres(ql)?(\+\w+)?://", url):
        return _postgres_at(url)
    try:
        address = make_url(url)
    except (exc.ArgumentError, ValueError):
        raise Unusable("DATABASE_URL is not a URL. It should look like sqlite:///data/rollwright.db.") from None
    if address.get_backend_name() != "sqlite" or not address.database or address.database == ":memory:":
        raise Unusable("DATABASE_URL has to name a SQLite file or a PostgreSQL database.")
    return SqliteFile(Path(address.database))


def _postgres_at(url: str) -> Database:
    if not find_spec("asyncpg"):
        raise Unusable('PostgreSQL needs the postgres extra. Install Rollwright again, with ".[postgres]" for "."')
    from bot.storage.postgres import Postgres

    return Postgres(url)


async def open_database(url: str, shards: Shards) -> Database:
    """Claim the database, and create or migrate it if need be."""
    database = database_at(url)
    try:
        await database.claim(shards)
        await _migrate(database)
    except BaseException:
        await database.close()
        raise
    return database


async def revision_of(database: Database) -> str | None:
    """The database's format, or None if it is empty. One from a newer release is `Unusable`."""

    def read(connection: Connection) -> str | None:
        is_set_up = inspect(connection).has_table("alembic_version")
        return connection.scalar(text("SELECT version_num FROM alembic_version")) if is_set_up else None

    revision = await database.read(read)
    if revision and not (revision.isdecimal() and int(revision) <= int(REVISION)):
        raise Unusable(f"The database has format {revision}, from a newer release. Upgrade Rollwright to open it.")
    return revision


async def _migrate(database: Database) -> None:
    try:
        revision = await revision_of(database)
        if revision != REVISION:
            async with database.transaction() as connection:
                await database.before_migrating(connection, revision)
                await connection.run_sync(upgrade)
    except (Unavailable, exc.DBAPIError, OSError) as error:
        raise Unusable(f"The database cannot be set up: {getattr(error, 'orig', error)}.") from error


def upgrade(connection: Connection, to: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    command.upgrade(config, to)
