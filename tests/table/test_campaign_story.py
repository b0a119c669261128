"""A campaign with no paper: from a rolled character to a second career."""

from tests.table.campaigns.test_round_trips import assert_it_moves_whole
from tests.table.characters.test_careers import DWARF


async def end_with_an_award(gm, amount):
    closing = await gm("/session end")
    await gm.submit(await gm.tap(await gm.tap(closing, "GM…"), "Award XP"), {"amount": amount})


async def live_through_a_career(wfrp):
    gm, dirk, ben = wfrp.gm, wfrp.dirk, wfrp.ben
    preview = await dirk("/char create race:dwarf name:Borri", *DWARF, 95, 3, 4)
    await dirk.tap(preview, "Let the dice", 1, 1, 1, 1, 1)
    await dirk.tap(preview, "Save")
    assert "Dwarf Troll Slayer" in await dirk("/char show")

    # Shopping.
    await gm("/session start title:Market day")
    assert "7 gc → 3 gc 19 s 4 p" in await dirk("/char adjust what:money amount:-3gc 8p note:A cap")
    assert (await dirk("/char adjust what:money amount:-4gc")).refuses("has 3 gc 19 s 4 p")
    await dirk("/char item name:Leather Skullcap")
    assert "AP Head 0 → 1" in await dirk("/char equip name:Leather Skullcap")
    await dirk("/char item name:1gc to:Hilda")
    assert "1 gc" in await ben("/char show")
    await end_with_an_award(gm, "500")
    menu = await dirk("/char advance")
    for name in ("WS", "S ", "T ", "Ag", "WP"):
        await dirk.pick(menu, name)
    assert await dirk.pool("XP") == 0

    # The party splits, and both halves play at once.
    mine, road = gm.at(wfrp.thread("mine")), gm.at(wfrp.thread("road"))
    await mine("/session start who:Borri, Kurt")
    await road("/session start who:Hilda, Rurik")
    await mine("/gm damage amount:1d10+3 who:Borri location:head reason:The roof falls", 9)
    await road("/gm damage amount:6 who:Hilda armour:false toughness:false", 50)
    await road("/fight start order:Hilda, Rurik")
    assert (await dirk.pool("Wounds"), await ben.pool("Wounds")) == ((5, 12), (6, 12))
    assert "Borri: Wounds 5 → 12." in await mine("/gm advance to:day days:7")
    assert await ben.pool("Wounds") == (6, 12)
    await road("/fight next")
    assert wfrp.public(road.channel)[-1].up == "Rurik"
    await road("/fight end")
    await end_with_an_award(mine, "600")
    await end_with_an_award(road, "100")
    assert (await dirk.pool("XP"), await ben.pool("XP")) == (600, 600)

    # Together again.
    await wfrp.restart()
    await gm("/session start who:everyone")
    menu = await dirk("/char advance")
    for name in ("WP", "A ", "W ", "W ", "W ", "Giant Slayer"):
        await dirk.pick(menu, name)
    sheet = await dirk("/char show")
    for fact in ("Dwarf Giant Slayer", "Earlier careers: Troll Slayer", "0 XP left of 1100 earned", "2 gc 19 s 4 p"):
        assert fact in sheet
    assert sheet.pools["Wounds"] == (15, 15)


async def test_a_rolled_character_lives_through_a_career_and_into_its_exit(wfrp):
    await live_through_a_career(wfrp)
    await assert_it_moves_whole(wfrp)
