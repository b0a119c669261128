"""Dice notation by example."""

import subprocess
import sys
from pathlib import Path

import pytest

from rules.dice import Die, Handful, SystemDice, budget, throw
from rules.errors import Refusal
from tests.dice import ScriptedDice, SeededDice

struck = "~~{}~~".format


@pytest.mark.parametrize(
    ("notation", "faces", "working", "total"),
    [
        ("d%", [100], "[100]", 100),
        ("2d10+20", [3, 9], "[3, 9] + 20", 32),
        ("4d6kh3+2", [6, 5, 3, 1], "[6, 5, 3, ~~1~~] + 2", 16),
        ("2d20kl", [17, 4], "[~~17~~, 4]", 4),
        ("4d6dh1dl1", [2, 6, 1, 4], "[2, ~~6~~, ~~1~~, 4]", 6),
        ("2d10!", [10, 10, 3, 4], "[10!, 10!, 3, 4]", 27),
        ("d6!>=5", [5, 6, 4], "[5!, 6!, 4]", 15),
        ("d6r<3", [1, 2, 3], "[~~1~~, ~~2~~, 3]", 3),
        ("d6ro<3", [1, 2], "[~~1~~, 2]", 2),
        ("2d6kl1!r1", [1, 6, 1, 2, 3], "[~~1~~, ~~6!~~, ~~1~~, 2, ~~3~~]", 2),
        ("2d6!kh3", [2, 3], "[2, 3]", 5),
        ("2+d6*3", [4], "2 + [4] × 3", 14),
        ("(2+d6)*3", [4], "(2 + [4]) × 3", 18),
        ("10-d4-d4", [1, 2], "10 − [1] − [2]", 7),
        ("d10/2*2", [7], "[7] ÷ 2 × 2", 6),
        ("4dF+2", [1, 2, 3, 1], "[−, 0, +, −] + 2", 1),
        ("3dfkh2", [1, 2, 3], "[~~−~~, 0, +]", 1),
        ("-d10/2", [7], "−[7] ÷ 2", -4),
    ],
)
def test_a_throw_shows_every_die(notation, faces, working, total):
    dice = ScriptedDice(*faces)
    (thrown,) = throw(notation, dice)
    assert (thrown.working(struck), thrown.total) == (working, total)
    assert not dice.faces


def test_the_working_says_what_became_of_each_die():
    (thrown,) = throw("2d6r1!kh2", ScriptedDice(1, 6, 2, 5))
    dice = (Die(1, "rerolled"), Die(6, exploded=True), Die(2, "dropped"), Die(5))
    assert thrown.parts == (Handful(6, dice),)


@pytest.mark.parametrize(
    ("tidy", "spellings"),
    [
        ("1d100", ["d100", "D%", "1k100", "K100", "1W100", " 1 d\u00a0100\n", "+d0100"]),
        ("4d6kh3", ["4D6KH3", "4d6k3", "4k6k3", "4 d 6 k h 3", "4d6 k3"]),
        ("4d6dl1", ["4d6d1", "4d6dl", "4d6 dl 1"]),
        ("1d6!6", ["d6e6", "d6e=6"]),
        ("1d6r<=2", ["d6rr<=2", "d6 r ≤ 2"]),
        ("4d6ro1!kh3", ["4d6kh3!ro1"]),
        ("1d6 − 2 × 3 ÷ 4", ["d6-2*3/4", "d6−2×3÷4", "d6 – 2·3 / 4"]),
        ("6 × 1d6", ["6*d6", "6×d6"]),
    ],
)
def test_spellings(tidy, spellings):
    for spelling in spellings:
        assert [thrown.notation for thrown in throw(spelling, SeededDice(1))] == [tidy], spelling


@pytest.mark.parametrize("repeats", ["3x ", "3x", "3 X ", "3#", "3 # ", "x3 ", "3 times "])
def test_repeats_are_separate_throws(repeats):
    throws = throw(f"{repeats}1d20+1", ScriptedDice(4, 20, 9))
    assert [(each.notation, each.total) for each in throws] == [("1d20 + 1", n) for n in (5, 21, 10)]


@pytest.mark.parametrize(
    ("cause", "notations"),
    [
        ("nothing to roll", ["", " \n", "3x", ";"]),
        ("sign is missing", ["1 2", "d1 00", "1 2d6", "5d6 d4", "4d6kh1 2"]),
        ("stops too soon", ["d6+", "(d6", "d6r<", "d100<=", "d6; d6+"]),
        ("cannot be read", ["fireball", "d", "d6)", "1.5", "d6²", "d٦", "2(d6)", "1<d6<5", "d6=>3", "x12d6", "--1"]),
        ("repeat or a multiplication", ["3d6x10", "4d6kh3 x 6"]),
        ("at least one die", ["0d6", "d0"]),
        ("never end", ["d1!", "d6r<7", "d6!>0", "d1r", "d6r<6!", "d6r>3!<4", "d6ro1!>=1"]),
        ("No face", ["d6r7", "d6!>6", "d6r<1", "d6!0"]),
        ("one rule", ["d6!!", "d6r1r2"]),
        ("keeps more", ["2d6kh3", "4d6dl2kh3"]),
        ("no dice to count", ["2d6kh0", "2d6dl2", "2d6d8"]),
        ("divides by zero", ["1/0", "1/(2-2)"]),
        ("300 characters", ["1" + " " * 300, "1+" * 75 + "1", "20x 1+2+3+4+5"]),
        ("10 deep", ["(" * 11 + "1" + ")" * 11]),
        ("6 digits", ["1000000", "d1000000", "d6r<1000000", "1000000x d6"]),
        ("9 digits", ["100000*10000", "-100000*10000"]),
        ("1 to 20 times", ["0x d6", "21x d6", "20x d6; d6", "1;" * 21]),
        ("200 dice", ["201d6", "100d6-(-101d6)", "3x 67d6", "100d6; 101d6", "201dF"]),
        ("not with dice", ["d100<=d100", "d100<=52 d10"]),
        ("Fudge", ["0dF", "4dF!", "4dFr1"]),
    ],
)
def test_refused_before_a_die_is_thrown(cause, notations):
    for notation in notations:
        with pytest.raises(Refusal, match=cause):
            throw(notation, ScriptedDice())


@pytest.mark.parametrize(
    ("notation", "total"),
    [
        ("1" + " " * 299, 1),
        ("1+" * 74 + "1", 75),
        ("(" * 10 + "1" + ")" * 10 + "+(1)", 2),
        ("999999*1000+999", 999_999_999),
        ("20x 10d1", 200),
        ("d1ro1", 1),
    ],
)
def test_each_limit_can_be_reached(notation, total):
    assert sum(thrown.total for thrown in throw(notation, SeededDice(1))) == total


@pytest.mark.parametrize(
    ("notation", "faces"),
    [("d6!", [6] * 200), ("d6r1", [1] * 200), ("2x d6!", [6] * 150 + [1] + [6] * 49)],
)
def test_rerolls_and_explosions_of_all_repeats_share_the_budget(notation, faces):
    dice = ScriptedDice(*faces)
    with pytest.raises(Refusal, match="200 dice"):
        throw(notation, dice)
    assert not dice.faces


def test_a_refusal_quotes_the_text_from_where_reading_stopped():
    with pytest.raises(Refusal, match="from “fire \\+ 2” on"):
        throw("2x 4d6kh3 + 100 fire + 2", ScriptedDice())


def test_a_refusal_keeps_the_case_and_signs_that_were_typed():
    with pytest.raises(Refusal, match="from “İB-2 ≤ 3” on"):
        throw("2X D10 ≤ 4*İB-2 ≤ 3", ScriptedDice())


@pytest.mark.parametrize(
    ("notation", "faces", "success", "passing"),
    [
        ("1d100<=52", [52], True, 1),
        ("d100 < 52", [52], False, 0),
        ("d100 ≤ 42+10", [53], False, 0),
        ("d6=6", [6], True, 1),
        ("3d10>=8", [9, 2, 8], True, 2),
        ("3d10kl2>8", [9, 2, 3], False, 0),
        ("2d6+3>=6", [1, 2], True, 0),
        ("4dF>=-1", [1, 1, 2, 2], False, 4),
        ("d10!10>=8", [10, 8], True, 2),
        ("(d10!)>=8", [9], True, 1),
        ("d10!>=8", [9, 1], None, None),
        ("d6r<3", [2, 3], None, None),
    ],
)
def test_a_comparison_judges_the_total_and_each_die_that_counts(notation, faces, success, passing):
    (thrown,) = throw(notation, ScriptedDice(*faces))
    assert (thrown.success, thrown.passing) == (success, passing)


def test_several_rolls_have_their_own_repeats_and_comparisons():
    throws = throw("d100<=52; 2#d10+4;", ScriptedDice(60, 1, 2))
    assert [(each.total, each.success) for each in throws] == [(60, False), (5, None), (6, None)]


def test_a_divisor_that_falls_as_zero_is_refused():
    with pytest.raises(Refusal, match="divides by zero"):
        throw("6/(d2-1)", ScriptedDice(1))


def test_the_limits_add_up_to_what_can_be_shown():
    die = len(struck("9" * budget.DIGITS + "!") + ", ")
    line = len(f"-{'9' * budget.TOTAL_DIGITS}") + len("  = \n")
    assert budget.DICE * die + 2 * budget.LENGTH + budget.REPEATS * line <= budget.SHOWN


def test_a_full_budget_of_the_widest_dice_can_be_shown():
    throws = throw("20x d999999!kl1", ScriptedDice(*([999_999] * 9 + [999_998]) * 20))
    text = "\n".join(f"{each.notation} {each.working(struck)} = {each.total}" for each in throws)
    assert 2900 < len(text) <= budget.SHOWN


def test_system_dice_show_every_face_and_no_other():
    dice = SystemDice()
    assert {dice.roll(4) for _ in range(500)} == {1, 2, 3, 4}


def test_importing_the_dice_does_not_load_the_parser():
    check = "import sys, rules.dice; sys.exit('lark' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", check], cwd=Path(__file__).parents[2]) == 0
