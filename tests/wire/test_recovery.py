"""What was committed reaches its table once, and what Discord has given up on is not acted on."""

import pytest

from standin import errors
from standin.errors import Fault
from standin.server import StandIn
from standin.world import BOT
from tests.table.sheets import HILDA, KURT
from tests.wire.table import CALLBACKS, Table, hosting, playing, sql, text
from tests.wire.test_faults import locked

HELD = Fault(502, message="502: Bad Gateway", delay=60)
"""Keeps a request from Discord for longer than the bot has left to live."""
HOUR, YEAR = 60 * 60, 365 * 24 * 60 * 60


@pytest.fixture
async def wire(tmp_path):
    async with playing(tmp_path, [KURT, HILDA]) as everything:
        yield everything


async def redrawn_by_a_refused_tap(table, user, card):
    """Whether the card shows Kurt's roll by the time that the tap is refused in a private follow-up."""
    assert "against 17" not in text(card)
    tap = table.discord.tap(user, card, "Roll")
    await table.discord.until(lambda: any(message.private for message in tap.messages))
    return "against 17" in text(card)


async def test_each_public_roll_is_in_its_channel_once_after_a_kill_and_a_secret_one_never(wire):
    discord, bot, table = wire

    async def roll(note, fault, **options):
        asked = table.slash(table.players[0], "test", skill="swim", note=note, **options)
        failure = discord.fail("POST", f"/interactions/{asked.id}/*", fault)
        await discord.until(lambda: failure.hits)

    await table.slash(table.players[0], "test", skill="swim", note="confirmed")
    await roll("hush", HELD, secret=True)
    await roll("unheard", errors.RESPONSE_LOST)
    await roll("held", HELD)
    await bot.kill()
    assert (len(table.cards("unheard")), table.cards("held")) == (1, [])

    await bot.start()
    card = await table.card("held")
    await bot.stop()
    discord.expire_tokens()
    await bot.start()
    logged = {line["note"]: line["roll"] for line in await table.tests()}
    await bot.stop()
    assert {note: len(table.cards(note)) for note in logged} == {"confirmed": 1, "hush": 0, "unheard": 1, "held": 1}
    assert f"🎲 {logged['held']:02}" in text(card)


async def test_a_call_whose_tap_was_committed_before_a_kill_is_redrawn(wire):
    discord, bot, table = wire
    card = await table.shown(table.gm, "gm call", skill="swim")
    held = discord.fail("POST", CALLBACKS, HELD)
    discord.tap(table.players[0], card, "Roll")
    await discord.until(lambda: held.hits)
    await bot.kill()
    assert "against 17" not in text(card)

    await bot.start()
    assert len(await table.tests()) == 1
    assert await table.card("against 17") is card


async def test_any_tap_redraws_a_card_that_missed_its_redraw(wire):
    discord, _, table = wire
    discord.fail("*", "/channels/*", errors.MISSING_PERMISSIONS, times=None)
    for tapper in table.players:
        card = await table.shown(table.gm, "gm call", skill="swim", who="Kurt")
        lost = discord.fail("POST", CALLBACKS, errors.UNKNOWN_INTERACTION)
        discord.tap(table.players[0], card, "Roll")
        await discord.until(lambda lost=lost: lost.hits)
        assert await redrawn_by_a_refused_tap(table, tapper, card)
    assert len(await table.tests()) == 2


async def test_a_tap_redraws_a_card_that_the_bot_could_not_reach_at_its_deadline(wire):
    discord, bot, table = wire
    card = await table.shown(table.gm, "gm call", skill="swim", who="Kurt", due="1h")
    await bot.stop()
    discord.overwrite(table.channel, BOT, view_channel=False)
    table.make_due(bot, -1)
    await bot.start()
    await discord.until(lambda: sql(bot, "SELECT id FROM entries WHERE kind = 'test'"))
    assert await redrawn_by_a_refused_tap(table, table.players[0], card)
    assert len(await table.tests()) == 1


async def test_a_command_replayed_after_its_deadline_rolls_nothing(wire):
    discord, bot, table = wire
    with discord.gateway.unreachable():
        missed = table.slash(table.players[0], "test", skill="swim", note="missed")
        await discord.until(lambda: missed.age > discord.deadline)
    await table.shown(table.players[0], "test", skill="swim", note="fresh")
    await bot.stop()
    assert discord.gateway.resumes == 1
    assert table.cards("missed") == []
    assert sql(bot, "SELECT count(*) FROM entries WHERE kind = 'test'") == [(1,)]


@pytest.mark.parametrize("offset", [HOUR, -HOUR, YEAR, -YEAR])
async def test_play_goes_on_with_a_wrong_clock(tmp_path, offset):
    async with StandIn() as discord:
        discord.clock_offset = offset
        table = Table(discord, [KURT, HILDA])
        async with hosting(discord, tmp_path, table):
            assert "against 33" in text(await table.shown(table.players[0], "test", skill="gossip"))
            call = await table.shown(table.gm, "gm call", skill="swim")
            await discord.tap(table.players[0], call, "Roll")
            assert "against 17" in text(call)
            assert [line["skill"] for line in await table.tests()] == ["Gossip", "Swim"]


async def test_a_deferred_taps_own_card_is_not_taken_for_its_result(wire):
    discord, bot, table = wire
    await table.shown(table.gm, "fight start", order="Hilda, Kurt, Goblin")
    turn = await table.shown(table.gm, "fight next")
    await discord.until(lambda: len(table.cards("▶️")) == 1)
    held = discord.fail("PATCH", "/webhooks/*", HELD)
    with locked(bot):
        tap = discord.tap(table.gm, turn, "Next")
        await discord.until(lambda: tap.deferred)
    await discord.until(lambda: held.hits)
    await bot.kill()
    await bot.start()
    assert await table.card("Round 1: Goblin")


async def test_an_attack_from_the_turn_card_is_posted_after_a_kill_and_the_next_fighter_pinged(wire):
    discord, bot, table = wire
    await table.slash(table.gm, "npc add", line="Goblin WS 25 S 30 T 30 Ag 25 W 8")
    card = await table.shown(table.gm, "fight start", order="Kurt, Hilda, Goblin")
    held = discord.fail("POST", CALLBACKS, HELD)
    discord.tap(table.players[0], card, "Attack Goblin")
    await discord.until(lambda: held.hits)
    await bot.kill()
    await bot.start()
    turn = await table.card("Round 1: Hilda")
    await discord.until(lambda: table.cards("▶️") == [turn])
    assert (table.public()[-2:], turn.mentions) == ([*table.cards("🎲"), turn], [table.players[1]])
