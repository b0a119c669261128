"""Chaos Fantasy's numbers. Its conditions are played through in tests/table."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.games import GAMES
from rules.odds import odds
from rules.sheet import Sheet, Skill
from rules.targets import Attempt, Roller

GAME = GAMES["chaos"]


def target(subject, numbers, level=1, **attempt):
    return GAME.target(Roller(Sheet("chaos", "Joe", numbers, {"Driving": Skill(level)})), Attempt(subject, **attempt))


@pytest.mark.parametrize(("stat", "bonus"), [(3, 0), (4, 1), (7, 1), (8, 2), (12, 3), (15, 3), (16, 4), (20, 5)])
def test_every_four_points_of_a_stat_add_a_level(stat, bonus):
    assert target("Driving", {"Strength": stat}, stat="Strength").value == 1 + bonus


@given(st.integers(0, 40), st.integers(0, 2), st.integers(1, 15))
def test_stat_and_ki_add_at_most_five_together(stat, ki, level):
    made = target("Driving", {"Agility": stat}, level, stat="Agility", boost=ki)
    assert made.value == level + min(5, stat // 4 + ki)


def test_equal_or_under_with_the_margin_as_quality():
    results = [GAME.judge(target("Driving", {}, 4), face) for face in (1, 4, 5)]
    assert [(each.success, each.degrees) for each in results] == [(True, 3), (True, 0), (False, 0)]


def test_no_face_passes_or_fails_by_itself():
    assert GAME.judge(target("Driving", {}, 10), 10).success
    assert not GAME.judge(target("0", {}), 1).success


@pytest.mark.parametrize(
    ("penalties", "band"),
    [
        ((1, 3), "Tricky"),
        ((4, 6), "Demanding"),
        ((7, 11), "Professional"),
        ((12, 15), "Masterly"),
        ((16, 99), "Near impossible"),
    ],
)
def test_the_bands(penalties, band):
    assert [GAME.difficulties.read(f"-{penalty}").name for penalty in penalties] == [band, band]


@pytest.mark.parametrize(("value", "ki", "percent"), [(40, 0, 41), (40, 2, 61), (0, 0, 1), (120, 0, 99)])
def test_a_resist_reads_00_to_99_with_both_ends_certain(value, ki, percent):
    assert odds(GAME, target("Resist Stun", {"Resist Stun": value}, boost=ki)).success * 100 == percent


def test_a_feeble_stat_fails_its_checks():
    assert [target("Strength", {"Strength": stat}).method for stat in (2, 3)] == ["fails", "total"]
    assert [target("Perception", {"Perception": stat}).method for stat in (3, 4)] == ["fails", "total"]
