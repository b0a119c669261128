"""Whatever waits for someone: a request with seats."""

from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.records.base import Record, Who
from bot.records.entries import Roll
from rules.targets import Attempt, Difficulty, Result, Target, Term
from rules.wfrp2e.attacks import Attack
from rules.wfrp2e.damage import Critical, Damage

Visibility = Literal["public", "secret", "hidden", "blind"]
Overdue = Literal["roll", "skip"]


class Asked(Struct, frozen=True, omit_defaults=True, gc=False):
    """What was typed, kept until the die is rolled, since the GM's difficulty may change meanwhile."""

    difficulty: Difficulty | None = None
    by_gm: bool = False
    boost: int | None = None


class Seat(Struct, frozen=True, omit_defaults=True):
    who: Who
    attempt: Attempt
    target: Target
    """As last shown. It is worked out again from the attempt when the die is rolled."""
    veiled: bool = False
    state: Literal["waiting", "ready", "done", "out"] = "waiting"
    """Ready is half of an opposed test, with its die not yet rolled. Out takes no further part."""
    picks_stat: bool = False
    remarks: tuple[str, ...] = ()
    asked: Asked = Asked()
    setting: int = 0
    """The set difficulty that binds it."""
    roll: Roll | None = None
    """The latest. In an extended test the earlier ones are only counted."""
    tries: int = 0
    banked: int = 0
    gate: Result | None = None
    """The test that had to be passed first."""
    stopped: str = ""
    """Why there is no die this round."""

    @property
    def successes(self) -> int:
        return self.banked + bool(self.roll and self.roll.result.success)

    @property
    def result(self) -> Result:
        """A seat that did not get to roll has done no better than the untrained."""
        roll = self.roll
        return roll.result if roll else Result(replace(self.target, method="fails", trained=False), None, False)


class Effect(Struct, frozen=True):
    """A change that a request has made to a pool, kept so that a reroll can take it back."""

    who: Who
    pool: str
    amount: int
    after: int
    withheld: bool = False
    """It follows from a blind roll, so it is not in the pool until that is revealed."""


class Blow(Struct, frozen=True, omit_defaults=True):
    """An attack's own state. The attacker has the first seat and the defender the second."""

    attack: Attack
    location: str = ""
    damage: Damage | None = None
    fury: Result | None = None
    defence: Literal["", "parry", "dodge", "take"] = ""
    protection: tuple[Term, ...] = ()
    wounds: tuple[int, int] | None = None
    """The defender's, before and after, once the blow has landed."""
    critical: Critical | None = None
    fate_burnt: bool = False
    repeated: bool = False


class Request(Record, frozen=True):
    """Its id is that of the action that made it."""

    form: Literal["test", "call", "contest", "attack"]
    by: int
    channel: int
    seats: tuple[Seat, ...]
    visibility: Visibility = "public"
    note: str = ""
    round: int = 1
    closed: bool = False
    effects: tuple[Effect, ...] = ()

    # A lone test
    ask_gm: bool = False
    patient: Who | None = None
    # A call
    needed: int = 0
    """The successes that end an extended test."""
    rerolled: bool = False
    due: int | None = None
    overdue: Overdue = "roll"
    # An opposed test
    decision: int = 0
    """The entry that holds this round's decision."""
    winner: int | None = None
    stalemate: Literal["", "ruled", "automatic"] = ""
    rerolls: int = 0
    # An attack
    blow: Blow | None = None

    @property
    def successes(self) -> int:
        return sum(seat.successes for seat in self.seats)

    @property
    def waiting(self) -> list[int]:
        """The seats whose tap is wanted."""
        if self.closed or (self.needed and self.successes >= self.needed):
            return []
        return [index for index, seat in enumerate(self.seats) if seat.state == "waiting"]

    @property
    def undecided(self) -> bool:
        """Whether an opposed test waits for the GM to choose."""
        return bool(self.decision) and self.winner is None and not self.stalemate and not self.closed

    @property
    def private(self) -> bool:
        return self.visibility in ("secret", "blind")

    @property
    def live(self) -> bool:
        # Nobody but its own player waits for a lone test.
        return self.ask_gm if self.form == "test" else bool(self.waiting) or self.undecided

    def with_seat(self, index: int, seat: Seat) -> "Request":
        return replace(self, seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))


class Deadline(Record, frozen=True):
    """When a request next needs looking at. Its id is the request's."""

    at: int

    undoable: ClassVar[bool] = False

    @property
    def live(self) -> bool:
        return False

    @property
    def wakes(self) -> int:
        return self.at


class Fighter(Struct, frozen=True):
    who: Who
    initiative: tuple[int, int] | None = None


class Fight(Record, frozen=True):
    channel: int
    fighters: tuple[Fighter, ...]
    round: int = 1
    up: int = 0
    ended: bool = False

    @property
    def live(self) -> bool:
        return not self.ended

    def without(self, who: Who) -> "Fight":
        """If it was their turn it passes on, though never into a new round, which only Next begins."""
        kept = tuple(each for each in self.fighters if not each.who.is_(who))
        up = sum(not each.who.is_(who) for each in self.fighters[: self.up])
        return replace(self, fighters=kept, up=up if up < len(kept) else max(0, up - 1))
