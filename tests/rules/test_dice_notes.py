"""Where the dice end and a note begins."""

import pytest

from rules.dice import split_note, throw, without_lead
from rules.errors import Refusal
from tests.dice import ScriptedDice


@pytest.mark.parametrize(
    ("typed", "dice", "note"),
    [
        ("1d10+4 Axe blow", "1d10+4", "Axe blow"),
        ("d100 # +10 for aiming", "d100", "+10 for aiming"),
        ("d100//note", "d100", "note"),
        ("d100 // 2nd try", "d100", "2nd try"),
        ("3#d20#arrows", "3#d20", "arrows"),
        ("3 times d20 arrows", "3 times d20", "arrows"),
        ("2d10 kh1", "2d10 kh1", ""),
        ("4 d 6 k h 3", "4 d 6 k h 3", ""),
        ("2d10 kh1 axe", "2d10 kh1", "axe"),
        ("2d20 kh attack", "2d20 kh", "attack"),
        ("d100 <= 52 axe", "d100 <= 52", "axe"),
        ("4dF fight", "4dF", "fight"),
        ("d10 https://example.com/d6?a=1#b", "d10", "https://example.com/d6?a=1#b"),
        ("d10 # see https://example.com", "d10", "see https://example.com"),
        ("d10 https://example.com/a;d6; d4", "d10; d4", "https://example.com/a;d6"),
        ("d100 attack; d10+4 damage", "d100; d10+4", "attack; damage"),
        ("d100 # attack; 3#d10", "d100; 3#d10", "attack"),
        ("k100 atak; w 2 rundzie", "k100", "atak; w 2 rundzie"),
        ("W100 Angriff; W10", "W100; W10", "Angriff"),
        ("d10 # Erk", "d10", "Erk"),
        ("d10 sword + shield", "d10", "sword + shield"),
        ("d100 run; dodge; 2 of them", "d100", "run; dodge; 2 of them"),
    ],
)
def test_dice_and_note(typed, dice, note):
    assert split_note(typed) == (dice, note)


@pytest.mark.parametrize("dice", ["2d10", "1k10 + 4"])
@pytest.mark.parametrize(
    "note",
    [
        "rapier",
        "elf",
        "kick",
        "dagger",
        "red",
        "deer",
        "roll",
        "hit",
        "wolf",
        "w głowę",
        "a blow",
        "(axe)",
        "🔥",
        "<@123>",
        "goblin 2",
        "vs orc",
        "keep watch",
    ],
)
def test_a_word_that_starts_like_a_rule_is_a_note(dice, note):
    assert split_note(f"{dice} {note}") == (dice, note)


@pytest.mark.parametrize(
    "typed",
    [
        *("1d10 + x", "1d10 + SB", "1d10 +SB", "1d10 4", "1d10 4 axe", "1d10+4axe", "1d10 x2", "1d1o axe", "d10 ^ 2"),
        *("2d10 kj1", "2d20 hk", "d10 r hand", "d10 ! axe", "1k10+4 w 2 rundzie", "d10//2", "52 gossip", "# axe"),
        *("1d10 axe +4", "1d10 and 1d6 fire", "d100 axe <=52", "d100 <= axe", "d100; axe", "d10 secrt: true"),
        *("d20 adv", "4d6 drop lowest", "d100 vs 52", "d10 plus 4"),
        *("d20+5 Stealth adv", "d20 with advantage", "d20 (dis)", "4d6 stats drop lowest", "d10 axe plus 4"),
        *("d10 axe +SB", "4d6 ie", "d10 Erk", "d10 Kerr # axe", "d100; 3 arrows", "4d6k>3", "d100 != 52"),
    ],
)
def test_a_slip_is_refused_and_not_taken_for_a_note(typed):
    with pytest.raises(Refusal):
        throw(split_note(typed)[0], ScriptedDice())


@pytest.mark.parametrize("lead", ["", "/r ", "/r", "/ROLL ", "!r ", "dice:", "Skill: ", "/roll dice: "])
def test_a_stray_command_in_front_is_dropped(lead):
    assert without_lead(f"{lead}d100").strip() == "d100"


@pytest.mark.parametrize(("face", "success"), [(52, True), (51, False)])
def test_two_equals_signs_compare(face, success):
    dice = ScriptedDice()
    dice.show(face)
    [made] = throw(split_note("d100 == 52 axe")[0], dice)
    assert (str(made.goal), made.success) == ("= 52", success)
