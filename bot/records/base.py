"""What all records share."""

from typing import ClassVar

from msgspec import Struct


class Record(Struct, frozen=True, omit_defaults=True, tag_field="record", tag=str.lower):
    """One piece of a campaign's state. Its type and id name it within the campaign."""

    id: int

    undoable: ClassVar[bool] = True
    """Preferences and bookkeeping are not: undo neither restores them nor waits for them."""

    @property
    def live(self) -> bool:
        """Whether it is kept in memory with its campaign. The rest are read when a button asks for them."""
        return True

    @property
    def wakes(self) -> int | None:
        """When it needs attention with nobody asking, in Unix seconds."""
        return None


class Who(Struct, frozen=True, omit_defaults=True, gc=False):
    """A name as it stood at the time. Without a character it is a user's own, or one that a GM made up."""

    name: str
    character: int = 0
    user: int = 0

    def is_(self, other: "Who") -> bool:
        """A character stays the same one when it is renamed."""
        return self.character == other.character if self.character else self == other
