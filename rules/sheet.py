"""A character sheet, in the one shape that every game fills in its own way."""

from sys import intern

from msgspec import Struct
from msgspec.structs import force_setattr

from rules.progress import NO_PROGRESS, Progress
from rules.roles import Count, GameName, Keyword, Number, Stored, Text


class Skill(Stored, frozen=True):
    level: Number = 0
    """Mastery (0, 10 or 20) in WFRP; the skill level in Chaos Fantasy."""
    talents: dict[GameName, Keyword] = {}
    """Talents within this skill, each with its rank."""
    limit_break: bool = False
    stat: GameName = ""
    """What a homebrew skill rolls on, as a key of `Sheet.numbers`."""


_PLAIN_SKILLS = {level: Skill(level) for level in range(21)}


class Counter(Stored, frozen=True):
    """Something of the character's own that is counted in play, such as arrows."""

    left: Count
    most: Count = 0
    """How many there can be. Zero for no limit."""

    def __str__(self) -> str:
        return f"{self.left}/{self.most}" if self.most else str(self.left)


class Item(Stored, frozen=True):
    """Something that a character carries, and is not wearing or wielding."""

    name: Text
    count: Count = 1

    @property
    def key(self) -> str:
        """What two items of one kind have in common."""
        return self.name.casefold()


class Sheet(Stored, frozen=True):
    system: Keyword
    name: Text
    numbers: dict[GameName, Number] = {}
    """Characteristics, stats, Resists and armour points. An NPC may have only a few."""
    skills: dict[GameName, Skill] = {}
    talents: tuple[GameName, ...] = ()
    weapons: tuple[GameName, ...] = ()
    details: dict[Keyword, Text] = {}
    """Free text, by the keys in `DETAILS`. Trappings are kept as `items`, and sums as `money`."""
    counters: dict[GameName, Counter] = {}
    items: tuple[Item, ...] = ()
    money: Count = 0
    """In the game's smallest coin."""
    progress: Progress = NO_PROGRESS

    def __post_init__(self) -> None:
        # Most skills are only a level. Sharing those, and names, more than halves what a cached sheet takes.
        force_setattr(self, "system", intern(self.system))
        force_setattr(self, "talents", tuple(map(intern, self.talents)))
        for name, skill in self.skills.items():
            if skill == _PLAIN_SKILLS.get(skill.level):
                self.skills[name] = _PLAIN_SKILLS[skill.level]


DETAILS = ("race", "career", "armour", "trappings", "money", "spells", "notes", "portrait")
XP = "XP"
"""The key in `Sheet.numbers` of the experience that a character has."""
MOST_IN_A_POOL = 999_999


class Pool(Struct, frozen=True):
    """A number that goes up and down in play, such as Wounds or Ki."""

    start: int
    daily: bool = False
    """It returns to `start` each day."""
    capped: bool = False
    """It stops at zero and at `start`, however much is taken or given."""
    number: str = ""
    """The sheet's number that it starts from and is exported as."""
    most: int = MOST_IN_A_POOL
    """What it cannot rise above, where it is not capped at `start`."""
    counter: Counter | None = None
    """The sheet's counter that it starts from and is exported as."""

    @classmethod
    def of(cls, counter: Counter) -> "Pool":
        """The pool that keeps one of a sheet's own counters."""
        return cls(counter.left, most=counter.most or MOST_IN_A_POOL, counter=counter)

    def shown(self, left: int) -> str:
        """Out of how many, where there is a full measure."""
        if self.counter:
            return str(Counter(left, self.counter.most))
        return f"{left}/{self.start}" if self.capped or self.daily else str(left)
