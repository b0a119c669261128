"""The entries of the log that are not dice. Each holds facts, which `bot.words.event_words` turns into a sentence."""

from typing import ClassVar, Literal

from bot.records.base import Note, Who
from bot.records.campaigns import Lasts
from bot.records.characters import Duration
from bot.records.sheet_changes import SheetChange
from rules.advances import Kind
from rules.dice import Throw
from rules.roles import Count, GameName, Id, Keyword, Number, OtherId, Stored, Text, UserId
from rules.sheet import Item
from rules.targets import Difficulty

Span = Literal["round", "scene", "day"]


class Happening(Stored, frozen=True, tag_field="type"):
    """An entry's content."""

    kind: ClassVar[str]
    """What searches and exports call it. Several types can share one."""
    final: ClassVar[bool] = False
    """Whether it cannot be undone."""
    announced: ClassVar[bool] = True
    """Whether it is posted in its channel, where everyone may know of it, and not only logged."""


class Event(Happening, frozen=True, kw_only=True):
    about: tuple[Who, ...] = ()
    note: Note | None = None


class Noted(Event, frozen=True, tag="note"):
    kind = "note"


# Cards


class Called(Event, frozen=True, tag="call"):
    kind = "call"
    subject: GameName = ""


class Challenged(Event, frozen=True, tag="challenge"):
    kind = "challenge"
    subject: GameName = ""
    second: GameName = ""


class Declined(Event, frozen=True, tag="decline"):
    kind = "decline"


class AllowedUntrained(Event, frozen=True, tag="allow"):
    kind = "allow"


class TargetCorrected(Event, frozen=True, tag="correct"):
    """A correction that came before the die."""

    kind = "correct"


class LocationChosen(Event, frozen=True, tag="locate"):
    """The GM has said where a blow lands. It is about the victim."""

    kind = "correct"
    location: GameName


class Afflicted(Event, frozen=True, tag="afflict"):
    """The GM has given the consequence of a failed test at a threshold, such as a disorder."""

    kind = "condition"
    affliction: Keyword
    """It names a phrase."""


class Closed(Event, frozen=True, tag="close"):
    """It is about those who had not rolled."""

    kind = "close"
    subject: GameName = ""
    """What was called for, if it was a call."""


# Random tables and saved rolls


class RandomTableChanged(Event, frozen=True, tag="random table"):
    """Its note is the table's name."""

    kind, announced = "tables", False
    how: Literal["add", "replace", "delete"]


class SavedRollChanged(Event, frozen=True, tag="saved roll"):
    """Its note is the roll's name."""

    kind, announced = "saved", False
    how: Literal["save", "forget"]


# The scene


class DifficultySet(Event, frozen=True, tag="difficulty set"):
    kind = "difficulty"
    difficulty: Difficulty
    lasts: Lasts
    subject: GameName = ""


class DifficultyCleared(Event, frozen=True, tag="difficulty cleared"):
    """All the difficulties of one place, in a format that did not record which."""

    kind = "difficulty"
    subject: GameName = ""


class DifficultyEnded(Event, frozen=True, tag="difficulty ended"):
    """One difficulty was cleared or replaced, or its time ran out."""

    kind = "difficulty"
    difficulty: Difficulty
    lasts: Lasts
    subject: GameName = ""


class TimePassed(Event, frozen=True, tag="advance"):
    kind = "advance"
    span: Span
    days: Count = 1
    """How many, where the span is a day."""


class ConditionChanged(Event, frozen=True, tag="condition"):
    kind = "condition"
    condition: GameName
    """Empty when all of them were lifted."""
    gained: bool
    lasts: Duration | None = None
    count: Count = 0
    modifier: Number = 0
    """These three are what the GM gave it, beyond what the game does."""


# Characters


class Created(Event, frozen=True, tag="create"):
    kind, announced = "create", False
    rolled: Count = 0
    """For a player's rolled character, how many that player had rolled in the campaign by then."""
    chose_career: bool = False


class Edited(Event, frozen=True, tag="edit"):
    kind, announced = "edit", False
    changes: tuple[SheetChange, ...]


class BelongingsChanged(Edited, frozen=True, tag="belongings"):
    """Money or things were gained, lost, put on or stowed."""

    kind, announced = "adjust", True


class HandedOver(Event, frozen=True, tag="hand over"):
    """An item, or a sum in the smallest coin of a game. It is about the giver and then the taker."""

    kind = "adjust"
    item: Item | None = None
    money: Count = 0
    game: Keyword = ""


class Advanced(Event, frozen=True, tag="improve"):
    """Experience was spent."""

    kind = "improve"
    what: Kind
    name: GameName
    before: Number | None
    after: Number | None
    cost: Count
    left: Count
    allowed: bool = False
    """Whether a GM allowed it outside the book."""


class Given(Event, frozen=True, tag="give"):
    kind = "give"
    to: UserId


class HandedBack(Event, frozen=True, tag="hand back"):
    kind = "give"


class Deleted(Event, frozen=True, tag="delete"):
    kind, announced = "delete", False


class PoolChange(Event, frozen=True):
    pool: GameName
    before: Number
    after: Number


class Adjusted(PoolChange, frozen=True, tag="adjust"):
    kind = "adjust"


class Recovered(PoolChange, frozen=True, tag="recover"):
    """The passing of days has healed or refilled a pool."""

    kind = "adjust"


class Wounded(PoolChange, frozen=True, tag="damage"):
    kind = "damage"


class Awarded(PoolChange, frozen=True, tag="xp"):
    kind = "xp"


class PointSpent(Event, frozen=True, tag="spend"):
    kind = "spend"
    pool: GameName
    on: Literal["parry", "dodge", "survival"]


# Fights


class Hit(Event, frozen=True, tag="attack"):
    """It is about the attacker and then the victim."""

    kind = "attack"
    weapon: GameName
    location: GameName
    damage: Count


class Harmed(Event, frozen=True, tag="harm"):
    """A GM has dealt damage that no attacker made."""

    kind = "damage"
    throw: Throw
    location: GameName = ""


class BlowTaken(Event, frozen=True, tag="defend"):
    kind = "defend"


class Manoeuvred(Event, frozen=True, tag="manoeuvre"):
    """It is about the attacker and then the victim."""

    kind = "attack"
    verdict: Keyword
    rounds: Count = 0


class Reloaded(Event, frozen=True, tag="reload"):
    """A turn, or half of one, has gone on reloading."""

    kind = "condition"
    weapon: GameName
    done: bool


class CriticalSuffered(Event, frozen=True, tag="critical"):
    kind = "critical"
    location: GameName
    value: Count
    effect: Count


class FightChanged(Event, frozen=True, tag="fight"):
    kind = "fight"
    how: Literal["start", "order", "add", "remove", "end"]


class TurnBegan(Event, frozen=True, tag="turn"):
    kind = "turn"
    round: Count


# The campaign


class SessionBegan(Event, frozen=True, tag="session began"):
    """Its note is the session's title."""

    kind, final = "session", True
    number: Count


class SessionEnded(Event, frozen=True, tag="session ended"):
    kind, final = "session", True
    number: Count


class CampaignChanged(Event, frozen=True, tag="campaign"):
    kind, final = "campaign", True
    how: Literal["create", "import", "bind", "unbind"]


class SettingChange(Stored, frozen=True):
    setting: Keyword
    """A field of the campaign, or a house rule."""
    before: Text | Number | bool
    after: Text | Number | bool


class SettingsChanged(Event, frozen=True, tag="settings"):
    kind, final = "campaign", True
    changes: tuple[SettingChange, ...]


class GmChanged(Event, frozen=True, tag="gm"):
    """A user or a role was made a GM, or ceased to be one."""

    kind, final = "gm", True
    appointed: bool
    user: UserId = 0
    role: OtherId = 0


class Revealed(Event, frozen=True, tag="reveal"):
    kind, final = "reveal", True
    card: Id


class Restored(Stored, frozen=True):
    """A pool that an undo has put back. An NPC's has no numbers where players may read it."""

    who: Who
    pool: GameName
    values: tuple[Number, Number] | None = None
    """Before and after the undo."""


class Undone(Event, frozen=True, tag="undo"):
    kind, final = "undo", True
    action: Id
    what: Keyword
    """The kind of entry that was taken back, or "reroll" or "correction"."""
    subject: GameName = ""
    second: GameName = ""
    sides: Count = 0
    """These three say which test it was, if it was one."""
    restored: tuple[Restored, ...] = ()
    attackers: Count = 1
    """How many of those whom it is about made the attack, if it was one. The rest were its victims."""
    belongings: tuple[SheetChange, ...] = ()
    """What the undo did to a character's money and things."""


class Erased(Event, frozen=True, tag="erase"):
    kind, final, announced = "erase", True, False


AnyEvent = (
    Noted
    | Called
    | Challenged
    | Declined
    | AllowedUntrained
    | TargetCorrected
    | LocationChosen
    | Afflicted
    | Closed
    | RandomTableChanged
    | SavedRollChanged
    | DifficultySet
    | DifficultyCleared
    | DifficultyEnded
    | TimePassed
    | ConditionChanged
    | Created
    | Edited
    | BelongingsChanged
    | HandedOver
    | Advanced
    | Given
    | HandedBack
    | Deleted
    | Adjusted
    | Recovered
    | PointSpent
    | Awarded
    | Hit
    | Harmed
    | Manoeuvred
    | Reloaded
    | BlowTaken
    | Wounded
    | CriticalSuffered
    | FightChanged
    | TurnBegan
    | SessionBegan
    | SessionEnded
    | CampaignChanged
    | SettingsChanged
    | GmChanged
    | Revealed
    | Undone
    | Erased
)
