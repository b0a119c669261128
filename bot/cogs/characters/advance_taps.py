"""/char advance: its menu, its forms and the GM's answer."""

from bot.cogs.characters.sheet_taps import clearing_the_menu
from bot.cogs.core import taps
from bot.cogs.core.options import Filled, Option, acting
from bot.records.characters import Unread, expiry
from bot.records.entries import Entry
from bot.table.characters import advancing, finding
from bot.table.characters.advancing import Petition
from bot.table.core.acts import Act, Visit
from bot.table.options import suggestions
from bot.table.options.suggestions import Suggestions
from bot.table.options.typed_options import HINT
from bot.ui.characters import advance_cards, sheet_menus
from bot.ui.core.cards import Card, Colour, notice
from bot.ui.core.controls import Button, Style, Tap, Verb
from bot.ui.core.markdown import escape
from bot.ui.delivery import showing
from bot.ui.delivery.reply import Reply
from bot.ui.log import entry_cards
from rules.errors import Refusal
from rules.language import Name, say, term


def _advances(visit: Visit, text: str, filled: Filled) -> Suggestions:
    """What the career offers first, with prices."""
    if not (character := acting(visit, filled)):
        return []
    advances = advancing.advances_of(visit.game)
    costs = {each.name: each.cost or 0 for each in advances.offers(character.sheet)}

    def label(name: str) -> str:
        return term(name) + (HINT + say("{cost} XP", cost=costs[name]) if name in costs else "")

    return suggestions.among_rivals(dict.fromkeys([*costs, *advances.names(character.sheet)]), text, label)


WHAT = Option("A characteristic, skill, talent or career; leave out for a menu", _advances)


async def advance(reply: Reply, what: str, cost: int | None, name: str) -> None:
    """Answer /char advance."""
    visit = await reply.visit()
    character = finding.own(visit, name)
    if not what or advancing.lacks_history(visit.game, character.sheet):
        await reply.private(advance_cards.menu(visit, character))
        return
    async with reply.act() as act:
        outcome = advancing.ask_for(act, advancing.controlled(act, character.id), what.partition(HINT)[0], cost)
    await _show(reply, act, outcome)


async def _show(reply: Reply, act: Act, outcome: Entry | Petition) -> None:
    if isinstance(outcome, Petition):
        await (reply.private if act.gm else reply.public)(advance_cards.petition(act, outcome))
    else:
        await showing.entries(reply, act, [outcome])


@taps.on(Verb.ADVANCE)
async def pick(reply: Reply, tap: Tap) -> None:
    """Buy what was picked, or show another part of a long menu."""
    [picked] = taps.chosen(reply)
    if (part := sheet_menus.part_picked(picked)) is not None:
        visit = await reply.visit(tap.campaign)
        await reply.update(advance_cards.menu(visit, advancing.controlled(visit, tap.row), (str(tap.details[0]), part)))
        return
    async with clearing_the_menu(reply, tap, advance_cards.menu), reply.act(tap.campaign) as act:
        entry = advancing.pick(act, tap.row, tap.number(1), picked)
    if not entry:
        raise Refusal("The sheet has changed since that menu was drawn, so nothing was spent. Pick again.")
    await showing.entries(reply, act, [entry])


@taps.on(Verb.ADVANCE_FORM)
async def open_form(reply: Reply, tap: Tap) -> None:
    """Open a form. A second detail is the record of what was typed in it before."""
    visit = await reply.visit(tap.campaign)
    character = advancing.controlled(visit, tap.row)
    unread = await visit.fetch(Unread, tap.number(1)) if tap.details[1:] else None
    await reply.form(advance_cards.form(visit, character, str(tap.details[0]), unread.answers if unread else {}))


@taps.on(Verb.ADVANCE_TYPED)
async def typed(reply: Reply, tap: Tap) -> None:
    """Take a filled-in form. One that cannot be read is kept, to be fixed."""
    which, answers = tap.details[0], taps.filled_in(reply)
    advancing.controlled(await reply.visit(tap.campaign), tap.row)
    try:
        await (_paste if which == advance_cards.SCHEME else _tell)(reply, tap, answers)
    except Refusal as refusal:
        async with reply.act(tap.campaign) as act:
            unread = act.put(Unread(act.id, act.caller.user, expiry(act.caller.now), answers, tap.row))
        again = Button(say("Fix it"), Tap(Verb.ADVANCE_FORM, tap.campaign, tap.row, (which, unread.id)), Style.MAIN)
        await reply.private(Card(text=escape(str(refusal)), colour=Colour.FAILURE, rows=[[again]]))


async def _paste(reply: Reply, tap: Tap, answers: dict[str, str]) -> None:
    async with reply.act(tap.campaign) as act:
        character = advancing.controlled(act, tap.row)
        outcome = advancing.ask_for(act, character, answers["career"], scheme=answers["scheme"] or "-")
    await _show(reply, act, outcome)


async def _tell(reply: Reply, tap: Tap, answers: dict[str, str]) -> None:
    career, taken, learnt, spent = (answers.get(key, "") for key in ("career", "taken", "learnt", "spent"))
    async with reply.act(tap.campaign) as act:
        character = advancing.tell_history(act, tap.row, career, taken, learnt, spent)
    await reply.private(advance_cards.menu(act, character))


@taps.on(Verb.ALLOW_ADVANCE)
async def allow(reply: Reply, tap: Tap) -> None:
    """Make the advance. A public card becomes its announcement, and a private one is followed by that."""
    async with reply.act(tap.campaign) as act:
        entry = await advancing.allow(act, tap.row)
    if entry.is_open and not reply.on_private_card:
        await reply.update(entry_cards.draw(act.table, [entry], act.onlookers))
        await showing.redraw(reply.host, act)
    else:
        with reply.on_its_card(act):
            await reply.update(notice(say("Allowed.")))
        await showing.entries(reply, act, [entry])


@taps.on(Verb.DECLINE_ADVANCE)
async def decline(reply: Reply, tap: Tap) -> None:
    """Close the card with nothing spent."""
    async with reply.act(tap.campaign, tidying=True) as act:
        asked = await advancing.decline(act, tap.row)
    with reply.on_its_card(act):
        await reply.update(notice(say("Declined: {what}. Nothing was changed.", what=Name(asked.shown.name))))
