"""The order of a fight."""

from msgspec.structs import replace

from bot.records.base import Record, Who
from rules.roles import ChannelId, Count, Number, Stored


class Fighter(Stored, frozen=True):
    who: Who
    initiative: tuple[Number, Number] | None = None
    """With its tie-break. None where the GM gave the order."""


class Fight(Record, frozen=True, tag="fight"):
    channel: ChannelId
    fighters: tuple[Fighter, ...]
    round: Count = 1
    up: Count = 0
    """The place in `fighters` of whoever's turn it is."""
    ended: bool = False

    @property
    def live(self) -> bool:
        return not self.ended

    def without(self, who: Who) -> "Fight":
        """The fight without one fighter. If it was their turn it passes on, though never into a new round."""
        kept = tuple(each for each in self.fighters if not each.who.is_(who))
        up = sum(not each.who.is_(who) for each in self.fighters[: self.up])
        return replace(self, fighters=kept, up=up if up < len(kept) else max(0, up - 1))
