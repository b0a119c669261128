"""Figures, the goals they are held to, and the table that shows both."""

import operator
import statistics
from collections import defaultdict
from typing import Literal

import msgspec
from msgspec.structs import replace
from rich import box
from rich.table import Column, Table

from benchmarks.stage import ENTRY_POINTS, PRODUCT

_COMPARISONS = {"≥": operator.ge, "≤": operator.le, "<": operator.lt}
_MISSED = "MISSED"
_HIGHEST = 4
"""The rows of a group that are shown, unless all are asked for."""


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
        verdict = "met" if _COMPARISONS[self.comparison](value, self.bound) else _MISSED
        return f"{value:.2f}" if self.against else "", goal, verdict


class Measure(msgspec.Struct, frozen=True):
    name: str
    goals: tuple[Goal, ...] = ()
    decimals: int = 0
    worst: bool = False
    """Show the highest round in place of the median, so that a count of failures hides none."""
    group: str = ""
    """The measures of a group share their goal, and are shown as a summary with the highest few."""


class Report:
    def __init__(self) -> None:
        self._rounds: defaultdict[Measure, defaultdict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        self.problems: dict[str, str] = {}
        """What could not be measured, and why."""

    def add(self, measure: Measure, bot: str, figure: float) -> None:
        self._rounds[measure][bot].append(figure)

    def table(self, *, every_row: bool = False) -> Table:
        numbers = (Column(name.capitalize(), justify="right") for name in (*ENTRY_POINTS, "ratio"))
        table = Table("Measure", *numbers, "Goal", "Verdict", box=box.MARKDOWN)
        groups: defaultdict[str | Measure, list[_Row]] = defaultdict(list)
        for measure, rounds in self._rounds.items():
            summarise = max if measure.worst else statistics.median
            figures = {bot: summarise(each) for bot, each in rounds.items()}
            groups[measure.group or measure].append(_Row(measure, figures))
        for rows in groups.values():
            for row in _summed_up(rows, every_row) if rows[0].measure.group else rows:
                table.add_row(*row.cells())
        return table


class _Row(msgspec.Struct, frozen=True):
    measure: Measure
    figures: dict[str, float]
    """By bot."""

    @property
    def misses(self) -> bool:
        return any(goal.judge(self.figures)[-1] == _MISSED for goal in self.measure.goals)

    def named(self, name: str) -> "_Row":
        return _Row(replace(self.measure, name=name), self.figures)

    def cells(self) -> list[str]:
        measure, figures = self.measure, self.figures
        numbers = [f"{figures[bot]:,.{measure.decimals}f}" if bot in figures else "" for bot in ENTRY_POINTS]
        verdicts = [goal.judge(figures) for goal in measure.goals]
        return [measure.name, *numbers, *map("\n".join, zip(*verdicts, strict=True))]


def _summed_up(rows: list[_Row], every_row: bool) -> list[_Row]:
    """A group's middle row under the group's name, and then its rows from the highest down."""
    ranked = sorted(rows, key=lambda row: -row.figures[PRODUCT])
    middle = ranked[len(ranked) // 2]
    misses = f" ({sum(row.misses for row in rows)} missed)" if middle.measure.goals else ""
    heading = middle.named(f"{middle.measure.group}: median of {len(rows)}{misses}")
    return [heading, *(row.named(f"  {row.measure.name}") for row in ranked[: None if every_row else _HIGHEST])]
