"""Rolling a character, and taking them through a career."""

import json

import pytest

from tests.table.campaigns.test_round_trips import assert_it_moves_whole
from tests.table.play import boxes
from tests.table.privacy.test_privacy import erase
from tests.table.sheets import KURT
from tests.table.stored import found_in

DWARF = [*[5, 5] * 8, 1, 1]
"""Every characteristic is its base plus 10, with 11 Wounds and 1 Fate."""
SCHEME = {"career": "Eel Catcher", "scheme": "WS +5, W +1\nSkills: Row, Swim or Sail\nCareer Exits: Boatman"}


@pytest.fixture
async def borri(wfrp):
    """Dirk plays Borri, a Troll Slayer whose free advance went on WS."""
    dirk = wfrp.dirk
    preview = await dirk("/char create race:dwarf name:Borri", *DWARF, 95, 3, 4)
    for choice in ("Trade (Smith)", "Quick Draw", "Very Resilient", "Sling Bag", "WS"):
        await dirk.pick(preview, choice)
    assert preview.menus == []
    await dirk.tap(preview, "Save")
    await wfrp.gm("/gm xp amount:2000 who:Borri")
    return wfrp


async def test_a_rolled_character_has_a_career_and_a_kit(borri):
    sheet = await borri.dirk("/char show")
    for fact in ("Dwarf Troll Slayer", "WS 45", "T 45", "WS +5/10", "Trade (Smith)", "Great Weapon", "Body 1"):
        assert fact in sheet
    for fact in ("7 gc", "Sling Bag", "Blanket", "2000 XP left of 2000 earned"):
        assert fact in sheet


async def test_the_dice_choose_and_the_player_may_choose_again(wfrp):
    preview = await wfrp.dirk("/char create race:dwarf name:Borri career:troll slayer", *DWARF, 3, 4)
    assert "5 choices are left" in preview
    await wfrp.dirk.tap(preview, "Let the dice", 1, 1, 1, 1, 1)
    assert "Trade (Miner)" in preview
    assert "WS 45" in preview
    await wfrp.dirk.tap(preview, "Choose again")
    assert "WS 40" in preview
    await wfrp.dirk.tap(preview, "Save", 2, 1, 1, 1, 2)
    assert "S 35" in await wfrp.dirk("/char show")


async def test_another_races_career_waits_for_the_gm_and_is_marked(wfrp):
    wfrp.dice.then_anything(seed=1)
    preview = await wfrp.dirk("/char create race:elf name:Ael career:Troll Slayer")
    assert (await wfrp.dirk.tap(preview, "Save")).refuses("Ask the GM")
    asked = await wfrp.dirk.tap(preview, "Ask the GM")
    assert (await wfrp.dirk.tap(asked, "Allow")).refuses("Only a GM")
    await wfrp.gm.tap(asked, "Allow")
    await wfrp.dirk.tap(preview, "Save")
    assert "outside the book: Troll Slayer" in await wfrp.dirk("/char show")


async def test_the_gm_rolls_an_npc_of_any_career(wfrp):
    wfrp.dice.then_anything(seed=1)
    assert (await wfrp.anna("/npc create race:human name:Otto career:Knight")).refuses("Only a GM")
    await wfrp.gm.tap(await wfrp.gm("/npc create race:human name:Otto career:Knight"), "Save")
    assert "Body 5" in await wfrp.gm("/char show name:Otto")
    await wfrp.gm("/gm xp amount:100 who:Otto")
    assert (await wfrp.gm("/char advance what:WS as:Otto")).private


async def test_through_a_career_and_into_its_exit(borri):
    dirk = borri.dirk
    told = await dirk("/char advance what:weapon skill")
    assert not told.private
    assert "Borri advanced for 100 XP, with 1900 left: WS 45 → 50." in told
    menu = await dirk("/char advance")
    for name in ("S ", "T ", "Ag", "WP", "WP", "A ", "W ", "W ", "W "):
        await dirk.pick(menu, name)
    assert "This career is finished." in menu
    assert menu.menus[-1][:2] == ["Giant Slayer · 100 XP", "Agitator · 200 XP"]
    assert "entered the Giant Slayer career for 100 XP, with 900 left" in await dirk.pick(menu, "Giant Slayer")
    assert "Dodge Blow 0 → 10" in await dirk.pick(menu, "Dodge Blow")
    assert not any(each.startswith("Dodge Blow") for choices in menu.menus for each in choices)
    sheet = await dirk("/char show")
    for fact in ("Dwarf Giant Slayer", "WS +10/25", "Earlier careers: Troll Slayer", "800 XP left of 2000 earned"):
        assert fact in sheet
    assert sheet.pools["Wounds"] == (15, 15)


async def test_an_old_menu_spends_nothing(borri):
    first, second = await borri.dirk("/char advance"), await borri.dirk("/char advance")
    await borri.dirk.pick(first, "WP")
    assert (await borri.dirk.pick(second, "WP")).refuses("nothing was spent")
    assert "WP 35 → 40 · 100 XP" in second.menus[0]
    assert await borri.dirk.pool("XP") == 1900


async def test_undo_gives_back_the_xp_and_the_advance(borri):
    await borri.dirk("/char advance what:WP")
    await borri.dirk("/char advance what:WP")
    await borri.gm("/gm undo")
    assert "1900 XP left of 2000 earned" in await borri.dirk("/char show")
    assert "an advance" in await borri.gm("/gm undo")
    sheet = await borri.dirk("/char show")
    for fact in ("WP 30", "WP +0/10", "2000 XP left of 2000 earned"):
        assert fact in sheet


async def test_what_cannot_be_bought(borri):
    assert (await borri.anna("/char advance what:WS as:Borri")).refuses("not your character")
    assert (await borri.dirk("/char advance what:Hardy")).refuses("already")
    assert (await borri.dirk("/char advance what:xyzzy")).refuses("Pick one")
    await borri.dirk("/char adjust what:XP amount:=99")
    assert (await borri.dirk("/char advance what:WS")).refuses("costs 100 XP, and Borri has 99")
    menu = await borri.dirk("/char advance")
    await borri.dirk.tap(await borri.dirk("/char delete"), "Delete")
    assert (await borri.dirk.pick(menu, "WS")).refuses("deleted")


async def test_outside_the_book_takes_the_gms_tap_and_is_marked(borri):
    asked, twice = await borri.dirk("/char advance what:Fel"), await borri.dirk("/char advance what:Fel")
    assert "beyond what the Troll Slayer career gives" in asked
    assert (await borri.dirk.tap(asked, "Allow")).refuses("Only a GM")
    assert (await borri.anna.tap(asked, "Decline")).refuses("Only a GM")
    await borri.gm.tap(asked, "Allow")
    assert "Fel 20 → 25. A GM allowed it" in asked
    assert (await borri.gm.tap(twice, "Allow")).refuses("has changed")
    await borri.dirk.tap(twice, "Decline")
    assert "not finished" in await borri.dirk("/char advance what:Giant Slayer")
    assert "The book's price is 100 XP" in await borri.dirk("/char advance what:WS cost:0")
    sheet = await borri.dirk("/char show")
    assert "outside the book: Fel" in sheet
    assert sheet.pools["XP"] == 1900


async def test_a_petition_outlives_a_restart_but_not_its_character(borri):
    asked, later = await borri.dirk("/char advance what:Luck"), await borri.dirk("/char advance what:Swim")
    await borri.restart()
    await borri.gm.tap(asked, "Allow")
    assert "1900 left: Luck." in asked
    await borri.dirk.tap(await borri.dirk("/char delete"), "Delete")
    assert (await borri.gm.tap(later, "Allow")).refuses("deleted")


async def test_a_long_menu_comes_in_parts(wfrp):
    wfrp.dice.then_anything(seed=1)
    preview = await wfrp.dirk("/char create race:human name:Udo career:Tradesman")
    while "More…" not in preview.menus[0]:
        await wfrp.dirk.pick(preview, preview.menus[0][0])
    first_trade = preview.controls[0]["custom_id"]
    await wfrp.dirk.actor.select(preview.handle, ["Trade (Cook)"], custom_id=first_trade)
    await wfrp.dirk.pick(preview, "More…")
    await wfrp.dirk.pick(preview, "Trade (Weaponsmith)")
    assert "Trade (Cook)" in preview
    assert "Trade (Weaponsmith)" in preview


async def test_a_veteran_is_asked_once(wfrp):
    anna = wfrp.anna
    await wfrp.gm("/gm xp amount:200")
    menu = await anna("/char advance what:WS")
    assert (menu.menus, await anna.pool("XP")) == ([], 200)
    typed = {"career": "Soldier", "taken": "WS +7", "learnt": "Dodge Blow", "spent": "300"}
    refused = await anna.submit(await anna.tap(menu, "Advances so far"), typed)
    form = await anna.tap(refused, "Fix it")
    assert boxes(form, "value")["taken"] == "WS +7"
    menu = await anna.submit(form, typed | {"taken": "WS +10, W +1"})
    assert "200 XP left of 500 earned" in menu
    assert menu.menus[0][0] == "BS 30 → 35 · 100 XP"
    await anna.brings(KURT | {"career": "Soldier"})
    assert "WS +10/10" in await anna("/char show")


async def test_a_homebrew_career_survives_export_and_goes_with_an_erasure(borri):
    dirk = borri.dirk
    asked = await dirk.submit(await dirk.tap(await dirk("/char advance"), "Homebrew"), SCHEME)
    assert "Skills: Row, Swim or Sail" in asked
    await borri.gm.tap(asked, "Allow")
    await dirk("/char advance what:Swim")
    [data] = (await (await dirk("/char export")).files()).values()
    await borri.ben.brings(json.loads(data) | {"name": "Twin"})
    menu = await borri.ben("/char advance")
    assert menu.menus == [["W 12 → 13 · 100 XP"], ["Row · 100 XP", "Sail · 100 XP"]]
    assert "1800 XP left of 2000 earned" in menu
    await assert_it_moves_whole(borri)
    assert "Eel Catcher" in str(await borri.gm.export())
    await erase(dirk)
    assert "Eel Catcher" not in str(await borri.gm.export())


async def test_in_chaos_fantasy_the_player_gives_the_cost(chaos):
    await chaos.gm("/gm xp amount:30")
    assert (await chaos.anna("/char advance what:Stealth")).refuses("Give the cost")
    assert "with 26 left: Stealth 3 → 4" in await chaos.anna("/char advance what:stealth cost:4")
    assert "Agility 4 → 5" in await chaos.anna("/char advance what:agility cost:10")
    await chaos.anna("/char advance what:Ancient Languages (Cuneiform) cost:6")
    assert (await chaos.anna("/char advance what:Ancient Languages (Cuneiform) cost:6")).refuses("already")
    assert "10 XP left of 30 earned" in await chaos.anna("/char advance")
    assert (await chaos.anna("/char create race:dwarf")).refuses("no tables")


async def test_suggestions_start_with_the_offers(borri):
    assert next(iter((await borri.dirk.suggest("char advance", "what")).values())) == "WS"
    assert next(iter(await borri.dirk.suggest("char create", "career", race="elf"))) == "Apprentice Wizard"


async def test_a_homebrew_career_that_was_asked_for_twice_is_paid_for_once(borri):
    dirk = borri.dirk
    first, second = [await dirk.submit(await dirk.tap(await dirk("/char advance"), "Homebrew"), SCHEME) for _ in "12"]
    await borri.gm.tap(first, "Allow")
    assert (await borri.gm.tap(second, "Allow")).refuses("has changed")
    assert await dirk.pool("XP") == 1900


async def test_an_erasure_takes_what_a_gm_asked_for_that_character(borri):
    gm = borri.gm
    await gm.submit(await gm.tap(await gm("/char advance as:Borri"), "Homebrew"), SCHEME)
    await erase(borri.dirk)
    assert await found_in(borri.bot.tables.store, "Eel Catcher") == []


async def test_a_misspelt_chaos_fantasy_skill_spends_nothing_until_a_gm_allows_it(chaos):
    await chaos.gm("/gm xp amount:30")
    asked = await chaos.anna("/char advance what:Stelth cost:4")
    assert ("does not list" in asked, await chaos.anna.pool("XP")) == (True, 30)
    await chaos.gm.tap(asked, "Allow")
    assert "26 left: Stelth 1" in asked
    assert "Driving 1" in await chaos.anna("/char advance what:driving cost:4")
    assert await chaos.anna.pool("XP") == 22


async def test_a_gm_can_decline_another_races_career(wfrp):
    wfrp.dice.then_anything(seed=1)
    preview = await wfrp.dirk("/char create race:elf name:Ael career:Troll Slayer")
    asked = await wfrp.dirk.tap(preview, "Ask the GM")
    assert (await wfrp.anna.tap(asked, "Decline")).refuses("Only a GM")
    await wfrp.gm.tap(asked, "Decline")
    assert "Declined" in asked
    assert (await wfrp.dirk.tap(preview, "Save")).refuses("A GM has declined")
    await wfrp.gm.tap(await wfrp.dirk.tap(preview, "Ask the GM"), "Allow")
    assert "Saved" in await wfrp.dirk.tap(preview, "Save")


async def test_a_purchase_does_not_spoil_an_open_menu_of_advances(borri):
    menu = await borri.dirk("/char advance")
    await borri.dirk("/char item Rope")
    assert "advanced for 100 XP" in await borri.dirk.pick(menu, "WS")


async def test_a_declined_advance_is_named(borri):
    asked = await borri.dirk("/char advance what:Fel")
    await borri.gm.tap(asked, "Decline")
    assert "Declined: Fel." in asked


@pytest.mark.parametrize("career", ["Apprentice Wizard", "Hedge Wizard", "Priest"])
async def test_a_rolled_wizard_can_cast_and_may_choose_otherwise(wfrp, career):
    wfrp.dice.then_anything(seed=1)
    preview = await wfrp.dirk(f"/char create race:human name:Elsa career:{career}")
    assert ("Mag 1" in preview, "cannot cast" in preview) == (True, False)
    await wfrp.dirk.tap(preview, "Choose again")
    assert "Mag 0" in preview


async def test_a_careers_backpack_leaves_no_bag_to_choose(wfrp):
    wfrp.dice.then_anything(seed=1)
    preview = await wfrp.dirk("/char create race:human name:Elsa career:Apprentice Wizard")
    assert ("Backpack" in preview, ["Backpack", "Sling Bag"] in preview.menus) == (True, False)


async def test_the_log_tells_how_often_a_player_rolled_and_of_a_chosen_career(wfrp):
    wfrp.dice.then_anything(seed=1)
    first = await wfrp.dirk("/char create race:human name:Elsa")
    assert "The log will say so" not in first
    await wfrp.dirk.tap(first, "Cancel")
    second = await wfrp.dirk("/char create race:human name:Elsa career:Noble")
    assert "rolled here: 2" in second
    await wfrp.dirk.tap(second, "Save")
    told = "Elsa joined the campaign. Characters rolled by this player: 2. The career was chosen, not rolled."
    assert told in await wfrp.gm("/log show")
