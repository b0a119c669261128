"""What a game has to say for itself. The bot asks these questions and never which game it is."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import Dice
from rules.errors import Refusal
from rules.language import ENGLISH, quoted
from rules.layout import Layout
from rules.names import Names, listed
from rules.numbers import number
from rules.sheet import Pool, Sheet
from rules.targets import Attempt, Difficulty, Result, Roller, Target, Term


class Boost(Struct, frozen=True):
    """What may be spent before a roll, and how much of it at most."""

    pool: str
    limit: int


class Condition(Struct, frozen=True):
    lasts: Literal["turn", "round", "scene"] = "scene"
    settable: bool = True
    """A GM sets it. Others follow from rolls, and a GM can only lift them."""
    calls: str = ""
    """The test that setting it calls for."""
    also_called: tuple[str, ...] = ()


class HouseRule(Struct, frozen=True):
    """Something that a campaign may switch on or give another number."""

    label: str
    default: bool | int = False

    def shown(self, value: int) -> str:
        return ("on" if value else "off") if isinstance(self.default, bool) else str(value)


class Ruleset(ABC):
    key: str
    title: str
    sides: int
    """The die that a bare number is rolled against."""
    example: str
    """What a new player might type after /test."""
    layout: Layout
    difficulties: ClassVar[Mapping[str, Difficulty]]
    difficulty_names: Names
    boost: Boost | None = None
    reroll: str = ""
    """The pool that buys a failed test a second die."""
    conditions: ClassVar[Mapping[str, Condition]] = {}
    fighting: str = ""
    """The condition of everyone in a fight."""
    health: str = ""
    """The pool that a fight's tracker shows."""
    house_rules: ClassVar[Mapping[str, HouseRule]] = {}
    shows_target_first = False
    talent_limit = 25
    """How many talents one test may claim."""

    # Names

    def subject(self, text: str, sheet: Sheet, language: str = ENGLISH) -> str:
        """What `text` asks to test, in the game's spelling."""
        value = number(unicodedata.normalize("NFKC", text))
        if value is None and text.isdecimal():
            raise Refusal(f"Write {quoted(text)} with the digits 0 to 9.")
        if value is None:
            return self.find_subject(text, sheet, language)
        if value < 0:
            raise Refusal(f"{quoted(text)} is a modifier. Put a skill or a target before it.")
        return str(value)

    @abstractmethod
    def subject_names(self, sheet: Sheet) -> Names:
        """All that this character could be asked to test."""

    @abstractmethod
    def find_subject(self, text: str, sheet: Sheet, language: str) -> str: ...

    def stats(self) -> Names:
        """What `stat` may name."""
        return Names.of(())

    def stat(self, text: str, language: str = ENGLISH) -> str:
        if found := self.stats().find(text, language):
            return found
        raise Refusal(f"{quoted(text)} is not one of {listed(self.stats().suggest(''), limit=12)}.")

    def difficulty(self, text: str, language: str = ENGLISH) -> Difficulty:
        if (value := number(text)) is not None:
            return self.numeric_difficulty(value)
        if name := self.difficulty_names.find(text, language):
            return self.difficulties[name]
        raise Refusal(
            f"{quoted(text)} is not a difficulty in {self.title}. "
            f"Give a number such as -5, or {listed(list(self.difficulties), limit=12)}."
        )

    def numeric_difficulty(self, value: int) -> Difficulty:
        named = (each for each in self.difficulties.values() if each.value == value and not each.ruling)
        return next(named, Difficulty("Difficulty", value))

    def opponent(self, subject: str) -> str:
        """What usually opposes `subject`."""
        return subject

    def check_opposable(self, subject: str, other: str) -> None:  # noqa: B027
        """Refuse two tests whose results cannot be compared."""

    # Targets

    def target(self, roller: Roller, attempt: Attempt) -> Target:
        if attempt.subject.isdecimal():
            own = Target(attempt.label, (Term("Base", int(attempt.subject)),), self.sides)
        else:
            own = self.own_target(roller, attempt)
        return self.adjusted(own, roller, attempt)

    def adjusted(self, own: Target, roller: Roller, attempt: Attempt) -> Target:
        """A target with the attempt's difficulty and modifiers."""
        difficulty, terms = attempt.difficulty, own.terms
        if difficulty and difficulty.ruling == "forbidden":
            raise Refusal("The GM has ruled that this cannot be attempted. Try another way.")
        if difficulty and not difficulty.ruling:
            terms += (difficulty.term,)
        elif difficulty and self.needs_no_roll(own):
            return replace(own, method="passes")
        return replace(own, terms=terms + attempt.extras)

    @abstractmethod
    def own_target(self, roller: Roller, attempt: Attempt) -> Target:
        """The target from the sheet and the boost, before difficulty and modifiers."""

    def needs_no_roll(self, target: Target) -> bool:
        """Whether the GM's word that a task is too easy to roll covers this attempt."""
        return True

    def needs_stat(self, attempt: Attempt) -> bool:
        """Whether the attempt is incomplete until a stat is named."""
        return False

    def talents(self, roller: Roller, subject: str) -> Mapping[str, str]:
        """The talents that the player may claim for this test, each with a hint."""
        return {}

    def known_talents(self, skill: str) -> Iterable[str]:
        """Names to suggest when a talent is added to a sheet, perhaps within a skill."""
        return ()

    def helpful_boosts(self, roller: Roller, attempt: Attempt, available: int) -> list[int]:
        """The amounts that each raise the target and leave a roll that can pass."""
        if not self.boost or not available:
            return []
        amounts = range(min(available, self.boost.limit) + 1)
        targets = [self.target(roller, replace(attempt, boost=amount)) for amount in amounts]
        return [
            amount
            for amount in amounts[1:]
            if targets[amount].rolled
            and targets[amount].value > targets[amount - 1].value
            and self.judge(targets[amount], targets[amount].lowest).success is not False
        ]

    # Dice

    def lowest_face(self, sides: int) -> int:
        return 1

    def roll(self, target: Target, dice: Dice) -> Result:
        if not target.rolled:
            return Result(target, None, target.method == "passes")
        return self.judge(target, dice.roll(target.sides) - 1 + target.lowest)

    @abstractmethod
    def judge(self, target: Target, face: int) -> Result: ...

    @abstractmethod
    def verdict(self, result: Result) -> str:
        """The outcome in the game's words, such as "Success by 2 degrees"."""

    @abstractmethod
    def standing(self, result: Result) -> tuple[int, ...]:
        """The higher standing wins an opposed test. Equal ones decide nothing."""

    # Conditions

    def prerequisite(self, roller: Roller, subject: str) -> str:
        """The test that has to be passed first, if any. Refuses when a condition bars the attempt."""
        return ""

    def conditions_after(
        self, conditions: tuple[str, ...], result: Result, instead_of: Result | None
    ) -> tuple[str, ...]:
        """What a result leaves behind, perhaps in place of one that was rerolled or corrected."""
        return conditions

    def consequence(self, result: Result) -> tuple[str, int] | None:
        """What the GM may add to a pool because of this result."""
        return None

    def initiative(self, sheet: Sheet, dice: Dice) -> tuple[int, int] | None:
        """A fighter's initiative and its tie-break. None where the GM gives the order."""
        return None

    # Sheets

    def pools(self, sheet: Sheet, current: Mapping[str, int]) -> Mapping[str, Pool]:
        return {"XP": Pool(0)}

    def profile(self, sheet: Sheet) -> Sequence[Mapping[str, str]]:
        """The sheet's numbers for display, as a few short tables."""
        return [{name: str(value) for name, value in sheet.numbers.items()}]
