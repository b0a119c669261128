"""What both kinds of database promise."""

import asyncio
import random
import time

import pytest
from msgspec.structs import replace

from bot.records.actions import Post
from bot.records.base import Who
from bot.records.campaigns import ONLY, Campaign, Scene, Server, UndoHorizon
from bot.records.characters import Departed, Player
from bot.records.entries import Audience, PlainDice, Viewer
from bot.records.requests import Deadline
from bot.storage import bulk, log, orphans
from bot.storage.database import Shards
from bot.storage.errors import AlreadyDone, Unavailable, Unusable
from bot.storage.store import Store
from bot.table.core.long_jobs import LongJobs
from bot.table.core.tables import Tables
from rules.dice import SystemDice
from rules.sheet import Sheet
from tests.storage.commits import CAMPAIGN, SERVER, note
from tests.table.stored import found_in


async def notes(store, campaign=CAMPAIGN):
    pages = log.stream(store, campaign, Viewer(gm=True))
    return [entry.content.note.text async for page in pages for entry, _ in page]


async def test_what_was_committed_is_there_after_reopening(database_url):
    store = await Store.open(database_url)
    await store.commit(note(2**62, "Żółć 🎲 50% 'quoted'", Scene(ONLY, 3), founded_in=SERVER))
    await store.close()
    store = await Store.open(database_url)
    try:
        assert (await store.load(SERVER))[1] == [(CAMPAIGN, 2**62, [Scene(ONLY, 3)])]
        assert await notes(store) == ["Żółć 🎲 50% 'quoted'"]
    finally:
        await store.close()


async def test_each_secret_card_is_on_one_page_and_the_veiled_ones_come_last(store):
    veiled, secret, blind, public = Audience.VEILED, Audience.SECRET, Audience.GMS, Audience.PUBLIC
    cards = [[secret], [veiled, blind], [veiled], [blind] * 3, [public], [secret], [veiled] * 2, [public, veiled]]
    for card, audiences in enumerate(cards, 1):
        commit = note(10 * card)
        dice = replace(commit.entries[0], content=PlainDice(Who("Kurt"), ()))
        commit.entries = [replace(dice, id=dice.id + at, audience=each) for at, each in enumerate(audiences)]
        await store.commit(commit)
    pages = [await log.secrets(store, CAMPAIGN, skipped, 2) for skipped in range(0, 8, 2)]
    listed = [(last.id, rolls) for page in pages for last, rolls in page]
    assert listed == [(60, 1), (42, 3), (21, 2), (10, 1), (81, 1), (71, 2), (30, 1)]


async def test_a_bad_action_fails_alone_and_leaves_nothing(store):
    await store.commit(note(1, "first", interaction=100))
    batch = [note(2, "a"), note(3, "again", Scene(ONLY, 1), interaction=100), note(2**63, "too large"), note(4, "b")]
    fine, repeated, overflowing, also_fine = await asyncio.gather(*map(store.commit, batch), return_exceptions=True)
    assert list(map(type, (fine, also_fine, repeated))) == [int, int, AlreadyDone]
    assert isinstance(overflowing, Exception)
    assert not isinstance(overflowing, Unavailable)
    assert await notes(store) == ["first", "a", "b"]
    assert await store.fetch(CAMPAIGN, Scene, ONLY) is None


@pytest.mark.parametrize("shard", range(3))
async def test_a_process_sees_only_its_own_servers_deadlines(database_url, shard):
    servers = [(10**11 * 3 + number) << 22 | 12345 for number in range(6)]
    store = await Store.open(database_url, Shards(3, (shard,)))
    try:
        for at, server in enumerate(servers, 1):
            await store.commit(note(at, "", Deadline(at, at), campaign=server, founded_in=server))
        assert [row[1] for row in await store.next_deadlines(10)] == servers[shard::3]
        assert sorted(await store.known_servers()) == servers[shard::3] == list(filter(store.shards.hold, servers))
    finally:
        await store.close()


async def test_a_second_writer_is_refused_until_the_first_has_closed(database_url):
    first = await Store.open(database_url)
    with pytest.raises(Unusable, match="Another Rollwright process"):
        await Store.open(database_url)
    await first.commit(note(1))
    await first.close()
    await (await Store.open(database_url)).close()


async def test_a_snapshot_sees_one_moment_and_holds_nobody_up(store):
    await asyncio.gather(*(store.commit(note(id_)) for id_ in range(1, 2 * bulk.PAGE + 1)))
    seen = []
    async with bulk.snapshot(store.database) as query:
        async for page in bulk.entries_of(query, CAMPAIGN):
            seen += [entry.id for entry in page]
            await store.commit(note(1000 + len(seen)))
    assert seen == list(range(1, 2 * bulk.PAGE + 1))


async def test_swept_text_leaves_the_files_of_a_busy_database(store):
    """Campaigns that grow side by side split each other's pages, which leaves copies of rows behind."""
    chance, jobs = random.Random(1), LongJobs(Tables(store, SystemDice()))
    campaigns = {id_: chance.randint(1, 40) for id_ in range(1, 3000)}
    await asyncio.gather(
        *(
            store.commit(
                note(id_, ("doomed " if campaign % 2 else "spared ") * chance.randint(1, 30), campaign=campaign)
            )
            for id_, campaign in campaigns.items()
        )
    )
    for campaign in range(1, 41, 2):
        await orphans.sweep(store, orphans.Orphan(SERVER, campaign))
    assert await jobs.scrub()
    assert await found_in(store, "doomed", "spared") == ["spared"]
    assert len(await notes(store, 2)) == list(campaigns.values()).count(2)


async def test_a_late_sweep_spares_the_default_campaign_that_has_started_again(store):
    """Many records have ids that are not times, and so are below that of the deletion."""

    async def play(id_, text):
        records = [Campaign(ONLY, text, "wfrp2e"), Player(5, id_), Departed(id_, Sheet("wfrp2e", text), 5)]
        await store.commit(note(id_, text, *records, campaign=SERVER, founded_in=SERVER))
        await store.forget_changes(SERVER, horizon := UndoHorizon(ONLY, id_))
        return {repr(each) for each in (*records, horizon)}

    await play(100, "old")
    orphan = orphans.Orphan(SERVER, SERVER, deleted=101)
    await orphans.detach(store, orphan, Server(SERVER), store.database.generation)
    assert await store.fetch(SERVER, UndoHorizon, ONLY) is None
    new = await play(200, "new")
    await orphans.sweep(store, orphan)
    assert {repr(each) async for page in bulk.records_of(store.query, SERVER) for each in page} == new
    assert await notes(store, SERVER) == ["new"]


async def test_a_scrub_that_a_reader_blocks_is_made_up_for(sqlite_path, monkeypatch):
    monkeypatch.setattr("bot.table.core.long_jobs._REST_PER_SECOND", 0)
    store, put_off = await Store.open(f"sqlite:///{sqlite_path}"), []
    jobs = LongJobs(Tables(store, SystemDice()), lambda: put_off.append(True))
    try:
        await store.commit(note(1, "doomed"))
        await jobs.owe_scrub()
        async with bulk.snapshot(store.database) as query:
            await anext(bulk.entries_of(query, CAMPAIGN))
            await orphans.sweep(store, orphans.Orphan(SERVER, CAMPAIGN))
            assert not await jobs.scrub()
        assert put_off
        assert await found_in(store, "doomed")
        assert await jobs.catch_up() is None
        assert await found_in(store, "doomed") == []
    finally:
        await store.close()


async def test_a_slow_scrub_waits_for_other_servers_to_go_quiet_but_not_for_ever(store, monkeypatch):
    monkeypatch.setattr("bot.table.core.long_jobs._REST_PER_SECOND", 0)
    monkeypatch.setattr(type(store.database), "scrubs_slowly", True)
    jobs = LongJobs(Tables(store, SystemDice()))
    await store.commit(note(time.time_ns() - 61 * 10**9, founded_in=SERVER))
    assert await jobs.scrub()
    await store.commit(note(time.time_ns()))
    assert await jobs.scrub(SERVER)
    assert await jobs.scrub(regardless=True)
    await jobs.owe_scrub()
    assert not await jobs.scrub(SERVER + 1)
    assert await jobs.catch_up()
    monkeypatch.setattr("bot.table.core.long_jobs._LONGEST_PUT_OFF", 0)
    assert await jobs.catch_up() is None


async def test_scrubbing_over_and_over_is_put_off(store, monkeypatch):
    monkeypatch.setattr("bot.table.core.long_jobs._REST_PER_SECOND", 10**9)
    jobs = LongJobs(Tables(store, SystemDice()))
    assert [await jobs.scrub(), await jobs.scrub()] == [True, False]


@pytest.mark.parametrize("failures", [1, 2])
async def test_a_card_that_moves_during_an_outage_keeps_its_latest_post(store, monkeypatch, failures):
    async def write(batch, durable, written=store.database.write):
        if not second:
            store.note_post(CAMPAIGN, 1, Post(5, 7))
            second.append(asyncio.create_task(store.save_posts()))
            await asyncio.sleep(0)
        if errors:
            raise errors.pop()
        await written(batch, durable=durable)

    second, errors = [], [Unavailable("down")] * failures
    monkeypatch.setattr(store.database, "write", write)
    store.note_post(CAMPAIGN, 1, Post(5, 6))
    await store.save_posts()
    await second[0]
    await store.save_posts()
    assert store.unsaved_posts == {}
    assert await store.post(CAMPAIGN, 1) == Post(5, 7)
