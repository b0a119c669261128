"""The one timer that serves every deadline in the database."""

import asyncio

import discord

from bot.records.actions import Post
from bot.records.requests import Request
from bot.table import deadlines
from bot.table.acts import THE_CLOCK, Act, Caller
from bot.ui import gm_cards, showing
from bot.ui.alarm import Alarm
from bot.ui.cards import Card, Colour
from bot.ui.reply import Host, edit, send
from bot.ui.text import bold, escape, link, when

AT_A_TIME = 50


class Deadlines(Alarm):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host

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
        post = await act.store.post(campaign, id_)
        if why == "reminder":
            await send(host, request.channel, _reminder(act, request, post))
            return
        card = showing.public_card(act.table, request)
        if post:
            # Posting comes first, since that is what wakes an archived thread.
            await send(host, post.channel, showing.echo(act, post))
        if not post or not await edit(host, post, card):
            await showing.remember(act, id_, await send(host, request.channel, card), at_once=True)


def _reminder(act: Act, request: Request, post: Post | None) -> Card:
    text = f"{bold(escape(gm_cards.label(request)))} is due {when(request.due or 0, 'R')}, and waits for your roll."
    where = f" [Go to the card]({link(act.caller.server, post)})" if post else ""
    return Card(text=text + where, colour=Colour.WAITING, pings=showing.waited_for(act.table, request))
