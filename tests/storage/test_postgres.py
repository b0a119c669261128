"""Several processes on one PostgreSQL database, and a server that goes away."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from sqlalchemy import make_url, text

from bot.storage import bulk, postgres
from bot.storage.database import ALL_SHARDS, Shards
from bot.storage.errors import Unavailable, Uncertain, Unusable
from bot.storage.opening import database_at
from bot.storage.statements import Write
from bot.storage.store import Store
from tests.storage.commits import note
from tests.storage.relay import Relay, until

_HOLDERS = f"SELECT pid FROM ({postgres._LOCKS}) locks WHERE classid = {postgres._SHARD}"


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(postgres, "_HANDOVER", 0.5)
    monkeypatch.setattr(postgres, "_RETRY", 0.02)
    monkeypatch.setattr(postgres, "_PULSE", 0.02)


@pytest.fixture
async def relay(postgres_url):
    async with Relay(postgres_url) as relay:
        yield relay


@pytest.fixture
async def opened(postgres_url, relay):
    async def open_(shards=ALL_SHARDS, url=postgres_url):
        store = await Store.open(url, shards)
        stack.push_async_callback(store.close)
        return store

    async with AsyncExitStack() as stack:
        yield open_


@pytest.fixture
async def sql(postgres_url):
    """Runs a statement as an outsider, and gives the first column."""

    async def run(statement):
        async with database.reading() as connection:
            result = await connection.exec_driver_sql(statement)
            return result.scalars().all() if result.returns_rows else None

    async with database_at(postgres_url) as database:
        yield run


@pytest.fixture
async def serving(sql):
    """Makes a store a running bot's, and gives the task that guards it."""
    tasks = []

    async def serve(store):
        marks = f"{postgres._LOCKS} AND classid = {postgres._SERVING}"
        before = set(await sql(marks))
        tasks.append(asyncio.create_task(store.database.guard()))

        async def marked():
            return set(await sql(marks)) - before

        await until(marked)
        return tasks[-1]

    yield serve
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


async def go_down(relay, store):
    """Until `relay.up` is set again, the server is down as far as this store can tell."""
    stale = asyncio.Event()
    store.database.on_stale = stale.set
    relay.go_down()
    await asyncio.wait_for(stale.wait(), 30)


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


async def test_an_idle_process_takes_its_shards_again_once_the_server_is_back(opened, relay, sql):
    store = await opened(url=relay.url)
    [first] = await sql(_HOLDERS)
    await go_down(relay, store)
    await until(lambda: relay.refused > 2)
    relay.up = True

    async def retaken():
        return set(await sql(_HOLDERS)) - {first}

    await until(retaken)
    with pytest.raises(Unusable, match="Another Rollwright process"):
        await opened()
    await store.commit(note(1))


async def test_a_write_that_was_queued_before_the_loss_fails_and_a_later_one_does_not(opened, relay, sql):
    store = await opened(url=relay.url)
    generation = store.database.generation
    async with store.writer.turn:
        early = store.writer.commit([(Write.FACT, ("early", ""))])
        await go_down(relay, store)
        await (await Store.open(relay.direct)).close()
        relay.up = True
        await until(lambda: sql(_HOLDERS))
        late = store.writer.commit([(Write.FACT, ("late", ""))])
    with pytest.raises(Unavailable) as failed:
        await early
    await late
    assert failed.type is Unavailable
    assert store.database.generation > generation
    assert await sql("SELECT name FROM facts") == ["late"]


@pytest.mark.parametrize("noticed", [True, False])
async def test_a_transaction_that_outlives_the_locks_is_not_committed(opened, relay, sql, noticed):
    store = await opened(url=relay.url)
    if not noticed:
        await store.database.engine.dispose()
        relay.silence()

    async def lose_them_halfway():
        async with bulk.writing(store) as connection:
            await connection.exec_driver_sql("INSERT INTO facts VALUES ('from the cache', '')")
            await sql(f"SELECT pg_terminate_backend(pid, 5000) FROM ({_HOLDERS}) holders")
            if noticed:
                await until(lambda: store.database.generation)
                await store.fact("read once the shards are held again")

    with pytest.raises(Unavailable) as failed:
        await lose_them_halfway()
    assert failed.type is Unavailable
    assert await sql("SELECT name FROM facts") == []


async def test_a_command_of_the_hosts_in_the_gap_only_pauses_a_bot(opened, relay, serving, sql):
    store = await opened(url=relay.url)
    guard = await serving(store)
    await go_down(relay, store)
    forgetting = await Store.open(relay.direct)
    relay.up = True
    await until(lambda: "another" in store.database._trouble)
    for attempt in (store.commit(note(1)), store.fact("any")):
        with pytest.raises(Unavailable, match="another Rollwright process"):
            await attempt
    await forgetting.close()
    await until(lambda: sql(_HOLDERS))
    await store.commit(note(2))
    assert not guard.done()
    assert await sql("SELECT id FROM actions") == [2]


@pytest.mark.parametrize("shards", [Shards(2, (1, 0)), Shards(3, (2,))])
async def test_it_gives_way_for_good_to_a_bot_that_took_its_shards(opened, relay, serving, shards):
    first = await opened(Shards(2, (0,)), relay.url)
    guard = await serving(first)
    await go_down(relay, first)
    await serving(await opened(shards))
    relay.up = True
    with pytest.raises(Unusable, match="took over these shards"):
        await asyncio.wait_for(guard, 30)
    with pytest.raises(Unavailable):
        await first.commit(note(1))


async def test_a_bot_notices_a_silent_server_and_does_not_give_way_to_its_own_old_connection(
    opened, relay, serving, sql, monkeypatch
):
    store = await opened(url=relay.url)
    guard = await serving(store)
    [first] = await sql(_HOLDERS)
    monkeypatch.setattr(postgres, "_PATIENCE", 1)
    relay.silence()

    async def retaken():
        return set(await sql(_HOLDERS)) - {first}

    await until(retaken)
    monkeypatch.setattr(postgres, "_PATIENCE", 10)
    await store.commit(note(1))
    assert await store.query(text("SELECT id FROM actions")) == [(1,)]
    assert store.database.generation
    assert not guard.done()


async def test_a_write_that_hangs_before_its_commit_is_known_to_have_failed(opened, postgres_url, monkeypatch):
    store = await opened()
    async with database_at(postgres_url) as other, other.transaction() as connection:
        await connection.exec_driver_sql("LOCK TABLE entries")
        with monkeypatch.context() as patched:
            patched.setattr(postgres, "_PATIENCE", 0.2)
            with pytest.raises(Unavailable, match="did not answer in time") as failed:
                await store.commit(note(1))
    assert failed.type is Unavailable
    await store.commit(note(2))
    assert await store.query(text("SELECT id FROM actions")) == [(2,)]


async def in_a_batch(store):
    await store.save_fact("a", "b")


async def in_a_transaction(store):
    async with bulk.writing(store) as connection:
        await connection.exec_driver_sql("INSERT INTO facts VALUES ('a', 'b')")


@pytest.mark.parametrize("write", [in_a_batch, in_a_transaction])
@pytest.mark.parametrize("answer", ["cut", "silent"])
async def test_a_commit_whose_answer_is_lost_is_uncertain(opened, relay, monkeypatch, write, answer):
    store = await opened(url=relay.url)
    relay.lose_answer_to_commit = answer
    with monkeypatch.context() as patched:
        patched.setattr(postgres, "_PATIENCE", 1)
        patched.setattr(store.database, "commit_patience", 1)
        with pytest.raises(Uncertain):
            await write(store)
    assert store.database.generation
    assert await store.fact("a") == "b"


async def on_commit(sql, statement):
    """Have the server run this during each COMMIT that adds a fact."""
    await sql(f"CREATE FUNCTION late() RETURNS trigger AS $$ BEGIN {statement}; RETURN NULL; END $$ LANGUAGE plpgsql")
    await sql(
        "CREATE CONSTRAINT TRIGGER late AFTER INSERT ON facts INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION late()"
    )


@pytest.mark.parametrize("write", [in_a_batch, in_a_transaction])
async def test_a_commit_that_the_server_refuses_is_known_to_have_failed(opened, sql, write):
    store = await opened()
    await on_commit(sql, "RAISE disk_full")
    with pytest.raises(Unavailable, match="disk_full") as failed:
        await write(store)
    assert failed.type is Unavailable


async def test_only_a_batch_with_no_durable_write_skips_the_sync(opened, sql):
    store = await opened()
    await on_commit(sql, "UPDATE facts SET value = current_setting('synchronous_commit') WHERE name = NEW.name")
    for batch in ({"a": False, "b": False}, {"c": False, "d": True}, {"e": False}, {"f": True}):
        await asyncio.gather(*(store.writer.commit([(Write.FACT, (name, ""))], durable=batch[name]) for name in batch))
    assert await sql("SELECT name FROM facts WHERE value = 'off' ORDER BY name") == ["a", "b", "e"]


@pytest.mark.parametrize("change", [{"database": "missing"}, {"username": "nobody"}])
async def test_one_that_cannot_be_reached_is_explained_without_its_password(postgres_url, change):
    url = make_url(postgres_url).set(password="hunter2", **change)
    with pytest.raises(Unusable, match="cannot be reached") as refused:
        await Store.open(url.render_as_string(hide_password=False))
    assert "hunter2" not in str(refused.value)
