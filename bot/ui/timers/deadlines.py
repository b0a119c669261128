"""The one timer that serves every deadline in the database."""

import logging

import discord

from bot.records.actions import KINDS, Post
from bot.records.characters import Unsaved
from bot.records.requests import Call, Deadline
from bot.table.core.acts import THE_CLOCK, Act, Caller
from bot.table.rolls import deadlines
from bot.ui.core.cards import Card, Colour
from bot.ui.core.markdown import bold, escape, link, when
from bot.ui.delivery import showing
from bot.ui.delivery.host import Host
from bot.ui.rolls import pending_cards
from bot.ui.timers.timer import Timer
from rules.errors import Refusal
from rules.language import say

log = logging.getLogger(__name__)
AT_A_TIME = 50
_UNSAVED = {name: kind for kind, name in KINDS.items() if issubclass(kind, Unsaved)}


class Deadlines(Timer):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host

    async def _serve_due(self) -> float | None:
        """Gives the seconds until the next deadline, if there is one."""
        under_way = set(self._jobs)
        upcoming = await self._host.tables.store.next_deadlines(len(under_way) + AT_A_TIME)
        now = discord.utils.utcnow().timestamp()
        for at, server, campaign, kind, id_ in upcoming:
            if at > now:
                return at - now
            if (key := (campaign, kind, id_, at)) not in under_way:
                self._dispatch(key, self._wake(Caller(THE_CLOCK, "", server, (0,), int(now), token=""), *key[:3]))
                # Jobs that all wait for Discord would not ask for the deadlines after these.
                self._stale = True
        return None

    async def _wake(self, clock: Caller, campaign: int, kind: str, id_: int) -> None:
        """Act on one deadline. Any rolls that it makes are posted by the outbox, which survives a restart."""
        tables, reminded = self._host.tables, None
        try:
            async with tables.act(clock, campaign, tidying=True) as act:
                if kind in _UNSAVED:
                    await deadlines.expire(act, _UNSAVED[kind], id_)
                else:
                    reminded = await deadlines.wake(act, id_)
        except Refusal as refusal:
            log.warning("Dropped a deadline that cannot be met: %s", refusal)
            async with tables.act(clock, campaign, tidying=True) as act:
                act.drop(Deadline(id_, 0))
        if act.unsent:
            self._host.outbox.look_again()
        if reminded:
            self.look_again()
            await self._host.sender.send(
                reminded.channel, _reminder(act, reminded, await act.store.post(campaign, id_))
            )
            await self._host.turn_cards.refresh(tables, act)


def _reminder(act: Act, request: Call, post: Post | None) -> Card:
    with act.table.in_public():
        what, due = bold(escape(pending_cards.label(request))), when(request.due or 0, "R")
        text = say("{what} is due {when}, and waits for your roll.", what=what, when=due)
        where = f" [{say('Go to the card')}]({link(act.caller.server, post)})" if post else ""
        return Card(text=text + where, colour=Colour.WAITING, pings=showing.waited_for(act.table, request))
