"""The channels and threads in which a campaign has been played, and the people who played there."""

from collections.abc import Callable
from typing import ClassVar, Literal

from bot.records.base import Record
from rules.roles import ChannelId, OwnerId, Stored, Text, UserId

ELSEWHERE = 1
"""Stands for the private places of an imported campaign, which nobody can enter any more. No channel has this id."""
_WIDTHS = ("nobody", "some roles", "everyone")


class Access(Stored, frozen=True):
    """Whom a channel's permissions let in."""

    default: Literal["nobody", "some roles", "everyone"] = "everyone"
    """Who gets in without being named below."""
    allowed: tuple[UserId, ...] = ()
    denied: tuple[UserId, ...] = ()
    """These two hold users and roles."""

    @property
    def is_open(self) -> bool:
        """Whether every member of the server gets in."""
        return self.default == "everyone" and not self.denied

    def admits(self, user: int, has_role: Callable[[int], bool]) -> bool:
        """Whether it is certain that this user gets in."""
        if user in self.denied:
            return False
        named = user in self.allowed or any(map(has_role, self.allowed))
        return named or (self.default == "everyone" and not any(map(has_role, self.denied)))

    def admits_all_of(self, other: "Access | None") -> bool:
        """Whether it is certain that this lets in all whom the other does. None stands for unknown permissions."""
        return self.is_open or (
            other is not None
            and _WIDTHS.index(self.default) >= _WIDTHS.index(other.default)
            and set(self.denied) <= set(other.denied)
            and set(other.allowed) <= set(self.allowed)
        )


class Place(Record, frozen=True, tag="place"):
    """A channel or thread as it was when last played in, for when Discord no longer says."""

    id: ChannelId
    parent: ChannelId = 0
    """A thread's channel."""
    private: bool = False
    """Whether it is a private thread, whose members Discord does not list to the bot."""
    access: Access | None = None
    """None for a thread, and for a channel whose permissions the bot was not told."""

    undoable: ClassVar[bool] = False


class Person(Record, frozen=True, tag="person"):
    """What a user or a role was called when last seen."""

    id: OwnerId
    name: Text

    undoable: ClassVar[bool] = False
