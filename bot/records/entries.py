"""The log."""

from enum import IntEnum
from typing import Literal

from msgspec import Struct

from bot.records.base import Who
from rules.dice import Throw
from rules.targets import Result
from rules.wfrp2e.magic import Casting


class Audience(IntEnum):
    PUBLIC = 0
    VEILED = 1
    """Everyone learns who, what, the die and pass or fail. GMs also learn the numbers."""
    SECRET = 2
    """The entry's confidant and the GMs."""
    GMS = 3


class Viewer(Struct, frozen=True):
    user: int = 0
    gm: bool = False
    shut_out: frozenset[int] = frozenset()
    """The channels and threads whose entries are not theirs to see, unless they made them."""
    confided: bool = True
    """Whether they get their own secret entries too."""


EVERYONE = Viewer()
"""The viewer of a card in its own channel. To read the log for a channel, use `Visit.onlookers`."""


class Happening(Struct, frozen=True, omit_defaults=True, tag_field="type", tag=str.lower):
    """An entry's content: facts, never sentences, so that it can be worded for each viewer and erased by name."""


class Roll(Happening, frozen=True):
    """One test, judged."""

    id: int
    who: Who
    result: Result
    scene: int = 0
    cause: Literal["", "reroll", "correction"] = ""
    replaces: int = 0
    first: int | None = None
    """The die that a reroll replaced."""
    physical: bool = False
    spent: dict[str, int] = {}
    remarks: tuple[str, ...] = ()
    note: str = ""
    game: str = ""
    """A campaign without characters can change its game."""


class Contest(Happening, frozen=True):
    """One decision of an opposed test."""

    sides: tuple[Who, ...]
    winner: int | None
    stalemate: bool = False
    replaces: int = 0


class PlainDice(Happening, frozen=True):
    who: Who
    throws: tuple[Throw, ...]
    note: str = ""


class Spell(Happening, frozen=True):
    who: Who
    casting: Casting
    note: str = ""


class Difference(Struct, frozen=True, array_like=True):
    what: str
    before: str
    after: str


EventKind = Literal[
    "note", "call", "challenge", "decline", "allow", "correct", "close", "difficulty", "advance", "condition",
    "create", "edit", "give", "delete", "adjust", "spend", "xp",
    "attack", "defend", "damage", "critical", "fight", "turn",
    "session", "campaign", "gm", "reveal", "undo", "erase",
]  # fmt: skip
FINAL: frozenset[str] = frozenset({"session", "campaign", "gm", "reveal", "undo", "erase"})
"""Kinds that cannot be undone."""


class Event(Happening, frozen=True):
    kind: EventKind
    about: tuple[Who, ...] = ()
    subject: str = ""
    differences: tuple[Difference, ...] = ()
    note: str = ""
    person: int = 0
    """The user who was handed a character or made a GM."""
    refers: int = 0
    """The action that was undone or revealed."""


Content = Roll | Contest | PlainDice | Spell | Event
_KINDS: dict[type, str] = {Roll: "test", Contest: "contest", PlainDice: "dice", Spell: "spell"}


class Entry(Struct, frozen=True):
    id: int
    action: int
    card: int
    """The request that it belongs to, or else its own action."""
    at: int
    user: int
    channel: int
    session: int
    content: Content
    audience: Audience = Audience.PUBLIC
    confidant: int = 0
    undone: bool = False
    revealed: bool = False

    @property
    def kind(self) -> str:
        return self.content.kind if isinstance(self.content, Event) else _KINDS[type(self.content)]

    @property
    def about(self) -> tuple[Who, ...]:
        content = self.content
        if isinstance(content, Event):
            return content.about
        return content.sides if isinstance(content, Contest) else (content.who,)
