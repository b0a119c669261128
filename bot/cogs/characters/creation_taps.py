"""Rolling a character: the preview, its menus and its buttons."""

from bot.cogs.core import taps
from bot.cogs.core.options import Filled, Option, among, named
from bot.table.characters import creating
from bot.table.core.acts import Visit
from bot.table.options import suggestions
from bot.table.options.suggestions import Suggestions
from bot.ui.characters import creation_cards, preview_cards, sheet_menus
from bot.ui.core.cards import notice
from bot.ui.core.controls import Tap, Verb
from bot.ui.delivery import showing
from bot.ui.delivery.reply import Reply
from rules.language import say


def _careers(visit: Visit, text: str, filled: Filled) -> Suggestions:
    """The race's own careers first."""
    careers = creating.require_careers(visit.game)
    return suggestions.among_rivals(
        dict.fromkeys([*careers.first_careers(named(filled, "race")), *careers.names]), text
    )


RACE = Option("Roll a starting character of this race", among(lambda visit: visit.game.layout.races))
CAREER = Option("Their career; rolled if left out", _careers)


async def roll(reply: Reply, name: str, race: str, career: str, *, npc: bool = False) -> None:
    """Answer /char create with a race, and /npc create."""
    async with reply.act() as act:
        draft = creating.roll(act, name, race, career, npc=npc)
    await reply.private(creation_cards.preview(act, draft))


@taps.on(Verb.CREATE_CHOICE)
async def choose(reply: Reply, tap: Tap) -> None:
    """Answer a pick in one of the preview's menus."""
    [picked] = taps.chosen(reply)
    async with reply.act(tap.campaign) as act:
        draft = await creating.choose(act, tap.row, tap.number(0), picked)
    await reply.update(creation_cards.preview(act, draft, opened=(tap.number(0), sheet_menus.part_picked(picked) or 0)))


@taps.on(Verb.CREATE)
async def step(reply: Reply, tap: Tap) -> None:
    """Answer one of the preview's buttons, or the GM's Allow or Decline."""
    match tap.details[0]:
        case creation_cards.SAVE:
            async with reply.act(tap.campaign) as act:
                draft, planned = await creating.save(act, tap.row)
            await reply.update(preview_cards.saved(act, draft, planned))
            await showing.redraw(reply.host, act)
        case creation_cards.ASK:
            visit = await reply.visit(tap.campaign)
            draft, _ = await creating.find(visit, tap.row)
            await reply.public(creation_cards.petition(visit, draft))
        case creation_cards.ALLOW:
            async with reply.act(tap.campaign) as act:
                draft = await creating.allow(act, tap.row)
            await reply.update(creation_cards.petition(act, draft))
        case creation_cards.DECLINE:
            async with reply.act(tap.campaign, tidying=True) as act:
                await creating.decline(act, tap.row)
            with reply.on_its_card(act):
                await reply.update(notice(say("Declined. Nothing was changed.")))
        case other:
            change = creating.leave_to_the_dice if other == creation_cards.DICE else creating.choose_again
            async with reply.act(tap.campaign) as act:
                draft = await change(act, tap.row)
            await reply.update(creation_cards.preview(act, draft))
