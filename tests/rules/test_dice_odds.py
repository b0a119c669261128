"""Every way that small rolls can fall, against icepool's exact distributions."""

from collections import Counter
from fractions import Fraction

import pytest
from icepool import d

from rules.dice import throw
from tests.dice import ScriptedDice


class AnotherDie(Exception):
    """Carries the sides of the die that a roll asked for after its script ended."""


class OpenEndedDice(ScriptedDice):
    def roll(self, sides):
        if not self.faces:
            raise AnotherDie(sides)
        return super().roll(sides)


def chances(notation, most_dice):
    """The chance of each total, over all the ways to finish within `most_dice` dice."""
    found = Counter()
    paths = [((), Fraction(1))]
    while paths:
        faces, chance = paths.pop()
        try:
            (thrown,) = throw(notation, OpenEndedDice(*faces))
        except AnotherDie as wanted:
            (sides,) = wanted.args
            if len(faces) < most_dice:
                paths += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
        else:
            found[thrown.total] += chance
    return found


def exact(die):
    return {total: die.probability(total) for total in die.outcomes()}


@pytest.mark.parametrize(
    ("notation", "die"),
    [
        ("d%", d(100)),
        ("2d10+20", 2 @ d(10) + 20),
        ("4d6kh3", d(6).highest(4, 3)),
        ("4d4dl1", d(4).highest(4, 3)),
        ("3d6kl2", d(6).lowest(3, 2)),
        ("3d6dh2", d(6).lowest(3, 1)),
        ("5d3dl1dh1", d(3).middle(5, 3)),
        ("2d6ro<3", 2 @ d(6).reroll([1, 2], depth=1)),
        ("3d4ro1kh2", d(4).reroll([1], depth=1).highest(3, 2)),
        ("(d6-d8)*d3/2", (d(6) - d(8)) * d(3) // 2),
    ],
)
def test_rolls_that_must_end(notation, die):
    assert chances(notation, most_dice=6) == exact(die)


@pytest.mark.parametrize(
    ("notation", "die"),
    [
        ("d6!", d(6).explode(depth=9)),
        ("2d4!", 2 @ d(4).explode(depth=9)),
        ("d4!>2", d(4).explode([3, 4], depth=9)),
    ],
)
def test_explosions(notation, die):
    # Past 7 dice, each of these totals more than 20.
    found, expected = chances(notation, most_dice=7), exact(die)
    assert [found[total] for total in range(21)] == [expected.get(total, 0) for total in range(21)]


def test_rerolling_until():
    found = chances("d6r<3", most_dice=6)
    finished = sum(found.values())
    assert finished == 1 - Fraction(1, 3) ** 6
    assert {total: p / finished for total, p in found.items()} == exact(d(6).reroll([1, 2], depth="inf"))
