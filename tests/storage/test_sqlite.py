"""A SQLite file that has other names, is replaced, or lies on a failing disk."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from bot.storage import bulk
from bot.storage.errors import Unavailable, Uncertain, Unusable
from bot.storage.sqlite import SqliteFile
from bot.storage.statements import Write
from bot.storage.store import Store


@pytest.fixture
async def store(sqlite_path):
    store = await Store.open(f"sqlite:///{sqlite_path}")
    yield store
    await store.close()


async def in_a_batch(store):
    await store.save_fact("a", "b")


async def in_a_transaction(store):
    async with bulk.writing(store) as connection:
        await connection.exec_driver_sql("INSERT INTO facts VALUES ('a', 'b')")


async def before_each_commit(store, monkeypatch, call):
    """Holds for the connections that the store makes from now on."""

    class Cursor(sqlite3.Cursor):
        def execute(self, sql, *values):
            if sql == "COMMIT":
                call(self.connection)
            return super().execute(sql, *values)

    class Connection(sqlite3.Connection):
        def cursor(self):
            return super().cursor(Cursor)

        def execute(self, sql, *values):
            return self.cursor().execute(sql, *values)

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Connection))
    await store.database.engine.dispose()


@pytest.mark.parametrize("to", ["file", "folder"])
async def test_a_symbolic_link_does_not_pass_the_lock(store, sqlite_path, tmp_path, to):
    (link := tmp_path / "link").symlink_to(sqlite_path if to == "file" else sqlite_path.parent)
    with pytest.raises(Unusable, match="Another Rollwright process"):
        await Store.open(f"sqlite:///{link if to == 'file' else link / sqlite_path.name}")


async def test_a_hard_link_is_refused(store, sqlite_path, tmp_path):
    (link := tmp_path / "link.db").hardlink_to(sqlite_path)
    with pytest.raises(Unusable, match="has a hard link"):
        await Store.open(f"sqlite:///{link}")
    async with SqliteFile(link) as database:
        with pytest.raises(Unusable, match="has a hard link"):
            await database.examine()


@pytest.mark.parametrize("write", [in_a_batch, in_a_transaction])
async def test_a_replaced_file_gets_nothing_that_was_worked_out_from_the_old_one(
    store, sqlite_path, empty_database, write
):
    generations = []
    store.database.on_stale = lambda: generations.append(store.database.generation)
    shutil.copy(empty_database, sqlite_path.with_name("new")).replace(sqlite_path)
    with pytest.raises(Unavailable, match="has been replaced") as failed:
        await write(store)
    assert not isinstance(failed.value, Uncertain)
    assert generations == [1]
    assert await store.fact("a") is None
    await write(store)


@pytest.mark.parametrize("write", [in_a_batch, in_a_transaction])
@pytest.mark.parametrize(
    ("code", "kind"),
    [
        (sqlite3.SQLITE_IOERR_FSYNC, Uncertain),
        (sqlite3.SQLITE_IOERR_WRITE, Unavailable),
        (sqlite3.SQLITE_FULL, Unavailable),
    ],
)
async def test_a_failed_sync_is_uncertain_and_a_full_disk_is_not(store, monkeypatch, write, code, kind):
    def fail(connection):
        error = sqlite3.OperationalError("disk trouble")
        error.sqlite_errorcode = code
        raise error

    await before_each_commit(store, monkeypatch, fail)
    with pytest.raises(Unavailable, match="disk trouble") as failed:
        await write(store)
    assert failed.type is kind
    assert store.database.generation == (kind is Uncertain)


@pytest.mark.parametrize("write", [in_a_batch, in_a_transaction])
async def test_a_locked_file_is_known_to_have_got_nothing(sqlite_path, monkeypatch, write):
    monkeypatch.setattr("bot.storage.sqlite._PATIENCE", 0)
    store = await Store.open(f"sqlite:///{sqlite_path}")
    with closing(sqlite3.connect(sqlite_path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Unavailable, match="locked") as failed:
            await write(store)
    await store.close()
    assert failed.type is Unavailable


async def test_only_a_batch_with_no_durable_write_skips_the_sync(store, monkeypatch):
    normal, full, levels = 1, 2, []
    await before_each_commit(store, monkeypatch, lambda on: levels.extend(on.execute("PRAGMA synchronous").fetchone()))
    for batch in ([False, False], [False, True], [False], [True]):
        await asyncio.gather(*(store.writer.commit([(Write.FACT, ("a", "b"))], durable=each) for each in batch))
    assert levels == [normal, full, normal, full]
