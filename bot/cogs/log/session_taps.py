"""Taps on a session's closing card, and on the GM's controls that it opens."""

from bot.cogs.campaigns import campaign_commands
from bot.cogs.core import taps
from bot.cogs.log import log_commands
from bot.table.log import searching, session_awards
from bot.ui.core.controls import Tap, Verb
from bot.ui.delivery import showing
from bot.ui.delivery.reply import Reply
from bot.ui.log import session_controls
from rules.language import Message


@taps.on(Verb.SESSION_CONTROLS)
async def open_controls(reply: Reply, tap: Tap) -> None:
    visit = await reply.visit(tap.campaign)
    visit.require_gm(Message("Only a GM can open these controls."))
    await reply.private(await session_controls.for_the_gm(visit, tap.row))


@taps.on(Verb.AWARD)
async def ask_how_much(reply: Reply, tap: Tap) -> None:
    visit = await reply.visit(tap.campaign)
    await session_awards.require_open(visit, tap.row)
    await reply.form(session_controls.award_form(visit.table, tap.row))


@taps.on(Verb.AWARDED)
async def award(reply: Reply, tap: Tap) -> None:
    form = taps.filled_in(reply)
    async with reply.act(tap.campaign) as act:
        await session_awards.award(act, tap.row, form["amount"], form.get("reason", ""))
    await reply.update_on_the_side(await session_controls.for_the_gm(act, tap.row))
    await showing.entries_where_they_belong(reply, act)


@taps.on(Verb.SESSION_LOG)
async def export_the_log(reply: Reply, tap: Tap) -> None:
    visit = await reply.visit(tap.campaign)
    search = await searching.search_for(visit, session=tap.row)
    secrets = False if session_controls.WITHOUT_SECRETS in tap.details else None
    await log_commands.send_export(reply, visit, search, "html", secrets=secrets)


@taps.on(Verb.ARCHIVE)
async def export_the_campaign(reply: Reply, tap: Tap) -> None:
    await campaign_commands.send_archive(reply, await reply.visit(tap.campaign))
