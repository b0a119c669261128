"""Figures, the goals they are held to, and the table that shows both."""

import operator
import statistics
from collections import defaultdict
from typing import Literal

import msgspec
from rich import box
from rich.table import Column, Table

from benchmarks.stage import ENTRY_POINTS, PRODUCT

_COMPARISONS = {"≥": operator.ge, "≤": operator.le, "<": operator.lt}


class Goal(msgspec.Struct, frozen=True):
    """A bound on the product's figure, or on its ratio to another bot's."""

    comparison: Literal["≥", "≤", "<"]
    bound: float
    against: str | None = None

    def judge(self, figures: dict[str, float]) -> tuple[str, str, str]:
        """The ratio, the goal and the verdict, as text. A bot that did not run leaves blanks."""
        goal = f"{self.comparison} {self.bound:g}" + (f" × {self.against}" if self.against else "")
        baseline = figures.get(self.against) if self.against else 1
        if PRODUCT not in figures or not baseline:
            return "", goal, ""
        value = figures[PRODUCT] / baseline
        verdict = "met" if _COMPARISONS[self.comparison](value, self.bound) else "MISSED"
        return f"{value:.2f}" if self.against else "", goal, verdict


class Measure(msgspec.Struct, frozen=True):
    name: str
    goals: tuple[Goal, ...] = ()
    decimals: int = 0
    worst: bool = False
    """Show the highest round in place of the median, so that a count of failures hides none."""


class Report:
    def __init__(self) -> None:
        self._rounds: defaultdict[Measure, defaultdict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        self.problems: dict[str, str] = {}
        """What could not be measured, and why."""

    def add(self, measure: Measure, bot: str, figure: float) -> None:
        self._rounds[measure][bot].append(figure)

    def table(self) -> Table:
        numbers = (Column(name.capitalize(), justify="right") for name in (*ENTRY_POINTS, "ratio"))
        table = Table("Measure", *numbers, "Goal", "Verdict", box=box.MARKDOWN)
        for measure, rounds in self._rounds.items():
            summarise = max if measure.worst else statistics.median
            figures = {bot: summarise(each) for bot, each in rounds.items()}
            cells = [f"{figures[bot]:,.{measure.decimals}f}" if bot in figures else "" for bot in ENTRY_POINTS]
            verdicts = [goal.judge(figures) for goal in measure.goals]
            table.add_row(measure.name, *cells, *map("\n".join, zip(*verdicts, strict=True)))
        return table
