"""A sheet's spells: /cast, Cast again, and the menus of the turn card and the sheet."""

import json

import pytest

from bot.ui.core.cards import Colour
from tests.table.campaigns.test_round_trips import assert_it_moves_whole
from tests.table.facts import Spell, Wounds
from tests.table.fights.test_second_thoughts import correct
from tests.table.privacy.test_privacy import erase
from tests.table.sheets import wfrp as sheet

WORKS, FAILS, ON_THE_HEAD = (2, 4), (2, 3), 10
"""Two dice against a casting number of 6, and a d100 for a location."""


@pytest.fixture
async def coven(brawl):
    """Eva plays Ilse, who has Magic 2. The Shaman's Hex has casting number 17 and damage 8."""
    brawl.eva = brawl.join("eva")
    own = {"spells": "Spark (7, damage 1)", "weapons": ["Dagger", "Quarter Staff"]}
    await brawl.eva.brings(sheet("Ilse", {"Channelling": 0}, ["Petty Magic (Arcane)"], own, Mag=2))
    hexes = {"spells": "Hex (17, damage 8), Chant (3)", "weapons": ["Dagger", "Spear"]}
    await brawl.gm.brings(sheet("Shaman", more=hexes, Mag=2, FP=0), "/npc import")
    return brawl


async def wounds(play, *names):
    return [(await play.gm.pool("Wounds", name))[0] for name in names]


async def twice(use, card, label, *faces):
    """Use a control, and again as from a screen that has not caught up. Gives the second answer."""
    controls = card.stored.components
    await use(card, label, *faces)
    card.stored.components = controls
    return await use(card, label)


def spell_options(card):
    [menu] = [each for each in card.controls if each.get("placeholder", "").startswith("Cast…")]
    return {each["label"]: each["description"] for each in menu["options"]}


# /cast


async def test_the_casters_own_spells_are_suggested(coven):
    offered = await coven.eva.suggest("cast", "spell")
    assert list(offered.values())[:3] == ["Spark", "Magic Dart", "Glowing Light"]
    assert len(offered) == 7
    [(label, name)] = (await coven.eva.suggest("cast", "spell", "magiczne")).items()
    assert (name, label.endswith("casting number 6, damage 3, ingredient +1")) == ("Magic Dart", True)
    assert "Ilse casts Magic Dart" in await coven.eva("/cast target:Kurt", *FAILS, spell=label)
    assert await coven.anna.suggest("cast", "spell") == {}


async def test_a_spell_brings_its_numbers_and_typed_ones_win(coven):
    card = await coven.eva("/cast spell:dart target:Rurik", *WORKS, ON_THE_HEAD, 5)
    assert card.text.startswith("Ilse casts Magic Dart\n✨ The spell works\n🎲 2 + 4 = 6 against 6\n")
    assert card.wounds == Wounds("Rurik", 5, 12, 7)
    card = await coven.eva("/cast number:5 spell:Spark target:Hilda", *FAILS, ON_THE_HEAD, 5)
    assert card.wounds == Wounds("Hilda", 3, 12, 9)
    card = await coven.eva("/cast spell:Magic Dart target:Odo damage:0", *WORKS, ON_THE_HEAD, 5)
    assert card.wounds == Wounds("Odo", 2, 8, 6)
    assert (await coven.eva("/cast spell:Sleep dice:1", 5)).text.endswith("The spell fails\n🎲 5 against 6")


async def test_a_name_is_taken_for_a_typo_only_if_it_means_nothing_as_typed(coven):
    assert "against 9" in await coven.eva("/cast spell:Glowing Light (9)", *FAILS)
    await coven.gm("/char edit what:spells value:Open as:Shaman")
    assert "casts Omen" in await coven.gm("/cast spell:Omen as:Shaman", *FAILS)
    assert "casts Open" in await coven.gm("/cast spell:Ope as:Shaman", *FAILS)


async def test_a_number_without_a_target_is_a_plain_roll_under_any_name(coven):
    assert not (await coven.eva("/cast number:6 spell:Magic Dart", *WORKS)).blows
    assert "Ilse casts Mag\n" in await coven.eva("/cast number:6 spell:Mag", *WORKS)


async def test_what_cannot_be_cast_says_why(coven):
    assert (await coven.eva("/cast")).refuses("Which spell?")
    assert (await coven.eva("/cast spell:Fire Ball")).refuses("no casting number for “Fire Ball”")
    assert (await coven.eva("/cast spell:Sleep target:Kurt")).refuses("Only a magic missile takes a target")
    assert (await coven.eva("/cast spell:Spark target:Ilse")).refuses("cannot attack")
    assert (await coven.eva("/cast spell:Spark", target="Kurt," * 13)).refuses("holds 12 magic missiles")
    assert (await coven.eva("/cast spell:Sleep dice:-1")).refuses("Magic 2, and cannot roll more")
    assert (await coven.anna("/cast spell:Sleep")).refuses("has Magic 0")


async def test_the_preview_names_a_spell_without_a_number(coven):
    witch = json.dumps(sheet("Witch", more={"spells": "Sleep, Evil Eye"}, Mag=1)).encode()
    preview = await coven.eva("/char import", file=("sheet.json", witch))
    assert "“Evil Eye” has no casting number" in preview.warnings
    assert "Sleep" not in preview.warnings


async def test_a_missile_without_a_target_goes_at_the_last_foe_or_asks(coven):
    assert (await coven.eva("/cast spell:Magic Dart")).refuses("At whom does Ilse cast it?")
    await coven.eva("/cast spell:Magic Dart target:Mutant", *FAILS)
    assert "Ilse casts Spark at Mutant\n❌" in await coven.eva("/cast spell:Spark", *FAILS)
    await coven.gm("/fight start order:Ilse, Shaman")
    assert (await coven.eva("/cast spell:Spark")).refuses("At whom")


async def test_several_targets_each_take_a_missile_and_are_corrected_and_undone_together(coven):
    await coven.gm("/fight start order:Ilse, Kurt, Mutant 1, Mutant 2")
    faces = [face for damage in (1, 2, 3, 4) for face in (ON_THE_HEAD, damage)]
    card = await coven.eva("/cast spell:Magic Dart target:Mutant, Kurt, Kurt", *WORKS, *faces)
    assert [each.victim for each in card.blows] == ["Mutant 1", "Mutant 2", "Kurt", "Kurt"]
    assert await wounds(coven, "Mutant 1", "Mutant 2", "Kurt") == [10, 9, 5]
    await correct(coven, card, number="7")
    assert (card.spell.works, await wounds(coven, "Mutant 1", "Mutant 2", "Kurt")) == (False, [11, 11, 12])
    await coven.gm("/gm undo")
    assert await wounds(coven, "Mutant 1", "Mutant 2", "Kurt") == [10, 9, 5]
    await coven.gm("/gm undo")
    assert (card.undone, await wounds(coven, "Mutant 1", "Mutant 2", "Kurt")) == (True, [11, 11, 12])


async def test_the_curse_names_its_table_and_page(coven):
    card = await coven.eva("/cast spell:Sleep ingredient:1", 4, 4, 42)
    assert card.text.splitlines()[1:] == [
        "✨ The spell works",
        "🎲 4 + 4 + Ingredient 1 = 9 against 6",
        "Tzeentch's Curse, minor: d100 42",
        "Tzeentch's Curse: see page 142",
    ]
    assert "page" not in await coven.eva("/cast spell:Sleep divine:true", 4, 4, 42)


async def test_players_see_none_of_an_npcs_spells_or_numbers(coven):
    assert await coven.eva.suggest("cast", "spell", **{"as": "Shaman"}) == {}
    assert list((await coven.gm.suggest("cast", "spell", **{"as": "Shaman"})).values()) == ["Hex", "Chant"]
    assert "10 + 9 = 19 against 17" in await coven.gm("/cast spell:Hex target:Rurik as:Shaman", 10, 9, ON_THE_HEAD, 1)
    card = coven.public()[-1]
    assert (card.colour, card.numbers & {10, 19, 17, 8}) == (Colour.FAILURE, set())
    assert (await coven.gm.tap(card, "Cast again", *FAILS)).numbers == set()
    await coven.gm("/cast spell:Zap (13) as:Shaman", *FAILS)
    assert coven.public()[-1].text == "Shaman casts Zap\n❌ The spell fails"
    assert "against 12" in await coven.gm("/cast spell:Fire Ball target:Kurt as:Shaman", *FAILS)


# Cast again


async def test_cast_again_repeats_everything_once_and_only_for_the_caster(coven):
    first = await coven.eva("/cast spell:Spark target:Kurt, Hilda dice:1 channel:true ingredient:1", 99, 2)
    assert (await coven.anna.tap(first, "Cast again")).refuses("Only Ilse's player")
    await coven.restart()
    second = await coven.eva.tap(first, "Cast again", 5, 4, ON_THE_HEAD, 4, ON_THE_HEAD, 5)
    assert "🎲 4 + Channelling 2 + Ingredient 1 = 7 against 7" in second
    assert await wounds(coven, "Kurt", "Hilda") == [10, 9]
    assert ("Cast again" in first.buttons, "Cast again" in second.buttons) == (False, True)
    await coven.gm("/gm undo")
    assert (second.undone, "Cast again" in first.buttons) == (True, True)


async def test_a_double_tap_casts_again_once(coven):
    card = await coven.eva("/cast spell:Sleep", *FAILS)
    assert (await twice(coven.eva.tap, card, "Cast again", *WORKS)).refuses("cast again already")
    assert [each.spell.works for each in coven.public() if " casts " in each] == [False, True]


async def test_cast_again_takes_a_corrected_number_and_calls_for_a_miscast(coven):
    card = await coven.eva("/cast spell:Sleep dice:1", 5)
    await correct(coven, card, number="5")
    await coven.eva.tap(card, "Cast again", 1)
    again, call = coven.public()[-2:]
    assert ("1 against 5" in again, again.spell, call.waiting_for) == (True, Spell(False, True), ["Ilse"])


async def test_cast_again_goes_with_a_deleted_target(coven):
    card = await coven.eva("/cast spell:Spark target:Kurt", *FAILS)
    await coven.anna.tap(await coven.anna("/char delete Kurt"), "Delete")
    assert (await coven.eva.tap(card, "Cast again")).refuses("Kurt is no longer")
    assert "Cast again" not in card.buttons


async def test_cast_again_spares_whoever_was_taken_out(coven):
    await coven.gm("/fight start order:Ilse, Mutant, Shaman")
    card = await coven.eva(
        "/cast spell:Spark target:Mutant, Shaman damage:20", 3, 4, ON_THE_HEAD, 1, 50, ON_THE_HEAD, 1, 50
    )
    await coven.gm.tap(card, "Take Mutant out")
    again = await coven.eva.tap(card, "Cast again", 3, 4, ON_THE_HEAD, 1, 50)
    assert again.blow.victim == "Shaman"
    await coven.gm.tap(again, "Take Shaman out")
    assert "Cast again" not in again.buttons


async def test_spells_move_with_an_archive(coven):
    await coven.eva("/cast spell:Spark target:Kurt, Mutant channel:true", 5, 3, 4, ON_THE_HEAD, 4, ON_THE_HEAD, 5)
    await coven.eva.tap(await coven.eva("/cast spell:Sleep divine:false ingredient:1", *FAILS), "Cast again", *WORKS)
    await assert_it_moves_whole(coven)


async def test_a_players_own_spell_is_erased_with_them_whoever_cast_it(coven):
    await coven.gm("/cast spell:Spark target:Kurt as:Ilse", 3, 4, ON_THE_HEAD, 4)
    await erase(coven.eva)
    assert "Spark" not in json.dumps(await coven.gm.export())


# The turn card


async def test_picking_a_missile_makes_the_card_its_result_and_passes_the_turn(coven):
    await coven.gm("/fight start order:Ilse, Mutant")
    card = coven.turn_card
    assert len(card.handle.components) == 5
    assert spell_options(card)["Magic Dart at Mutant"] == "casting number 6, damage 3"
    assert (await coven.anna.pick(card, "Magic Dart")).refuses("It is Ilse's turn")
    await coven.eva.pick(card, "Magic Dart", *WORKS, ON_THE_HEAD, 5)
    assert (card.blow.victim, "Cast again" in card.buttons, coven.turn_card.up) == ("Mutant", False, "Mutant")
    assert await wounds(coven, "Mutant") == [6]
    await coven.gm("/gm undo")
    assert (card.undone, coven.turn_card.up, await wounds(coven, "Mutant")) == (True, "Ilse", [11])


async def test_a_kept_turn_stays_and_a_second_pick_casts_nothing(coven):
    await coven.gm("/fight start order:Ilse, Mutant")
    await coven.eva.tap(coven.turn_card, "Keep the turn")
    card = coven.turn_card
    assert (await twice(coven.eva.pick, card, "Sleep", *WORKS)).refuses("passed already")
    assert (card.spell.works, coven.public()[-1].up) == (True, "Ilse")


async def test_a_miscast_on_the_turn_card_posts_its_call(coven):
    await coven.gm("/fight start order:Ilse, Mutant")
    await coven.eva.pick(coven.turn_card, "Sleep", 1, 1, 42)
    spell, call, turn = coven.public()[-3:]
    assert (spell.spell.all_ones, call.waiting_for, call.pings, turn.up) == (True, ["Ilse"], [coven.eva.id], "Mutant")


async def test_a_band_of_npcs_casts_one_at_a_time_from_the_gms_card(coven):
    await coven.gm("/fight start order:Kurt")
    await coven.gm("/fight add who:Shaman count:2", 1)
    await coven.gm.tap(coven.turn_card, "Next")
    assert coven.turn_card.menus == [["Kurt"]]
    controls = await coven.gm.tap(coven.turn_card, "GM")
    assert (len(controls.handle.components), list(spell_options(controls))) == (5, ["Hex at Kurt", "Chant"])
    await coven.gm.pick(controls, "Hex", *FAILS)
    assert coven.public()[-2].text == "Shaman 1 casts Hex at Kurt\n❌ The spell fails"
    assert coven.turn_card.up == "Shaman ×2"
    await coven.gm.pick(controls, "Chant", 1, 1, 42)
    spell, call, turn = coven.public()[-3:]
    assert ("Shaman 2 casts Chant" in spell, "Shaman 2" in call, turn.up) == (True, True, "Kurt")


async def test_a_long_list_is_cut_to_a_menu_and_no_missile_is_offered_without_a_foe(coven):
    lores = ["Petty Magic (Arcane)", "Lesser Magic", "Arcane Lore (Fire)", "Dark Lore (Chaos)"]
    await coven.gm.brings(sheet("Magister", talents=lores, Mag=4), "/npc import")
    await coven.gm("/fight start order:Magister, Kurt")
    offered = spell_options(await coven.gm.tap(coven.turn_card, "GM"))
    assert (len(offered), sum(" at Kurt" in each for each in offered)) == (25, 5)
    await coven.gm("/fight end")
    await coven.gm("/fight start order:Ilse, Kurt")
    assert list(spell_options(coven.turn_card)) == ["Glowing Light", "Drop", "Sounds", "Marsh Lights", "Sleep"]


# The sheet


async def test_a_sheet_casts_twice_and_stays_on_its_page(coven):
    for what in ("notes", "trappings", "money"):
        await coven.eva(f"/char edit what:{what}", value="long " * 199)
    own = await coven.eva("/char show")
    await coven.eva.tap(own, "Next")
    assert len(own.handle.components) == 5
    for faces, works in ((WORKS, True), (FAILS, False)):
        card = await coven.eva.pick(own, "Sleep", *faces)
        assert (card.private, card.spell.works, "Previous" in own.enabled) == (False, works, True)
    for left in (7, 2):
        await coven.eva.pick(await coven.eva.pick(own, "Magic Dart"), "Rurik", *WORKS, ON_THE_HEAD, 5)
        assert await wounds(coven, "Rurik") == [left]


async def test_a_sheet_casts_only_what_it_shows_and_for_its_own_player(coven):
    assert (await coven.anna("/char show name:Ilse")).menus == []
    own = await coven.eva("/char show")
    await coven.eva("/char edit what:spells value:Sleep (9)")
    assert (await coven.eva.pick(own, "Sleep")).refuses("spells have changed")
    assert "against 9" in await coven.eva.pick(own, "Sleep", *FAILS)
    await coven.eva("/char give player:@dirk")
    assert (await coven.eva.pick(own, "Sleep")).refuses("not your character")


async def test_a_sheet_asks_in_private_at_whom_a_missile_goes(coven):
    own = await coven.eva("/char show")
    question = await coven.eva.pick(own, "Magic Dart")
    assert (question.private, sorted(*question.menus)) == (True, ["Hilda", "Kurt", "Odo", "Rurik"])
    await coven.anna.tap(await coven.anna("/char delete Kurt"), "Delete")
    assert (await coven.eva.pick(question, "Kurt")).refuses("has been deleted")
    assert sorted(*question.menus) == ["Hilda", "Odo", "Rurik"]

    await coven.gm("/fight start order:Ilse, Hilda, Mutant")
    question = await coven.eva.pick(own, "Magic Dart")
    assert question.menus == [["Mutant", "Hilda"]]
    card = await coven.eva.pick(question, "Mutant", *WORKS, ON_THE_HEAD, 5)
    assert (card.private, card.blow.victim, question.controls) == (False, "Mutant", [])
    assert (await wounds(coven, "Mutant"), coven.turn_card.up) == ([6], "Ilse")


async def test_a_missiles_damage_is_put_down_to_its_spell(brawl):
    assert "Damage 4 + Spell 3" in await brawl.dirk("/cast number:6 damage:3 target:Mutant", 5, 6, 11, 4)
