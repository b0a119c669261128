"""Two processes on PostgreSQL, each with one shard."""

import asyncio
import time

from sqlalchemy import select

from bot.records.requests import Deadline
from bot.storage import rows
from bot.storage.opening import database_at
from bot.storage.schema import records
from standin.process import BotProcess
from standin.server import StandIn
from tests.table.sheets import KURT
from tests.wire.commands import rollwright
from tests.wire.table import Table, text


async def make_deadlines_due(url):
    """The shortest that a GM can set is a minute. With only its reminder brought forward, nothing cached changes."""
    async with database_at(url) as database, database.transaction() as connection:
        for row in await connection.execute(select(records).where(records.c.wakes.is_not(None))):
            due = rows.record_row(row.campaign, Deadline(row.id, int(time.time())))
            key = (records.c.campaign == row.campaign, records.c.kind == row.kind, records.c.id == row.id)
            await connection.execute(records.update().where(*key).values(due))


def reminders(table):
    return sum("waits for your roll" in text(message) for message in table.public())


async def test_one_is_killed_and_restarted_while_the_other_plays_on(postgres_url, tmp_path):
    envs = [{"DATABASE_URL": postgres_url, "SHARD_COUNT": "2", "SHARD_IDS": str(shard)} for shard in range(2)]
    async with StandIn(shards=2, deadline=15) as discord:
        tables = steady, unlucky = Table(discord, [KURT]), Table(discord, [KURT])
        bots = survivor, victim = [BotProcess(discord, tmp_path, env=env) for env in envs]
        try:
            await asyncio.gather(*(bot.start() for bot in bots))
            for table in tables:
                await table.begin()
                await table.slash(table.gm, "gm call", skill="swim", due="2h")
            for env in (envs[1], envs[1] | {"SHARD_COUNT": "3", "SHARD_IDS": "2"}):
                assert "Another Rollwright process" in (await rollwright(discord, tmp_path, "run", **env)).refusal

            rolls = [unlucky.slash(unlucky.players[0], "test", skill="gossip", note=f"roll {n}") for n in range(50)]
            await rolls[10]
            await victim.kill()
            assert "Gossip" in await steady.says(steady.players[0], "test", skill="gossip")

            # Setting a deadline makes a process look at all that are due.
            await make_deadlines_due(postgres_url)
            await steady.slash(steady.gm, "gm call", skill="row", due="2h")
            await discord.until(lambda: reminders(steady))
            assert len(await steady.tests()) == 1
            assert reminders(unlucky) == 0

            await victim.start()
            await discord.until(lambda: reminders(unlucky))
            logged = [line["note"] for line in await unlucky.tests()]
            assert len(set(logged)) == len(logged)
            assert {f"roll {n}" for n, roll in enumerate(rolls) if roll.answer} <= set(logged)
            assert [await bot.stop() for bot in bots] == [0, 0]
            assert list(map(reminders, tables)) == [1, 1]
            assert not any('"level":"error"' in bot.output for bot in bots)
            # Neither took the other's server for one that had removed the bot.
            async with database_at(postgres_url) as database, database.reading() as connection:
                assert (await connection.exec_driver_sql("SELECT left_at FROM servers")).all() == [(None,), (None,)]
        finally:
            await asyncio.gather(survivor.kill(), victim.kill())
