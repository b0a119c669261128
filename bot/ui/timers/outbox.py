"""Sees to it that every committed public result reaches its channel, whatever happened to its answer."""

import asyncio
import time
from collections import defaultdict

import discord
from msgspec import Struct

from bot.records.actions import Unsent
from bot.table.core.acts import THE_CLOCK, Caller
from bot.ui.delivery import resending
from bot.ui.delivery.channels import Channels
from bot.ui.delivery.host import Host
from bot.ui.timers.timer import RETRY, Timer
from rules.errors import Refusal

LONGEST_WAIT = 3600
KEPT_FOR = 7 * 24 * 3600
"""Seconds after which a result is left to the log."""


class _Setback(Struct):
    """A result that could not be posted."""

    channel: int
    wait: float
    until: float


class Outbox(Timer):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self.in_hand: set[int] = set()
        """The actions whose own interactions are still being answered."""
        self._setbacks: dict[int, _Setback] = {}

    def look_again(self, *, and_later: bool = False) -> None:
        """Check for unsent results. `and_later` checks once more, for a commit that may still be under way."""
        super().look_again()
        if and_later:
            asyncio.get_running_loop().call_later(RETRY, self.look_again)

    def channel_opened(self, channel: int) -> None:
        """An interaction has brought a token for a channel in which the bot cannot post by itself."""
        for setback in self._setbacks.values():
            if setback.channel == channel:
                setback.until = 0
                self.look_again()

    async def _serve_due(self) -> float | None:
        store = self._host.tables.store
        await store.save_posts()
        in_hand, busy = set(self.in_hand), set(self._jobs)
        found, now = await store.unsent(), time.monotonic()
        self._setbacks = {
            each.action: self._setbacks[each.action] for _, each in found if each.action in self._setbacks
        }
        due: dict[tuple[int, int], list[Unsent]] = defaultdict(list)
        for server, result in found:
            setback = self._setbacks.get(result.action)
            if result.action not in in_hand | self.in_hand and not (setback and setback.until > now):
                due[server, result.campaign].append(result)
        for key in due.keys() - busy:
            self._dispatch(key, self._deliver(key[0], due[key]))
        return min((each.until - now for each in self._setbacks.values() if each.until > now), default=None)

    async def _deliver(self, server: int, results: list[Unsent]) -> None:
        """One campaign's results, in order."""
        host, now = self._host, int(discord.utils.utcnow().timestamp())
        clock = Caller(THE_CLOCK, "", server, (0,), now, directory=Channels(host.roster.knows_channels(server)))
        for result in results:
            try:
                visit = await host.tables.visit(clock, result.campaign)
            except Refusal:
                return  # The campaign has been deleted, and its unsent results with it.
            stuck_in = await resending.resend(host, visit, result, is_last=result is results[-1])
            if stuck_in and not host.sender.is_gone(stuck_in) and time.time() - result.action / 10**9 < KEPT_FOR:
                earlier = self._setbacks.get(result.action)
                wait = min(2 * earlier.wait, LONGEST_WAIT) if earlier else RETRY
                self._setbacks[result.action] = _Setback(stuck_in, wait, time.monotonic() + wait)
                await visit.store.save_posts()
            else:
                await visit.store.mark_sent(result)
