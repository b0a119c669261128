"""What may have to be posted after an answer, whichever command or tap that was for."""

from typing import TYPE_CHECKING

from discord import InteractionResponseType, InteractionType
from msgspec.structs import replace

from bot.records.fights import Fight
from bot.storage.errors import Unavailable
from bot.table.characters import finding
from bot.table.core.acts import Act, Visit
from bot.table.rolls import thresholds
from bot.ui.delivery import misplaced
from bot.ui.rolls import request_cards

if TYPE_CHECKING:
    from bot.ui.delivery.reply import Reply

_FOR_ANY_CHANNEL = ("campaign create", "campaign import", "campaign bind")
"""The commands that give a channel its campaign, and so cannot have missed one."""


async def post_threshold_calls(reply: "Reply", act: Act) -> None:
    """Post the calls that the action has made due, such as the Will Power test for Insanity."""
    for call in thresholds.newly_called(act):
        owner = finding.still_there(act.table, call.seats[0].who).owner
        card = replace(request_cards.draw(act.table, call), pings=[owner] if owner else [])
        if reply.obstacle and call.channel == reply.caller.channel:
            post = await reply.public(card)
        else:
            post = await reply.host.sender.send(call.channel, card, call.id)
        if post:
            act.store.note_post(act.table.id, call.id, post)
        reply.undelivered |= not post


async def point_to_the_campaign(reply: "Reply", visit: Visit, *, refused: bool) -> None:
    """Say so if a command or a form has missed its user's campaign. Rolls need none, so they count only if refused."""
    interaction = reply.interaction
    counts = refused or interaction.type is InteractionType.modal_submit or getattr(interaction.command, "parent", None)
    if not counts or (interaction.command and interaction.command.qualified_name in _FOR_ANY_CHANNEL):
        return
    has_opened_a_form = interaction.response.type is InteractionResponseType.modal
    if not has_opened_a_form and (advice := misplaced.outside_the_campaign(visit)):
        await reply.private(advice)


async def keep_the_turn_card(reply: "Reply", visit: Visit, *, refused: bool) -> None:
    """Put a fight's card below whatever has been posted. A refused tap on it may mean that it missed an edit."""
    host = reply.host
    if not host.tables.current(visit).all(Fight):
        return
    try:
        seen = reply.interaction.message if refused else None
        reply.undelivered |= bool(await host.turn_cards.refresh(host.tables, visit, seen))
    except Unavailable:
        reply.undelivered = True
