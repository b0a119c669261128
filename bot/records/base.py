"""What all records share."""

from typing import ClassVar

from msgspec import field

from rules.language import Message
from rules.roles import Id, OwnerId, Stored, Text, UserId


class Record(Stored, frozen=True, tag_field="record"):
    """One piece of a campaign's state. Its kind and id name it within the campaign."""

    id: Id

    undoable: ClassVar[bool] = True
    """Preferences and bookkeeping are not: undo neither restores them nor waits for them."""
    incidental: ClassVar[bool] = False
    """Whether undo restores it only if nothing has changed it since, and otherwise leaves it as it is."""
    archived: ClassVar[bool] = True
    """Whether it goes into the campaign's archive."""

    @property
    def live(self) -> bool:
        """Whether it is kept in memory with its campaign. The rest are read when a button asks for them."""
        return True

    @property
    def wakes(self) -> int | None:
        """When it needs attention with nobody asking, in Unix seconds."""
        return None


class Writing(Record, frozen=True):
    """Something that a user has written and named. Erasing them drops it, and blacks it out of what undo holds."""

    writer: OwnerId
    name: Text


class Who(Stored, frozen=True, gc=False):
    """A name as it stood at the time. Without a character it is a user's own, or one that a GM made up."""

    given: Text = field(default="", name="name")
    """Empty for someone who was erased, and for a made-up opponent that got no name."""
    character: Id = 0
    user: UserId = 0
    erased: bool = False

    @property
    def name(self) -> str:
        """What to call them, in the language being spoken. It is never stored."""
        if not self.erased:
            return self.given or str(Message("Opponent"))
        return str(Message("Erased character") if self.character else Message("Erased user"))

    def is_(self, other: "Who") -> bool:
        """Whether the two are the same. A character stays the same one when it is renamed."""
        return self.character == other.character if self.character else self == other


class Note(Stored, frozen=True, gc=False):
    """A note or a reason, with who wrote it. Wherever it is repeated, erasing its writer blacks it out."""

    text: Text
    by: UserId = 0
