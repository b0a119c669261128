"""The values of a test: what is attempted, the target that makes, and how the die fell."""

from collections.abc import Mapping
from typing import Literal, Self

from msgspec import Struct

from rules.errors import Refusal
from rules.language import Message, Name
from rules.roles import Count, GameName, Keyword, Number, Stored, Text
from rules.sheet import Sheet

NAMED, BASE, DIFFICULTY, BOOST, GM_MODIFIER, OWN_MODIFIER = (
    "named",
    "base",
    "difficulty",
    "boost",
    "gm modifier",
    "own modifier",
)
"""The kinds of term that every game has. A game's `phrases` add its own."""
MODIFIERS = (GM_MODIFIER, OWN_MODIFIER)
LASTING = "lasting"
"""The kind of term that a GM has given to a condition."""


class Term(Stored, frozen=True, array_like=True, gc=False):
    """One part of a sum. Its kind names the phrase that labels it, and lets a GM's correction replace it."""

    kind: Keyword
    value: Number
    name: GameName = ""
    base: Number = 0
    other: GameName = ""
    """These three are for the phrase, as in "Fellowship 33, untrained: half"."""


def named(name: str, value: int) -> Term:
    """A term that is labelled by a name alone, such as a talent's."""
    return Term(NAMED, value, name)


class Stop(Stored, frozen=True):
    """Why no die is rolled. Its reason names a phrase."""

    reason: Keyword
    name: GameName = ""
    text: Text = ""
    """A sentence from format 1 that no reason stands for."""


class Difficulty(Stored, frozen=True, gc=False):
    name: GameName
    value: Number = 0
    ruling: Literal["", "unrolled", "forbidden"] = ""
    """A word that only a GM may say: no roll is needed, or none is allowed."""

    @property
    def term(self) -> Term:
        return Term(DIFFICULTY, self.value, self.name)


FORBIDDEN = Difficulty("Forbidden", ruling="forbidden")


class Attempt(Stored, frozen=True, gc=False):
    """What someone tries, with every name in its game's own spelling."""

    subject: GameName
    """A skill, characteristic, stat or Resist, or a bare number."""
    label: GameName = ""
    """What a bare number stands for, when that is known."""
    stat: GameName = ""
    second: GameName = ""
    talents: tuple[GameName, ...] = ()
    difficulty: Difficulty | None = None
    extras: tuple[Term, ...] = ()
    boost: Number = 0
    allowed: bool = False
    """The GM lets someone untrained try."""


class Roller(Struct, frozen=True, gc=False):
    """Whoever attempts it, as the rules see them."""

    sheet: Sheet
    conditions: tuple[str, ...] = ()
    house_rules: Mapping[str, int] = {}
    modifiers: tuple[Term, ...] = ()
    """What their conditions add to every test, by the GM's word."""


class Target(Stored, frozen=True, gc=False):
    subject: GameName
    """Empty for a bare number, which may be a secret."""
    terms: tuple[Term, ...]
    sides: Count
    lowest: Count = 1
    """The die's lowest face: percentile dice read 00 to 99 in some games."""
    method: Literal["under", "total", "passes", "fails"] = "under"
    """Roll equal or under; add the die for the GM to judge; or no roll at all."""
    trained: bool = True
    naturals: Count = 0
    """This many of the lowest faces always pass, and as many of the highest always fail."""
    second: GameName = ""
    """The skill that is combined with the subject."""

    @property
    def key(self) -> str:
        """What is tested, as searches and exports name it in every language."""
        return f"{self.subject} with {self.second}" if self.second else self.subject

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
    def hopeless(self) -> bool:
        """Whether no die could pass it."""
        return self.method == "fails" or (self.method == "under" and self.highest_pass < self.lowest)

    @property
    def faces(self) -> range:
        return range(self.lowest, self.lowest + self.sides)


class Result(Stored, frozen=True, gc=False):
    target: Target
    face: Count | None
    success: bool | None
    """None for a total, which the GM judges."""
    degrees: Count = 0
    """Degrees of success or failure, Quality, or the total. Never negative."""


class Barred(Refusal):
    """The character cannot make the attempt. A card that was waiting for their die keeps `stop` as its result."""

    def __init__(self, message: Message, stop: Stop) -> None:
        super().__init__(message)
        self.stop = stop

    @classmethod
    def because(cls, phrases: Mapping[str, Message], reason: str, sheet: Sheet, name: str = "") -> Self:
        """One whose message is the phrase for its reason."""
        return cls(phrases[reason].of(who=sheet.name, name=Name(name)), Stop(reason, name))


class Untrained(Barred):
    """The rules allow no attempt, though a GM may."""
