"""/privacy."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.cogs.core import taps
from bot.cogs.core.options import Interaction
from bot.files import splitting, takeout
from bot.records.fights import Fight
from bot.records.requests import Request
from bot.table.core.snapshot import Table
from bot.table.privacy import erasure
from bot.ui.campaigns import campaign_cards
from bot.ui.core.controls import Tap, Verb
from bot.ui.delivery import showing, uploads
from bot.ui.delivery.reply import Reply
from bot.ui.privacy import privacy_cards
from rules.language import say


class Privacy(commands.Cog):
    @app_commands.command(description="Export or erase your own data on this server")
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    @app_commands.allowed_installs(guilds=True, users=True)
    async def privacy(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await reply.private(privacy_cards.privacy() if reply.caller.server else privacy_cards.nothing_kept())


@taps.on(Verb.TAKEOUT)
async def export(reply: Reply, tap: Tap) -> None:
    reply.host.rates.spend("exports", reply.caller)
    with TemporaryDirectory() as folder:
        path = Path(folder, "my-data.jsonl")
        with reply.host.jobs.one_at_a_time(reply.caller.server):
            await takeout.write(await reply.visit(), path)
            files = await asyncio.to_thread(splitting.fit, path, reply.upload_limit)
        await uploads.hand_over(reply, say("Your data"), say("One JSON object a line."), files)


@taps.on(Verb.ERASE)
async def erase(reply: Reply, tap: Tap) -> None:
    """Ask for confirmation on the first tap, and erase on the second, whose id carries details."""
    jobs = reply.host.jobs
    if tap.details:
        reply.host.rates.spend("erasures and deletions", reply.caller)
        await reply.begin_long_change()
    try:
        erased = await erasure.erase(jobs, reply.caller, tap.number(0)) if tap.details else None
    except erasure.Unwarned:
        erased = None
    if not erased:
        await reply.update(privacy_cards.ask_to_erase(await reply.visit()))
        return
    scrubbed = await jobs.scrub(reply.caller.server)
    await reply.update(privacy_cards.done(say("Your data on this server has been erased."), scrubbed=scrubbed))
    for table in erased.orphaned:
        await campaign_cards.announce(reply, table.campaign, privacy_cards.ORPHANED)
    for table in erased.tables:
        await _redraw_open_cards(reply, table)


async def _redraw_open_cards(reply: Reply, before: Table) -> None:
    visit = await reply.visit(before.id)
    await showing.redraw_party_menu(reply.host, visit, before)
    records: list[Request | Fight] = [*before.all(Request).values(), *before.all(Fight).values()]
    for record in records:
        now = await (visit.fetch(Fight, record.id) if isinstance(record, Fight) else visit.fetch(Request, record.id))
        hidden = isinstance(now, Request) and not showing.is_public(now)
        if now != record and not hidden and (post := await visit.store.post(before.id, record.id)):
            pings = showing.waited_for(visit.table, now) if isinstance(now, Request) else []
            await reply.host.sender.edit(post, replace(await showing.public_card_now(visit, now), pings=pings))
