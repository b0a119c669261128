"""Servers that have the app without its bot user, and telling them from servers that have left."""

import time

import pytest

from standin.application import INVITE_PERMISSIONS, Install
from standin.server import StandIn
from standin.world import VIEW
from tests.table.sheets import HILDA, KURT
from tests.wire.commands import rollwright
from tests.wire.table import BOTLESS, Table, hosting, sent, sql

DAY = 24 * 60 * 60


@pytest.fixture
async def discord():
    async with StandIn() as discord:
        yield discord


def gone(bot):
    return {id_ for (id_,) in sql(bot, "SELECT id FROM servers WHERE left_at IS NOT NULL")}


async def start_without(discord, bot, leaver):
    """Start the bot after the newest server has removed it. Marking that one ends the roll call."""
    discord.remove_bot(leaver.guild)
    await bot.start()
    await discord.until(lambda: leaver.guild.id in gone(bot))


async def test_a_server_without_the_bot_user_is_not_marked_as_gone(discord, tmp_path):
    table, leaver = Table(discord, [KURT], BOTLESS), Table(discord, [KURT])
    async with hosting(discord, tmp_path, table, leaver) as bot:
        await table.slash(table.players[0], "test", skill="swim")
        await bot.stop()
        await start_without(discord, bot, leaver)
        await bot.stop()
        assert gone(bot) == {leaver.guild.id}


async def test_a_server_that_has_played_since_it_was_marked_is_not_purged(discord, tmp_path):
    table, leaver = Table(discord, [KURT], BOTLESS), Table(discord, [KURT])
    async with hosting(discord, tmp_path, table, leaver) as bot:
        await table.slash(table.players[0], "test", skill="swim")
        await bot.stop()
        marking = "UPDATE servers SET left_at = :at, data = json_set(data, '$.left_at', :at) WHERE id = :id"
        sql(bot, marking, at=int(time.time()) - 31 * DAY, id=table.guild.id)
        await start_without(discord, bot, leaver)
        assert "Kurt" in await table.says(table.players[0], "char show")
        assert [line["skill"] for line in await table.tests()] == ["Swim"]


async def test_a_drop_just_after_identify_marks_no_server_that_is_still_there(discord, tmp_path):
    table, leaver = Table(discord, [KURT]), Table(discord, [KURT])
    async with hosting(discord, tmp_path, table, leaver) as bot:
        await bot.stop()
        discord.gateway.drop_after_ready = True
        await start_without(discord, bot, leaver)
        await discord.until(lambda: discord.gateway.resumes)
        await bot.stop()
        assert gone(bot) == {leaver.guild.id}


async def test_a_role_makes_gms_without_the_bot_user(discord, tmp_path):
    table = Table(discord, [KURT, HILDA], BOTLESS)
    deputy, player = table.players
    async with hosting(discord, tmp_path, table):
        await table.slash(table.gm, "campaign gm", who=discord.role(table.guild, "Deputies", [deputy]))
        assert (await table.slash(player, "gm call", skill="swim")).message.private
        call = (await table.slash(deputy, "gm call", skill="swim")).message
        assert call.button("Roll"), call


@pytest.mark.parametrize(
    ("command", "options"), [("campaign create", {"name": "Another", "system": "wfrp2e"}), ("campaign show", {})]
)
async def test_the_gm_of_a_server_without_the_bot_user_is_given_the_invite(discord, tmp_path, command, options):
    table = Table(discord, [KURT], BOTLESS)
    async with hosting(discord, tmp_path, table) as bot:
        asked = table.slash(table.gm, command, **options)
        await asked
        await bot.stop()
    assert "oauth2/authorize" in sent(asked)


@pytest.mark.parametrize(
    ("install", "code", "verdict"),
    [
        (Install(), 0, "ok"),
        (Install(scopes=("applications.commands",)), 1, "FAIL"),
        (Install(permissions=INVITE_PERMISSIONS & ~VIEW), 1, "FAIL"),
    ],
    ids=["right", "no-bot-scope", "no-view-channel"],
)
async def test_the_doctor_checks_the_default_install_settings(discord, tmp_path, install, code, verdict):
    discord.application.guild_install = install
    ended = await rollwright(discord, tmp_path, "doctor")
    findings = [line.split()[:2] for line in ended.output.splitlines()]
    assert (ended.code, findings[3:]) == (code, [[verdict, "install:"]])
