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


class Fight(Record, frozen=True, tag="fight"):
    """The fighters in their order."""

    channel: ChannelId
    fighters: tuple[Fighter, ...]
    round: Count = 1
    round_began: Id = 0
    ended: bool = False

    @property
    def live(self) -> bool:
        return not self.ended

    def has_begun(self, fighter: Fighter) -> bool:
        """Whether this fighter's turn in this round has begun."""
        return fighter.turn is not None and fighter.turn >= self.round_began

    @property
    def up(self) -> Fighter | None:
        """The fighter whose turn began last. None in an empty fight."""
        return max(filter(self.has_begun, self.fighters), key=lambda each: each.turn or 0, default=None)

    def place_of(self, character: int) -> Fighter | None:
        """A character's place in the fight, if they have one."""
        return next((each for each in self.fighters if character and each.who.character == character), None)
