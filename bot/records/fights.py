"""The order of a fight. Whose turn it is follows from who has had theirs."""

from bot.records.base import Record, Who
from rules.roles import ChannelId, Count, Id, Number, Stored


class Fighter(Stored, frozen=True):
    """Someone's place in a fight."""

    who: Who
    initiative: tuple[Number, Number] | None = None
    """With its tie-break. None where none was rolled."""
    turn: Id | None = None
    """When their latest turn began."""
    band: Id = 0
    """Those with the same band share a turn."""
    acted: Id = 0
    """Their latest attack or spell on a turn of their own."""


class Fight(Record, frozen=True, tag="fight"):
    """The fighters in their order."""

    channel: ChannelId
    fighters: tuple[Fighter, ...]
    round: Count = 1
    round_began: Id = 0
    ended: bool = False
    party: Id = 0
    has_had_losses: bool = False
    """Whether anyone has left it."""
    asks_gm: bool = False
    """Whether the GM chooses how NPCs meet blows."""

    @property
    def live(self) -> bool:
        return not self.ended

    def has_begun(self, fighter: Fighter) -> bool:
        """Whether this fighter's turn in this round has begun."""
        return fighter.turn is not None and fighter.turn >= self.round_began

    @property
    def turn(self) -> int | None:
        """When the present turn began. None in an empty fight."""
        return max((each.turn or 0 for each in self.fighters if self.has_begun(each)), default=None)

    @property
    def up(self) -> list[Fighter]:
        """The fighter, or the band, whose turn it is."""
        turn = self.turn
        return [each for each in self.fighters if turn is not None and each.turn == turn]

    @property
    def moment(self) -> int:
        """Changes with each turn, and with each attack within one. Buttons carry it, so that a double tap acts once."""
        return max((max(each.turn or 0, each.acted) for each in self.up), default=0)

    def place_of(self, character: int) -> Fighter | None:
        """A character's place in the fight, if they have one."""
        return next((each for each in self.fighters if character and each.who.character == character), None)
