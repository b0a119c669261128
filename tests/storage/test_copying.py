"""Backing up and restoring. With PostgreSQL, these move the data there and back."""

import asyncio

import pytest
from msgspec.structs import replace

from bot.records.actions import Post, Unsent
from bot.records.campaigns import Server
from bot.records.requests import Deadline
from bot.storage import copying
from bot.storage.errors import Unusable
from bot.storage.store import Store
from tests.storage.commits import CAMPAIGN, SERVER, note
from tests.table.stored import rows


def quietly(done, total):
    pass


async def fill(store):
    await store.commit(note(1, "Żółć 🎲", Deadline(1, 5), interaction=2**63 - 1, founded_in=SERVER))
    await asyncio.gather(*(store.commit(note(id_)) for id_ in range(2, 30)))
    await store.commit(replace(note(30), unsent=Unsent(30, CAMPAIGN, 30, "token")))
    store.note_post(CAMPAIGN, 1, Post(5, 6))
    await store.save_posts()
    await store.save_server(Server(SERVER, {5: CAMPAIGN}))
    await store.save_fact("a", "b")


async def rows_at(url):
    store = await Store.open(url)
    try:
        return await rows(store)
    finally:
        await store.close()


@pytest.fixture
async def backup(sqlite_path, tmp_path):
    """A backup of a filled SQLite database, and that database's rows."""
    store = await Store.open(url := f"sqlite:///{sqlite_path}")
    await fill(store)
    await store.close()
    await copying.back_up(url, tmp_path / "backup.db", quietly)
    return tmp_path / "backup.db", await rows_at(url)


async def test_a_backup_is_one_moment_of_a_database_in_use(store, database_url, tmp_path, monkeypatch):
    monkeypatch.setattr(copying, "_COPIED", 7)
    await fill(store)
    before, reports, writes = await rows(store), [], []
    assert all(before.values())

    def write_meanwhile(done, total):
        reports.append((done, total))
        writes.append(asyncio.create_task(store.commit(note(100 + done))))

    (folder := tmp_path / "backups").mkdir()
    await copying.back_up(database_url, folder / "backup.db", write_meanwhile)
    await asyncio.gather(*writes)
    assert [(file.name, file.stat().st_mode & 0o077) for file in folder.iterdir()] == [("backup.db", 0)]
    assert reports == sorted(set(reports))
    assert reports[-1] == (sum(map(len, before.values())),) * 2
    await copying.restore(folder / "backup.db", restored := f"sqlite:///{tmp_path / 'new' / 'game.db'}", quietly)
    assert await rows_at(restored) == before


@pytest.mark.parametrize("started_once", [False, True])
async def test_it_is_restored_into_an_empty_database(backup, blank_url, started_once):
    file, stored = backup
    if started_once:
        store = await Store.open(blank_url)
        await store.save_server(Server(SERVER, greeted=True))
        await store.close()
    await copying.restore(file, blank_url, quietly)
    assert await rows_at(blank_url) == stored
    with pytest.raises(Unusable, match="holds campaigns already"):
        await copying.restore(file, blank_url, quietly)
    assert await rows_at(blank_url) == stored


def interrupt(done, total):
    if done == total:
        raise OSError("No space left on device")


async def test_a_restore_that_fails_can_be_tried_again(backup, blank_url):
    file, stored = backup
    with pytest.raises(Exception, match="No space"):
        await copying.restore(file, blank_url, interrupt)
    await copying.restore(file, blank_url, quietly)
    assert await rows_at(blank_url) == stored


async def test_a_backup_that_fails_leaves_no_file_and_none_is_overwritten(store, database_url, tmp_path):
    await fill(store)
    (folder := tmp_path / "backups").mkdir()
    with pytest.raises(Exception, match="No space"):
        await copying.back_up(database_url, folder / "backup.db", interrupt)
    assert list(folder.iterdir()) == []
    (folder / "backup.db").write_text("precious")
    with pytest.raises(Unusable, match="exists already"):
        await copying.back_up(database_url, folder / "backup.db", quietly)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: b"text" * 100,
        lambda data: data[:-5000],
        lambda data: data[:-1],
        lambda data: data[:-8192] + bytes(8192),
    ],
    ids=["empty", "not a database", "cut short", "a byte short", "damaged"],
)
async def test_a_file_that_is_no_whole_backup_is_refused(backup, blank_url, spoil):
    file, _ = backup
    file.write_bytes(spoil(file.read_bytes()))
    with pytest.raises(Unusable, match=r"backup\.db"):
        await copying.restore(file, blank_url, quietly)
