"""Whatever waits for someone: a test, a call, an opposed test or an attack. Each is a request with seats."""

from typing import ClassVar, Literal, Self, TypeVar

from msgspec.structs import replace

from bot.records.base import Note, Record, Who
from bot.records.campaigns import SetDifficulty
from bot.records.entries import Roll, RolledBy
from bot.records.remarks import Remark
from rules.roles import ChannelId, Count, GameName, Id, Keyword, Number, Stored, Time, UserId
from rules.targets import Attempt, Difficulty, Result, Stop, Target

Visibility = Literal["public", "secret", "hidden", "blind"]
Overdue = Literal["roll", "skip"]
Faces = dict[Keyword, tuple[Count, ...]]
"""The dice of `rules.dice.KeptDice`."""


class Asked(Stored, frozen=True, gc=False):
    """What was typed, kept until the die is rolled, since the GM's difficulty may change meanwhile."""

    difficulty: Difficulty | None = None
    by_gm: bool = False
    boost: Number | None = None
    unseen: bool = False
    """Whether only GMs know of the roll."""


class Try(Stored, frozen=True):
    """The dice and the choices of a seat's latest test, whether or not they count as it now stands."""

    target: Target
    """With the boost that was chosen."""
    boost: Count = 0
    die: Count | None = None
    second_die: Count | None = None
    """The reroll, if the player chose one."""
    physical: bool = False
    purpose: Keyword = ""
    paid: dict[GameName, Count] = {}
    """What the result, as it stands, has taken from each pool."""
    rerolled_at: Id = 0
    """The action that chose the reroll."""
    futile: bool = False
    """Whether no reroll could have changed what follows from the test, as the rest of its card now stands."""


class Seat(Stored, frozen=True):
    """One character's part in a request."""

    who: Who
    attempt: Attempt
    target: Target
    """As last shown, which is what a die is judged against."""
    veiled: bool = False
    """Whether only GMs see its numbers."""
    state: Literal["waiting", "ready", "done", "out"] = "waiting"
    """Ready is half of an opposed test, with its die not yet rolled. Out takes no further part."""
    picks_stat: bool = False
    remarks: tuple[Remark, ...] = ()
    asked: Asked = Asked()
    setting: Id = 0
    """The set difficulty that binds it."""
    roll: Roll | None = None
    """The latest. In an extended test the earlier ones are only counted."""
    tries: Count = 0
    banked: Count = 0
    """The successes before the latest roll."""
    gate: Result | None = None
    """The test that had to be passed first."""
    stopped: Stop | None = None
    """Why there is no die this round."""
    shown_from: Count = 0
    """The first edition of the card that showed this target."""
    began: Id = 0
    """The action that made the latest test."""
    gate_entry: Id = 0
    kept: Try | None = None
    """Only once `roll` no longer holds all of the latest test."""
    rolled_by: RolledBy = ""
    bears_consequence: bool = False
    """Whether the GM has chosen to give the latest test its consequence, should it have one."""

    @property
    def successes(self) -> int:
        return self.banked + bool(self.roll and self.roll.result.success)

    @property
    def result(self) -> Result:
        """The latest result. A seat that did not get to roll has done no better than the untrained."""
        roll = self.roll
        return roll.result if roll else Result(replace(self.target, method="fails", trained=False), None, False)


class Effect(Stored, frozen=True):
    """A change that a request has made to a pool, kept so that it can be taken back if it no longer follows."""

    who: Who
    pool: GameName
    amount: Number
    after: Number
    withheld: bool = False
    """It follows from a blind roll, so it is not in the pool until that is revealed."""
    spent_on: Literal["parry", "dodge", "survival"] | None = None
    """What the character chose to buy with it."""


class Request(Record, frozen=True):
    """What all forms share. Its id is that of the action that made it."""

    by: UserId
    channel: ChannelId
    seats: tuple[Seat, ...]
    visibility: Visibility = "public"
    note: Note | None = None
    round: Count = 1
    """Buttons carry it, so that a double tap acts once."""
    closed: bool = False
    effects: tuple[Effect, ...] = ()
    edition: Count = 0
    """How often a target has changed under its player. Roll buttons carry it, so that an older one rolls nothing."""
    claimed: tuple[SetDifficulty, ...] = ()
    """The difficulties for the next roll that it has taken. They return if it is closed with no die rolled."""

    @property
    def waiting(self) -> list[int]:
        """The seats whose tap is wanted."""
        return [] if self.closed else [index for index, seat in enumerate(self.seats) if seat.state == "waiting"]

    @property
    def private(self) -> bool:
        """Whether the channel is to know nothing of it."""
        return self.visibility in ("secret", "blind")

    @property
    def live(self) -> bool:
        return bool(self.waiting)

    def with_seat(self, index: int, seat: Seat) -> Self:
        """The same request with one seat replaced."""
        return replace(self, seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))


class SingleTest(Request, frozen=True, tag="test"):
    """One character's own test."""

    ask_gm: bool = False
    """Whether it is an untrained attempt that has been put to the GM."""
    patient: Who | None = None
    """Whom it heals."""
    dice: Faces = {}
    """Those of the healing."""

    @property
    def live(self) -> bool:
        # Until the GM is asked, nobody but its own player waits for it.
        return self.ask_gm and not self.closed


class Call(Request, frozen=True, tag="call"):
    """A test that the GM asks of one character or many."""

    needed: Count = 0
    """The successes that end an extended test."""
    rerolled: bool = False
    """Whether an extended test has had its one reroll."""
    due: Time | None = None
    overdue: Overdue = "roll"
    round_lasts: Count = 0
    """The seconds that each round of an extended test is given, if it was called with a deadline."""
    threshold: Count = 0
    """Where the rules made it because one character's pool had risen too high, the level that called for it."""

    @property
    def successes(self) -> int:
        return sum(seat.successes for seat in self.seats)

    @property
    def waiting(self) -> list[int]:
        return [] if self.needed and self.successes >= self.needed else super().waiting


class Contest(Request, frozen=True, tag="contest"):
    """An opposed test. The challenger has the first seat."""

    decision: Id = 0
    """The entry that holds this round's decision."""
    winner: Count | None = None
    stalemate: Literal["", "ruled", "automatic"] = ""
    rerolls: Count = 0
    by_gm: bool = False
    """Whether a GM posted it, so that an NPC's side needs no tap."""

    @property
    def undecided(self) -> bool:
        """Whether it waits for the GM to choose between a stalemate and a re-roll."""
        return bool(self.decision) and self.winner is None and not self.stalemate and not self.closed

    @property
    def live(self) -> bool:
        return bool(self.waiting) or self.undecided


Q = TypeVar("Q", bound=Request)
"""For a function that gives back the form that it was given."""


class Deadline(Record, frozen=True, tag="deadline"):
    """When a call next needs looking at. Its id is the call's."""

    at: Time

    undoable: ClassVar[bool] = False

    @property
    def live(self) -> bool:
        return False

    @property
    def wakes(self) -> int:
        return self.at
