"""A sheet's own counters in play, and Chaos Fantasy's Hitpoints, Chakra and Mana."""

import json

import pytest

from tests.table.play import boxes
from tests.table.sheets import KURT
from tests.table.stored import found_in


@pytest.fixture
async def packed(wfrp):
    """Kurt has 20 Arrows, and 3 Rations of 7."""
    await wfrp.anna("/char edit what:counters value:+Arrows 20, Rations 3/7")
    return wfrp


async def exported(person):
    [data] = (await (await person("/char export")).files()).values()
    return json.loads(data)


async def test_a_counter_is_added_spent_and_removed(wfrp):
    anna = wfrp.anna
    assert (await anna("/char adjust what:arrows amount:-1")).refuses("what:counters value:+Arrows 20")
    assert "Arrows: 20" in await anna("/char edit what:counters value:+Arrows 20")
    assert (await anna("/char adjust what:arrows amount:-1")).changes == [("Kurt", "Arrows", 20, 19)]
    assert await wfrp.ben.pool("Arrows", "Kurt") == 19
    assert "Arrows" in (await anna.suggest("char adjust", "what", "arr")).values()
    assert (await wfrp.ben("/char adjust what:arrows amount:-1 as:Kurt")).refuses("not your character")
    assert "Arrows removed" in await anna("/char edit what:counters value:-Arrows")
    assert "Arrows" not in await anna("/char show")
    await anna("/char edit what:counters value:+Arrows 5")
    assert await anna.pool("Arrows") == 5


async def test_a_counter_keeps_within_its_limits_and_outlasts_the_day(packed):
    assert (await packed.anna("/char adjust what:rations amount:-4")).refuses("cannot go below 0")
    assert (await packed.anna("/char adjust what:rations amount:+5")).refuses("cannot go above 7")
    await packed.anna("/char adjust what:rations amount:+4")
    await packed.anna("/char adjust what:arrows amount:+10")
    await packed.gm("/gm advance to:day")
    assert (await packed.anna.pool("Rations"), await packed.anna.pool("Arrows")) == ((7, 7), 30)


async def test_spending_is_undone_even_after_another_edit(packed):
    await packed.anna("/char adjust what:arrows amount:-5")
    await packed.anna("/char edit what:counters value:Arrows 20")
    assert await packed.anna.pool("Arrows") == 20
    await packed.gm("/gm undo")
    assert (await packed.anna.pool("Arrows"), await packed.anna.pool("Rations")) == (15, (3, 7))
    await packed.anna("/char edit what:WS value:40")
    assert await packed.anna.pool("Arrows") == 15
    await packed.gm("/gm undo")
    await packed.gm("/gm undo")
    assert await packed.anna.pool("Arrows") == 20


async def test_counters_are_exported_as_they_stand_and_previewed(packed):
    await packed.anna("/char adjust what:arrows amount:-5")
    sheet = await exported(packed.anna)
    assert sheet["counters"] == {"Arrows": 15, "Rations": "3/7"}
    preview = await packed.dirk("/char import", file=("sheet.json", json.dumps(sheet | {"name": "Odo"}).encode()))
    assert "Arrows 15" in preview
    assert "Rations 3/7" in preview
    await packed.anna.brings(KURT | {"career": "Scout"})
    assert await packed.anna.pool("Arrows") == 15


async def test_an_edit_form_removes_a_counter_and_leaves_what_was_spent_meanwhile(packed):
    form = await packed.anna("/char edit")
    text = boxes(form, "value")["text"]
    await packed.anna("/char adjust what:arrows amount:-1")
    await packed.anna.tap(await packed.anna.submit(form, {"text": text.replace(", Rations 3/7", "")}), "Save")
    assert (await exported(packed.anna))["counters"] == {"Arrows": 19}


async def test_each_copy_of_an_npc_counts_for_itself(wfrp):
    await wfrp.gm("/npc add Archer BS 35 Ag 30 W 10 Counters: Arrows 6")
    await wfrp.gm("/fight start", 9, 5, 1)
    await wfrp.gm("/fight add who:Archer count:2", 2)
    assert (await wfrp.gm("/char adjust what:arrows amount:-2 as:Archer 1")).private
    await wfrp.gm("/char edit what:BS value:40 as:Archer")
    assert [await wfrp.gm.pool("Arrows", f"Archer {number}") for number in (1, 2)] == [4, 6]


async def test_counters_travel_in_an_archive(packed):
    await packed.anna("/char adjust what:rations amount:-1")
    [data] = (await (await packed.gm("/campaign export")).files()).values()
    guild = packed.env.create_guild("Elsewhere")
    host = packed.join("host", manages=True, guild=guild, channel=guild.create_text_channel("inn"))
    await host("/campaign import", file=("campaign.jsonl.gz", data))
    assert (await host.pool("Arrows", "Kurt"), await host.pool("Rations", "Kurt")) == (20, (2, 7))


async def test_a_counters_name_is_erased_with_its_player(packed):
    anna, store = packed.anna, packed.bot.tables.store
    await anna("/char edit what:counters value:+Love Letters 5, +Pickles 1")
    await packed.ben("/char edit what:counters value:+Pickles 2")
    for amount in ("-1", "-2"):
        await anna(f"/char adjust what:love letters amount:{amount}")
    assert "Love Letters" in await packed.gm("/gm undo")
    await anna.tap(await anna.tap(await anna("/privacy"), "Erase"), "Erase my data")
    assert await found_in(store, "Love Letters", "Pickles") == ["Pickles"]


async def test_chaos_fantasy_keeps_only_the_pools_that_it_has_a_measure_for(chaos):
    anna = chaos.anna
    assert (await anna("/char show")).pools == {"Ki": (5, 5), "Chakra": (4, 4), "XP": 0}
    assert (await anna("/char adjust what:mana amount:-1")).refuses("/char edit what:Mana")
    await anna("/char edit what:Mana value:10")
    await anna("/char edit what:Stamina value:6")
    for pool in ("mana", "hitpoints", "chakra"):
        await anna(f"/char adjust what:{pool} amount:-1")
    await chaos.gm("/gm advance to:day")
    expected = {"Ki": (5, 5), "Hitpoints": (17, 18), "Chakra": (3, 4), "Mana": (9, 10), "XP": 0}
    assert (await anna("/char show")).pools == expected
    assert (await exported(anna))["mana"] == 10
    await anna("/char edit what:Mana value:none")
    assert "Mana" not in await anna("/char show")
    await chaos.gm("/gm undo")
    assert await anna.pool("Mana") == (9, 10)


async def test_the_turn_card_shows_hitpoints(chaos):
    await chaos.anna("/char edit what:Stamina value:6")
    await chaos.gm("/npc add Ghoul Agility 6 HP 31")
    await chaos.gm("/fight start")
    await chaos.gm("/fight add who:Ghoul")
    await chaos.anna("/char adjust what:hp amount:-4")
    await chaos.gm("/char adjust what:hitpoints amount:-20 as:Ghoul")
    card = chaos.turn_card
    assert "Joe · 14/18 Hitpoints" in card
    assert "Ghoul · badly hurt" in card
    assert card.text.count("Hitpoints") == 1
    assert not {11, 31} & card.numbers
