"""/table, with its form and its pages."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.core import attachments, taps
from bot.cogs.core.options import Interaction, Option, options
from bot.files import random_tables
from bot.records.characters import Unread, expiry
from bot.table.core.acts import Visit
from bot.table.random_tables import finding, keeping, rolling
from bot.ui.core.cards import Card
from bot.ui.core.controls import Tap, Verb
from bot.ui.delivery import showing
from bot.ui.delivery.reply import Reply
from bot.ui.random_tables import table_cards
from bot.ui.random_tables.table_cards import NAME, ROWS
from rules.errors import Refusal
from rules.random_tables.reading import Reading

_WHICH = Option("Which table", lambda visit, text, _: finding.suggested(visit, text))


class RandomTables(commands.GroupCog, group_name="table", group_description="The GM's own random tables"):
    @app_commands.command(description="Add or replace a random table, from pasted rows or a file")
    @options(
        name=Option(
            "Any name, or a suggested one that cards look up by themselves",
            lambda visit, text, _: finding.suggested_names(visit, text),
        ),
        file="A text, CSV or xlsx file; leave it out to paste rows such as 01-10 A pedlar",
    )
    async def add(self, interaction: Interaction, name: str, file: discord.Attachment | None = None) -> None:
        async with Reply(interaction) as reply:
            visit = await reply.visit()
            name = keeping.name_for(visit, name)
            if not file:
                await reply.form(table_cards.form(visit.table, {NAME: name}))
                return
            random_tables.check_size(file.size)
            reading = await attachments.read(reply, file, partial(random_tables.read_file, name=name))
            await _add(reply, visit.table.id, name, reading)

    @app_commands.command(description="Roll on one of the GM's tables")
    @options(name=_WHICH, secret="Only the GMs see the result (GMs only)")
    async def roll(self, interaction: Interaction, name: str, secret: bool | None = None) -> None:
        async with Reply(interaction) as reply:
            async with reply.act() as act:
                entry = rolling.roll(act, name, secret=bool(secret))
            await showing.entries(reply, act, [entry])

    @app_commands.command(name="list", description="List this campaign's tables, or the rows of one")
    @options(name=_WHICH.saying("A table whose rows to show"))
    async def list_(self, interaction: Interaction, name: str | None = None) -> None:
        async with Reply(interaction) as reply:
            visit = await reply.visit()
            finding.require_reader(visit)
            await reply.private(_page(visit, finding.find(visit, name).id if name else 0, 0))

    @app_commands.command(description="Delete a table")
    @options(name=_WHICH)
    async def delete(self, interaction: Interaction, name: str) -> None:
        async with Reply(interaction) as reply:
            async with reply.act(tidying=True) as act:
                gone, naming = keeping.delete(act, name)
            await reply.private(table_cards.deleted(gone, naming))


async def _add(reply: Reply, campaign: int, name: str, reading: Reading) -> None:
    async with reply.act(campaign) as act:
        added = keeping.add(act, name, reading)
    await reply.private(table_cards.added(act.table, added))


def _page(visit: Visit, id_: int, page: int) -> Card:
    """A page of the table with this id or, if there is none, of the list of tables."""
    tables = finding.listed(visit)
    shown = next((each for each in tables if each.id == id_), None)
    return table_cards.rows(visit.table, shown, page) if shown else table_cards.listing(visit.table, tables, page)


@taps.on(Verb.TABLE_TYPED)
async def typed(reply: Reply, tap: Tap) -> None:
    """Add the table in a form. If it is refused, keep what was typed."""
    answers = taps.filled_in(reply)
    name = answers.get(NAME, "")
    try:
        await _add(reply, tap.campaign, name, random_tables.read_text(answers[ROWS], name))
    except Refusal as refusal:
        async with reply.act(tap.campaign) as act:
            kept = act.put(Unread(act.id, act.caller.user, expiry(act.caller.now), answers))
        await reply.private(table_cards.unread(act.table, refusal, kept.id))


@taps.on(Verb.TABLE_RETYPE)
async def retype(reply: Reply, tap: Tap) -> None:
    """Open a refused form again."""
    visit = await reply.visit(tap.campaign)
    kept = await visit.fetch(Unread, tap.row)
    await reply.form(table_cards.form(visit.table, kept.answers if kept else {}))


@taps.on(Verb.TABLES)
async def turn_page(reply: Reply, tap: Tap) -> None:
    """Show another page of a table, or of the list."""
    await reply.update(_page(await reply.visit(tap.campaign), tap.row, tap.number(0)))
