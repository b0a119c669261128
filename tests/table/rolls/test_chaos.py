"""Chaos Fantasy: skills, stats and Ki."""

import pytest

from tests.table.facts import GM_ONLY, Roll
from tests.table.sheets import chaos as sheet


async def test_joe_stands_at_10_then_at_3(chaos):
    card = await chaos.anna("/test ancient languages stat:intelligence talent:cuneiform")
    assert "Ancient Languages: target 10\nAncient Languages 6 + Intelligence bonus 2 + Cuneiform 2" in card
    card = await chaos.anna("/test ancient languages stat:intelligence talent:cuneiform diff:-9 ki:2", 3)
    assert card.roll() == Roll(die=3, target=3, success=True, degrees=0, ki=2)
    assert card.roll().terms == {
        "Ancient Languages": 6,
        "Intelligence bonus": 2,
        "Cuneiform": 2,
        "Ki": 2,
        "Professional": -9,
    }
    assert await chaos.anna.pool("Ki") == (3, 5)


async def test_the_target_comes_first_and_ki_leaves_once_with_the_roll(chaos):
    card = await chaos.anna("/test ancient languages diff:-9")
    assert "Pick the stat" in card
    assert (await chaos.anna.tap(card, "Roll")).refuses("needs the stat")
    assert (await chaos.ben.pick(card, "Agility")).refuses("no roll waiting")
    await chaos.anna.pick(card, "Intelligence")
    assert card.targets == {"Joe": -1}
    assert card.ki_on_offer == [0, 2]
    await chaos.anna.pick(card, "Cuneiform")
    assert card.ki_on_offer == [0, 1, 2]
    assert await chaos.anna.pool("Ki") == (5, 5)
    await chaos.restart()
    assert (await chaos.ben.tap(card, "Roll with 1")).refuses("This roll is Joe's")
    await chaos.anna.tap(card, "Roll with 1", 1)
    assert card.roll() == Roll(die=1, target=2, success=True, degrees=1)
    assert card.menus == []
    assert await chaos.anna.pool("Ki") == (4, 5)


async def test_the_books_own_way_of_asking(chaos):
    assert (await chaos.anna("/test Intelligence + Ancient Languages")).targets == {"Joe": 8}


async def test_ki_is_never_wasted(chaos):
    assert (await chaos.anna("/test stealth stat:agility ki:3")).refuses("from 0 to 2 Ki")
    assert (await chaos.anna("/test stealth stat:agility diff:-9 ki:2")).refuses("would not help")
    shown = await chaos.ben("/test stealth stat:agility ki:2", 10)
    assert shown.roll() == Roll(target=11, terms={"Stealth": 6, "Agility bonus": 4, "Ki": 1})
    assert await chaos.anna.pool("Ki") == (5, 5)
    assert await chaos.ben.pool("Ki") == (2, 3)
    await chaos.ben("/char adjust ki amount:=0")
    assert (await chaos.ben("/test stealth stat:agility ki:1")).refuses("has 0 Ki left")
    assert (await chaos.ben("/test stealth stat:agility")).offers == ["Roll", "GM…"]
    await chaos.gm("/gm advance day")
    assert await chaos.ben.pool("Ki") == (3, 3)


async def test_other_bonuses_fall_outside_the_cap(chaos):
    shown = await chaos.ben("/test stealth stat:agi ki:1 mod:3", 10)
    assert shown.roll() == Roll(target=14, terms={"Stealth": 6, "Agility bonus": 4, "Ki": 1, "own": 3})


async def test_a_waiting_card_does_not_escape_a_later_difficulty(chaos):
    card = await chaos.anna("/test stealth stat:agility")
    await chaos.gm("/gm difficulty -2")
    await chaos.anna.tap(card, "Roll")
    assert card.roll() == Roll(skill="Stealth", target=2, state="waiting")
    assert "The target has changed" in card
    await chaos.anna.tap(card, "Roll", 3)
    assert card.roll() == Roll(die=3, target=2, success=False)
    assert "has changed" not in card


async def test_two_skills_roll_on_the_lower(chaos):
    card = await chaos.ben("/test stealth with:acrobatics stat:intelligence ki:0", 6)
    assert card.roll() == Roll(skill="Stealth with Acrobatics", target=6, success=True, degrees=0)
    assert card.roll().terms == {"Acrobatics": 5, "Intelligence bonus": 1}


async def test_a_difficulty_is_a_penalty_with_a_band(chaos):
    assert (await chaos.anna("/test stealth diff:-16")).roll().terms["Near impossible"] == -16
    assert (await chaos.anna("/test stealth diff:9")).refuses("Write -9")


async def test_the_untrained_pass_a_trivial_task_and_fail_any_other(chaos):
    assert (await chaos.anna("/test driving diff:trivial")).refuses("Only a GM can call a task trivial")
    shown = await chaos.gm("/test driving diff:trivial as:Joe")
    assert shown.roll() == Roll(skill="Driving", die=None, success=True)
    card = await chaos.anna("/test driving stat:intelligence ki:0")
    assert card.roll() == Roll(skill="Driving", die=None, success=False)
    assert "Untrained" in card
    assert (await chaos.anna.tap(card, "GM: allow")).refuses(GM_ONLY)
    await chaos.gm.tap(card, "GM: allow", 2)
    assert card.roll() == Roll(die=2, target=2, success=True, degrees=0)
    assert card.roll().terms == {"Untrained": 0, "Intelligence bonus": 2}


async def test_skills_are_free_text(chaos):
    assert (await chaos.anna("/test basket weaving")).roll() == Roll(skill="Basket Weaving", success=False)
    assert (await chaos.anna("/test stelth")).roll() == Roll(skill="Stealth", target=3, state="waiting")
    assert "Demolitions · untrained" in await chaos.anna.suggest("test", "skill", "demo")


async def test_a_stat_alone_is_a_total_for_the_gm(chaos):
    assert "Intelligence: Total 16\n🎲 7 + 9 (1 Ki spent)" in await chaos.anna("/test intelligence ki:1", 7)


async def test_the_extended_talent_is_a_house_rule(chaos):
    await chaos.anna("/char talent Cuneiform skill:Ancient Languages rank:extended")
    assert (await chaos.anna("/test ancient talent:cun")).roll().terms["Cuneiform"] == 4
    await chaos.gm("/campaign settings extended_talent:3")
    assert (await chaos.anna("/test ancient talent:cun")).roll().terms["Cuneiform"] == 3


async def test_a_limit_break_takes_a_skill_to_15(chaos):
    assert (await chaos.anna("/char skill Stealth level:11")).refuses("Limit Break")
    await chaos.anna("/char skill Stealth level:15 limit_break:true")
    assert (await chaos.anna("/test stealth")).roll().target == 15


async def test_odds_for_each_ki(chaos):
    card = await chaos.anna("/odds ancient languages stat:int talent:cuneiform diff:-9")
    assert card.odds == {"succeed": 10, "1 Ki": 20, "2 Ki": 30}


async def test_a_secret_untrained_attempt_can_still_be_allowed(chaos):
    card = await chaos.anna("/test driving secret:true")
    await chaos.anna.tap(card, "Ask the GM")
    await chaos.gm.tap(await chaos.gm.pick(await chaos.gm("/gm pending"), "Driving"), "GM: allow")
    await chaos.anna.tap(card, "Check")
    await chaos.anna.pick(card, "Agility")
    await chaos.anna.tap(card, "Roll", 1)
    assert card.roll().success
    assert not any("Driving" in each for each in chaos.public())


async def test_a_waiting_test_closes_when_its_character_has_gone(chaos):
    card = await chaos.anna("/test stealth")
    await chaos.anna.tap(await chaos.anna("/char delete"), "Delete")
    await chaos.anna.tap(card, "Roll")
    assert card.roll().state == "left"
    assert card.buttons == ["GM…"]


async def test_a_stat_beside_the_skill_is_not_part_of_its_name(chaos):
    for typed in ("acrobatics agility", "agility acrobatics", "acrobatcs agi", "acrobatics + agility"):
        shown = await chaos.ben("/test", skill=typed)
        assert shown.roll() == Roll(target=9, terms={"Acrobatics": 5, "Agility bonus": 4})
    assert (await chaos.ben("/test sneak agility -2")).roll() == Roll(skill="Stealth", target=8, state="waiting")
    assert (await chaos.ben("/test stealth at the inn")).refuses("Stealth is clear, but not “at the inn”")
    assert (await chaos.gm.tap(await chaos.gm("/gm call stealth agility blind"), "No", 1, 1)).private


async def test_a_percentage_is_not_rolled_on_the_d10_and_the_advice_works(chaos):
    assert (await chaos.anna("/test 45")).refuses("/roll d100<=45")
    assert (await chaos.gm("/oppose stealth against:Thug 45 as:Joe")).refuses("a target for the d10")
    assert (await chaos.dirk("/test stealth")).refuses("as in /test 6.")
    assert (await chaos.dirk("/test 6", 6)).roll().success


@pytest.mark.parametrize(("skills", "tried"), [({"Basketry": 2, "Driving": 3}, "Driving"), ({}, "Agility")])
async def test_a_new_character_is_told_to_try_what_they_can_roll(chaos, skills, tried):
    assert f"Try /test {tried}." in await chaos.cora.brings(sheet("Tam", skills, Agility=5))
    assert "Roll" in (await chaos.cora(f"/test {tried}")).buttons


async def test_a_waiting_stat_check_keeps_the_spelling_of_its_die(chaos):
    assert "\nd10 + 4" in await chaos.anna("/oppose agility against:Mara")


@pytest.mark.parametrize(
    ("written", "ki", "warning"),
    [
        ("Ki 9, FOR 7", 9, ""),
        ("FOR 7\nHP 21  Ki 7  Chakra 4", 7, ""),
        ("FOR 7, Ki +2", 9, ""),
        ("FOR 7, Ki 3/9", 9, "was read as 9 when full"),
        ("FOR 7, Ki Bonus 1, Ki 9", 8, "“Ki 9” is not Fortitude plus Ki Bonus"),
        ("FOR 7\nResists: Stun 45%, Cold 30%, Poison 20%", 7, "“Cold 30%” could not be read"),
    ],
)
async def test_a_pasted_block_may_state_its_ki(chaos, written, ki, warning):
    text = f"Tam\n{written}\nResists: KO/Death 30%"
    preview = await chaos.cora.submit(await chaos.cora("/char import"), {"text": text})
    assert warning in preview if warning else "Check these" not in preview
    assert "Resist Knockout/Death 30%" in preview
    await chaos.cora.tap(preview, "Save")
    assert await chaos.cora.pool("Ki") == (ki, ki)


async def test_editing_or_advancing_ki_changes_the_whole_pool(chaos):
    await chaos.gm("/gm xp 10")
    await chaos.anna("/char advance what:Ki cost:10")
    assert await chaos.anna.pool("Ki") == (6, 6)
    for ki in (9, 5):
        await chaos.anna(f"/char edit what:Ki value:{ki}")
        assert await chaos.anna.pool("Ki") == (ki, ki)
    assert (await chaos.anna("/char edit what:Ki value:-1")).refuses("looks like a change")
