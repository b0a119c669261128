"""Creating a database, and bringing an old one up to date."""

import shutil
import sqlite3
from contextlib import closing
from importlib.resources import files

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect, text

from bot.storage import copying, opening
from bot.storage.errors import Unusable
from bot.storage.schema import REVISION, metadata
from bot.storage.store import Store
from tests.storage.commits import note

NEXT = str(int(REVISION) + 1)
_MIGRATION = f"""
import sqlalchemy as sa
from alembic import op

revision, down_revision = "{NEXT}", "{REVISION}"

def upgrade():
    op.create_table("added", sa.Column("id", sa.Integer, primary_key=True))
    op.execute("UPDATE entries SET words = 'migrated'")
"""


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Call it to become the next release, which has one more migration."""

    def install(last_step=""):
        folder = shutil.copytree(str(files("migrations")), tmp_path / "migrations")
        (folder / "versions" / f"{NEXT}_next.py").write_text(f"{_MIGRATION}    {last_step}\n")
        monkeypatch.setattr(opening, "files", lambda package: folder)
        monkeypatch.setattr(opening, "REVISION", NEXT)

    return install


async def write_a_note(url):
    store = await Store.open(url)
    await store.commit(note(1, "old"))
    await store.close()


async def words(url):
    store = await Store.open(url)
    try:
        return [row.words for row in await store.query(text("SELECT words FROM entries"))]
    finally:
        await store.close()


def test_the_known_revision_is_the_newest():
    assert ScriptDirectory(str(files("migrations"))).get_heads() == [REVISION]


async def test_the_migrations_build_the_schema(blank_url):
    def differences(connection):
        # Alembic's comparison leaves out primary keys, and their order is how rows are stored.
        keys = {name: inspect(connection).get_pk_constraint(name)["constrained_columns"] for name in metadata.tables}
        assert keys == {name: table.primary_key.columns.keys() for name, table in metadata.tables.items()}
        return compare_metadata(MigrationContext.configure(connection), metadata)

    store = await Store.open(blank_url)
    try:
        async with store.database.reading() as connection:
            assert await connection.run_sync(differences) == []
    finally:
        await store.close()


async def test_an_older_database_is_migrated_and_an_older_release_then_refuses_it(blank_url, next_release, monkeypatch):
    await write_a_note(blank_url)
    next_release()
    assert await words(blank_url) == ["migrated"]
    monkeypatch.undo()
    with pytest.raises(Unusable, match=f"format {NEXT}, from a newer release"):
        await Store.open(blank_url)


async def test_a_migration_that_fails_changes_nothing(blank_url, next_release, monkeypatch):
    await write_a_note(blank_url)
    next_release("op.execute('SELECT * FROM nowhere')")
    with pytest.raises(Unusable, match="cannot be set up"):
        await Store.open(blank_url)
    monkeypatch.undo()
    assert await words(blank_url) == ["old"]


async def test_a_sqlite_file_is_copied_before_it_is_migrated(tmp_path, next_release):
    url = f"sqlite:///{tmp_path / 'game.db'}"
    await write_a_note(url)
    assert await words(url) == ["old"]
    assert list(tmp_path.glob("*.bak")) == []
    next_release()
    await words(url)
    with closing(sqlite3.connect(tmp_path / f"game.db.format-{REVISION}.bak")) as copy:
        assert copy.execute("SELECT words, version_num FROM entries, alembic_version").fetchall() == [("old", REVISION)]


async def test_a_newer_release_backs_up_and_restores_an_older_format(blank_url, next_release, tmp_path):
    old, backup = f"sqlite:///{tmp_path / 'old.db'}", tmp_path / "backup.db"
    await write_a_note(old)
    next_release()
    await copying.back_up(old, backup, lambda *_: None)
    await copying.restore(backup, blank_url, lambda *_: None)
    assert await words(blank_url) == ["migrated"]


@pytest.mark.parametrize("url", ["nonsense", "sqlite://", "sqlite:///:memory:", "mysql://localhost/game"])
async def test_other_urls_are_refused(url):
    with pytest.raises(Unusable, match="DATABASE_URL"):
        await Store.open(url)
