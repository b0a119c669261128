"""A server, its campaigns, and what a GM sets for a whole table."""

from typing import ClassVar, Literal

from msgspec import field

from bot.records.base import Note, Record
from rules.language import ENGLISH, Message
from rules.roles import (
    ChannelId,
    Count,
    GameName,
    Id,
    Keyword,
    Number,
    OfCharacter,
    OtherId,
    Stored,
    Text,
    Time,
    UserId,
)
from rules.targets import Difficulty

ONLY = 0
"""The id of a record that a campaign has one of."""

MAIN_PARTY = 0
Undecided = Literal["ask", "stalemate", "reroll"]
Lasts = Literal["next", "scene", "cleared"]


class Server(Stored, frozen=True):
    """Its default campaign has the server's own id."""

    id: OtherId
    bindings: dict[ChannelId, OtherId] = {}
    """The campaign of each bound thread, channel or category."""
    greeted: bool = False
    left_at: Time | None = None
    """When the bot was found to have been removed."""
    without_bot: bool = False
    """It uses the app's commands without having added its bot user, so Discord never lists it."""
    stored: Count = 0
    """The bytes that it stores, as last measured, plus all that it has written since."""


class Campaign(Record, frozen=True, tag="campaign"):
    given: Text = field(name="name")
    """Its name. A server's default campaign has none until it is given one."""
    system: Keyword
    gms: tuple[UserId, ...] = ()
    gm_roles: tuple[OtherId, ...] = ()
    home: ChannelId = 0
    """The channel where a change of GM is announced."""
    physical_dice: bool = False
    undecided: Undecided = "ask"
    house_rules: dict[Keyword, Number] = {}
    language: Keyword = ENGLISH
    """The language of its public cards."""

    undoable: ClassVar[bool] = False

    @property
    def name(self) -> str:
        """What to call it, in the language being spoken."""
        return self.given or str(Message("Default campaign"))


class Party(Record, frozen=True, tag="party"):
    """Characters who play apart in one channel or thread, with a session, a fight and a time of their own.

    Everyone else, everywhere else, is the main party. That has no record, and its id is `MAIN_PARTY`.
    """

    channel: ChannelId
    members: tuple[Id, ...]

    undoable: ClassVar[bool] = False


class Scene(Record, frozen=True, tag="scene"):
    """Where a party's time stands. Its id is the party's. Whatever has a lower id than these is from before them."""

    number: Count = 0
    began: Id = 0
    round_began: Id = 0
    day_began: Id = 0
    rounds: Count = 0
    days: Count = 0
    """These two count those that have ended."""


class UndoHorizon(Record, frozen=True, tag="undo horizon"):
    """What earlier actions changed has been forgotten, so they cannot be undone."""

    first: Id

    undoable: ClassVar[bool] = False
    archived: ClassVar[bool] = False

    @property
    def live(self) -> bool:
        return False


class Session(Record, frozen=True, tag="session"):
    """Its id is its number, which its entries carry. Its title is the note on the entry that began it."""

    number: Count
    started: Time
    ended: Time | None = None
    party: Id = MAIN_PARTY
    channel: ChannelId = 0
    """Where it was started."""
    characters: tuple[Id, ...] = ()
    """Its party when it ended."""

    undoable: ClassVar[bool] = False


class SessionAward(Record, frozen=True, tag="session award"):
    """The experience that was awarded from a session's closing card, which gives it once. Its id is the session's."""

    amount: Count

    @property
    def live(self) -> bool:
        return False


class SetDifficulty(Record, frozen=True, tag="setdifficulty"):
    """A difficulty that a GM has set for a place, perhaps for one skill or one character."""

    channel: ChannelId
    difficulty: Difficulty
    lasts: Lasts
    subject: GameName = ""
    character: OfCharacter = 0
    reason: Note | None = None
