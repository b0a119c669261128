"""Redrawing a tapped card that missed an update because the bot was killed or Discord refused the edit."""

from bot.records.actions import Post
from bot.records.requests import Request
from bot.table.core.acts import Visit
from bot.table.rolls import requests
from bot.ui.core import cards
from bot.ui.core.controls import Tap, Verb
from bot.ui.delivery import showing
from bot.ui.delivery.reply import Reply
from rules.errors import Refusal


async def redraw(reply: Reply, tap: Tap) -> None:
    """Bring the tapped message up to date, if it shows the request that the tap names."""
    message = reply.interaction.message
    if reply.has_redrawn or not message or not tap.row:
        return
    try:
        visit = await reply.visit(tap.campaign)
        post = Post(reply.caller.channel, message.id)
        # Attack again can also be on a card that announced a turn.
        if tap.verb == Verb.AGAIN and post != await visit.store.post(tap.campaign, tap.row):
            return
        record = await _shown_by(visit, tap, private=reply.on_private_card)
    except Refusal:
        return
    if isinstance(record, Request) and reply.on_private_card:
        card = await showing.private_card(visit, record)
        if reply.can_update and not cards.is_shown(card, message):
            await reply.update(card)
    # A card can be secret again after an undo.
    elif not isinstance(record, Request) or showing.is_public(record):
        card = await showing.public_card_now(visit, record)
        if not cards.is_shown(card, message):
            await (reply.update(card) if reply.can_update else reply.host.sender.edit(post, card))
            await showing.catch_up(reply.host, visit, post, tap.row, record)


async def _shown_by(visit: Visit, tap: Tap, *, private: bool) -> Request | None:
    """What the tapped card stands for, or None if that has been undone. Refuses what the caller may not see."""
    return await requests.find_visible(visit, tap.row) if private or await requests.lookup(visit, tap.row) else None
