"""Play in an ordinary channel, and in places where only an interaction's token can post."""

import re

import pytest
import pytest_asyncio

from standin.world import BOT, VIEW, Overwrite
from tests.table.sheets import HILDA, KURT
from tests.wire.table import BOTLESS, HIDDEN, ORDINARY, THREAD, Table, sent, text

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(loop_scope="module", params=[ORDINARY, HIDDEN, THREAD, BOTLESS])
async def table(shared, request):
    return await Table(shared, [KURT, HILDA], request.param).begin()


async def test_the_example_command_is_answered_and_logged(table):
    card = await table.shown(table.players[0], "test", skill="haggle", diff="challenging")
    [line] = await table.tests()
    assert f"🎲 {line['roll']:02} against 7" in text(card)


async def test_a_call_shows_each_tap(table):
    call = await table.shown(table.gm, "gm call", skill="gossip")
    for player, target in zip(table.players, (33, 17), strict=True):
        await table.discord.tap(player, call, "Roll")
        assert f"against {target}" in text(call)
    assert [line["character"] for line in await table.tests()] == ["Kurt", "Hilda"]


async def test_a_call_still_mentions_the_others_after_a_tap(table):
    call = await table.shown(table.gm, "gm call", skill="swim")
    assert call.mentions == table.players
    await table.discord.tap(table.players[0], call, "Roll")
    assert table.players[1] in call.mentions


async def test_a_hidden_call_reaches_the_players_without_its_targets(table):
    await table.slash(table.gm, "gm call", skill="swim", visibility="hidden")
    call = await table.card("Swim")
    for player in table.players:
        await table.discord.tap(player, call, "Roll")
    assert not call.button("Roll")
    assert table.cards("against 17") == []
    assert [line["target"] for line in await table.tests()] == [17, 17]


async def test_an_npcs_test_reaches_the_players_without_its_target(table):
    await table.slash(table.gm, "npc add", line="Watchman WS 31 Int 30 Perception")
    await table.slash(table.gm, "test", skill="perception", as_="Watchman")
    assert "against 30" not in text(await table.card("Watchman", "Perception"))


async def test_next_posts_a_turn_card_that_pings_whoever_is_up(table):
    kurts = await table.shown(table.gm, "fight start", order="Kurt, Hilda")
    table.discord.expire_tokens()
    table.discord.tap(table.players[0], kurts, "Next")
    hildas = await table.card("Round 1: Hilda")
    assert (table.public()[-2:], hildas.mentions) == ([kurts, hildas], [table.players[1]])
    assert not kurts.button("Next")


@pytest.mark.parametrize("expired", [False, True], ids=["at-once", "tokens-expired"])
async def test_a_fight_goes_on_from_one_turn_card_to_the_next(table, expired):
    await table.shown(table.gm, "fight start", order="Kurt, Hilda")
    table.slash(table.gm, "fight next")
    for round_, name in ((1, "Hilda"), (2, "Kurt"), (2, "Hilda")):
        turn = await table.card(f"Round {round_}: {name}")
        await table.discord.until(lambda: len(table.cards("▶️")) == 1)
        if expired:
            table.discord.expire_tokens()
        await table.discord.tap(table.gm, turn, "Next")
    assert await table.card("Round 3: Kurt") is table.public()[-1]


@pytest.mark.parametrize(
    ("place", "advice", "cure"),
    [
        (HIDDEN, "View Channel", lambda table: table.discord.overwrite(table.channel, BOT, view_channel=True)),
        (THREAD, f"(?i)mention|@{BOT.name}|{BOT.mention}", lambda table: table.discord.join(table.channel, BOT)),
        (BOTLESS, "oauth2/authorize", lambda table: table.discord.add_bot(table.guild)),
    ],
    ids=[HIDDEN, THREAD, BOTLESS],
)
async def test_a_deadline_is_refused_with_the_real_cure_until_the_bot_can_post(shared, place, advice, cure):
    table = await Table(shared, [KURT], place).begin()
    log = await table.log(table.gm)
    refused = table.slash(table.gm, "gm call", skill="swim", due="1h")
    assert (await refused).message.private
    assert "Swim" not in await table.says(table.gm, "gm pending")
    assert re.search(advice, sent(refused))
    assert (await table.log(table.gm), table.cards("Swim")) == (log, [])

    cure(table)
    assert (await table.shown(table.gm, "gm call", skill="swim", due="1h")).button("Roll")


async def test_the_gms_private_controls_reach_the_table_after_a_long_pause(table):
    await table.slash(table.gm, "npc add", line="Goblin WS 25 S 30 T 30 Ag 25 W 8")
    card = await table.shown(table.gm, "fight start", order="Goblin, Kurt, Hilda")
    private = (await table.discord.tap(table.gm, card, "GM…")).message
    for label, name in (("Attack Kurt", "Kurt"), ("Next", "Hilda")):
        table.discord.expire_tokens()
        await table.discord.tap(table.gm, private, label)
        assert await table.card(f"Round 1: {name}") is table.public()[-1]
    assert table.cards("Goblin", "🎲")


@pytest.mark.parametrize("unheard", [False, True], ids=["announced", "during-an-outage"])
async def test_a_channel_that_is_closed_after_play_takes_its_entries_with_it(shared, unheard):
    table = await Table(shared, [KURT, HILDA]).begin()
    discord, guild, reader = table.discord, table.channel.guild, table.players[0]
    aside = discord.channel(guild, "aside")
    await table.slash(table.gm, "campaign bind", place=aside)
    await discord.slash(table.gm, aside, "log note", text="The ferryman lied.")
    assert "ferryman" in (await table.slash(reader, "log show")).message.text
    if unheard:
        discord.outage(guild)
        aside.overwrites[reader] = Overwrite(deny=VIEW)
        discord.outage(guild, over=True)
    else:
        discord.overwrite(aside, reader, view_channel=False)
    assert "ferryman" not in (await table.slash(reader, "log show")).message.text
