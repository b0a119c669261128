"""The values of a test: what is attempted, the target that makes, and how the die fell."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from rules.errors import Refusal
from rules.sheet import Sheet

Source = Literal["sheet", "difficulty", "modifier", "boost"]


class Term(Struct, frozen=True, array_like=True, gc=False):
    """One labelled part of a target. Its source lets a GM's correction replace it."""

    label: str
    value: int
    source: Source = "sheet"


class Difficulty(Struct, frozen=True, omit_defaults=True, gc=False):
    name: str
    value: int = 0
    ruling: Literal["", "unrolled", "forbidden"] = ""
    """A word that only a GM may say: no roll is needed, or none is allowed."""

    @property
    def term(self) -> Term:
        return Term(self.name, self.value, "difficulty")


FORBIDDEN = Difficulty("Forbidden", ruling="forbidden")


class Attempt(Struct, frozen=True, omit_defaults=True, gc=False):
    """What someone tries, with every name in its game's own spelling."""

    subject: str
    """A skill, characteristic, stat or Resist, or a bare number."""
    label: str = ""
    """What a bare number stands for, when that is known."""
    stat: str = ""
    second: str = ""
    talents: tuple[str, ...] = ()
    difficulty: Difficulty | None = None
    extras: tuple[Term, ...] = ()
    boost: int = 0
    allowed: bool = False
    """The GM lets someone untrained try."""


class Roller(Struct, frozen=True, gc=False):
    """Whoever attempts it, as the rules see them."""

    sheet: Sheet
    conditions: tuple[str, ...] = ()
    house_rules: Mapping[str, int] = {}


class Target(Struct, frozen=True, omit_defaults=True, gc=False):
    subject: str
    """Empty for a bare number, which may be a secret."""
    terms: tuple[Term, ...]
    sides: int
    lowest: int = 1
    """The die's lowest face: percentile dice read 00 to 99 in some games."""
    method: Literal["under", "total", "passes", "fails"] = "under"
    """Roll equal or under; add the die for the GM to judge; or no roll at all."""
    trained: bool = True
    naturals: int = 0
    """This many of the lowest faces always pass, and as many of the highest always fail."""

    @property
    def value(self) -> int:
        return sum([term.value for term in self.terms])

    @property
    def rolled(self) -> bool:
        return self.method in ("under", "total")

    @property
    def highest_pass(self) -> int:
        """The highest face that passes; one below the lowest when none does."""
        lowest, highest = self.lowest - 1 + self.naturals, self.lowest + self.sides - 1 - self.naturals
        return max(lowest, min(self.value, highest))

    @property
    def faces(self) -> range:
        return range(self.lowest, self.lowest + self.sides)


class Result(Struct, frozen=True, gc=False):
    target: Target
    face: int | None
    success: bool | None
    """None for a total, which the GM judges."""
    degrees: int = 0
    """Degrees of success or failure, Quality, or the total. Never negative."""


class Untrained(Refusal):
    """The rules allow no attempt, though a GM may."""
