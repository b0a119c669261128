"""Starting and stopping the real entry point."""

import asyncio
import json
import os
import shutil
import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from discord import Permissions

from rules.language.catalogues import catalogue
from standin.errors import Fault
from standin.process import BotProcess
from standin.server import StandIn
from standin.world import BOT
from tests.wire.commands import rollwright

INSTALLED = os.environ.get("TEST_INSTALLED_VENV")
"""A virtual environment into which Rollwright has been installed with no extras. .ci/installs makes one."""


@pytest.fixture
async def discord():
    async with StandIn(deadline=15) as discord:
        yield discord


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


async def test_bare_rollwright_reads_dot_env_and_prints_the_invite(discord, tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={discord.token}\nLOG_LEVEL=DEBUG\n")
    player, channel = discord.user("Paul"), discord.channel(discord.guild())
    async with BotProcess(discord, tmp_path, arguments=(), env={"DISCORD_TOKEN": "", "DATABASE_URL": ""}) as bot:
        interaction = discord.slash(player, channel, "test", skill="45", note="my own words")
        assert "against **45**" in (await interaction).message.text
        assert await bot.stop() == 0
    assert sql(tmp_path / "data" / "rollwright.db", "SELECT kind FROM entries") == [("test",)]
    assert not any(secret in bot.output for secret in (discord.token, interaction.token, "my own words"))

    events = [json.loads(line) for line in bot.output.splitlines()]
    assert {event["level"] for event in events} == {"info"}
    [link] = [event["message"].split()[-1] for event in events if "Invite" in event["message"]]
    query = parse_qs(urlsplit(link).query)
    assert query["client_id"] == [str(BOT.id)]
    assert {name for name, granted in Permissions(int(query["permissions"][0])) if granted} == {
        "read_messages", "send_messages", "send_messages_in_threads", "embed_links", "attach_files"
    }  # fmt: skip


async def test_commands_are_synced_only_when_they_have_changed(discord, tmp_path):
    async with BotProcess(discord, tmp_path) as bot:
        await bot.stop()
        await bot.start()
        await bot.stop()
        assert discord.syncs == 1
        sql(bot.database, "UPDATE facts SET value = 'those of an earlier release' WHERE name LIKE 'commands%'")
        await bot.start()
        assert discord.syncs == 2


async def test_descriptions_are_synced_in_each_language_and_again_when_a_catalogue_changes(discord, tmp_path):
    def parts(described):
        return [described, *(part for each in described.get("options", ()) for part in parts(each))]

    # The bot runs from a copy of the rules, so that a catalogue can change.
    polish = shutil.copytree(str(files("rules")), tmp_path / "path" / "rules") / "language" / "locale" / "pl.po"
    path = os.pathsep.join([str(tmp_path / "path"), BotProcess(discord, tmp_path).env["PYTHONPATH"]])
    async with BotProcess(discord, tmp_path, env={"PYTHONPATH": path}) as bot:
        await bot.stop()
        for part in (part for command in discord.commands.values() for part in parts(command)):
            for language in ("pl", "fr"):
                assert part["description_localizations"][language] == catalogue(language).gettext(part["description"])
            assert not any(each.get("name_localizations") for each in (part, *part.get("choices", ())))
        before = discord.commands["roll"]["description_localizations"]
        assert len({discord.commands["roll"]["description"], before["pl"], before["fr"]}) == 3
        polish.write_text(polish.read_text("utf-8").replace(before["pl"], "Kości zostały rzucone"), "utf-8")
        await bot.start()
        assert discord.commands["roll"]["description_localizations"] == before | {"pl": "Kości zostały rzucone"}


async def test_sigterm_lets_a_roll_under_way_finish(discord, tmp_path):
    player, channel = discord.user("Paul"), discord.channel(discord.guild())
    async with BotProcess(discord, tmp_path) as bot:
        slow = discord.fail("POST", "/interactions/*", Fault(delay=0.5))
        roll = discord.slash(player, channel, "test", skill="45")
        await discord.until(lambda: slow.hits)
        assert await bot.stop() == 0
    assert sql(bot.database, "SELECT message FROM posts") == [((await roll).message.id,)]
    assert not discord.gateway.sessions
    assert not bot.database.with_name("bot.db-wal").exists()
    assert "Traceback" not in bot.output


async def test_sigterm_while_starting_is_clean_too(discord, tmp_path):
    slow = discord.fail("PUT", "/applications/*", Fault(delay=10))
    bot = BotProcess(discord, tmp_path)
    starting = asyncio.create_task(bot.start())
    await discord.until(lambda: slow.hits)
    assert await bot.stop() == 0
    await asyncio.gather(starting, return_exceptions=True)
    assert [json.loads(line)["message"] for line in bot.output.splitlines()] == ["Stopping"]


@pytest.mark.parametrize(
    ("env", "said"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set."),
        ({"DISCORD_TOKEN": "hunter2"}, "Discord rejected DISCORD_TOKEN."),
        ({"DISCORD_TOKEN": "hunter2\nmore"}, "DISCORD_TOKEN has a character"),
        ({"DATABASE_URL": "sqlite:///a-file/game.db"}, "game.db cannot be written"),
        ({"DATABASE_URL": "sqlite:///a-file"}, "file is not a database"),
        ({"SHARD_IDS": "2", "SHARD_COUNT": "2"}, "each id has to be from 0"),
        ({"HEALTH_PORT": "many"}, "HEALTH_PORT is not valid"),
    ],
)
async def test_a_bad_set_up_gets_one_line(discord, tmp_path, env, said):
    (tmp_path / "a-file").write_text("Not a folder, nor a database.")
    refusal = (await rollwright(discord, tmp_path, "run", **env)).refusal
    assert said in refusal
    assert "hunter2" not in refusal


async def test_a_database_from_a_newer_release_gets_one_line(discord, tmp_path, sqlite_path):
    sql(sqlite_path, "UPDATE alembic_version SET version_num = '999'")
    ended = await rollwright(discord, tmp_path, "run", DATABASE_URL=f"sqlite:///{sqlite_path}")
    assert "from a newer release" in ended.refusal


async def test_bare_rollwright_without_a_token_says_how_to_get_one(discord, tmp_path):
    # As if the demo extra were not installed.
    (tmp_path / "sitecustomize.py").write_text("import sys\nsys.modules['simcord'] = None\n")
    path = os.pathsep.join([str(tmp_path), BotProcess(discord, tmp_path).env["PYTHONPATH"]])
    code, output = await rollwright(discord, tmp_path, DISCORD_TOKEN="", PYTHONPATH=path)
    assert code == 2
    assert "Reset Token" in output
    assert "The demo needs the demo extra" in output


async def test_a_start_loads_what_a_first_roll_needs_and_nothing_that_is_rarely_used(discord, tmp_path, sqlite_path):
    env = {"DATABASE_URL": f"sqlite:///{sqlite_path}", "PYTHONPROFILEIMPORTTIME": "1"}
    async with BotProcess(discord, tmp_path, env=env) as bot:
        await bot.stop()  # The first start syncs the commands, which takes the catalogues anyway.
    async with BotProcess(discord, tmp_path, env=env) as bot:
        loaded = {line.split()[-1] for line in bot.output.splitlines() if line.startswith("import time:")}
    assert {"bot.client", "babel.messages", "lark"} <= loaded
    assert not loaded & {
        "alembic",
        "asyncpg",
        "prometheus_client",
        "rich.progress",
        "bot.files.archives",
        "sqlalchemy.orm",
    }
    assert not loaded & {"chardet", "jinja2", "matplotlib", "openpyxl", "sqlalchemy.dialects.postgresql.base"}


async def test_servers_come_and_go(discord, tmp_path):
    def left():
        return {id_ for (id_,) in sql(bot.database, "SELECT id FROM servers WHERE left_at IS NOT NULL")}

    def greetings(channel):
        return ["has joined the table" in message.text for message in discord.seen(channel)]

    async with BotProcess(discord, tmp_path) as bot:
        guilds = returning, unreachable, unnoticed = [discord.guild(has_bot=False) for _ in range(3)]
        channels = list(map(discord.channel, guilds))
        for guild in guilds:
            discord.add_bot(guild)
        await discord.until(lambda: all(map(greetings, channels)))

        discord.outage(unreachable)
        discord.remove_bot(returning)
        assert await discord.until(left) == {returning.id}
        discord.add_bot(returning)
        await discord.until(lambda: not left())

        discord.gateway.drop(resumable=False)
        discord.remove_bot(unnoticed)
        assert await discord.until(left) == {unnoticed.id}
        assert await bot.stop() == 0
    assert list(map(greetings, channels)) == [[True]] * 3


@pytest.mark.skipif(not INSTALLED, reason="TEST_INSTALLED_VENV is not set")
async def test_an_installed_copy_starts_and_creates_its_database(discord, tmp_path):
    # Only the stand-in's launcher comes from the checkout.
    shutil.copytree(str(files("standin")), tmp_path / "path" / "standin")
    python, env = str(Path(INSTALLED, "bin", "python")), {"PYTHONPATH": str(tmp_path / "path"), "DATABASE_URL": ""}
    gm = discord.user("Greta")
    channel = discord.channel(discord.guild(managers=[gm]))
    async with BotProcess(discord, tmp_path, arguments=(), env=env, python=python) as bot:
        assert "against **45**" in (await discord.slash(gm, channel, "test", skill="45")).message.text
        # These need the data files, templates and libraries that a start does not.
        assert (await discord.slash(gm, channel, "char create", race="dwarf")).message.button("Save")
        for command, options in (("log export", {"format": "html"}), ("stats", {}), ("campaign export", {})):
            assert (await discord.slash(gm, channel, command, **options)).message.files
        assert {"pl", "fr"} <= set(discord.commands["roll"]["description_localizations"])
        assert await bot.stop() == 0
    assert sql(tmp_path / "data" / "rollwright.db", "SELECT kind FROM entries") == [("test",)]
    assert (await rollwright(discord, tmp_path, python=python, DISCORD_TOKEN="", **env)).code == 2
