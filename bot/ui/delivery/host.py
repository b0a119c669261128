"""What answering and posting need of the bot, which they cannot import."""

from collections.abc import Callable
from typing import Protocol

from bot.table.core.long_jobs import LongJobs
from bot.table.core.rates import Rates
from bot.table.core.tables import Tables
from bot.ui.delivery.clock import Clock
from bot.ui.delivery.private_cards import PrivateCards
from bot.ui.delivery.roster import Roster
from bot.ui.delivery.sender import Sender
from bot.ui.delivery.turn_cards import TurnCards


class Outgoing(Protocol):
    """What answering needs of the outbox."""

    in_hand: set[int]

    def look_again(self, *, and_later: bool = False) -> None: ...

    def channel_opened(self, channel: int) -> None: ...


class Host(Protocol):
    """What answering needs of the bot."""

    tables: Tables
    jobs: LongJobs
    sender: Sender
    turn_cards: TurnCards
    private_cards: PrivateCards
    roster: Roster
    rates: Rates
    clock: Clock
    on_deadline: Callable[[], None]

    @property
    def outbox(self) -> Outgoing: ...
