"""/stats: the dice that were rolled, compared with what fair dice would give."""

import math
from collections.abc import Sequence

from msgspec import Struct

from bot.records.searches import Search
from bot.storage import luck
from bot.storage.luck import Dice
from bot.table.core.acts import Visit

MOST_USED = 5
_BANDS = 10
_ENOUGH_PER_BAND = 5
"""Below this many expected in each, the chi-squared test is not to be trusted."""


class Spread(Struct, frozen=True):
    """How one kind of die fell, in bands that are equally likely."""

    sides: int
    lowest: int
    counts: tuple[int, ...]

    @property
    def rolled(self) -> int:
        return sum(self.counts)

    @property
    def enough(self) -> int:
        """How many rolls it takes to judge the die."""
        return _ENOUGH_PER_BAND * len(self.counts)

    @property
    def bands(self) -> list[range]:
        width = self.sides // len(self.counts)
        return [range(first, first + width) for first in range(self.lowest, self.lowest + self.sides, width)]

    @property
    def chance(self) -> float:
        """The probability that a fair die falls at least this unevenly."""
        return unevenness(self.counts)


class Luck(Struct, frozen=True):
    judged: int
    """The number of dice that were rolled against a target. A stat check has no target."""
    passes: int
    expected: float
    deviation: float
    """The standard deviation of the passes."""
    skills: list[tuple[str, int]]
    spreads: list[Spread]


async def report(visit: Visit, search: Search) -> Luck:
    dice, skills = await luck.count(visit.store, visit.table.id, visit.viewer, search)
    judged, passes, expected, variance = 0, 0, 0.0, 0.0
    for sides, face, passing, times in dice:
        if passing is not None:
            chance = passing / sides
            judged += times
            passes += times * (face <= passing)
            expected += times * chance
            variance += times * chance * (1 - chance)
    most_used = sorted(skills.items(), key=lambda each: (-each[1], each[0]))[:MOST_USED]
    spreads = [_spread(dice, sides, visit.game.lowest_face(sides)) for sides in sorted({die[0] for die in dice})]
    return Luck(judged, passes, expected, math.sqrt(variance), most_used, spreads)


def _spread(dice: Dice, sides: int, lowest: int) -> Spread:
    counts = [0] * (sides if sides % _BANDS else _BANDS)
    for its_sides, face, _, times in dice:
        if its_sides == sides:
            counts[(face - 1) * len(counts) // sides] += times
    return Spread(sides, lowest, tuple(counts))


def unevenness(counts: Sequence[int]) -> float:
    """The p-value of Pearson's chi-squared test against equal counts."""
    expected, freedom = sum(counts) / len(counts), len(counts) - 1
    half = sum((count - expected) ** 2 for count in counts) / expected / 2
    if not half:
        return 1.0
    # For whole degrees of freedom the tail is a finite sum, which spares the bot SciPy.
    powers = [freedom / 2 - step for step in range(1, freedom // 2 + 1)]
    terms = [math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers]
    return min(1.0, sum(terms) + (math.erfc(math.sqrt(half)) if freedom % 2 else 0))
