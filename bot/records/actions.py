"""One command, tap or deadline, with everything that it changed."""

from typing import get_args

from msgspec import Struct

from bot.records.assaults import Assault, Hazard, Spellcasting
from bot.records.base import Record
from bot.records.campaigns import Campaign, Party, Scene, Session, SessionAward, SetDifficulty, UndoHorizon
from bot.records.characters import (
    Appearance,
    Character,
    Departed,
    Draft,
    Habits,
    LastAttack,
    PartyMenu,
    Player,
    RolledCharacters,
    Status,
    Unread,
    WaitingAdvance,
)
from bot.records.fights import Fight
from bot.records.places import Person, Place
from bot.records.random_tables import RandomTable
from bot.records.requests import Call, Contest, Deadline, Request, SingleTest
from bot.records.saved_rolls import SavedRoll
from bot.records.searches import Bookmark
from rules.roles import Stored

AnyRecord = (
    Campaign
    | Party
    | Scene
    | Session
    | SessionAward
    | SetDifficulty
    | UndoHorizon
    | Character
    | Departed
    | Status
    | Habits
    | LastAttack
    | Appearance
    | Player
    | RolledCharacters
    | PartyMenu
    | Draft
    | Unread
    | WaitingAdvance
    | SingleTest
    | Call
    | Contest
    | Assault
    | Hazard
    | Spellcasting
    | Deadline
    | Fight
    | RandomTable
    | SavedRoll
    | Bookmark
    | Place
    | Person
)


def kind_of(record: Record) -> type[Record]:
    """What a record is filed under. That is its own type, except that all forms of request are filed together."""
    return Request if isinstance(record, Request) else type(record)


KINDS: dict[type[Record], str] = {
    kind: kind.__struct_config__.tag for kind in get_args(AnyRecord) if not issubclass(kind, Request)
} | {Request: "request"}
"""Each kind's name in the database."""


class Change(Stored, frozen=True):
    """A record before and after an action. None before is a new record, and None after a dropped one."""

    before: AnyRecord | None
    after: AnyRecord | None

    @property
    def record(self) -> AnyRecord:
        record = self.after or self.before
        assert record is not None
        return record

    @property
    def key(self) -> tuple[type[Record], int]:
        return kind_of(self.record), self.record.id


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
