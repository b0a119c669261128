"""/gm damage."""

import pytest

from tests.table.campaigns.test_archives import another_server, exported, load, without_links
from tests.table.facts import Critical, Wounds
from tests.table.fights.test_second_thoughts import correct, standing, struck
from tests.table.privacy.test_privacy import erase


@pytest.mark.parametrize(
    ("options", "taken"), [("", 4), ("armour:false", 5), ("toughness:false", 7), ("armour:false toughness:false", 8)]
)
async def test_armour_and_toughness_count_unless_the_gm_says_not(brawl, options, taken):
    card = await brawl.gm(f"/gm damage amount:8 who:Kurt location:body {options}".strip())
    assert card.wounds == Wounds("Kurt", taken, 12, 12 - taken)
    assert card.buttons == ["GM…"]


async def test_each_victim_has_their_own_dice_and_location_and_one_undo_heals_all(brawl):
    card = await brawl.gm("/gm damage amount:1d10+3 who:Kurt, Hilda reason:The roof falls", 6, 2, 7, 10)
    assert [(each.location, each.wounds) for each in card.blows] == [
        ("body", Wounds("Kurt", 5, 12, 7)),
        ("head", Wounds("Hilda", 2, 12, 10)),
    ]
    assert "The roof falls" in card
    assert "Undone for Kurt and Hilda: damage." in await brawl.gm("/gm undo")
    assert (await brawl.anna.pool("Wounds"), await brawl.ben.pool("Wounds")) == ((12, 12), (12, 12))


async def test_a_fall_can_cause_a_critical_that_only_its_victim_burns_fate_for(brawl):
    card = await brawl.gm("/gm damage amount:18 who:Hilda location:head", 5)
    assert card.critical == Critical(9, "head", 3, 5)
    assert "Insanity 0 → 1" in card
    assert "Only their player" in await brawl.anna.tap(card, "Burn")
    await brawl.ben.tap(await brawl.ben.tap(card, "Burn"), "Burn it")
    assert "Hilda burns a Fate Point, and lives." in card


async def test_an_npc_keeps_its_numbers_and_can_be_taken_out(duel):
    own = await duel.gm("/gm damage amount:20 who:Mutant location:body", 5)
    assert own.private
    assert own.wounds == Wounds("Mutant", 16, 11, 0)
    card = duel.public()[-2]
    assert "Toughness" not in card
    assert "Wounds" not in str(await duel.anna.export())
    await duel.gm.tap(card, "Take Mutant out")
    assert duel.turn_card.order == ["Kurt", "Hilda"]


async def test_a_correction_plays_the_later_blows_again_and_can_be_undone(brawl):
    fall = await brawl.gm("/gm damage amount:6 who:Odo location:body")
    blow = await struck(brawl, 3)
    await correct(brawl, fall, number="4", reason="Only a cart")
    assert (fall.wounds, blow.wounds) == (Wounds("Odo", 1, 8, 7), Wounds("Odo", 4, 7, 3))
    assert "Only a cart" in fall
    assert (await standing(brawl.gm, "damage"))[:2] == ["Odo took 4 damage to the body.", "Odo: Wounds 8 → 7."]
    await brawl.gm("/gm undo")
    assert (fall.wounds, blow.wounds) == (Wounds("Odo", 3, 8, 5), Wounds("Odo", 4, 5, 1))


async def test_a_corrected_earlier_blow_takes_a_falls_critical_away(brawl):
    blow = await struck(brawl, 3)
    fall = await brawl.gm("/gm damage amount:9 who:Odo location:body", 50)
    assert fall.critical == Critical(5, "body", 2, 50)
    await correct(brawl, blow, diff="very hard")
    assert (fall.critical, fall.wounds) == (None, Wounds("Odo", 6, 8, 2))


async def test_one_victims_blow_can_be_moved(brawl):
    card = await brawl.gm("/gm damage amount:8 who:Hilda, Kurt location:body")
    await correct(brawl, card, seat=["2"], location=["head"])
    assert [each.wounds.taken for each in card.blows] == [5, 5]


@pytest.mark.parametrize("amount", ["-3", "1d10; 1d10", "1d10>5", "a lot"])
async def test_what_is_no_amount_changes_nothing(brawl, amount):
    brawl.dice.show(1, 1)
    assert (await brawl.gm(f"/gm damage amount:{amount} who:Kurt")).private
    assert await standing(brawl.gm, "damage") == []


async def test_it_outlasts_an_erased_victim_and_an_archive(brawl):
    card = await brawl.gm("/gm damage amount:1d10 who:Kurt, Hilda location:body", 8, 8)
    await erase(brawl.anna)
    assert "no longer in this campaign" in await correct(brawl, card, number="1")
    assert "Kurt" not in str(await brawl.gm.export())
    _, host = another_server(brawl)
    assert "Imported" in await load(host, await exported(brawl.gm))
    assert (await host.export())[:-1] == without_links(await brawl.gm.export())


async def test_in_chaos_fantasy_it_takes_hitpoints(chaos):
    await chaos.gm("/char edit what:Hitpoints value:20 as:Joe")
    assert "Mara has no Hitpoints" in await chaos.gm("/gm damage amount:3 who:party")
    card = await chaos.gm("/gm damage amount:2d6 who:Joe", 3, 4)
    assert card.text.splitlines() == ["Joe took 7 damage. (2d6: 7)", "Joe: Hitpoints 20 → 13."]
    await chaos.gm("/gm undo")
    assert await chaos.anna.pool("Hitpoints") == (20, 20)


async def test_the_advice_for_a_copy_without_hitpoints_gives_them_to_all_the_copies(chaos):
    await chaos.gm("/npc add Thug: Agility 6")
    await chaos.gm("/fight start order:Joe, Thug x2")
    advice = "/char edit what:Hitpoints as:Thug value:"
    assert (await chaos.gm("/gm damage 5 who:Thug 2")).refuses(advice)
    await chaos.gm(f"{advice}12")
    await chaos.gm("/gm damage 5 who:Thug 2")
    assert [await chaos.gm.pool("Hitpoints", f"Thug {number}") for number in (1, 2)] == [(12, 12), (7, 12)]
