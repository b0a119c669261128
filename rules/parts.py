"""The small parts that a game may add to its ruleset. Each class as it stands here is a game without that part."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, Literal

from msgspec import Struct

from rules.advances import Advances, Careers
from rules.language import Message, Value
from rules.sheet import XP, Sheet
from rules.targets import Result, Roller


class Boost(Struct, frozen=True):
    """A pool that may be spent before a roll."""

    pool: str
    limit: int
    """The most that one roll takes."""
    option: str
    description: str
    """These two are for the option of /test that spends it."""


class Spending(Struct, frozen=True):
    """What players may spend on a roll."""

    boost: Boost | None = None
    """A game with one shows each target before its die, so that the player can choose."""
    reroll: str = ""
    """The pool that buys a failed test a second die."""


class Advancement(Struct, frozen=True):
    """How characters grow."""

    pool: str = XP
    """What a GM awards."""
    advances: Advances | None = None
    careers: Careers | None = None


class HouseRule(Struct, frozen=True):
    """Something that a campaign may switch on, or give another number."""

    label: Message
    description: str
    """For its option of /campaign settings."""
    default: bool | int = False
    most: int = 1


class Primer(Struct, frozen=True):
    """What /help needs from a game: its examples' names and numbers, and the lessons that only this game has."""

    hero: str = "Ann"
    friend: str = "Bob"
    foe: str = "Bandit"
    target: int = 45
    """A likely number to roll under."""
    award: int = 100
    """The usual experience for a session."""
    lessons: Mapping[str, tuple[Message, ...]] = {}
    """By the key of their page."""


class Talents:
    """Bonuses that a player may claim for a test."""

    limit = 25
    """How many one test may claim."""

    def on_offer(self, roller: Roller, subject: str) -> Mapping[str, Value]:
        """The talents that may be claimed for this test, each with a hint."""
        return {}

    def known(self, skill: str) -> Iterable[str]:
        """Names to suggest when a talent is added to a sheet, perhaps within a skill."""
        return ()


class Condition(Struct, frozen=True):
    lasts: Literal["turn", "round", "scene", "fight", "lifted"] = "scene"
    settable: bool = True
    """Whether a GM sets it. Others follow from rolls, and a GM can only lift them."""
    calls: str = ""
    """The test that setting it calls for."""
    also_called: tuple[str, ...] = ()
    gives_way_to: str = ""
    """A condition beside which this one does not count."""


class Threshold(Struct, frozen=True):
    """The level of a pool from which each gain calls for a test, and what failing that test does."""

    pool: str
    level: int
    test: str
    relief: int
    """What a failure takes off the pool."""
    affliction: str
    """The phrase for what a failure brings instead, which says where the GM looks it up."""


class Conditions:
    """The states that a character can be in, and what a roll leaves behind."""

    known: ClassVar[Mapping[str, Condition]] = {}
    fighting = ""
    """The condition of everyone in a fight."""
    out_of_action: frozenset[str] = frozenset()
    """Those in which a character cannot attack, cast or heal."""
    dead = ""
    """The condition that a fatal critical leaves."""

    def prerequisite(self, roller: Roller, subject: str) -> str:
        """The test that has to be passed first, if any. Raises `Barred` when a condition allows no attempt."""
        return ""

    def left_by(self, result: Result, conditions: tuple[str, ...]) -> str:
        """The condition that a result leaves someone in who already has these, if any."""
        return ""

    def barred_by(self, result: Result) -> str:
        """The phrase that says what this result keeps its roller from, and until when. Empty if from nothing."""
        return ""

    def ended_by(self, subject: str) -> str:
        """The condition that a test of this subject ends, whatever its result."""
        return ""

    def threshold(self, sheet: Sheet) -> Threshold | None:
        """The pool that this character can bear only so much of, such as Insanity."""
        return None

    def consequence(self, result: Result) -> tuple[str, int] | None:
        """What the GM may add to a pool because of this result, such as an Insanity Point."""
        return None
