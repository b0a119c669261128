"""Discord, the disk and the process itself failing."""

import asyncio
import itertools
import os
import random
import sqlite3
from contextlib import closing, contextmanager

import psutil
import pytest

from bot.table.core.tables import WAITING_PER_USER
from standin import errors
from tests.table.sheets import HILDA, JOE, KURT
from tests.wire.table import playing, text

CALLBACKS = "/interactions/*/callback"
KILLS = int(os.environ.get("KILLS", "5"))
"""Each costs a start of the bot, so the full hundred is left to CI."""


@pytest.fixture
async def wire(tmp_path):
    async with playing(tmp_path, [KURT, HILDA], [KURT]) as everything:
        yield everything


def cards_of(table, note):
    return [message for message in table.public() if note in text(message)]


async def test_every_answered_roll_survives_a_kill_once_and_pools_match_the_log(tmp_path):
    chance, notes, sent = random.Random(1), itertools.count(), []
    async with playing(tmp_path, *[[JOE]] * 4) as (_, bot, *tables):
        for table in tables:
            await table.slash(table.gm, "char adjust", what="ki", amount="=9999", as_="Joe")

        async def keep_rolling(table):
            while True:
                note = f"n{next(notes)}"
                roll = table.slash(table.players[0], "test", skill="stealth", stat="agility", ki=1, note=note)
                sent.append((note, roll))
                await roll

        for _ in range(KILLS):
            load = [asyncio.create_task(keep_rolling(table)) for table in tables * 4]
            await asyncio.sleep(chance.uniform(0.01, 0.15))
            await bot.kill()
            for task in load:
                task.cancel()
            await asyncio.gather(*load, return_exceptions=True)
            await bot.start()

        logged = {}
        for table in tables:
            lines = await table.tests()
            assert f"Ki {9999 - len(lines)}/5" in await table.says(table.players[0], "char show")
            assert len({line["note"] for line in lines}) == len(lines)
            logged |= {line["note"]: line["roll"] for line in lines}
        answered = {note: text(roll.answer.message) for note, roll in sent if roll.answer}
        assert len(answered) > KILLS
        for note, card in answered.items():
            assert f"🎲 {logged[note]} against 5" in card


async def test_events_replayed_after_a_resume_act_once(wire):
    discord, _, table, _ = wire
    before = table.slash(table.players[0], "test", skill="swim", note="before")
    await before
    discord.gateway.drop(resumable=True)
    during = table.slash(table.players[0], "test", skill="swim", note="during")
    discord.deliver(before)
    await discord.until(lambda: cards_of(table, "during"))
    assert [line["note"] for line in await table.tests()] == ["before", "during"]
    assert len(cards_of(table, "before")) == len(cards_of(table, "during")) == 1
    assert during.acknowledged or during.late


@pytest.mark.parametrize(
    "fault",
    [errors.RATE_LIMITED, errors.SERVER_ERROR, errors.RESPONSE_LOST, errors.UNKNOWN_INTERACTION, errors.EXPIRED_TOKEN],
    ids=lambda fault: fault.message,
)
async def test_a_roll_whose_answer_fails_is_not_rolled_again_and_reaches_its_table_once(wire, fault):
    discord, bot, table, _ = wire
    failure = discord.fail("POST", CALLBACKS, fault)
    table.slash(table.players[0], "test", skill="swim", note="once")
    await discord.until(lambda: failure.hits and cards_of(table, "once"))
    [line] = await table.tests()
    await bot.stop()
    [card] = cards_of(table, "once")
    assert f"🎲 {line['roll']:02}" in text(card)


async def test_a_secret_whose_answer_fails_stays_out_of_the_channel(wire):
    discord, bot, table, _ = wire
    failure = discord.fail("POST", CALLBACKS, errors.UNKNOWN_INTERACTION)
    table.slash(table.players[0], "test", skill="swim", note="hush", secret=True)
    await discord.until(lambda: failure.hits)
    assert "hush" in await table.says(table.players[0], "log show")
    await bot.stop()
    assert cards_of(table, "hush") == []


async def test_a_tap_whose_answer_fails_still_redraws_its_card(wire):
    discord, _, table, _ = wire
    card = (await table.slash(table.gm, "gm call", skill="swim", who="Kurt")).message
    discord.fail("POST", CALLBACKS, errors.UNKNOWN_INTERACTION)
    discord.tap(table.players[0], card, "Roll")
    await discord.until(lambda: "against 17" in text(card))


async def test_without_permissions_or_its_channel_the_bot_carries_on(wire):
    discord, _, table, other = wire
    await table.slash(table.gm, "gm call", skill="swim")
    refused = discord.fail("*", "/channels/*", errors.MISSING_PERMISSIONS, times=None)
    assert "Undone" in await table.says(table.gm, "gm undo")
    hidden = table.slash(table.gm, "gm call", skill="swim", visibility="hidden")
    await discord.until(lambda: hidden.public_message)
    refused.lift()

    doomed = discord.channel(table.channel.guild, "doomed")
    await table.slash(table.gm, "campaign bind", place=doomed)
    await discord.slash(table.gm, doomed, "gm call", skill="climb")
    discord.delete_channel(doomed)
    pending = (await table.slash(table.gm, "gm pending")).message
    discord.choose(table.gm, pending, "Scale Sheer Surface call")
    [card] = await discord.until(lambda: cards_of(table, "Scale Sheer Surface"))
    assert "Kurt: " in text((await discord.tap(table.players[0], card, "Roll")).message)
    assert "🎲" in await other.says(other.players[0], "test", skill="swim")


@contextmanager
def full_disk(bot):
    """No file may grow, which SQLite meets as it would a full disk: its write fails."""
    process = psutil.Process(bot.pid)
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (8192, limits[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, limits)


@contextmanager
def locked(bot):
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def vanished(bot):
    files = [path for path in bot.database.parent.glob(f"{bot.database.name}*") if path.suffix != ".lock"]
    moved = [path.rename(path.with_name(f"away-{path.name}")) for path in files]
    yield
    assert not bot.database.exists()
    for away, path in zip(moved, files, strict=True):
        away.rename(path)


@pytest.mark.parametrize("outage", [full_disk, locked, vanished])
async def test_a_failing_database_shows_no_result_and_recovers_without_a_restart(wire, outage):
    discord, bot, table, _ = wire
    kurt = table.players[0]
    card, rolled = await table.failed(kurt), len(await table.tests())
    before = [text(message) for message in table.public()]
    with outage(bot):
        tap = discord.tap(kurt, card, "Fortune")
        await discord.until(lambda: any("database" in text(message) for message in tap.messages))
        answer = await table.slash(kurt, "test", skill="swim")
        assert "nothing was rolled or changed" in text(answer.message)
        assert [text(message) for message in table.public()] == before
    assert "Fortune 2/2" in await table.says(kurt, "char show")
    await discord.tap(kurt, card, "Fortune")
    assert len(await table.tests()) == rolled + 1
    await bot.kill()
    await bot.start()
    assert "Fortune 1/2" in await table.says(kurt, "char show")


async def test_a_slow_commit_is_deferred_privately_and_its_result_still_shown_to_all(wire):
    discord, bot, table, _ = wire
    with locked(bot):
        roll = table.slash(table.players[0], "test", skill="swim")
        await discord.until(lambda: roll.deferred)
    await discord.until(lambda: roll.public_message)
    assert "against 17" in text(roll.public_message)


async def test_a_flood_is_refused_while_other_tables_keep_their_place(wire):
    discord, bot, table, other = wire
    with locked(bot):
        flood = [table.slash(table.players[0], "test", skill="swim") for _ in range(3 * WAITING_PER_USER)]
        # The excess is refused while the database is still stuck, so without waiting for anything.
        refused = await asyncio.gather(*flood[WAITING_PER_USER:])
        assert all("Too many commands" in text(answer.message) for answer in refused)
        neighbour = other.slash(other.players[0], "test", skill="swim")
        tablemate = table.slash(table.players[1], "test", skill="swim")
    await discord.until(lambda: neighbour.public_message and tablemate.public_message)
    ahead = [roll for roll in flood if roll.public_message and roll.public_message.id < neighbour.public_message.id]
    assert len(ahead) < WAITING_PER_USER / 2
    assert len(await table.tests()) == WAITING_PER_USER + 1
