"""What simcord cannot do: taps and events that overlap."""

import asyncio

import pytest

from standin.errors import Fault
from tests.table.sheets import HILDA, JOE, KURT, RURIK
from tests.wire.table import playing, text

CALLBACKS = "/interactions/*/callback"


@pytest.fixture
async def wire(tmp_path):
    async with playing(tmp_path, [KURT, HILDA, RURIK], [JOE]) as everything:
        yield everything


async def test_the_example_command_gets_its_embed_and_its_log_entry(wire):
    _, bot, table, _ = wire
    card = await table.says(table.players[0], "test", skill="haggle diff:challenging")
    assert "Fellowship 33, untrained: half 17 − Challenging 10" in card
    assert await bot.stop() == 0
    await bot.start()
    [line] = await table.tests()
    assert (line["character"], line["skill"], line["target"]) == ("Kurt", "Haggle", 7)
    assert f"🎲 {line['roll']:02} against 7" in card


async def test_a_double_tap_gives_one_roll_and_one_cost(wire):
    discord, _, wfrp, chaos = wire
    joe, kurt = chaos.players[0], wfrp.players[0]
    card = (await chaos.slash(joe, "test", skill="stealth", stat="agility")).message
    taps = [discord.tap(joe, card, "Roll with 2") for _ in range(5)]
    await discord.until(lambda: sum("has rolled already" in text(each) for tap in taps for each in tap.messages) == 4)
    assert len(await chaos.tests()) == 1
    assert "Ki 3/5" in await chaos.says(joe, "char show")

    card, rolled = await wfrp.failed(kurt), len(await wfrp.tests())
    await asyncio.gather(*[discord.tap(kurt, card, "Fortune") for _ in range(5)])
    assert len(await wfrp.tests()) == rolled + 1
    assert "Fortune 1/2" in await wfrp.says(kurt, "char show")


async def test_a_double_tap_is_one_attempt_of_an_extended_test(wire):
    discord, _, table, _ = wire
    card = (await table.slash(table.gm, "gm call", skill="swim", who="Kurt", successes=9)).message
    await asyncio.gather(*[discord.tap(table.players[0], card, "Roll") for _ in range(3)])
    assert len(await table.tests()) == 1


async def test_a_card_ends_on_its_latest_state_though_the_first_edit_lands_last(wire):
    discord, _, table, _ = wire
    card = (await table.slash(table.gm, "gm call", skill="swim")).message
    discord.fail("POST", CALLBACKS, Fault(delay=0.3))
    await asyncio.gather(*[discord.tap(player, card, "Roll") for player in table.players])
    await discord.until(lambda: "of 3 succeeded" in text(card))
    assert len(await table.tests()) == 3


async def test_a_player_and_the_gm_at_once_roll_a_contest_once(wire):
    discord, _, table, _ = wire
    kurt, hilda, _ = table.players
    card = (await table.slash(kurt, "oppose", skill="strength", against="Hilda")).message
    taps = [(kurt, "Roll: Kurt"), (table.gm, "Roll: Hilda"), (hilda, "Roll: Hilda"), (table.gm, "Roll: Kurt")]
    await asyncio.gather(*[discord.tap(user, card, label) for user, label in taps])
    assert [line["character"] for line in await table.tests()] == ["Kurt", "Hilda"]
    assert text(card).count(" against 34") == 2


async def test_an_event_delivered_twice_acts_once_even_across_a_restart(wire):
    discord, bot, table, _ = wire
    roll = table.slash(table.players[0], "test", skill="swim")
    discord.deliver(roll)
    await roll
    await bot.kill()
    await bot.start()
    discord.deliver(roll)
    assert len(await table.tests()) == 1
    assert len(roll.messages) == 1
    # After a slow restart the event seems late, so the bot defers, and is told that it has answered already.
    assert [fault.code for *_, fault in discord.refusals] in ([], [40060])


async def test_a_user_installed_app_rolls_numbers_and_stores_nothing(wire):
    discord, _, table, _ = wire
    elsewhere = discord.channel(discord.guild(has_bot=False))
    card = (await discord.slash(table.players[0], elsewhere, "test", skill="45")).message
    assert "against 45" in text(card)
    assert card.button("") is None
    discord.add_bot(elsewhere.guild)
    assert "45" not in text((await discord.slash(table.players[0], elsewhere, "log show")).message)


async def test_the_users_language_settles_a_clash_of_names(wire):
    discord, _, table, _ = wire
    french = discord.user("Amelie", locale="fr")
    await table.slash(table.gm, "char give", player=french, name="Kurt")
    # The French for Sail is Navigation, and for Navigation it is Orientation.
    assert "Navigation est une compétence avancée" in await table.says(french, "test", skill="navigation")
    assert "Navigation is an advanced skill" in await table.says(table.players[1], "test", skill="navigation")


async def test_taps_at_once_on_a_turn_card_make_one_attack_and_one_new_card(wire):
    discord, _, table, _ = wire
    await table.slash(table.gm, "npc add", line="Goblin WS 25 S 30 T 30 Ag 25 W 8")
    card = await table.shown(table.gm, "fight start", order="Kurt, Hilda, Goblin")
    taps = [discord.tap(user, card, "Attack Goblin") for user in (table.players[0], table.gm) * 2]
    await discord.until(lambda: sum("passed already" in text(each) for tap in taps for each in tap.messages) == 3)
    assert [await table.card("Round 1: Hilda")] == table.cards("▶️")
    assert [line["character"] for line in await table.tests()].count("Kurt") in (1, 2)  # The second is for a Fury.
