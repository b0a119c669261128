"""Several processes on one PostgreSQL database."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from sqlalchemy import make_url, text

from bot.storage.database import ALL_SHARDS, Shards
from bot.storage.errors import Unavailable, Unusable
from bot.storage.store import Store
from tests.storage.commits import note

_OTHERS = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"


@pytest.fixture
async def opened(postgres_url):
    async def open_(shards=ALL_SHARDS):
        store = await Store.open(postgres_url, shards)
        stack.push_async_callback(store.close)
        return store

    async with AsyncExitStack() as stack:
        yield open_


async def cut_off(store):
    """End every other connection, as a restart of the server would."""
    await store.query(text(f"SELECT pg_terminate_backend(pid, 5000) {_OTHERS} AND backend_type = 'client backend'"))


async def test_processes_that_start_together_set_the_database_up_once(opened):
    stores = await asyncio.gather(*(opened(Shards(3, (shard,))) for shard in range(3)))
    await asyncio.gather(*(store.commit(note(id_)) for id_, store in enumerate(stores, 1)))
    assert await stores[0].query(text("SELECT count(*) FROM entries")) == [(3,)]


@pytest.mark.parametrize("shards", [Shards(4, (2, 1)), Shards(5, (4,)), ALL_SHARDS])
async def test_a_shared_shard_or_another_count_is_refused(opened, shards):
    await opened(Shards(4, (0, 1)))
    with pytest.raises(Unusable, match="Another Rollwright process"):
        await opened(shards)
    await opened(Shards(4, (2, 3)))


async def test_it_reconnects_and_takes_its_shards_again(opened):
    store = await opened()
    await cut_off(store)
    await store.commit(note(1))
    with pytest.raises(Unusable):
        await opened()


async def test_it_writes_nothing_once_another_process_has_its_shards(opened):
    first = await opened()
    await cut_off(first)
    second = await opened()
    with pytest.raises(Unavailable, match="Another Rollwright process"):
        await first.commit(note(1))
    assert await second.query(text("SELECT count(*) FROM entries")) == [(0,)]


async def test_a_write_that_hangs_fails_and_the_next_gets_through(opened, monkeypatch):
    store = await opened()
    async with store.database.transaction() as connection:
        await connection.exec_driver_sql("LOCK TABLE entries")
        with monkeypatch.context() as patched:
            patched.setattr("bot.storage.postgres._PATIENCE", 0.2)
            with pytest.raises(Unavailable, match="did not answer in time"):
                await store.commit(note(1))
    await store.commit(note(2))
    assert await store.query(text("SELECT id FROM actions")) == [(2,)]


@pytest.mark.parametrize("change", [{"database": "missing"}, {"username": "nobody"}, {"option": "unknown"}])
async def test_one_that_cannot_be_reached_is_explained_without_its_password(postgres_url, change):
    url = make_url(postgres_url).set(password="hunter2")
    url = url.update_query_dict(change) if "option" in change else url.set(**change)
    with pytest.raises(Unusable, match="cannot be reached") as refused:
        await Store.open(url.render_as_string(hide_password=False))
    assert "hunter2" not in str(refused.value)


async def test_a_url_as_hosting_services_write_it(postgres_url):
    url = make_url(postgres_url).set(drivername="postgres").update_query_dict({"sslmode": "prefer"})
    store = await Store.open(url.render_as_string(hide_password=False))
    await store.commit(note(1))
    await store.close()
