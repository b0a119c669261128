"""Answering a command or a tap that moves a fight on. `Reply` then sees to it that the turn card is the newest."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from msgspec.structs import replace

from bot.records.actions import Post
from bot.records.entries import EVERYONE, Entry
from bot.records.fights import Fight
from bot.records.requests import Request
from bot.table.core.acts import Act
from bot.ui.core.cards import Card, notice
from bot.ui.core.controls import Tap
from bot.ui.core.markdown import escape, lines
from bot.ui.delivery import showing
from bot.ui.delivery.reply import Reply
from bot.ui.fights import fight_cards
from bot.ui.log import entry_cards
from rules.errors import Refusal
from rules.language import all_of, say


async def with_the_turn_card(reply: Reply, act: Act, news: Sequence[Entry] = ()) -> None:
    """Answer a command with the turn card, headed by what the command has done."""
    host, fight = reply.host, act.table.fight
    assert fight
    async with host.turn_cards.held(act.table.id, fight.id):
        table = host.tables.current(act)
        now = table.get(Fight, fight.id) or fight
        card = fight_cards.draw(table, now)
        with table.in_public():
            text = lines(*(f"*{entry_cards.line(table, each, EVERYONE)}*" for each in news), card.text)
        card = replace(card, text=text, pings=host.turn_cards.pings(act, table, now))
        if reply.caller.channel == now.channel:
            post = await reply.public(card)
        else:
            await reply.private(replace(card, rows=(), pings=None))
            post = await host.sender.send(now.channel, card, act.id)
        if post:
            host.turn_cards.note(table, now, fight_cards.draw(table, now))
            await host.turn_cards.replace(act, now, post)
    await showing.redraw(host, act)


@dataclass
class Turn:
    """An action on a turn card, and the card that it has made, if any."""

    act: Act
    result: Request | None = None


@asynccontextmanager
async def on_the_turn_card(reply: Reply, tap: Tap) -> AsyncIterator[Turn]:
    """An action from a turn card or the GM's private one. If it has a result, the tapped card becomes that."""
    async with reply.host.turn_cards.held(tap.campaign, tap.row):
        try:
            async with reply.act(tap.campaign) as act:
                turn = Turn(act)
                yield turn
        except Refusal:
            await _redraw_if_private(reply, tap)
            raise
        fight = await act.fetch(Fight, tap.row)
        assert fight
        assert reply.interaction.message
        tapped = Post(reply.caller.channel, reply.interaction.message.id)
        # A public card may have become an attack's, or been replaced, while the tap was on its way.
        if is_current := tapped == await act.store.post(act.table.id, fight.id):
            await _from_the_card(reply, act, fight, turn.result, tapped)
        else:
            await _from_another(reply, act, fight, turn.result)
    await showing.redraw(reply.host, act, but=(fight.id,) if is_current else ())


async def _redraw_if_private(reply: Reply, tap: Tap) -> None:
    """Only a tap can bring the GM's card up to date."""
    if reply.on_private_card and (visit := await reply.visit(tap.campaign)).gm:
        fight = await visit.fetch(Fight, tap.row)
        await reply.update(
            fight_cards.draw(visit.table, fight, gm=True) if fight else showing.public_card(visit.table, None)
        )


def _result(act: Act, fight: Fight, request: Request | None) -> Card | None:
    """What stays in the channel of an action: its card or, if it has ended a turn, a line that says how."""
    if request:
        return replace(showing.public_card(act.table, request), pings=())
    before = act.table_before.get(Fight, fight.id)
    if not before or before.turn == fight.turn or fight.ended:
        return None
    news = [each for each in act.entries if each.is_open and each.kind != "turn"]
    with act.table.in_public():
        told = [entry_cards.line(act.table, each, EVERYONE) for each in news]
        names = escape(str(all_of([fight_cards.name(act.table, each) for each in before.up], limit=4)))
        return Card(text=lines(say("⏭️ End of turn: {names}.", names=names), *told), pings=())


async def _from_the_card(reply: Reply, act: Act, fight: Fight, request: Request | None, tapped: Post) -> None:
    result = _result(act, fight, request)
    card = result or fight_cards.draw(act.table, fight)
    await reply.update(card)
    if result:
        await showing.remember(act, fight.id, Post(tapped.channel, 0))
    else:
        reply.host.turn_cards.note(act.table, fight, card)
    if request and not reply.undelivered:
        await showing.remember(act, request.id, tapped)
    await act.store.save_posts()


async def _from_another(reply: Reply, act: Act, fight: Fight, request: Request | None) -> None:
    if reply.on_private_card:
        await reply.update(fight_cards.draw(act.table, fight, gm=True))
    else:
        await reply.private(notice(say("Done.")))
    if reply.obstacle:
        reply.host.sender.borrow_follow_up(reply.caller.channel, reply.interaction.followup)
    if request and (result := _result(act, fight, request)):
        post = await reply.host.sender.send(fight.channel, result, act.id)
        reply.undelivered |= not post
        await showing.remember(act, request.id, post, at_once=True)
