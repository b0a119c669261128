"""The GM's own conditions, with how long they last and what they add to tests."""

import pytest

from tests.table.facts import GM_ONLY, Roll
from tests.table.fights.conftest import attack


async def test_a_modifier_stacks_with_difficulty_and_is_named_on_each_card(duel):
    await duel.gm("/gm condition bleeding who:Kurt mod:-5")
    await duel.gm("/gm difficulty challenging")
    assert duel.turn_card.fighters["Kurt"].conditions == ["Bleeding (−5)"]
    terms = {"Challenging": -10, "Bleeding": -5}
    assert (await attack(duel.anna, 99)).roll() == Roll(target=20, terms={"Weapon Skill": 35, **terms})
    await duel.anna.tap(card := await attack(duel.gm, 10), "Dodge", 16)
    assert card.roll("Kurt") == Roll(target=16, terms={"Agility": 31, **terms})
    assert (await duel.anna("/test agility", 99)).roll() == Roll(target=16, terms={"Agility": 31, **terms})


async def test_setting_it_again_replaces_it_and_it_is_lifted_by_name(brawl):
    assert (await brawl.anna("/gm condition Bleeding who:Kurt")).refuses(GM_ONLY)
    for mod in (-10, -20):
        await brawl.gm(f"/gm condition Bleeding who:Kurt mod:{mod}")
    await brawl.gm("/gm advance day")
    assert (await brawl.anna("/test agility", 99)).roll().target == 11
    await brawl.gm("/gm condition bleeding who:Kurt remove:true")
    assert (await brawl.anna("/test agility", 99)).roll().target == 31


async def test_rounds_count_down_and_come_back_with_an_undo(duel):
    await duel.gm("/gm condition Bleeding who:Hilda lasts:2 rounds")
    for left in (["Bleeding (1 round)"], []):
        await duel.gm("/gm advance round")
        assert duel.turn_card.fighters["Hilda"].conditions == left
    await duel.gm("/gm undo")
    assert duel.turn_card.fighters["Hilda"].conditions == ["Bleeding (1 round)"]


async def test_days_outlast_scenes(chaos):
    await chaos.gm("/gm condition Marsh fever who:Joe lasts:2 days mod:-1")
    for to, target in (("scene", 3), ("day", 3), ("day", 4)):
        await chaos.gm(f"/gm advance {to}")
        assert (await chaos.anna("/test stealth stat:agility ki:0", 1)).roll().target == target


@pytest.mark.parametrize("lasts", ["0 rounds", "-2 days", "soon", "1000 days"])
async def test_a_duration_that_is_not_understood_is_refused(brawl, lasts):
    assert (await brawl.gm("/gm condition Bleeding who:Kurt", lasts=lasts)).refuses("is not a duration")


@pytest.mark.parametrize("name", ["Bleeding", "Poisoned", "Blinded", "Stung", "Burning", "Drunk", "Fear of **rats**"])
async def test_a_name_of_the_gms_own_is_kept_as_typed(duel, name):
    await duel.gm("/gm condition", condition=name, who="Kurt", mod=-5)
    assert duel.turn_card.fighters["Kurt"].conditions == [f"{name} (−5)"]
    assert name in await attack(duel.anna, 99)


async def test_what_lasts_rounds_ends_with_the_fight_and_what_lasts_days_does_not(duel):
    await duel.gm("/gm condition stunned who:Kurt lasts:5 rounds")
    await duel.gm("/gm condition Flux who:Kurt lasts:5 days")
    await duel.gm("/fight end")
    assert (await duel.gm("/fight start order:Kurt")).fighters["Kurt"].conditions == ["Flux (5 days)"]
