"""Characters, and what changes about them in play."""

from typing import ClassVar, Literal

from bot.records.base import Record, Who
from rules.advances import Kind, Recruit
from rules.combat import Attack
from rules.language.keeping import Kept
from rules.roles import ChannelId, Count, GameName, Id, Keyword, Number, OfCharacter, OwnerId, Stored, Text, Time
from rules.sheet import Sheet
from rules.targets import Term

StandingOrder = Literal["ask", "parry", "dodge", "take"]
Duration = Literal["turn", "round", "scene", "fight", "rounds", "days", "lifted"]
UNSAVED_DAYS = 7
"""How long a preview or a form waits to be finished."""


class Character(Record, frozen=True, tag="character"):
    sheet: Sheet
    owner: OwnerId = 0
    """Nobody owns an NPC, or a player character that has not been handed out."""
    npc: bool = False
    extra: bool = False
    """A numbered copy of an NPC, which leaves with its fight."""
    original: Id = 0
    """The NPC that it is a copy of."""

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def who(self) -> Who:
        return Who(self.sheet.name, self.id)


class Departed(Record, frozen=True, tag="departed"):
    """A player's character that has been deleted, so that they can still export or erase it. It has the same id."""

    sheet: Sheet
    owner: OwnerId

    undoable: ClassVar[bool] = False

    @property
    def live(self) -> bool:
        return False


class Mark(Stored, frozen=True):
    """One cause of a condition. Whether it still holds follows from its time, so passing a turn changes no status."""

    condition: GameName
    since: Id
    """The action or the blow that left it."""
    lasts: Duration = "scene"
    secrecy: Literal["", "unseen", "lingering"] = ""
    """Unseen was left by a secret roll. Lingering was ended by one, so public cards go on showing it."""
    bought_on: Id = 0
    """For a defence that its character chose to pay for, the card of its blow."""
    party: Id = 0
    """The party by whose time it runs out."""
    until: Count = 0
    """The scene's count of rounds or of days at which it ends, if it lasts some of those."""
    modifier: Number = 0
    """What it adds to every test."""
    weapon: GameName = ""
    half_actions: Count = 0
    """These two say what is to be reloaded, and how long that still takes."""


class HealthStep(Stored, frozen=True):
    """One change to a character's health, kept so that what followed a corrected roll can be played again."""

    source: Id
    """The blow, the healing test or the action that made it."""
    before: Count
    after: Count
    card: Id = 0
    """The source's request. A change by hand has none."""
    amount: Number | None = None
    """What a change by hand asked to add. None where it set the number."""
    days: Count = 0
    spare_days: Count = 0
    """These two are for natural healing: the days that passed, and those that count towards the next point."""


class Status(Record, frozen=True, tag="status"):
    """A character's pools and conditions."""

    id: OfCharacter
    pools: dict[GameName, Count] = {}
    """Those that are not at their start."""
    concealed: dict[GameName, Number] = {}
    """What secret rolls have spent. Public cards add it back, so that a pool betrays nothing."""
    withheld: dict[GameName, Number] = {}
    """What blind rolls have added. Only GMs see it, and it joins the pools when its roll is revealed."""
    marks: tuple[Mark, ...] = ()
    """Oldest first, including some that have run out. `Table.conditions` gives those that hold."""
    history: tuple[HealthStep, ...] = ()
    """The latest changes to health, oldest first."""
    party: Id = 0
    """For an NPC, the party in whose fight or place it last lost health or a point. It recovers by their days."""


class Plan(Stored, frozen=True):
    """What has been chosen on a turn card for the attack to come."""

    turn: Id = 0
    action: GameName = ""
    keeps_the_turn: bool = False


class Habits(Record, frozen=True, tag="habits"):
    """How a character fights unless told otherwise."""

    id: OfCharacter
    weapon: GameName = ""
    order: StandingOrder | None = None
    """With none, a player is asked and an NPC defends by itself."""
    plan: Plan = Plan()

    undoable: ClassVar[bool] = False


class LastAttack(Record, frozen=True, tag="lastattack"):
    """Whom a character attacked last, how, and on which card."""

    id: OfCharacter
    request: Id
    foe: Id
    attack: Attack | None = None
    """None once they have taken up another weapon."""
    modifiers: tuple[Term, ...] = ()

    incidental: ClassVar[bool] = True


class Appearance(Record, frozen=True, tag="appearance"):
    """An NPC has been on a public card, so players may be offered its name."""

    id: OfCharacter
    places: tuple[ChannelId, ...] = ()
    """Where. With none, everyone may know."""

    undoable: ClassVar[bool] = False


class Player(Record, frozen=True, tag="player"):
    """Whom a user is playing."""

    id: OwnerId
    character: Id

    undoable: ClassVar[bool] = False


class RolledCharacters(Record, frozen=True, tag="rolled characters"):
    """How many characters a player has rolled, whether or not they saved them."""

    id: OwnerId
    count: Count = 0

    undoable: ClassVar[bool] = False


class Unsaved(Record, frozen=True):
    """What one user has begun and not finished. It is dropped after a while."""

    user: OwnerId
    expires: Time

    undoable: ClassVar[bool] = False
    archived: ClassVar[bool] = False

    @property
    def live(self) -> bool:
        return False

    @property
    def wakes(self) -> int:
        return self.expires


def expiry(now: int) -> int:
    """When something unsaved that is begun now is dropped."""
    return now + UNSAVED_DAYS * 24 * 60 * 60


class Unread(Unsaved, frozen=True, tag="unread"):
    """A form or a command that could not be read, kept as it was typed so that it can be taken up again."""

    answers: dict[Keyword, Text]
    character: OfCharacter = 0
    """Whose sheet it holds, so that erasing that character drops it."""


class Terms(Stored, frozen=True):
    """What a GM's card says of an advance, which must still hold when they allow it."""

    kind: Kind
    name: GameName
    before: Number | None
    cost: Count


class WaitingAdvance(Unsaved, frozen=True, tag="waiting advance"):
    """An advance outside the book that waits for a GM. It is worked out afresh from what was typed."""

    character: OfCharacter
    what: Text
    cost: Count | None
    scheme: Text
    language: Keyword
    shown: Terms


class Draft(Unsaved, frozen=True, tag="draft"):
    """Sheets that have been read and wait for Save."""

    sheets: tuple[Sheet, ...]
    warnings: tuple[Kept | Text, ...] = ()
    """Those from format 1 are plain text."""
    npc: bool = False
    owner: OwnerId = 0
    updates: dict[Count, Character] = {}
    """By a sheet's place in `sheets`, the character that it updates, as the preview found them."""
    recruit: Recruit | None = None
    """For a rolled character, the dice and the choices that its one sheet follows from."""


class PartyMenu(Record, frozen=True, tag="party menu"):
    """The public card from which players take the characters that a GM has brought. Its id is the card's."""

    offered: tuple[Id, ...]
    """The characters that can be taken from it and handed back to it."""

    undoable: ClassVar[bool] = False
    archived: ClassVar[bool] = False
