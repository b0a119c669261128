"""Money and things in play."""

import pytest

from tests.table.campaigns import test_archives as archives
from tests.table.characters.test_saving import edited, exported
from tests.table.sheets import KURT
from tests.table.stored import found_in

KIT = {
    "trappings": "3 Torches, Helmet, Great Weapon, Lucky Zwieback",
    "money": "12 gc",
    "armour": "Leather Jack",
    "weapons": ["Dagger"],
}


@pytest.fixture
async def kitted(wfrp):
    """Kurt has the kit, and the GM has a Pedlar whom nobody has met."""
    await wfrp.anna.brings(KURT | KIT)
    await wfrp.gm("/npc add Pedlar WS 30 T 30 W 30, Money: 77 gc, Trappings: 41 Candles")
    await wfrp.gm("/char defence order:take as:Pedlar")
    return wfrp


async def has(person, *keys):
    sheet = await exported(person)
    found = tuple(sheet.get(key, sheet["profile"].get(key)) for key in keys)
    return found if len(keys) > 1 else found[0]


async def test_a_purse_makes_change_and_never_goes_below_nothing(kitted):
    anna = kitted.anna
    paid = await anna("/char adjust what:money amount:-8p note:ale")
    assert (paid.private, "Kurt: Money 12 gc → 11 gc 19 s 4 p." in paid) == (False, True)
    assert "→ 15 gc 4 s 4 p" in await anna("/char adjust what:money amount:+3gc 5s")
    assert "→ 1 gc" in await anna("/char adjust what:Pieniądze amount:=20 szylingów")
    assert (await anna("/char adjust what:money amount:-241p")).refuses("has 1 gc", "1 gc 1 p")
    for amount in ("3gc", "+3", "+3 ducats", "+"):
        assert (await anna("/char adjust what:money", amount=amount)).refuses("+3 gc 5 s adds")
    assert (await anna("/char adjust what:money amount:+9999999 gc")).refuses("at most")
    assert (await kitted.ben("/char adjust what:money amount:-1p as:Kurt")).refuses("not your character")
    assert "→ 0 gc" in await anna("/char adjust what:argent amount:-1 couronne")
    await kitted.gm("/gm undo")
    assert "Money\n1 gc" in await anna("/char show")


async def test_money_is_one_number_in_chaos_fantasy(chaos):
    assert (await chaos.anna("/char adjust what:money amount:+25000")).changes == [("Joe", "Money", 0, 25000)]
    assert (await chaos.anna("/char adjust what:money amount:+3gc")).refuses("+30 adds")
    await chaos.anna("/char item name:money count:100 to:Mara")
    await chaos.anna("/char item name:50 to:Mara")
    assert [(await exported(each))["money"] for each in (chaos.anna, chaos.ben)] == ["24850", "150"]


async def test_items_are_counted(kitted):
    anna = kitted.anna
    assert (await anna("/char item name:torch")).changes == [("Kurt", "Torches", 3, 4)]
    assert (await anna("/char item name:2 Ropes")).changes == [("Kurt", "Ropes", 0, 2)]
    assert (await anna("/char item name:tor count:-4")).changes == [("Kurt", "Torches", 4, 0)]
    assert (await anna("/char item name:Torches count:-1")).refuses("has no")
    assert (await anna("/char item name:rope count:-3")).refuses("only 2")
    assert (await anna("/char item name:rope count:0")).refuses("already")
    assert (await anna("/char item name:rope count:999999")).refuses("at most 999,999")
    assert (await anna("/char item", name="x" * 61)).refuses("60 characters")
    await anna("/char item name:Purse")
    assert await has(anna, "trappings") == "Helmet, Great Weapon, Lucky Zwieback, 2 Ropes, Purse"


async def test_a_counter_is_not_made_an_item_too(wfrp):
    await wfrp.anna("/char edit what:counters value:+Arrows 20, Cash 3")
    assert (await wfrp.anna("/char item name:arrow")).refuses("/char adjust")
    assert (await wfrp.anna("/char adjust what:cash amount:+1")).changes == [("Kurt", "Cash", 3, 4)]


async def test_handing_over_is_one_action(kitted):
    anna, ben = kitted.anna, kitted.ben
    card = await anna("/char item name:torch count:2 to:Hilda")
    assert "Kurt handed Torches ×2 to Hilda." in card
    assert card.changes == [("Kurt", "Torches", 3, 1), ("Hilda", "Torches", 0, 2)]
    assert (await anna("/char item name:torch count:2 to:Hilda")).refuses("only 1")
    await anna("/char item name:1gc 5s to:Hilda")
    assert (await has(anna, "money"), await has(ben, "money")) == ("10 gc 15 s", "1 gc 5 s")
    await kitted.gm("/gm undo")
    assert (await has(anna, "money"), await has(ben, "money", "trappings")) == ("12 gc", (None, "2 Torches"))
    await kitted.gm("/gm undo")
    assert await has(anna, "trappings") == KIT["trappings"]


async def test_nobody_takes_from_another(kitted):
    for options in ("name:Torches count:-1 to:Kurt", "name:-5 gc to:Kurt", "name:5 gc count:-1 to:Kurt"):
        assert (await kitted.ben(f"/char item {options}")).refuses("more than nothing")
    assert (await kitted.ben("/char item name:Torches to:Hilda as:Kurt")).refuses("not your character")
    assert (await kitted.ben("/char stow name:Dagger as:Kurt")).refuses("not your character")
    assert (await kitted.anna("/char item name:Torches to:Kurt")).refuses("themselves")


async def test_what_an_npc_has_stays_secret(kitted):
    gm, anna = kitted.gm, kitted.anna
    assert (await gm("/char item name:Poison as:Pedlar")).private
    assert (await anna("/char item name:2 gc to:Pedlar")).numbers == {2, 12, 10}
    assert (await gm("/char item name:Candles count:3 to:Kurt as:Pedlar")).numbers == {3, 0}
    await gm("/gm undo")
    seen = str(await anna.export()) + "".join(each.text for each in kitted.public())
    assert [secret for secret in ("Poison", "79 gc", "41 →") if secret in seen] == []
    assert not await anna.suggest("char item", "name", **{"as": "Pedlar"})
    sheet = await gm("/char show name:Pedlar")
    assert ("79 gc" in sheet, "Candles ×41" in sheet) == (True, True)


async def test_suggestions(kitted):
    async def offered(command, option="name", typed=""):
        return str(await kitted.anna.suggest(command, option, typed))

    assert "Torches · 3" in await offered("char item", typed="tor")
    assert "Leather Jack" in await offered("char stow")
    assert "Leather Jack" not in await offered("char equip")
    assert "Money · 12 gc" in await offered("char adjust", "what", "mon")


async def test_armour_counts_only_while_it_is_worn(kitted):
    anna = kitted.anna
    await anna("/char equip name:helmet")
    assert await has(anna, "AP Head", "AP Body", "armour") == (2, 1, "Leather Jack, Helmet")
    assert (await anna("/char equip name:helmet")).refuses("already")
    await anna("/char stow name:jack")
    assert await has(anna, "AP Head", "AP Body") == (2, 0)
    await anna("/char item name:Helmet to:Hilda")
    assert await has(anna, "AP Head", "armour") == (0, None)
    assert await has(kitted.ben, "AP Head", "trappings") == (None, "Helmet")
    await kitted.gm("/gm undo")
    assert await has(anna, "AP Head") == 2


async def test_a_spare_goes_before_what_is_in_hand(kitted):
    await kitted.anna("/char item name:dagger")
    await kitted.anna("/char item name:dagger count:-1")
    assert await has(kitted.anna, "weapons", "trappings") == (["Dagger"], KIT["trappings"])


async def test_an_attack_uses_what_is_in_hand(kitted):
    async def blow(*dice):
        return await kitted.anna("/attack target:Pedlar", 10, *dice)

    assert "Dagger" in await blow(8)
    await kitted.anna("/char item name:Halberd")
    await kitted.anna("/char equip name:Halberd")
    assert "Halberd" in await kitted.anna("/attack target:Pedlar", 99)
    await kitted.anna("/char item name:Halberd to:Hilda")
    assert "Dagger" in await blow(8)
    await kitted.anna("/char stow name:Dagger")
    assert "Unarmed" in await blow(8)


async def test_an_unknown_thing_needs_its_kind_and_is_said_to_do_nothing(kitted):
    assert (await kitted.anna("/char equip name:Zwieback")).refuses("kind:")
    await kitted.anna("/char equip name:Zwieback kind:weapon")
    assert "not a known weapon" in str(kitted.anna.sees())
    assert await has(kitted.anna, "weapons") == ["Dagger", "Lucky Zwieback"]


async def test_a_deleted_character_neither_takes_nor_gives_back(kitted):
    await kitted.anna("/char item name:5 gc to:Hilda")
    await kitted.ben.tap(await kitted.ben("/char delete"), "Delete")
    assert (await kitted.anna("/char item name:5 gc to:Hilda")).refuses("Nobody")
    await kitted.gm("/gm undo")
    assert (await has(kitted.anna, "money"), await has(kitted.ben, "money")) == ("7 gc", "5 gc")


async def test_a_preview_and_an_import_leave_a_purse_that_they_do_not_change(kitted):
    anna = kitted.anna
    preview = await edited(anna, "3 Torches", "5 Torches")
    assert "Torches 3 → 5" in preview
    await anna("/char adjust what:money amount:-2gc")
    await anna.tap(preview, "Save")
    await anna.brings(KURT)
    assert await has(anna, "money", "trappings") == ("10 gc", KIT["trappings"].replace("3", "5"))


async def test_belongings_travel_in_an_archive(kitted):
    await kitted.anna("/char item name:5 s to:Hilda")
    await kitted.anna("/char item name:Torches to:Hilda")
    _, host = archives.another_server(kitted)
    await archives.load(host, await archives.exported(kitted.gm))
    sheet = await host("/char show name:Kurt")
    assert ("11 gc 15 s" in sheet, "Torches ×2" in sheet) == (True, True)
    assert "Kurt handed 5 s to Hilda" in str(await host.export())


async def test_erasure_takes_a_players_things_and_leaves_their_gifts(kitted):
    anna = kitted.anna
    await anna("/char item name:Zwieback to:Hilda")
    await anna("/char item name:Grimoire")
    await anna("/char item name:Grimoire count:-1")
    await anna.tap(await anna.tap(await anna("/privacy"), "Erase"), "Erase my data")
    assert await found_in(kitted.bot.tables.store, "Grimoire", "Torches", "Kurt") == []
    assert await has(kitted.ben, "trappings") == "Lucky Zwieback"
    assert "handed ███ to Hilda" in str(await kitted.ben.export())


async def test_attack_again_needs_the_weapon_still_at_hand(kitted):
    anna = kitted.anna
    borrowed, own = [await anna(f"/attack target:Pedlar weapon:{name}", 90) for name in ("Spear", "Dagger")]
    await anna("/char item name:Dagger to:Hilda")
    assert (await anna.tap(own, "Attack again")).refuses("no longer has that weapon")
    assert "Spear" in await anna.tap(borrowed, "Attack again", 90)


async def test_an_import_that_says_the_purse_is_empty_empties_it(kitted):
    await kitted.anna.brings(KURT | {"money": "0 gc"})
    assert await has(kitted.anna, "money") is None
