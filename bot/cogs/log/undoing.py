"""/gm undo: its suggestions, its question and its buttons."""

from bot.cogs.core import taps
from bot.cogs.core.options import Filled
from bot.table.core import people
from bot.table.core.acts import Visit
from bot.table.log import undo
from bot.table.options import suggestions
from bot.table.options.suggestions import Suggestions
from bot.ui.core.controls import Tap, Verb
from bot.ui.delivery import showing
from bot.ui.delivery.reply import Reply
from bot.ui.log import entry_cards, undo_cards
from rules.names import fold


async def recent_actions(visit: Visit, text: str, filled: Filled) -> Suggestions:
    found = [
        (people.sentence(visit.table, entry, visit.viewer), f"{entry.action:x}")
        for entry in await undo.recent(visit, suggestions.MOST)
    ]
    return [(label, value) for label, value in found if fold(text) in fold(label)]


async def undo_action(reply: Reply, campaign: int, action: int, *, confirmed: bool = False) -> None:
    try:
        async with reply.act(campaign) as act:
            undone = await undo.undo(act, action, confirmed=confirmed)
    except undo.Unconfirmed as asked:
        await reply.private(undo_cards.ask_to_undo(act, asked))
        return
    if reply.on_private_card:
        await reply.update(entry_cards.draw(act.table, [undone.entry], act.viewer))
    # A deletion was not announced, so its undoing is not either.
    if not reply.on_private_card or (confirmed and undone.entry.is_open):
        await showing.entries(reply, act, [undone.entry], also=undone.cards)
    else:
        await showing.redraw(reply.host, act, also=undone.cards)


@taps.on(Verb.UNDO)
async def undo_tapped(reply: Reply, tap: Tap) -> None:
    await undo_action(reply, tap.campaign, tap.row, confirmed=undo_cards.CONFIRMED in tap.details)


@taps.on(Verb.UNDO_CARD, of_a_card=True)
async def undo_card(reply: Reply, tap: Tap) -> None:
    async with reply.act(tap.campaign) as act:
        undone = await undo.undo_card(act, tap.row)
    await reply.update(showing.public_card(act.table, None))
    if undone and undone.entry.is_open:
        await showing.entries(reply, act, [undone.entry], also=undone.cards)
    else:
        await showing.redraw(reply.host, act, also=undone.cards if undone else None)
