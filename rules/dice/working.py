"""What was thrown, as the log keeps it and a card shows it."""

import operator
from collections.abc import Callable
from typing import Literal

from rules.numbers import plain
from rules.roles import Count, Number, Stored, Text

Comparison = Literal["<", "<=", "=", ">=", ">"]
_HOLDS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}
_SYMBOLS = {"<=": "≤", ">=": "≥"}


class Die(Stored, frozen=True):
    face: Number
    fate: Literal["kept", "dropped", "rerolled"] = "kept"
    exploded: bool = False

    def shown(self, struck: Callable[[str], str], fudge: bool = False) -> str:
        text = f"{self.face}!" if self.exploded else str(self.face)
        if fudge and self.face:
            text = "+" if self.face > 0 else "−"
        return text if self.fate == "kept" else struck(text)


class Handful(Stored, frozen=True):
    """Every die that one term such as 4d6kh3 threw, in the order they fell."""

    sides: Count
    dice: tuple[Die, ...]
    fudge: bool = False
    """Whether these are Fudge dice, whose three faces are −1, 0 and 1."""

    def shown(self, struck: Callable[[str], str]) -> str:
        return f"[{', '.join([die.shown(struck, self.fudge) for die in self.dice])}]"


class Goal(Stored, frozen=True):
    """What a roll is compared with, such as the <=52 of 1d100<=52."""

    comparison: Comparison
    number: Number

    def __str__(self) -> str:
        return f"{_SYMBOLS.get(self.comparison, self.comparison)} {plain(self.number)}"

    def is_met_by(self, value: int) -> bool:
        return bool(_HOLDS[self.comparison](value, self.number))


class Throw(Stored, frozen=True):
    notation: Text
    total: Number
    parts: tuple[Handful | Text, ...]
    """The dice and the arithmetic between them, from left to right."""
    goal: Goal | None = None

    @property
    def faces(self) -> list[int]:
        """What the dice that count show."""
        handfuls = [part for part in self.parts if isinstance(part, Handful)]
        return [die.face for handful in handfuls for die in handful.dice if die.fate == "kept"]

    @property
    def success(self) -> bool | None:
        """Whether the total meets the goal, if there is one."""
        return self.goal.is_met_by(self.total) if self.goal else None

    @property
    def passing(self) -> int | None:
        """How many dice meet the goal by their own face, if there is one."""
        return sum(map(self.goal.is_met_by, self.faces)) if self.goal else None

    def working(self, struck: Callable[[str], str]) -> str:
        """Write out the sum, with `struck` marking each die that does not count."""
        return "".join([part if isinstance(part, str) else part.shown(struck) for part in self.parts])
