"""The real commands on a PostgreSQL server that has a host's URL, and that restarts."""

import pytest
from sqlalchemy import make_url

from standin.process import BotProcess
from standin.server import StandIn
from tests.storage.relay import Relay, until
from tests.wire.commands import rollwright

HOSTED = {
    "channel_binding": "require",
    "connect_timeout": "15",
    "application_name": "dice",
    "options": "-c statement_timeout=60s",
    "target_session_attrs": "read-write",
    "keepalives": "1",
}


@pytest.fixture
async def discord():
    async with StandIn(deadline=15) as discord:
        yield discord


def hosted(url, **more):
    url = make_url(url)
    if "host" not in url.query:
        pytest.skip("Only over a socket does the server need no TLS")
    url = url.set(drivername="postgres", password=url.password or "hunter2").update_query_dict(HOSTED | more)
    return url.render_as_string(hide_password=False)


async def test_every_command_takes_a_hosts_url_and_says_what_it_cannot_enforce(
    discord, tmp_path, new_postgres_database
):
    url, other = hosted(await new_postgres_database()), hosted(await new_postgres_database())
    player, channel = discord.user("Paul"), discord.channel(discord.guild())
    async with BotProcess(discord, tmp_path, env={"DATABASE_URL": url}) as bot:
        assert "against **45**" in (await discord.slash(player, channel, "test", skill="45")).message.text
        ended = [(await bot.stop(), bot.output)]
    for arguments, at in ((["doctor"], url), (["backup", "game.db"], url), (["restore", "game.db"], other)):
        ended.append(await rollwright(discord, tmp_path, *arguments, DATABASE_URL=at))
    for code, output in ended:
        assert code == 0, output
        assert output.count("channel_binding in DATABASE_URL is not enforced") == 1
        assert "hunter2" not in output


@pytest.mark.parametrize("bad", [{"sslmode": "sometimes"}, {"target_session_attrs": "standby"}])
async def test_every_command_explains_a_url_that_the_driver_refuses(discord, tmp_path, postgres_url, sqlite_path, bad):
    url = hosted(postgres_url, **bad)
    for arguments in (["run"], ["backup"], ["restore", sqlite_path]):
        assert "hunter2" not in (await rollwright(discord, tmp_path, *arguments, DATABASE_URL=url)).refusal
    code, output = await rollwright(discord, tmp_path, "doctor", DATABASE_URL=url)
    assert (code, [line[:4] for line in output.splitlines()]) == (1, ["ok  ", "FAIL", "ok  ", "ok  "])


async def test_a_bot_whose_shards_another_took_during_a_restart_exits(discord, tmp_path, postgres_url):
    async with Relay(postgres_url) as relay, BotProcess(discord, tmp_path, env={"DATABASE_URL": relay.url}) as first:
        relay.go_down()
        await until(lambda: "Waiting for the database" in first.output)
        async with BotProcess(discord, tmp_path, env={"DATABASE_URL": postgres_url}) as second:
            relay.up = True
            assert await first.wait() == 1
            assert await second.stop() == 0
    *logged, last = first.output.splitlines()
    assert last.startswith("Another Rollwright bot took over these shards")
    assert all(line.startswith("{") for line in logged)
