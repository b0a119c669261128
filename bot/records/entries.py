"""The log."""

from enum import IntEnum
from typing import Literal, get_args

from msgspec import Struct

from bot.records.base import Note, Who
from bot.records.events import AnyEvent, Happening
from bot.records.random_tables import Draw
from bot.records.remarks import Remark
from rules.combat import Casting
from rules.dice import Throw
from rules.roles import ChannelId, Count, GameName, Id, Keyword, Number, Stored, Time, UserId
from rules.targets import Result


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


RolledBy = Literal["", "gm", "deadline"]
"""Who rolled for a player's character, where that was not its player."""


class Roll(Happening, frozen=True, tag="roll"):
    """One test, judged."""

    kind = "test"
    id: Id
    who: Who
    result: Result
    scene: Count = 0
    cause: Literal["", "reroll", "correction"] = ""
    replaces: Id = 0
    first: Count | None = None
    """The die that a reroll replaced."""
    physical: bool = False
    spent: dict[GameName, Number] = {}
    """What this entry took from each pool. A correction can give some back."""
    remarks: tuple[Remark, ...] = ()
    note: Note | None = None
    game: Keyword = ""
    """A campaign without characters can change its game."""
    purpose: Keyword = ""
    """The phrase for what the rules called for it for, such as a parry."""
    foe: Who | None = None
    """Whom it attacks."""
    rolled_by: RolledBy = ""

    @property
    def about(self) -> tuple[Who, ...]:
        return (self.who, self.foe) if self.foe else (self.who,)


class Decision(Happening, frozen=True, tag="contest"):
    """Who won one round of an opposed test."""

    kind, note = "contest", None
    about: tuple[Who, ...]
    winner: Count | None
    stalemate: bool = False
    replaces: Id = 0


class PlainDice(Happening, frozen=True, tag="plaindice"):
    kind = "dice"
    who: Who
    throws: tuple[Throw, ...]
    note: Note | None = None

    @property
    def about(self) -> tuple[Who, ...]:
        return (self.who,)


class TableRoll(Happening, frozen=True, tag="table roll"):
    """A roll on one of the GM's random tables."""

    kind, note = "table", None
    who: Who
    draw: Draw

    @property
    def about(self) -> tuple[Who, ...]:
        return (self.who,)


class Spell(Happening, frozen=True, tag="spell"):
    """Its note is the spell's name."""

    kind = "spell"
    who: Who
    casting: Casting
    note: Note | None = None
    corrected: bool = False
    rolled_by: RolledBy = ""

    @property
    def about(self) -> tuple[Who, ...]:
        return (self.who,)


Content = Roll | Decision | PlainDice | TableRoll | Spell | AnyEvent
KINDS: tuple[str, ...] = tuple(dict.fromkeys(each.kind for each in get_args(Content)))
FINAL = frozenset(each.kind for each in get_args(Content) if each.final)
"""The kinds that cannot be undone."""


class Entry(Stored, frozen=True):
    id: Id
    action: Id
    card: Id
    """The request that it belongs to, or else its own action."""
    at: Time
    user: UserId
    channel: ChannelId
    session: Count
    content: Content
    audience: Audience = Audience.PUBLIC
    confidant: UserId = 0
    undone: bool = False
    revealed: bool = False
    cancelled_by: Id = 0
    """The correction or the reroll after which this no longer happened."""

    @property
    def kind(self) -> str:
        return self.content.kind

    @property
    def about(self) -> tuple[Who, ...]:
        return self.content.about

    @property
    def stands(self) -> bool:
        """Whether it is neither undone nor cancelled."""
        return not self.undone and not self.cancelled_by

    @property
    def is_open(self) -> bool:
        """Whether its channel may hear of it."""
        return self.audience <= Audience.VEILED or self.revealed

    def is_veiled_from(self, viewer: Viewer) -> bool:
        """Whether the viewer gets it without its numbers."""
        return self.audience == Audience.VEILED and not self.revealed and not viewer.gm
