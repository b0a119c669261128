"""Characters, and what changes about them in play."""

from typing import ClassVar, Literal

from bot.records.base import Record, Who
from rules.sheet import Sheet

StandingOrder = Literal["ask", "parry", "dodge", "take"]
UNSAVED_DAYS = 7
"""How long a preview or a form waits to be finished."""


class Character(Record, frozen=True):
    sheet: Sheet
    owner: int = 0
    """Nobody owns an NPC, or a player character that has not been handed out."""
    npc: bool = False
    extra: bool = False
    """A numbered copy of an NPC, which leaves with its fight."""

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def who(self) -> Who:
        return Who(self.sheet.name, self.id)


class Status(Record, frozen=True):
    """Its id is its character's."""

    pools: dict[str, int] = {}
    """Those that are not at their start."""
    concealed: dict[str, int] = {}
    """What secret rolls have spent. Public cards add it back, so that a pool betrays nothing."""
    conditions: tuple[str, ...] = ()
    unseen: tuple[str, ...] = ()
    """The conditions that secret rolls have left."""
    last_blow: int = 0
    """The latest attack to land. At 0 Wounds, nothing else shows that it came after another."""
    lingering: tuple[str, ...] = ()
    """The conditions that secret rolls have ended. Public cards go on showing them."""
    withheld: dict[str, int] = {}
    """What blind rolls have added. Only GMs see it, and it joins the pools when its roll is revealed."""

    @property
    def apparent_conditions(self) -> tuple[str, ...]:
        """The conditions as they would be without the secret rolls. Sorted, since their order could tell too."""
        return tuple(sorted({*self.conditions, *self.lingering}.difference(self.unseen)))


class Habits(Record, frozen=True):
    """How a character fights unless told otherwise. Its id is the character's."""

    weapon: str = ""
    order: StandingOrder = "ask"

    undoable: ClassVar[bool] = False


class LastAttack(Record, frozen=True):
    """Its id is the attacker's."""

    request: int
    foe: int


class Appearance(Record, frozen=True):
    """An NPC has been on a public card, so players may be offered its name. Its id is the NPC's."""

    places: tuple[int, ...] = ()
    """Where. With none, everyone may know."""

    undoable: ClassVar[bool] = False


class Player(Record, frozen=True):
    """Whom a user is playing. Its id is the user's."""

    character: int

    undoable: ClassVar[bool] = False


class Unsaved(Record, frozen=True):
    """What one user has begun and not finished. It is dropped after a while."""

    user: int
    expires: int

    undoable: ClassVar[bool] = False

    @property
    def live(self) -> bool:
        return False

    @property
    def wakes(self) -> int:
        return self.expires


def expiry(now: int) -> int:
    """When something unsaved that is begun now is dropped."""
    return now + UNSAVED_DAYS * 24 * 60 * 60


class Unread(Unsaved, frozen=True):
    """A form or a command that could not be read, kept as it was typed so that it can be taken up again."""

    answers: dict[str, str]


class Draft(Unsaved, frozen=True):
    """Sheets that have been read and wait for Save."""

    sheets: tuple[Sheet, ...]
    warnings: tuple[str, ...] = ()
    npc: bool = False
    owner: int = 0
    replaces: int = 0
    """The character whose stat block was edited, even if its name changed."""
