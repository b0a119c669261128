"""What the chart of /odds shows."""

from fractions import Fraction
from typing import Self

from msgspec import Struct

from bot.table.rolls.odds import Forecast
from rules.games import GAMES
from rules.language import known, term
from rules.numbers import plain, signed
from rules.odds import ContestOdds, odds, results
from rules.ruleset import Ruleset
from rules.targets import BASE, DIFFICULTY, Difficulty, Target, Term

_WHOLE = 10_000
"""The pairs of faces on two percentile dice, so a contest's chances are whole numbers of these."""


class Step(Struct, frozen=True):
    label: str
    chance: Fraction
    asked: bool = False
    """This is the difficulty that /odds was asked about."""


class OddsChart(Struct, frozen=True, array_like=True):
    """Small enough to travel in a button. It holds only what its card showed, and nothing of an opponent's target."""

    system: str
    sides: int
    naturals: int
    summed: int
    base: int
    """The target before its difficulty."""
    difficulty: int
    rerolls: int
    wins: int
    losses: int
    """Both are -1 where there is no contest, or none whose chances the viewer may know."""

    @classmethod
    def of(cls, game: Ruleset, forecast: Forecast) -> Self:
        target, contest = forecast.seat.target, forecast.contest
        difficulty = sum(part.value for part in target.terms if part.kind == DIFFICULTY)
        return cls(
            game.key,
            target.sides,
            target.naturals,
            int(target.method == "total"),
            target.value - difficulty,
            difficulty,
            int(forecast.reroll),
            round(contest.win * _WHOLE) if contest else -1,
            round(contest.lose * _WHOLE) if contest else -1,
        )

    @property
    def reroll(self) -> str:
        """The pool that would buy a second die, if any."""
        return GAMES[self.system].spending.reroll if self.rerolls else ""

    @property
    def contest(self) -> ContestOdds | None:
        return ContestOdds(Fraction(self.wins, _WHOLE), Fraction(self.losses, _WHOLE)) if self.wins >= 0 else None

    def steps(self) -> list[Step]:
        """From the likeliest down: each difficulty or, for a total, each total that can be reached."""
        game = GAMES[self.system]
        if self.summed:
            totals = [each.degrees for each in results(game, self._target(self.difficulty))]
            return [
                Step(plain(least), Fraction(sum(total >= least for total in totals), len(totals)))
                for least in sorted(set(totals))
            ]
        named = {each.value: each for each in game.difficulties.by_name.values() if not each.ruling}
        named.setdefault(self.difficulty, Difficulty(known("As asked"), self.difficulty))
        return [
            Step(
                f"{term(each.name)} {signed(value)}", odds(game, self._target(value)).success, value == self.difficulty
            )
            for value, each in sorted(named.items(), reverse=True)
        ]

    def _target(self, difficulty: int) -> Target:
        return Target(
            "",
            (Term(BASE, self.base + difficulty),),
            self.sides,
            GAMES[self.system].lowest_face(self.sides),
            "total" if self.summed else "under",
            naturals=self.naturals,
        )
