"""/roll with a name."""

import pytest

from tests.table.privacy.test_privacy import erase
from tests.table.stored import found_in


async def suggested(person, typed=""):
    return list((await person.suggest("roll", "dice", typed)).values())


async def test_a_saved_roll_is_its_users_own(wfrp):
    anna = wfrp.anna
    assert "1d10 + 4: 7" in await anna("/roll 1d10+4 save:Axe", 3)
    assert "Saved" in anna.sees()[-1]
    await wfrp.restart()
    assert (await anna("/roll axe", 6)).text.splitlines()[1:3] == ["🎲 1d10 + 4: 10", "“Axe”"]
    assert "was not rolled" in await wfrp.ben("/roll axe")
    await wfrp.ben("/roll d6 chop save:axe", 1)
    assert "“chop”" in await wfrp.ben("/roll axe", 2)
    assert "1d10 + 4: 5" in await anna("/roll", 1, dice="Axe · 1d10+4")
    assert "saved a roll" not in await wfrp.cora("/log show")


async def test_saving_again_and_forgetting_are_undone(wfrp):
    anna = wfrp.anna
    await anna("/roll d10 save:axe", 3)
    await anna("/roll d6 save:AXE", 3)
    assert await suggested(anna, "ax") == ["AXE"]
    await wfrp.gm("/gm undo")
    assert "no saved roll" in await wfrp.ben("/roll axe forget:true")
    assert "Forgotten: “axe”, which was d10." in await anna("/roll axe forget:true")
    assert "no saved roll" in await anna("/roll axe forget:true")
    assert (await wfrp.gm("/gm undo")).private
    assert "1d10: 9" in await anna("/roll axe", 9)


async def test_a_secret_one_stays_secret(wfrp):
    question = await wfrp.anna("/roll d100 hidden pocket save:filch")
    await wfrp.anna.tap(question, "Roll in secret", 40)
    await wfrp.gm.tap(await wfrp.gm.pick(await wfrp.gm("/gm secrets"), "Kurt"), "Reveal")
    assert "filch" not in str(await wfrp.ben.export())
    card = await wfrp.anna("/roll filch", 7)
    assert (card.private, "“hidden pocket”" in card) == (True, True)


async def test_suggestions_are_ones_own_saved_and_recent_rolls(wfrp):
    anna = wfrp.anna
    await anna("/roll d10+4 save:axe", 3)
    await anna("/roll 2x d6; d100<=52 secret:true", 1, 2, 3)
    await wfrp.ben("/roll d12 secret:true", 3)
    assert await suggested(anna) == ["axe", "2x 1d6; 1d100 ≤ 52", "1d10 + 4"]
    assert (await suggested(anna, "d10"))[0] == "d10"
    assert (await suggested(wfrp.ben), await suggested(wfrp.gm)) == (["1d12"], [])
    assert "Success" in await anna("/roll 2x 1d6; 1d100 ≤ 52", 1, 2, 3)


@pytest.mark.parametrize("name", ["d6", "2 axes", "dF", "d%", "x3 d20", "(d6)", "a" * 41])
async def test_a_name_cannot_be_taken_for_dice(wfrp, name):
    wfrp.dice.then_anything(seed=1)
    assert "cannot be saved" in await wfrp.anna("/roll d10", save=name)
    assert await suggested(wfrp.anna) == []


async def test_the_limit_and_a_dm(wfrp):
    for number in range(25):
        await wfrp.anna(f"/roll d6 save:axe {number}", 1)
    assert "25 saved rolls already" in await wfrp.anna("/roll d6 save:bow", 1)
    assert "1d8: 1" in await wfrp.anna("/roll d8 save:axe 3", 1)
    assert "cannot be saved here" in await wfrp.anna.in_a_dm("roll", 1, dice="d6", save="axe")


async def test_erasure_takes_saved_rolls(wfrp):
    await wfrp.anna("/roll d6 lucky swing save:Skullsplitter", 1)
    await wfrp.anna("/roll d8 save:Skullsplitter", 1)
    await erase(wfrp.anna)
    assert await found_in(wfrp.bot.tables.store, "Skullsplitter", "lucky swing", wfrp.anna.id) == []


async def test_a_saved_roll_takes_a_modifier(wfrp):
    await wfrp.anna("/roll 1d10+4 save:axe secret:true", 1)
    await wfrp.anna("/roll 1d6 save:axe 2", 1)
    for typed, faces, total in (("axe +2", [5], 11), ("Axe-2", [5], 7), ("axe + 1d6", [5, 3], 12), ("axe 2", [5], 5)):
        card = await wfrp.anna(f"/roll {typed}", *faces)
        assert (card.private, (await wfrp.gm.export())[-1]["totals"]) == (typed != "axe 2", [total])


@pytest.mark.parametrize("dice", ["d100<=40", "d100; d10"])
async def test_a_modifier_that_could_go_to_two_places_is_refused(wfrp, dice):
    wfrp.dice.then_anything(1)
    await wfrp.anna(f"/roll {dice} save:axe")
    assert (await wfrp.anna("/roll axe +10")).refuses("not certain what")
