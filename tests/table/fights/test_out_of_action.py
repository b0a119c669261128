"""Fatal criticals, and what the dead and the stunned cannot do."""

import pytest

from tests.table.fights.conftest import attack
from tests.table.fights.test_second_thoughts import correct


async def felled(play, who, die):
    """A critical of +10, whose effect is 10 for a d100 of 1, 9 for 90 and 8 for 91."""
    return await play.gm(f"/gm damage 30 who:{who} location:head", die)


@pytest.mark.parametrize(("die", "kills"), [(90, True), (91, False)])
async def test_effects_9_and_10_kill(duel, die, kills):
    card = await felled(duel, "Hilda", die)
    assert ("That kills Hilda." in card, "Hilda · Dead" in duel.turn_card) == (kills, kills)


async def test_a_dead_copy_neither_attacks_nor_is_offered_as_a_foe(band):
    await felled(band, "Mutant 1", 1)
    card = await attack(band.gm, 99, 99)
    assert "Mutant 1" not in card
    assert "Attack Mutant 2" in band.turn_card.buttons
    assert band.turn_card.menus[0] == ["Mutant 2", "Mutant 3"]


async def test_the_last_foes_death_offers_to_end_the_fight(duel):
    await felled(duel, "Mutant", 1)
    assert "End the fight" in duel.turn_card.buttons
    await duel.gm("/gm undo")
    assert "End the fight" not in duel.turn_card.buttons


async def test_one_fate_point_survives_every_blow_of_its_card(brawl):
    await brawl.gm("/npc add Troll WS 60 S 90 T 40 A 2 W 30")
    await brawl.dirk("/char defence order:take")
    await brawl.gm("/attack target:Odo as:Troll action:swift", 10, 9, 1, 10, 9, 1)
    card = brawl.public()[-1]
    assert card.text.count("That kills Odo.") == 2
    assert (await brawl.dirk("/attack target:Troll")).refuses("Odo cannot act: Dead")
    await brawl.dirk.tap(await brawl.dirk.tap(card, "Burn"), "Burn it")
    assert "kills" not in card
    assert (await brawl.dirk("/attack target:Troll weapon:Rapier", 90)).outcome == "miss"


async def test_a_killing_blow_that_is_corrected_to_a_miss_leaves_its_victim_alive(brawl):
    await brawl.dirk("/char adjust what:wounds amount:=0")
    card = await brawl.anna("/attack target:Odo", 30)
    await brawl.dirk.tap(card, "Take it", 9, 1)
    assert "Dead" in await brawl.dirk("/char show")
    await correct(brawl, card, diff="hard")
    assert "Dead" not in await brawl.dirk("/char show")


async def test_death_outlasts_the_day_until_a_gm_lifts_it(brawl):
    await felled(brawl, "Hilda", 1)
    await brawl.gm("/gm advance day")
    assert (await brawl.ben("/attack target:Mutant")).refuses("Dead", "remove:true")
    await brawl.gm("/gm condition Dead who:Hilda remove:true")
    assert (await brawl.ben("/attack target:Mutant", 90)).outcome == "miss"


@pytest.mark.parametrize("line", ["/attack target:Mutant", "/cast number:6", "/heal"])
async def test_the_stunned_cannot_act_by_typing(brawl, line):
    await brawl.gm("/gm condition Stunned who:Odo")
    assert (await brawl.dirk(line)).refuses("Odo cannot act: Stunned")


async def test_the_dead_are_left_out_of_the_party_unless_they_are_named(brawl):
    await brawl.gm("/session start")
    await felled(brawl, "Hilda", 1)
    assert (await brawl.gm("/gm call swim")).waiting_for == ["Kurt", "Rurik", "Odo"]
    assert "Hilda" not in await brawl.gm("/gm xp 100 who:everyone")
    assert "Hilda" in await brawl.gm("/gm xp 5 who:Hilda")
    await brawl.gm("/fight start", 3, 2, 1)
    assert "Hilda" not in brawl.turn_card
    for name in ("Kurt", "Rurik", "Odo"):
        await felled(brawl, name, 1)
    assert (await brawl.gm("/gm call swim")).refuses("Everyone in the party is dead")
    await brawl.gm("/gm condition Dead remove:true")
    assert len((await brawl.gm("/gm call swim")).waiting_for) == 4


async def test_lifting_all_conditions_raises_nobody(brawl):
    await felled(brawl, "Hilda", 1)
    await brawl.gm("/gm condition Prone who:Hilda")
    await brawl.gm("/gm condition none who:Hilda")
    sheet = await brawl.ben("/char show")
    assert ("Dead" in sheet, "Prone" in sheet) == (True, False)
    assert (await brawl.gm("/gm condition none who:Hilda")).refuses("lift Dead by its name")


async def test_the_dead_do_not_heal_until_a_correction_lets_them_live(brawl):
    await brawl.dirk("/char adjust what:wounds amount:=0")
    card = await brawl.anna("/attack target:Odo", 30)
    await brawl.dirk.tap(card, "Take it", 9, 1)
    assert (await brawl.ben("/heal who:Odo")).refuses("Odo is dead")
    await brawl.gm("/gm advance day days:14")
    assert await brawl.dirk.pool("Wounds") == (0, 8)
    await correct(brawl, card, diff="hard")
    assert await brawl.dirk.pool("Wounds") == (2, 8)


async def test_a_players_heal_neither_tells_of_an_npcs_death_nor_helps(brawl):
    await felled(brawl, "Mutant", 1)
    assert "dead" not in (await brawl.ben("/heal who:Mutant", 5)).text.lower()
    assert await brawl.gm.pool("Wounds", "Mutant") == (0, 11)


async def test_a_parry_rerolled_with_fortune_takes_the_death_back(brawl):
    await brawl.anna("/char adjust what:wounds amount:=0")
    await brawl.gm("/attack target:Kurt as:Mutant", 10)
    await brawl.anna.tap(card := brawl.public()[-1], "Parry", 90, 9, 1)
    assert "That kills Kurt." in card
    await brawl.anna.tap(card, "Fortune", 5)
    assert "Dead" not in await brawl.anna("/char show")


async def test_a_gms_typed_attack_is_by_a_living_one_of_the_band(band):
    await felled(band, "Mutant 1", 1)
    assert "Mutant 2" in await band.gm("/attack target:Kurt", 90)
