"""A server, its campaigns, and what a GM sets for a whole table."""

from typing import ClassVar, Literal

from msgspec import Struct

from bot.records.base import Record
from rules.targets import Difficulty

ONLY = 0
"""The id of a record that a campaign has one of."""

Undecided = Literal["ask", "stalemate", "reroll"]
Lasts = Literal["next", "scene", "cleared"]


class Server(Struct, frozen=True, omit_defaults=True):
    """Its default campaign has the server's own id."""

    id: int
    bindings: dict[int, int] = {}
    """The campaign of each bound thread, channel or category."""
    greeted: bool = False
    left_at: int | None = None
    """When the bot was found to have been removed."""
    without_bot: bool = False
    """It uses the app's commands without having added its bot user, so Discord never lists it."""
    stored: int = 0
    """The bytes that it stores, as last measured, plus all that it has written since."""


class Campaign(Record, frozen=True):
    name: str
    system: str
    gms: tuple[int, ...] = ()
    gm_roles: tuple[int, ...] = ()
    home: int = 0
    """The channel where a change of GM is announced."""
    physical_dice: bool = False
    undecided: Undecided = "ask"
    house_rules: dict[str, int] = {}

    undoable: ClassVar[bool] = False


class Scene(Record, frozen=True):
    number: int = 0


class Session(Record, frozen=True):
    """Its id is its number, which its entries carry. Its title is the note on the entry that began it."""

    number: int
    started: int
    ended: int | None = None

    undoable: ClassVar[bool] = False


class SetDifficulty(Record, frozen=True):
    channel: int
    difficulty: Difficulty
    lasts: Lasts
    subject: str = ""
    character: int = 0
    reason: str = ""
