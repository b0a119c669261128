"""The stand-in, judged by what real discord.py makes of it."""

import signal
from types import SimpleNamespace

import pytest
import pytest_asyncio

from standin import errors, launch
from standin.errors import Fault, Impossible, Late
from standin.process import BotProcess, FailedToStart
from standin.server import StandIn
from standin.world import File

ECHO = "standin.echo:main"
pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    async with StandIn() as discord, BotProcess(discord, tmp_path_factory.mktemp("echo"), ECHO):
        yield discord


@pytest_asyncio.fixture(loop_scope="module")
async def table(running):
    running.deadline = running.patience
    running.refusals.clear()
    running.injections.clear()
    gm, player = running.user("Greta", locale="de"), running.user("Paul")
    channel = running.channel(running.guild(managers=[gm]))

    def echo(name, user=player, where=channel, **options):
        return running.slash(user, where, f"echo {name}", **options)

    return SimpleNamespace(discord=running, gm=gm, player=player, channel=channel, echo=echo)


async def said(interaction):
    return (await interaction).message.content


def contents(messages):
    return [message.content for message in messages]


async def first_refusal(discord):
    (_, _, fault), *_ = await discord.until(lambda: discord.refusals)
    return fault


async def test_the_bot_learns_who_is_asking_and_where(table):
    discord = table.discord
    elsewhere = discord.channel(discord.guild(has_bot=False))
    assert await said(table.echo("where", table.gm)) == "TextChannel guild de True"
    assert await said(table.echo("where", where=discord.thread(table.channel))) == "Thread guild en-US False"
    assert await said(table.echo("where", where=discord.dm(table.player))) == "DMChannel guild en-US False"
    assert await said(table.echo("where", where=elsewhere)) == "TextChannel user en-US False"
    assert await said(table.echo("post", where=elsewhere)) == "50001"


async def test_options_arrive_with_their_types(table):
    answer = table.echo("options", text="climb", number=7, game="chaos", who=table.gm)
    assert await said(answer) == "climb 7 chaos Greta"
    suggested = await table.discord.autocomplete(table.player, table.channel, "echo options", text="cl")
    assert [choice["name"] for choice in suggested.choices] == ["CL"]


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("nothing", {}, "synced no /nothing"),
        ("echo", {}, "needs a subcommand"),
        ("echo nothing", {}, "no subcommand"),
        ("echo options", {}, "needs text"),
        ("echo options", {"text": "a", "colour": "red"}, "no option colour"),
        ("echo options", {"text": 5}, "does not take 5"),
        ("echo options", {"text": "a", "number": 101}, "does not take 101"),
        ("echo options", {"text": "a", "game": "chess"}, "not one of"),
    ],
)
async def test_what_the_client_would_not_send_is_impossible(table, command, options, cause):
    with pytest.raises(Impossible, match=cause):
        table.discord.slash(table.player, table.channel, command, **options)


async def test_files_travel_both_ways(table):
    answer = await table.echo("shout", file=File("note.txt", b"quiet"))
    assert [(file.name, file.data) for file in answer.message.files] == [("note.txt", b"QUIET")]


async def test_buttons_forms_and_selects_update_their_message(table):
    discord, message = table.discord, (await table.echo("controls")).message
    with pytest.raises(Impossible, match="cannot see"):
        discord.tap(table.gm, message, "Open")
    form = await discord.tap(table.player, message, "Open")
    with pytest.raises(Impossible, match="must be filled in"):
        discord.submit(form, {"Name": "Kurt"})

    await discord.submit(form, {"Name": "Kurt", "Game": "WFRP", "Sheet": File("kurt.txt", b"WS35")})
    assert message.content == "Kurt none w WS35"
    await discord.choose(table.player, message, "Hard")
    assert (message.text, message.button("Open")) == ("-20", None)


async def test_the_first_follow_up_keeps_the_visibility_of_the_defer(table):
    await table.echo("slowly", tidy=False)
    assert contents(table.discord.seen(table.channel, table.player)) == ["first"]
    assert table.discord.seen(table.channel, table.gm) == []


async def test_a_later_follow_up_is_public_and_outlives_the_original(table):
    answer = await table.echo("slowly", tidy=True)
    await table.discord.until(lambda: answer.message.deleted)
    assert contents(table.discord.seen(table.channel, table.player)) == ["second"]
    assert answer.interaction.public_message.content == "second"


async def test_the_bot_posts_and_edits_in_channels_and_dms(table):
    await table.echo("post")
    await table.echo("post", dm=True)
    for channel in (table.channel, table.discord.dm(table.player)):
        assert contents(table.discord.seen(channel)) == ["final"]


async def test_an_event_delivered_twice_can_be_answered_once(table):
    table.discord.deliver(table.echo("where"))
    assert await first_refusal(table.discord) == errors.ALREADY_ANSWERED
    assert len(table.discord.seen(table.channel)) == 1


async def test_a_response_past_the_deadline_is_refused(table):
    table.discord.deadline = 0.01
    table.discord.fail("POST", "/interactions/*", Fault(delay=0.02))
    with pytest.raises(Late):
        await table.echo("where")
    assert await first_refusal(table.discord) == errors.UNKNOWN_INTERACTION
    assert table.discord.seen(table.channel) == []


@pytest.mark.parametrize(
    ("fault", "code", "shown"),
    [
        (errors.RATE_LIMITED, "0", ["final"]),
        (errors.SERVER_ERROR, "0", ["final"]),
        (errors.RESPONSE_LOST, "0", ["draft", "final"]),
        (errors.MISSING_PERMISSIONS, "50013", []),
        (errors.UNKNOWN_CHANNEL, "10003", []),
    ],
)
async def test_discord_py_retries_or_raises_an_injected_fault(table, fault, code, shown):
    injection = table.discord.fail("POST", "/channels/*/messages", fault)
    assert await said(table.echo("post")) == code
    assert (injection.hits, contents(table.discord.seen(table.channel))) == (1, shown)


async def test_a_deleted_channel_takes_no_messages(table):
    asked = table.echo("post")
    table.discord.delete_channel(table.channel)
    assert await said(asked) == "10003"


async def test_resume_replays_what_the_bot_missed(table):
    gateway = table.discord.gateway
    await table.echo("where")
    identifies, resumes = gateway.identifies, gateway.resumes
    gateway.drop()
    assert await said(table.echo("options", text="missed")) == "missed 1 wfrp2e None"
    assert (gateway.identifies, gateway.resumes) == (identifies, resumes + 1)
    assert table.discord.refusals == []


async def test_an_invalid_session_is_identified_afresh(table):
    gateway = table.discord.gateway
    identifies = gateway.identifies
    gateway.drop(resumable=False)
    await table.discord.until(lambda: gateway.identifies > identifies)
    assert await said(table.echo("where")) == "TextChannel guild en-US False"


async def test_servers_come_and_go(table):
    async def is_known():
        return "Altdorf" in await said(table.echo("census"))

    guild = table.discord.guild("Altdorf")
    assert await is_known()
    table.discord.outage(guild)
    assert not await is_known()
    table.discord.outage(guild, over=True)
    assert await is_known()
    table.discord.remove_bot(guild)
    assert not await is_known()


async def test_each_process_gets_its_own_shard_and_can_be_restarted(tmp_path):
    async with StandIn(deadline=15) as discord:
        user = discord.user("Paul")
        channels = [discord.channel(discord.guild(name)) for name in ("Even", "Odd")]
        even, odd = (BotProcess(discord, tmp_path, ECHO, env={"SHARD_COUNT": "2", "SHARD_IDS": n}) for n in "01")
        async with even, odd:
            await odd.kill()
            assert odd.exit_code == -signal.SIGKILL
            await odd.start()
            asked = [discord.slash(user, channel, "echo census") for channel in (*channels, discord.dm(user))]
            answers = [await said(each) for each in asked]
            assert answers == [f"{even.pid} Even", f"{odd.pid} Odd", f"{even.pid} Even"]
            assert (discord.syncs, discord.refusals) == (3, [])
            assert await even.stop() == -signal.SIGTERM


async def test_a_wrong_token_is_rejected(tmp_path):
    async with StandIn() as discord:
        with pytest.raises(FailedToStart, match="LoginFailure"):
            await BotProcess(discord, tmp_path, ECHO, env={"DISCORD_TOKEN": "wrong"}).start()
        assert discord.refusals == [("GET", "/users/@me", errors.UNAUTHORIZED)]


@pytest.mark.parametrize("address", ["", "http://discord.invalid:80", "http://127.0.0.1:80@discord.invalid"])
async def test_the_launcher_accepts_only_loopback(address):
    with pytest.raises(SystemExit, match="must be http"):
        launch.point_at(address)
