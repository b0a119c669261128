"""Characters, and what changes about them in play."""

from typing import ClassVar, Literal

from bot.records.base import Record, Who
from rules.language.keeping import Kept
from rules.roles import ChannelId, Count, GameName, Id, Keyword, Number, OfCharacter, OwnerId, Text, Time
from rules.sheet import Sheet

StandingOrder = Literal["ask", "parry", "dodge", "take"]
UNSAVED_DAYS = 7
"""How long a preview or a form waits to be finished."""


class Character(Record, frozen=True, tag="character"):
    sheet: Sheet
    owner: OwnerId = 0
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


class Departed(Record, frozen=True, tag="departed"):
    """A player's character that has been deleted, so that they can still export or erase it. It has the same id."""

    sheet: Sheet
    owner: OwnerId

    undoable: ClassVar[bool] = False

    @property
    def live(self) -> bool:
        return False


class Status(Record, frozen=True, tag="status"):
    """A character's pools and conditions."""

    id: OfCharacter
    pools: dict[GameName, Count] = {}
    """Those that are not at their start."""
    concealed: dict[GameName, Number] = {}
    """What secret rolls have spent. Public cards add it back, so that a pool betrays nothing."""
    conditions: tuple[GameName, ...] = ()
    unseen: tuple[GameName, ...] = ()
    """The conditions that secret rolls have left."""
    last_blow: Id = 0
    """The latest attack to land. At 0 Wounds, nothing else shows that it came after another."""
    lingering: tuple[GameName, ...] = ()
    """The conditions that secret rolls have ended. Public cards go on showing them."""
    withheld: dict[GameName, Number] = {}
    """What blind rolls have added. Only GMs see it, and it joins the pools when its roll is revealed."""

    @property
    def apparent_conditions(self) -> tuple[str, ...]:
        """The conditions as they would be without the secret rolls. Sorted, since their order could tell too."""
        return tuple(sorted({*self.conditions, *self.lingering}.difference(self.unseen)))


class Habits(Record, frozen=True, tag="habits"):
    """How a character fights unless told otherwise."""

    id: OfCharacter
    weapon: GameName = ""
    order: StandingOrder = "ask"

    undoable: ClassVar[bool] = False


class LastAttack(Record, frozen=True, tag="lastattack"):
    """Whom a character attacked last, and on which card."""

    id: OfCharacter
    request: Id
    foe: Id


class Appearance(Record, frozen=True, tag="appearance"):
    """An NPC has been on a public card, so players may be offered its name."""

    id: OfCharacter
    places: tuple[ChannelId, ...] = ()
    """Where. With none, everyone may know."""

    undoable: ClassVar[bool] = False


class Player(Record, frozen=True, tag="player"):
    """Whom a user is playing."""

    id: OwnerId
    character: Id

    undoable: ClassVar[bool] = False


class Unsaved(Record, frozen=True):
    """What one user has begun and not finished. It is dropped after a while."""

    user: OwnerId
    expires: Time

    undoable: ClassVar[bool] = False
    archived: ClassVar[bool] = False

    @property
    def live(self) -> bool:
        return False

    @property
    def wakes(self) -> int:
        return self.expires


def expiry(now: int) -> int:
    """When something unsaved that is begun now is dropped."""
    return now + UNSAVED_DAYS * 24 * 60 * 60


class Unread(Unsaved, frozen=True, tag="unread"):
    """A form or a command that could not be read, kept as it was typed so that it can be taken up again."""

    answers: dict[Keyword, Text]


class Draft(Unsaved, frozen=True, tag="draft"):
    """Sheets that have been read and wait for Save."""

    sheets: tuple[Sheet, ...]
    warnings: tuple[Kept | Text, ...] = ()
    """Those from format 1 are plain text."""
    npc: bool = False
    owner: OwnerId = 0
    updates: dict[Count, Character] = {}
    """By a sheet's place in `sheets`, the character that it updates, as the preview found them."""


class PartyMenu(Record, frozen=True, tag="party menu"):
    """The public card from which players take the characters that a GM has brought. Its id is the card's."""

    offered: tuple[Id, ...]
    """The characters that can be taken from it and handed back to it."""

    undoable: ClassVar[bool] = False
    archived: ClassVar[bool] = False
