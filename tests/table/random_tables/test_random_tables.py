"""/table, and the tables that cards look up."""

import pytest

from tests.table.campaigns.test_round_trips import assert_it_moves_whole
from tests.table.fights.conftest import brawl  # noqa: F401
from tests.table.fights.test_second_thoughts import correct
from tests.table.play import boxes
from tests.table.privacy.test_privacy import erase, takeout
from tests.table.stored import found_in

ROAD = "01-10 A pedlar\n11-60 2d6 wolves\n61-00 A chest with [Loot]"
LOOT = "1-3 [1d10*2] crowns\n4-6 a ring"


async def add(gm, name, rows):
    return await gm("/table add", name=name, file=("rows.txt", rows.encode()))


async def undo(gm, what):
    """Undo the latest action whose line has these words."""
    offered = await gm.suggest("gm undo", "action")
    return await gm("/gm undo", action=next(value for label, value in offered.items() if what in label))


@pytest.fixture
async def road(wfrp):
    assert "No table is called “Loot” yet" in await add(wfrp.gm, "Road", ROAD)
    await add(wfrp.gm, "Loot", LOOT)
    return wfrp


async def test_a_pasted_table_is_mended_and_rolled(wfrp):
    gm, faulty = wfrp.gm, "01-10 A pedlar\n15-00 Rain"
    form = await gm("/table add Road")
    assert boxes(form, "custom_id").keys() == {"text", "name"}
    refusal = await gm.submit(form, {"text": faulty, "name": "Road"})
    assert "a gap at 11–14" in refusal
    await wfrp.restart()
    form = await gm.tap(refusal, "Fix it")
    assert boxes(form, "value") == {"text": faulty, "name": "Road"}
    saved = await gm.submit(form, {"text": faulty.replace("15", "11"), "name": "Road"})
    assert saved.private
    assert saved.text.splitlines() == ["Saved: Road", "1–10 A pedlar", "11–100 Rain", "d100 · 2 rows"]
    assert (await gm("/table roll road", 10)).text.splitlines()[1:] == ["🎲 Road, d100: 10", "A pedlar"]
    assert "Rain" in await gm("/table roll road", 11)


async def test_a_row_throws_its_dice_and_rolls_the_tables_that_it_names(road):
    assert "7 (2d6) wolves" in await road.gm("/table roll Road", 11, 3, 4)
    card = await road.gm("/table roll Road", 100, 2, 7)
    assert card.text.splitlines()[2:] == ["A chest with 14 (1d10 × 2) crowns", "↳ Loot, d6: 2"]
    line = (await road.anna.export())[-1]
    assert [line[key] for key in ("kind", "table", "roll")] == ["table", "Road", 100]
    assert line["result"] == "A chest with 14 (1d10 × 2) crowns"
    assert "7 (2d6) wolves" in await road.anna("/log show text:wolves")


async def test_dice_as_books_print_them(wfrp):
    await add(wfrp.gm, "Hoard", "1-2 1d10–2 gems and 1d10 x 1,000 crowns")
    assert "5 (1d10 − 2) gems and 3000 (1d10 × 1000) crowns" in await wfrp.gm("/table roll Hoard", 1, 7, 3)


async def test_a_player_learns_only_what_is_rolled_in_the_open(road):
    anna = road.anna
    for line in ("add Mine", "list", "list name:Road", "list name:Nothing", "delete Road", "roll Road secret:true"):
        assert "Only a GM can" in await anna(f"/table {line}")
    for command in ("add", "roll", "list", "delete"):
        assert await anna.suggest(f"table {command}", "name") == {}
    assert "Road" not in await anna("/table roll Roa")
    assert (await road.gm("/table roll Road secret:true", 5)).private
    assert "Road" not in str(await anna.export())
    await road.gm.tap(await road.gm.pick(await road.gm("/gm secrets"), "gm rolled"), "Reveal")
    assert "A pedlar" in road.public()[-1]
    card = await anna("/table roll loot", 4)
    assert (card.private, card.text.splitlines()) == (False, ["Kurt", "🎲 Loot, d6: 4", "a ring"])


async def test_replacing_and_deleting_are_undone(road):
    gm = road.gm
    assert "It replaces" in await add(gm, "LOOT", "1-6 a boot")
    assert "A chest with a boot" in await gm("/table roll Road", 61, 4)
    await gm("/gm undo")
    assert (await gm("/gm undo")).private
    assert "stays as text in “Road”" in await gm("/table delete Loot")
    assert "No table is called" in await gm("/table delete Loot")
    assert "A chest with [Loot]" in await gm("/table roll Road", 61)
    await add(gm, "Loot", "1-6 a hat")
    assert "has been used again" in await undo(gm, "deleted")
    await gm("/gm undo")
    await undo(gm, "deleted")
    assert "a ring" in await gm("/table roll Loot", 4)
    assert (await gm("/table list")).text.splitlines()[1:3] == ["Loot · d6 · 2 rows", "Road · d100 · 3 rows"]


async def test_loops_depth_and_the_budget(road):
    gm = road.gm
    assert "loop: Road → Loot → Road" in await add(gm, "Loot", "1-6 [road]")
    assert "a ring" in await gm("/table list name:Loot")
    assert "row 1–6 cannot be rolled" in await add(gm, "Horde", "1-6 500d6 rats")
    assert "row 1–6 cannot be rolled" in await add(gm, "Horde", "1-6 150d6 rats and 150d6 bats")
    for name, named in (("C", "Road"), ("B", "C"), ("A", "B")):
        assert "Saved" in await add(gm, name, f"1-2 [{named}]")
    assert "up to 5 deep" in await add(gm, "Top", "1-2 [A]")
    await add(gm, "Hoard", "1-2 " + "[Loot] " * 20)
    road.dice.then_anything(seed=1)
    assert "more than 20 rolls" in await gm("/table roll Hoard")


async def test_a_long_sum_with_words_in_brackets_is_read_at_once(wfrp):
    words = f"[d6{'+1' * 100} gold crowns]"
    await add(wfrp.gm, "Purse", f"1-2 {words} and [d6 + 1]")
    assert f"{words} and 5 (1d6 + 1)" in await wfrp.gm("/table roll Purse", 1, 4)


async def test_an_undo_cannot_make_a_loop(road):
    await road.gm("/table delete Road")
    await add(road.gm, "Loot", "1-6 [Road]")
    assert "loop" in await undo(road.gm, "deleted")


async def test_a_long_table_has_pages(wfrp):
    card = await add(wfrp.gm, "Names", "\n".join(f"Name {number}" for number in range(1, 31)))
    await wfrp.gm.tap(card, "Next")
    assert "30 Name 30" in card
    await wfrp.gm("/table delete Names")
    await wfrp.gm.tap(card, "Previous")
    assert "no tables yet" in card


async def test_text_stays_text(wfrp):
    await add(wfrp.gm, "**Odd**", "1-2 @everyone {who} [here](https://a.example/d6) ||x||")
    card = await wfrp.gm("/table roll odd", 1)
    assert card.text.splitlines()[1:] == ["🎲 **Odd**, d2: 1", "@everyone {who} [here](https://a.example/d6) ||x||"]


async def test_tables_move_with_the_campaign(road):
    await road.gm("/table roll Road", 100, 2, 7)
    await road.anna("/roll d6 save:axe", 3)
    host = await assert_it_moves_whole(road)
    assert "A chest with a ring" in await host("/table roll Road", 61, 6)


async def test_a_tables_text_goes_with_its_writer(road):
    await road.gm("/campaign gm who:@dirk")
    await add(road.dirk, "Loot", "1-6 a squig")
    await add(road.dirk, "Whispers", "1-6 treachery")
    await road.gm("/table roll Road", 61, 4)
    await road.gm("/table delete Whispers")
    assert [each["writing"]["name"] for each in await takeout(road.dirk) if "writing" in each] == ["Loot"]
    await erase(road.dirk)
    assert await found_in(road.bot.tables.store, "squig", "Whispers", "treachery", road.dirk.id) == []
    assert "A chest with ███" in await road.anna("/log show")
    assert "has been erased" in await undo(road.gm, "deleted")
    assert list(await road.gm.suggest("table roll", "name")) == ["Road"]
    await assert_it_moves_whole(road)


async def test_a_critical_shows_the_gms_text_and_follows_corrections(brawl):  # noqa: F811
    gm = brawl.gm
    assert "Critical Head" in (await gm.suggest("table add", "name", "crit")).values()
    assert "Cards now look up Critical Head" in await add(gm, "head critical", "1-3 Dazed\n4 Ear torn\n5-10 Dead")
    assert "a gap at 7–10" in await add(gm, "Critical Leg", "1-6 Limps for 1d10 rounds")
    await brawl.dirk("/char defence order:take")
    card = await brawl.anna("/attack target:Odo", 10, 9, 55)
    assert (card.critical.effect, "“Ear torn”" in card) == (4, True)
    await correct(brawl, card, location=["left leg"])
    assert ("“Limps for 1d10 rounds”" in card, "Ear torn" in card) == (True, False)
    await gm("/gm undo")
    assert "“Ear torn”" in card
    await gm("/table delete Critical Head")
    await correct(brawl, card, diff="easy")
    assert ("Table 6-6" in card, "Ear torn" in card) == (True, False)


async def test_a_critical_from_a_fall_shows_the_gms_text(brawl):  # noqa: F811
    await add(brawl.gm, "Critical Head", "1-8 Dazed\n9 Skull cracked\n10 Dead")
    card = await brawl.gm("/gm damage amount:18 who:Hilda location:head", 5)
    assert (card.critical.effect, "“Skull cracked”" in card) == (9, True)


async def test_a_curse_and_the_wrath_show_the_gms_text(brawl):  # noqa: F811
    await add(brawl.gm, "Minor Curse", "01-41 Milk sours\n42-00 Hair stands on end")
    assert "minor: d100 42\n“Hair stands on end”" in await brawl.dirk("/cast number:6", 4, 4, 42)
    assert "“" not in await brawl.dirk("/cast number:6 divine:true", 4, 4, 42)
    await add(brawl.gm, "Wrath of the Gods", "01-00 A stern look")
    assert "“A stern look”" in await brawl.dirk("/cast number:6 divine:true", 4, 4, 100)


async def test_chaos_fantasy_has_tables_and_no_lookups(chaos):
    assert await chaos.gm.suggest("table add", "name") == {}
    assert "look up" not in await add(chaos.gm, "Critical Head", LOOT)
    assert "a ring" in await chaos.gm("/table roll Critical Head", 5)
