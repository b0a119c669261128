"""The one timer that serves every deadline in the database."""

import asyncio
import logging

import discord
from msgspec.structs import replace

from bot.records.requests import Request
from bot.table import deadlines
from bot.table.acts import THE_CLOCK, Act, Caller
from bot.ui import gm_cards, showing
from bot.ui.cards import Card, Colour
from bot.ui.reply import Host, send
from bot.ui.text import bold, escape, link, when

log = logging.getLogger(__name__)

AT_A_TIME = 50
RETRY = 30
"""Seconds before looking again after a failure."""


class Deadlines:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None
        self._stale = False

    def look_again(self) -> None:
        """Serve what is due, and set the timer for what is not yet."""
        self._stale = True
        if not self._task:
            self._task = asyncio.create_task(self._serve())

    async def stop(self) -> None:
        if self._task:
            await self._task
        self._set_timer(None)

    def _set_timer(self, delay: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None if delay is None else asyncio.get_running_loop().call_later(delay, self.look_again)

    async def _serve(self) -> None:
        try:
            while self._stale:
                self._stale = False
                self._set_timer(await self._serve_due())
        except Exception:
            log.exception("Could not serve the deadlines")
            self._set_timer(RETRY)
        finally:
            self._task = None

    async def _serve_due(self) -> float | None:
        """Gives the seconds until the next deadline, if there is one."""
        while True:
            upcoming = await self._host.tables.store.next_deadlines(AT_A_TIME)
            now = discord.utils.utcnow().timestamp()
            due = [each for each in upcoming if each[0] <= now]
            if not due:
                return upcoming[0][0] - now if upcoming else None
            outcomes = await asyncio.gather(*(self._wake(*each[1:], int(now)) for each in due), return_exceptions=True)
            for failure in filter(None, outcomes):
                raise failure

    async def _wake(self, server: int, campaign: int, id_: int, now: int) -> None:
        host = self._host
        async with host.tables.act(Caller(THE_CLOCK, "", server, (0,), now), campaign) as act:
            woken = await deadlines.wake(act, id_)
        if not woken:
            return
        request, why = woken
        card = showing.public_card(act.table, request)
        if why == "overdue":
            await showing.move(
                host, act, id_, await send(host, request.channel, replace(card, author="Time is up for"))
            )
        else:
            await send(host, request.channel, await _reminder(act, request))


async def _reminder(act: Act, request: Request) -> Card:
    post = await act.store.post(act.table.id, request.id)
    text = f"{bold(escape(gm_cards.label(request)))} is due {when(request.due or 0, 'R')}, and waits for your roll."
    where = f" [Go to the card]({link(act.caller.server, post)})" if post else ""
    return Card(text=text + where, colour=Colour.WAITING, pings=showing.waited_for(act.table, request))
