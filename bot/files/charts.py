"""Charts as PNG files. They hold no user's text, which matplotlib might lack the letters for or read as a formula."""

import io
import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from bot.table.log.luck import Spread
from bot.table.rolls.odds_charts import Step
from rules.language import Message, Name, grouped, percentage, say
from rules.odds import ContestOdds

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Panel = tuple[float, Callable[["Axes"], None]]
"""One plot of a chart: its height in inches, and the function that draws it."""

_INK, _BAR, _PALE, _ASKED, _GREY = "#22262b", "#3b76b8", "#c5d8ee", "#d9822b", "#dfe2e6"
_WIDTH, _DPI = 5.6, 150
"""Narrow, so that the lettering can be read when a phone shrinks the picture."""


def dice(spreads: Sequence[Spread]) -> bytes:
    """How each kind of die has fallen."""
    return _draw([_spread(each) for each in spreads])


def odds(steps: Sequence[Step], reroll: str, contest: ContestOdds | None) -> bytes:
    """The chance at each step, and the chances in a contest."""
    return _draw([_steps(steps, reroll), *([_contest(contest)] if contest else [])])


def _draw(panels: Sequence[Panel]) -> bytes:
    # Here, so that only the worker loads it.
    from matplotlib.figure import Figure

    heights = [height for height, _ in panels]
    figure = Figure((_WIDTH, sum(heights)), _DPI, layout="constrained")
    grid = figure.add_gridspec(len(panels), height_ratios=heights)
    for place, (_, draw) in enumerate(panels):
        axes = figure.add_subplot(grid[place])
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0, labelcolor=_INK)
        draw(axes)
    picture = io.BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()


def _spread(spread: Spread) -> Panel:
    def draw(axes: "Axes") -> None:
        share = 1 / len(spread.counts)
        expected, give = spread.rolled * share, 2 * math.sqrt(spread.rolled * share * (1 - share))
        labels = [f"{band[0]:02}–{band[-1]:02}" if len(band) > 1 else str(band[0]) for band in spread.bands]
        if spread.rolled >= spread.enough:
            axes.axhspan(expected - give, expected + give, color=_GREY, label=say("Usual range"))
        bars = axes.bar(labels, spread.counts, 0.75, color=_BAR)
        told = [grouped(count) if count else "" for count in spread.counts]
        backing = {"color": _BAR, "pad": 0}
        axes.bar_label(bars, told, label_type="center", color="white", fontsize=8, bbox=backing)
        axes.axhline(expected, color=_INK, linestyle="--", linewidth=1, label=say("A fair die's average"))
        axes.set_title(say("d{sides}", sides=spread.sides), loc="left", fontweight="bold")
        axes.set_yticks([])
        axes.margins(x=0.01)
        axes.tick_params(labelsize=8.5)
        axes.legend(loc="lower right", bbox_to_anchor=(1, 0.98), ncols=2, frameon=False, fontsize=9)

    return 2.9, draw


def _steps(steps: Sequence[Step], reroll: str) -> Panel:
    def draw(axes: "Axes") -> None:
        labels, chances = [step.label for step in steps], [float(step.chance) for step in steps]
        ends = [1 - (1 - chance) ** 2 for chance in chances] if reroll else chances
        behind = axes.barh(labels, ends, 0.72, color=_PALE, label=say("With a {pool} reroll", pool=Name(reroll)))
        axes.barh(labels, chances, 0.72, color=[_ASKED if step.asked else _BAR for step in steps])
        told = [
            f"{percentage(chance)} ({percentage(end)})" if end > chance else percentage(chance)
            for chance, end in zip(chances, ends, strict=True)
        ]
        axes.bar_label(behind, told, padding=4, color=_INK)
        for label, step in zip(axes.get_yticklabels(), steps, strict=True):
            label.set_fontweight("bold" if step.asked else "normal")
        axes.set(xlim=(0, 1.3 if reroll else 1.13), xticks=[], ylim=(len(steps) - 0.5, -0.5))
        if reroll:
            axes.legend(loc="lower right", bbox_to_anchor=(1, 0.98), frameon=False)

    return 0.5 + 0.33 * len(steps), draw


def _contest(contest: ContestOdds) -> Panel:
    def draw(axes: "Axes") -> None:
        parts = (
            (Message("Win {chance}"), contest.win, _ASKED),
            (Message("Undecided {chance}"), contest.undecided, _GREY),
            (Message("Lose {chance}"), contest.lose, _INK),
        )
        left = 0.0
        for legend, chance, colour in parts:
            label = str(legend.of(chance=percentage(float(chance))))
            axes.barh(say("The contest"), float(chance), left=left, color=colour, label=label)
            left += float(chance)
        axes.set(xlim=(0, 1), xticks=[])
        # From the right, so that longer words run on beneath the labels rather than off the picture.
        compact = {"columnspacing": 1, "handlelength": 1, "fontsize": 9}
        axes.legend(loc="upper right", bbox_to_anchor=(1, 0), ncols=3, frameon=False, **compact)

    return 0.5, draw
