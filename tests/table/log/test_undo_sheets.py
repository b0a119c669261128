"""Undoing one change to a sheet, while later changes to its other parts stand."""

import pytest

from tests.table.privacy.test_privacy import erase
from tests.table.sheets import KURT
from tests.table.stored import found_in


@pytest.fixture
async def shopping(wfrp):
    await wfrp.anna.brings(KURT | {"money": "12 gc", "trappings": "Helmet"})
    return wfrp


async def undo(play, words):
    [action] = (await play.gm.suggest("gm undo", "action", words)).values()
    return await play.gm("/gm undo", action=action)


async def test_a_purchase_is_undone_from_under_later_changes(shopping):
    for line in ("item Rope", "adjust what:money amount:-2gc", "item Lantern", "edit what:name value:Karl"):
        await shopping.anna(f"/char {line}")
    assert "Rope 1 → 0" in await undo(shopping, "Rope")
    assert "Money 10 gc → 12 gc" in await undo(shopping, "Money 12 gc → 10 gc")
    sheet = await shopping.anna("/char show")
    assert [each in sheet for each in ("Karl", "Lantern", "12 gc", "Rope")] == [True, True, True, False]


async def test_an_advance_is_undone_from_under_a_purchase(shopping):
    await shopping.anna("/char edit what:career value:Soldier")
    form = await shopping.anna.tap(await shopping.anna("/char advance"), "Advances so far")
    await shopping.anna.submit(form, {"career": "Soldier", "taken": "0"})
    await shopping.gm("/gm xp 100")
    await shopping.anna("/char advance what:WS")
    await shopping.anna("/char item Rope")
    await undo(shopping, "advanced")
    sheet = await shopping.anna("/char show")
    assert (sheet.pools["XP"], "WS 35" in sheet, "Rope" in sheet) == (100, True, True)


@pytest.mark.parametrize(
    ("line", "told"),
    [("equip Helmet", "puts on Helmet"), ("item Helmet to:Hilda", "handed Helmet"), ("give player:@ben", "played by")],
)
async def test_what_builds_on_a_purchase_stands_in_its_way_and_is_quoted(shopping, line, told):
    await shopping.anna("/char item Helmet")
    await shopping.anna(f"/char {line}")
    assert (await undo(shopping, "Helmet 1 → 2")).refuses("Undo that first", told)


async def test_an_erasure_takes_what_an_undo_named_and_lets_nothing_come_back(shopping):
    await shopping.anna("/char item Rope")
    [action] = (await shopping.gm.suggest("gm undo", "action", "Rope")).values()
    await shopping.anna("/char item Zwieback")
    await shopping.gm("/gm undo")
    await erase(shopping.anna)
    assert await found_in(shopping.bot.tables.store, "Zwieback") == []
    assert (await shopping.gm("/gm undo", action=action)).refuses("cannot be undone")


@pytest.mark.parametrize(
    ("edit", "spending"), [("XP value:500", "xp"), ("FP value:4", "fate"), ("counters value:+Arrows 20", "arrows")]
)
async def test_an_edit_is_not_undone_from_under_what_was_spent_of_it(shopping, edit, spending):
    await shopping.anna(f"/char edit what:{edit}")
    [action, *_] = (await shopping.gm.suggest("gm undo", "action")).values()
    await shopping.anna(f"/char adjust what:{spending} amount:-1")
    assert (await shopping.gm("/gm undo", action=action)).refuses("Undo that first")


async def test_equipping_and_its_undo_are_told_in_plain_words(shopping):
    await shopping.anna("/char item Shield count:2")
    assert (await shopping.anna("/char equip Shield")).text == "Kurt takes up Shield."
    assert "Kurt puts away Shield." in await shopping.gm("/gm undo")
    assert (await shopping.anna("/char equip Helmet")).text == "Kurt puts on Helmet. AP Head 0 → 2."
    assert (await shopping.anna("/char stow Helmet")).text == "Kurt takes off Helmet. AP Head 2 → 0."
    await shopping.anna("/char equip Shield")
    assert "Shield 1 → 0" in await shopping.anna("/char item Shield count:-2")
