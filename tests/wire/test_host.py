"""The host's commands, logs and health endpoint."""

import asyncio
import json
import logging
import socket
from functools import partial

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.host.logs import Lines
from bot.storage.store import Store
from standin.process import BotProcess
from standin.server import StandIn
from tests.table.sheets import HILDA, KURT
from tests.table.stored import found_in
from tests.wire.commands import rollwright
from tests.wire.table import Table


@pytest.fixture
async def discord():
    async with StandIn(deadline=15) as discord:
        yield discord


@pytest.fixture
async def table(discord):
    return Table(discord, [KURT, HILDA])


@pytest.fixture
async def bot(discord, table, tmp_path, database_url):
    async with BotProcess(discord, tmp_path, env={"DATABASE_URL": database_url}) as bot:
        await table.begin()
        for player in table.players:
            await table.slash(player, "test", skill="gossip")
        yield bot


@pytest.fixture
def host(discord, tmp_path, database_url):
    return partial(rollwright, discord, tmp_path, DATABASE_URL=database_url)


async def stored(url, *sought):
    store = await Store.open(url)
    try:
        return await found_in(store, *sought)
    finally:
        await store.close()


async def test_while_the_bot_runs_it_can_be_backed_up_and_checked_but_not_written(bot, table, host, tmp_path):
    log, backup = await table.tests(), await host("backup")
    [file] = tmp_path.glob("rollwright-*.db")
    assert backup.code == 0
    assert "100%" in backup.output
    doctor = await host("doctor")
    assert (doctor.code, [line[:2] for line in doctor.output.splitlines()]) == (0, ["ok"] * 4)
    assert "oauth2/authorize" in doctor.output
    assert table.discord.gateway.identifies == 1

    ids = ("--server", table.channel.guild.id, "--channel", table.channel.id, "--gm", table.gm.id)
    for arguments in (["restore", file], ["forget", "--yes", *ids[:2]], ["import-campaign", file, *ids], ["run"]):
        assert "Another Rollwright process" in (await host(*arguments)).refusal

    await bot.stop()
    bot.env["DATABASE_URL"] = f"sqlite:///{tmp_path / 'restored.db'}"
    restore = await host("restore", file, DATABASE_URL=bot.env["DATABASE_URL"])
    assert restore.code == 0
    assert "100%" in restore.output
    await bot.start()
    assert await table.tests() == log


async def test_a_backup_can_be_piped_out_and_in_again(bot, table, host, tmp_path):
    file, restored = tmp_path / "piped.db", f"sqlite:///{tmp_path / 'restored.db'}"
    log = await table.tests()
    with file.open("wb") as into:
        assert (await host("backup", "-", into=into)).code == 0
    await bot.stop()

    cut_short = await host("restore", "-", typed=file.read_bytes()[:9000], DATABASE_URL=restored)
    assert cut_short.refusal.startswith("The piped backup cannot be read")
    assert (await host("restore", "-", typed=file.read_bytes(), DATABASE_URL=restored)).code == 0
    bot.env["DATABASE_URL"] = restored
    await bot.start()
    assert await table.tests() == log


async def test_an_archive_in_parts_is_imported_by_the_host(discord, bot, table, host, tmp_path, monkeypatch):
    monkeypatch.setattr("standin.interactions.FILE_LIMIT", 400)
    export = table.slash(table.gm, "campaign export")
    parts = int((await export).message.embeds[0]["title"].split()[-1])
    await discord.until(lambda: len(export.messages) == parts)
    monkeypatch.undo()
    files = [message.files[0] for message in export.messages]
    for file in files:
        (tmp_path / file.name).write_bytes(file.data)
    names, log = [file.name for file in files], await table.tests()
    await bot.stop()

    there = Table(discord, [])
    ids = ("--server", there.channel.guild.id, "--channel", there.channel.id, "--gm", there.gm.id)
    assert "join all of them in order" in (await host("import-campaign", *names[:-1], *ids)).refusal
    assert "nowhere.gz cannot be used" in (await host("import-campaign", "nowhere.gz", *ids)).refusal
    assert "Imported Game, with 5 entries." in (await host("import-campaign", *names, *ids)).output
    assert "“Game” was played in this channel" in (await host("import-campaign", *names, *ids)).output
    await bot.start()
    assert await there.tests() == [{key: line[key] for key in line if key != "link"} for line in log]


async def test_a_user_and_then_a_server_are_forgotten(bot, table, host, database_url):
    (kurts, _), server = table.players, table.channel.guild.id
    await bot.stop()
    assert (await host("forget", "--user", 5, "--yes")).code == 2
    assert "Nothing is stored for server" in (await host("forget", "--server", server + 1)).refusal
    assert (await host("forget", "--user", kurts.id, typed=b"n\n")).code == 1
    assert await stored(database_url, "Kurt")

    assert "taken part in 1 campaign" in (await host("forget", "--user", kurts.id, typed=b"y\n")).output
    assert await stored(database_url, kurts.id, "Kurt", "Hilda") == ["Hilda"]
    assert "has no GM left" in (await host("forget", "--user", table.gm.id, "--server", server, "--yes")).output
    assert "with 1 campaign" in (await host("forget", "--server", server, "--yes")).output
    assert await stored(database_url, server, "Hilda") == []


async def test_the_doctor_names_every_fault_and_creates_nothing(discord, tmp_path):
    (tmp_path / "bot.db").write_text("Not a database at all. " * 20)
    code, output = await rollwright(
        discord, tmp_path, "doctor", DISCORD_TOKEN="hunter2", SHARD_COUNT="2", SHARD_IDS="0"
    )
    settings, database, token = output.splitlines()
    assert code == 1
    assert settings.startswith("FAIL  settings: SHARD_IDS leaves shards")
    assert database.startswith("FAIL  database: It cannot be read")
    assert token.startswith("FAIL  token: Discord rejected")
    assert "hunter2" not in output

    code, output = await rollwright(discord, tmp_path, "doctor", DATABASE_URL="sqlite:///new/game.db")
    assert (code, "will be made at the first start" in output) == (0, True)
    assert [each.name for each in tmp_path.iterdir()] == ["bot.db"]


async def test_health_and_metrics(discord, table, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"HEALTH_PORT {port} cannot" in (await rollwright(discord, tmp_path, "run", HEALTH_PORT=port)).refusal

    async def get(path):
        async with session.get(f"http://127.0.0.1:{port}/{path}") as response:
            return response.status, await response.text()

    async with BotProcess(discord, tmp_path, env={"HEALTH_PORT": port}) as bot, aiohttp.ClientSession() as session:
        assert await get("health") == (200, '{"discord": true, "database": true}')
        for _ in range(4):
            await table.slash(table.gm, "test", skill="45")
        families = text_string_to_metric_families((await get("metrics"))[1])
        figures = {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}
        # The last may still be reading Discord's receipt.
        assert figures["rollwright_interaction_seconds_count", "application_command"] in (3, 4)
        assert (figures["rollwright_servers",], figures["rollwright_up", "database"]) == (1, 1)
        assert figures["rollwright_log_events_total", "error"] == 0

        await asyncio.to_thread(bot.database.rename, tmp_path / "gone.db")
        await table.slash(table.gm, "test", skill="45")
        assert await get("health") == (503, '{"discord": true, "database": false}')


def test_a_log_line_holds_its_facts_and_never_the_token():
    try:
        raise ValueError("Bad header: Bot hunter2")
    except ValueError as error:
        facts = {"msg": "Sent %s", "args": ("hunter2",), "server": 5, "exc_info": (ValueError, error, None)}
    record = logging.makeLogRecord({"name": "bot", "levelname": "ERROR", **facts})
    event = json.loads(Lines("hunter2", as_json=True).format(record))
    assert event.pop("time").endswith("+00:00")
    assert event.pop("error").endswith("Bad header: Bot [token]")
    assert event == {"level": "error", "logger": "bot", "message": "Sent [token]", "server": 5}
    assert "ERROR bot Sent [token] server=5\n" in Lines("hunter2", as_json=False).format(record)
