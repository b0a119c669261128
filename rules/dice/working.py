"""What was thrown, as the log keeps it and a card shows it."""

from collections.abc import Callable
from typing import Literal

from rules.roles import Count, Number, Stored, Text


class Die(Stored, frozen=True):
    face: Number
    fate: Literal["kept", "dropped", "rerolled"] = "kept"
    exploded: bool = False

    def shown(self, struck: Callable[[str], str]) -> str:
        text = f"{self.face}!" if self.exploded else str(self.face)
        return text if self.fate == "kept" else struck(text)


class Handful(Stored, frozen=True):
    """Every die that one term such as 4d6kh3 threw, in the order they fell."""

    sides: Count
    dice: tuple[Die, ...]

    def shown(self, struck: Callable[[str], str]) -> str:
        return f"[{', '.join([die.shown(struck) for die in self.dice])}]"


class Throw(Stored, frozen=True):
    notation: Text
    total: Number
    parts: tuple[Handful | Text, ...]
    """The dice and the arithmetic between them, from left to right."""

    def working(self, struck: Callable[[str], str]) -> str:
        """Write out the sum, with `struck` marking each die that does not count."""
        return "".join([part if isinstance(part, str) else part.shown(struck) for part in self.parts])
