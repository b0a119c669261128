"""One command, tap or deadline, with everything that it changed."""

from typing import get_args

from msgspec import Struct

from bot.records.campaigns import Campaign, Scene, Session, SetDifficulty
from bot.records.characters import Appearance, Character, Draft, Habits, LastAttack, Player, Status, Unread
from bot.records.places import Person, Place
from bot.records.requests import Deadline, Fight, Request
from bot.records.searches import Bookmark

AnyRecord = (
    Campaign
    | Scene
    | Session
    | SetDifficulty
    | Character
    | Status
    | Habits
    | LastAttack
    | Appearance
    | Player
    | Draft
    | Unread
    | Request
    | Deadline
    | Fight
    | Bookmark
    | Place
    | Person
)
KINDS: dict[type, str] = {kind: kind.__struct_config__.tag for kind in get_args(AnyRecord)}


class Change(Struct, frozen=True):
    """None before is a new record, and None after a dropped one."""

    before: AnyRecord | None
    after: AnyRecord | None

    @property
    def record(self) -> AnyRecord:
        record = self.after or self.before
        assert record is not None
        return record

    @property
    def key(self) -> tuple[type, int]:
        return type(self.record), self.record.id


class Action(Struct, frozen=True):
    id: int
    changes: tuple[Change, ...] = ()
    """Those that an undo would reverse."""


class Post(Struct, frozen=True, gc=False):
    """The message that shows a card."""

    channel: int
    message: int


class Unsent(Struct, frozen=True, gc=False):
    """An action whose public result is not yet known to have reached its channel."""

    action: int
    campaign: int
    card: int
    token: str
    """Its interaction's, with which Discord can be asked whether the answer arrived. A deadline has none."""
    tapped: int = 0
    """The message that was tapped, which Discord gives as the first answer when that was to redraw it or to wait."""
