"""/gm pending and /gm secrets: finding cards again, to post, read or reveal them."""

import math

from msgspec.structs import replace

from bot.cogs.core import taps
from bot.records.entries import EVERYONE
from bot.records.requests import Request
from bot.table.core.acts import Visit
from bot.table.rolls import requests, reveal
from bot.ui.core.cards import Card
from bot.ui.core.controls import Button, Style, Tap, Verb
from bot.ui.delivery import showing
from bot.ui.delivery.reply import Reply
from bot.ui.log import entry_cards
from bot.ui.rolls import pending_cards, secret_cards
from rules.language import Message, say


async def secrets_page(visit: Visit, page: int) -> Card:
    cards, more = await reveal.secrets(visit, page)
    return secret_cards.secrets(visit, cards, page, more=more)


@taps.on(Verb.SECRETS)
async def turn_secrets(reply: Reply, tap: Tap) -> None:
    await reply.update(await secrets_page(await reply.visit(tap.campaign), tap.number(0)))


async def pending_page(visit: Visit, page: int) -> Card:
    visit.require_gm(Message("Only a GM can see what is pending."))
    waiting, size = list(visit.table.all(Request).values()), pending_cards.PENDING_PER_PAGE
    pages = max(1, math.ceil(len(waiting) / size))
    page = min(page, pages - 1)
    shown = waiting[page * size : (page + 1) * size]
    posts = await visit.store.posts(visit.table.id, [each.id for each in shown])
    return pending_cards.pending(visit, shown, posts, page, pages)


@taps.on(Verb.PENDING)
async def turn_pending(reply: Reply, tap: Tap) -> None:
    await reply.update(await pending_page(await reply.visit(tap.campaign), tap.number(0)))


async def _has_lost_its_place(reply: Reply, place: int) -> bool:
    return place != reply.caller.channel and await reply.host.sender.find_gone(place)


@taps.on(Verb.REPOST)
async def repost(reply: Reply, tap: Tap) -> None:
    visit = await reply.visit(tap.campaign)
    visit.require_gm(Message("Only a GM can post a card again."))
    request = await requests.find(visit, int(taps.chosen(reply)[0]))
    if not showing.is_public(request):
        await reply.private(await showing.private_card(visit, request))
        return
    if await _has_lost_its_place(reply, request.channel):
        async with reply.act(tap.campaign) as act:
            request = requests.bring_here(act, await requests.find(act, request.id))
    await reply.update_on_the_side(await pending_page(visit, 0))
    card = replace(await showing.public_card_now(visit, request), pings=showing.waited_for(visit.table, request))
    post = await showing.post_in(reply, request.channel, card)
    if not await showing.move(reply.host, visit, request.id, post):
        await reply.private(
            Card(
                text=say(
                    "Rollwright cannot post in {channel} from here. Use `/gm pending` there.",
                    channel=f"<#{request.channel}>",
                )
            )
        )


@taps.on(Verb.VIEW, of_a_card=True)
async def view(reply: Reply, tap: Tap) -> None:
    visit = await reply.visit(tap.campaign)
    found = await reveal.card(visit, tap.row or int(taps.chosen(reply)[0]))
    if isinstance(found, Request):
        await reply.private(await showing.private_card(visit, found))
    else:
        revealing = Button(say("Reveal to everyone"), Tap(Verb.REVEAL, tap.campaign, found[0].card), Style.DANGER)
        await reply.private(entry_cards.draw(visit.table, found, visit.viewer, [revealing]))


@taps.on(Verb.REVEAL)
async def reveal_tapped(reply: Reply, tap: Tap) -> None:
    here = await _has_lost_its_place(
        reply, reveal.place_of(await reveal.card(await reply.visit(tap.campaign), tap.row))
    )
    async with reply.act(tap.campaign) as act:
        found = await reveal.reveal(act, tap.row, here=here)
    if isinstance(found, Request):
        card = await showing.public_card_now(act, found)
    else:
        card = entry_cards.draw(act.table, found, EVERYONE)
    with act.table.in_public():
        card = replace(card, footer=say("Revealed by the GM."))
    channel = f"<#{act.place}>"
    text = say("Revealed in {channel}.", channel=channel) if act.place != reply.caller.channel else say("Revealed.")
    await reply.update_on_the_side(Card(text=text))
    if not await showing.move(reply.host, act, tap.row, await showing.post_in(reply, act.place, card)):
        reply.undelivered = True
        text = say(
            "Rollwright cannot post in {channel} just now. The card follows the next roll or tap there.",
            channel=channel,
        )
        await reply.private(Card(text=text))
    await showing.redraw(reply.host, act, but=(tap.row,))
