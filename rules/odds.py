"""The exact chances of tests and contests, found by judging every face of the die."""

from collections import Counter
from fractions import Fraction

from msgspec import Struct

from rules.ruleset import Ruleset
from rules.targets import Result, Target


class Odds(Struct, frozen=True):
    """The chance of each outcome of one test."""

    outcomes: tuple[tuple[Result, Fraction], ...]
    """One result for each different verdict, from the lowest face up, with its chance."""

    @property
    def success(self) -> Fraction:
        """The chance that the test succeeds."""
        return sum((chance for result, chance in self.outcomes if result.success), Fraction())

    @property
    def with_reroll(self) -> Fraction:
        """The chance of success if a failure may be rolled once more."""
        return 1 - (1 - self.success) ** 2


class ContestOdds(Struct, frozen=True):
    """One side's chances of winning and of losing an opposed test."""

    win: Fraction
    lose: Fraction

    @property
    def undecided(self) -> Fraction:
        """The chance that neither side wins."""
        return 1 - self.win - self.lose

    @property
    def win_with_rerolls(self) -> Fraction | None:
        """The chance of winning when both roll until someone does, if anyone can."""
        return self.win / (self.win + self.lose) if self.win or self.lose else None


def results(game: Ruleset, target: Target) -> list[Result]:
    """Every way that the test can go, each as likely as the next."""
    if not target.rolled:
        return [Result(target, None, target.method == "passes")]
    return [game.judge(target, face) for face in target.faces]


def odds(game: Ruleset, target: Target) -> Odds:
    """Work out the chance of each outcome of a test against this target."""
    every = results(game, target)
    alike: dict[tuple[bool | None, int], list[Result]] = {}
    for result in every:
        alike.setdefault((result.success, result.degrees), []).append(result)
    return Odds(tuple((group[len(group) // 2], Fraction(len(group), len(every))) for group in alike.values()))


def contest_odds(game: Ruleset, mine: Target, theirs: Target) -> ContestOdds:
    """Work out the chances of an opposed test, for the side that rolls against `mine`."""
    ours = Counter(map(game.standing, results(game, mine)))
    others = Counter(map(game.standing, results(game, theirs)))
    wins = ties = beaten = 0
    for standing in sorted(ours | others):
        wins += ours[standing] * beaten
        ties += ours[standing] * others[standing]
        beaten += others[standing]
    pairs = ours.total() * others.total()
    return ContestOdds(Fraction(wins, pairs), Fraction(pairs - wins - ties, pairs))
