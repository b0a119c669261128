"""The interface that each game implements. The bot uses it instead of checking which game is being played."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from msgspec.structs import replace

from rules.combat import Combat
from rules.dice import Dice
from rules.difficulties import Difficulties
from rules.equipment import Equipment
from rules.language import Message, Value
from rules.layout import Layout
from rules.parts import Advancement, Conditions, HouseRule, Primer, Spending, Talents
from rules.phrases import FORBIDDEN_BY_GM, PHRASES
from rules.sheet import XP, Pool, Sheet
from rules.subjects import Subjects
from rules.targets import BASE, Attempt, Barred, Result, Roller, Target, Term


class Ruleset(ABC):
    """The core is a target, a die and a verdict. A game leaves out each of the other parts that it does not have."""

    key: str
    title: str
    sides: int
    """The die that a bare number is rolled against."""
    example: Message
    """What a new player might type after /test."""
    layout: Layout
    subjects: Subjects
    difficulties: Difficulties

    talents = Talents()
    equipment = Equipment()
    conditions = Conditions()
    spending = Spending()
    primer = Primer()
    combat: Combat | None = None
    advancement: Advancement | None = None
    house_rules: ClassVar[Mapping[str, HouseRule]] = {}
    phrases: ClassVar[Mapping[str, Message]] = {}
    """The words for this game's own kinds of term and other stored keywords. No two games share a key."""
    phrases_in_a_sum: ClassVar[Mapping[str, Message]] = {}
    """Other labels for those kinds of term whose phrase would be misread between plus signs."""

    @property
    def health(self) -> str:
        """The pool that a fight's card shows, if any."""
        return self.combat.health if self.combat else ""

    def target(self, roller: Roller, attempt: Attempt) -> Target:
        """What an attempt is rolled against."""
        if attempt.subject.isdecimal():
            own = Target(attempt.label, (Term(BASE, int(attempt.subject)),), self.sides)
        else:
            own = self.own_target(roller, attempt)
        return self.adjusted(own, roller, attempt)

    @abstractmethod
    def own_target(self, roller: Roller, attempt: Attempt) -> Target:
        """The target from the sheet and the boost, before difficulty and modifiers."""

    def adjusted(self, own: Target, roller: Roller, attempt: Attempt) -> Target:
        """A target with the attempt's difficulty and modifiers."""
        difficulty = attempt.difficulty
        if difficulty and difficulty.ruling == "forbidden":
            raise Barred.because(PHRASES, FORBIDDEN_BY_GM, roller.sheet)
        if difficulty and difficulty.ruling:
            return replace(own, method="passes")
        terms = own.terms + roller.modifiers + ((difficulty.term,) if difficulty else ()) + attempt.extras
        return replace(own, terms=terms)

    def example_for(self, sheet: Sheet) -> Value:
        """What this character's player might first type after /test."""
        return self.example

    def lowest_face(self, sides: int) -> int:
        """What the game reads the lowest face of this die as."""
        return 1

    def roll(self, target: Target, dice: Dice) -> Result:
        """Roll a target's die, if it has one, and judge it."""
        if not target.rolled:
            return Result(target, None, target.method == "passes")
        return self.judge(target, dice.roll(target.sides) - 1 + target.lowest)

    @abstractmethod
    def judge(self, target: Target, face: int) -> Result:
        """The result of rolling this face against the target."""

    @abstractmethod
    def verdict(self, result: Result) -> Message:
        """The outcome in the game's words, such as "Success, 2 degrees"."""

    def full_verdict(self, result: Result) -> Message:
        """The outcome as exports give it, with its degrees even where there are none."""
        return self.verdict(result)

    @abstractmethod
    def standing(self, result: Result) -> tuple[int, ...]:
        """A result's rank in an opposed test. The higher rank wins, and equal ranks leave it undecided."""

    def pools(self, sheet: Sheet, current: Mapping[str, int]) -> Mapping[str, Pool]:
        """A character's numbers that go up and down in play. `current` holds those that are not at their start."""
        experience = {self.advancement.pool: Pool(sheet.numbers.get(XP, 0), number=XP)} if self.advancement else {}
        return experience | {name: Pool.of(counter) for name, counter in sheet.counters.items()}

    def profile(self, sheet: Sheet) -> Sequence[Mapping[str, str]]:
        """The sheet's numbers for display, as a few short tables."""
        return [{name: str(value) for name, value in sheet.numbers.items()}]

    def armour(self, sheet: Sheet) -> Mapping[str, int]:
        """The armour points on each location, in a game that has them."""
        return {}

    def glossary(self) -> Iterable[str]:
        """The English name of everything in the game. Any other name is one that a user made up."""
        return ()
