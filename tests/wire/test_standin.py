"""The stand-in, judged by what real discord.py makes of it."""

import signal
from types import SimpleNamespace

import aiohttp
import pytest
import pytest_asyncio
from discord import Permissions

from standin import errors, launch
from standin.application import INVITE_PERMISSIONS, Application, Install
from standin.errors import Fault, Impossible, Late
from standin.process import BotProcess, FailedToStart
from standin.server import StandIn
from standin.world import BOT, VIEW, File

ECHO = "standin.echo:main"
MIB = 2**20
pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    async with StandIn() as discord, BotProcess(discord, tmp_path_factory.mktemp("echo"), ECHO):
        yield discord


@pytest_asyncio.fixture(loop_scope="module")
async def table(running):
    running.deadline = running.patience
    running.clock_offset = running.upload_time = 0
    running.file_limit, running.application = None, Application()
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


async def request(discord, method, path, **body):
    """Ask as the bot would. Gives the status and the JSON."""
    url, headers = f"{discord.url}/api/v10{path}", {"Authorization": f"Bot {discord.token}"}
    async with aiohttp.request(method, url, json=body or None, headers=headers) as response:
        return response.status, await response.json(content_type=None)


async def outcome(discord, method, path, **body):
    """The status and Discord's error code."""
    status, answer = await request(discord, method, path, **body)
    return status, answer.get("code", 0)


def webhook(interaction):
    return f"/webhooks/{BOT.id}/{interaction.token}"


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
        (errors.RESPONSE_LOST, "0", ["final"]),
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


async def test_a_server_can_have_the_app_without_its_bot_user(table):
    discord = table.discord
    guild = discord.guild("Nuln", has_bot=False, installed=True)
    role, channel = discord.role(guild, "GMs", [table.player]), discord.channel(guild)
    identifies = discord.gateway.identifies
    discord.gateway.drop(resumable=False)
    await discord.until(lambda: discord.gateway.identifies > identifies)

    asked = table.echo("where", where=channel)
    assert await said(asked) == "TextChannel guild en-US False"
    assert asked.payload["authorizing_integration_owners"] == {"0": str(guild.id)}
    assert asked.payload["member"]["roles"] == [str(role.id)]
    assert not int(asked.payload["app_permissions"]) & VIEW
    assert "Nuln" not in await said(table.echo("census"))
    assert await said(table.echo("post", where=channel)) == "50001"


async def test_overwrites_say_who_can_see_a_channel_and_act_in_it(table):
    discord, guild = table.discord, table.channel.guild
    gms = discord.role(guild, "GMs", [table.gm])
    backstage = discord.channel(guild, "backstage", only=[gms, BOT])
    asked = table.echo("access", table.gm, backstage)
    assert await said(asked) == f"backstage {gms.id} {BOT.id}"
    assert "permission_overwrites" not in asked.payload["channel"]
    assert discord.seen(backstage, table.player) == []
    for place in (backstage, discord.thread(backstage)):
        with pytest.raises(Impossible, match="cannot see"):
            table.echo("where", where=place)

    discord.overwrite(backstage, table.player, view_channel=True, attach_files=False)
    asked = table.echo("access", where=backstage)
    assert await said(asked) == f"backstage {gms.id} {BOT.id} {table.player.id}"
    assert not Permissions(int(asked.payload["member"]["permissions"])).attach_files
    assert Permissions(int(asked.payload["app_permissions"])).attach_files
    discord.overwrite(backstage, table.gm, view_channel=False)
    assert not backstage.visible_to(table.gm)


async def test_a_channel_hidden_from_the_bot_is_obfuscated_and_closed_to_its_token(table):
    discord, thread = table.discord, table.discord.thread(table.channel)
    discord.overwrite(table.channel, BOT, view_channel=False)
    asked, later = table.echo("access"), discord.thread(table.channel, "later")
    assert await said(asked) == "___hidden___"
    assert (asked.payload["channel"]["name"], asked.payload["app_permissions"]) == ("table", "0")
    assert await said(table.echo("post")) == await said(table.echo("post", where=thread)) == "50001"
    assert await said(table.echo("access", where=later)) == "unknown"
    posted = f"/channels/{table.channel.id}/messages/{asked.original.id}"
    assert await outcome(discord, "PATCH", posted, content="edited") == (403, 50001)

    discord.overwrite(table.channel, BOT, send_messages=False)
    assert await said(table.echo("access", where=later)) == "later"
    assert await outcome(discord, "PATCH", posted, content="edited") == (200, 0)
    assert await said(table.echo("post")) == "50013"
    assert await said(table.echo("post", where=thread)) == "0"


async def test_the_bot_knows_nothing_of_a_private_thread_until_it_is_added(table):
    discord = table.discord
    thread = discord.thread(table.channel, "whispers", only=[table.player])
    with pytest.raises(Impossible, match="cannot see"):
        table.echo("where", table.gm, thread)
    asked = table.echo("access", where=thread)
    assert await said(asked) == "unknown"
    assert (asked.payload["channel"]["type"], asked.payload["app_permissions"]) == (12, "0")
    assert await said(table.echo("post", where=thread)) == "50001"
    assert thread.guild.json()["threads"] == []

    discord.join(thread, BOT)
    assert await said(table.echo("access", where=thread)) == "whispers"
    assert await said(table.echo("post", where=thread)) == "0"
    assert thread.guild.json()["threads"] == [thread.json()]


async def test_a_token_serves_where_the_bot_cannot_see_until_it_expires(table):
    discord = table.discord
    discord.overwrite(table.channel, BOT, view_channel=False)
    opening = table.echo("controls")
    card = (await opening).message
    _, follow_up = await request(discord, "POST", webhook(opening), content="draft")
    await request(discord, "PATCH", f"{webhook(opening)}/messages/{follow_up['id']}", content="final")
    picked = discord.choose(table.player, card, "Hard")
    await picked
    await request(discord, "PATCH", f"{webhook(picked)}/messages/{card.id}", content="redrawn")
    assert contents(discord.seen(table.channel, table.player)) == ["redrawn", "final"]
    assert await outcome(discord, "GET", f"{webhook(picked)}/messages/{follow_up['id']}") == (404, 10008)

    discord.expire_tokens()
    assert await outcome(discord, "POST", webhook(opening), content="late") == (401, 50027)
    assert await outcome(discord, "PATCH", f"{webhook(picked)}/messages/@original", content="late") == (401, 50027)
    assert await said(table.echo("where")) == "TextChannel guild en-US False"


async def test_an_interaction_that_was_never_answered_has_no_original(table):
    discord, answered = table.discord, table.echo("where")
    await answered
    discord.fail("POST", "/interactions/*", errors.UNKNOWN_INTERACTION)
    lost = table.echo("where")
    await first_refusal(discord)
    assert await outcome(discord, "GET", f"{webhook(answered)}/messages/@original") == (200, 0)
    assert await outcome(discord, "GET", f"{webhook(lost)}/messages/@original") == (404, 10015)


async def test_mentions_come_from_the_content_and_are_rebuilt_with_it(table):
    discord, gm, player = table.discord, table.gm, table.player
    role, messages = discord.role(table.channel.guild, "GMs"), f"/channels/{table.channel.id}/messages"
    everyone = f"{gm.mention} {player.mention} <@&{role.id}>"
    await request(discord, "POST", messages, content=everyone, allowed_mentions={"users": [gm.id]})
    [message] = discord.seen(table.channel)

    async def after(**edit):
        await request(discord, "PATCH", f"{messages}/{message.id}", **edit)
        return message.mentions, message.mention_roles

    assert await after(embeds=[{"title": player.mention}]) == ([gm], [])
    assert await after(content=everyone) == ([gm, player], [str(role.id)])
    assert await after(content=None) == ([], [])
    assert await after(content=everyone, allowed_mentions={"parse": []}) == ([], [])
    answer = (await table.echo("options", text=everyone)).message
    assert (answer.mentions, answer.mention_roles) == ([gm, player], [])


async def test_a_repeated_nonce_gives_the_first_message_back_for_a_while(table):
    async def send(content, **body):
        return (await request(table.discord, "POST", messages, content=content, nonce="once", **body))[1]["content"]

    messages = f"/channels/{table.channel.id}/messages"
    assert [await send(each, enforce_nonce=True) for each in ("first", "repeat")] == ["first", "first"]
    await send("unenforced")
    table.discord.expire_tokens()
    await send("later", enforce_nonce=True)
    assert contents(table.discord.seen(table.channel)) == ["first", "unenforced", "later"]
    assert await outcome(table.discord, "POST", messages, content="long", nonce="n" * 26) == (400, 50035)


async def test_a_slow_upload_misses_the_deadline_unless_it_follows_a_defer(table):
    table.discord.upload_time = 0.05
    assert (await table.echo("upload", size=5)).message.files[0].data == bytes(5)
    table.discord.deadline = 0.04
    with pytest.raises(Late):
        await table.echo("upload", size=5, defer=False)


@pytest.mark.parametrize(
    ("limit", "size", "answer"),
    [(None, 10, str(10 * MIB)), (None, 11, "413 40005"), (500 * MIB, 24, str(500 * MIB)), (500 * MIB, 26, "413 40005")],
)
async def test_a_file_and_a_whole_request_each_have_a_limit(table, limit, size, answer):
    table.discord.file_limit = limit
    assert await said(table.echo("upload", size=size * MIB)) == answer


async def test_a_drop_just_after_ready_is_resumed(table):
    gateway = table.discord.gateway
    identifies, resumes = gateway.identifies, gateway.resumes
    gateway.drop_after_ready = True
    gateway.drop(resumable=False)
    await table.discord.until(lambda: gateway.resumes > resumes)
    assert await said(table.echo("access")) == "table"
    assert (gateway.identifies, gateway.resumes) == (identifies + 1, resumes + 1)


async def test_what_is_replayed_after_a_long_outage_is_past_its_deadline(table):
    discord = table.discord
    await table.echo("where")
    discord.deadline = 0.1
    with discord.gateway.unreachable():
        missed = table.echo("where")
        await discord.until(lambda: missed.age > discord.deadline)
    with pytest.raises(Late):
        await missed


@pytest.mark.parametrize("hours", [-1, 0, 24 * 365])
async def test_discords_clock_can_differ_from_the_hosts(table, hours):
    table.discord.clock_offset = hours * 3600
    assert await said(table.echo("clock")) == str(hours)


async def test_one_channel_can_be_rate_limited(table):
    discord, other = table.discord, table.discord.channel(table.channel.guild)
    limit, messages = discord.rate_limit(table.channel, 3600), f"/channels/{table.channel.id}/messages"
    status, answer = await request(discord, "POST", messages, content="held")
    assert (status, answer["retry_after"]) == (429, 3600)
    assert await said(table.echo("post", where=other)) == "0"
    limit.lift()
    assert await said(table.echo("post")) == "0"


async def test_the_install_settings_can_be_changed(table):
    assert await said(table.echo("install")) == f"['applications.commands', 'bot'] {INVITE_PERMISSIONS}"
    table.discord.application.guild_install = Install(("applications.commands",), 0)
    assert await said(table.echo("install")) == "['applications.commands'] 0"
    table.discord.application.guild_install = None
    assert await said(table.echo("install")) == "none"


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
