"""/log, /session and /stats."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs import taps
from bot.cogs.options import Interaction, options
from bot.files import exports
from bot.files.log_formats import Extension
from bot.storage.log import EVERYTHING
from bot.table import reading
from bot.ui import log_cards
from bot.ui.cards import Card
from bot.ui.controls import Tap, Verb
from bot.ui.reply import Reply
from bot.ui.text import link


class Log(commands.GroupCog, group_name="log", group_description="The campaign's log"):
    @app_commands.command(description="Read the log, privately")
    async def show(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            visit = await reply.visit()
            await reply.private(log_cards.page(visit, await reading.page(visit, EVERYTHING)))

    @app_commands.command(description="Get the log as a file, privately")
    @options(format_="The kind of file", secrets="GMs only: false leaves out all that the players may not see")
    async def export(self, interaction: Interaction, format_: Extension, secrets: bool | None = None) -> None:
        async with Reply(interaction) as reply:
            visit = await reply.visit()
            reply.defer()
            with TemporaryDirectory() as folder:
                linking = partial(link, visit.caller.server)
                made = await exports.export(
                    visit, format_, Path(folder), interaction.filesize_limit, linking, secrets=secrets
                )
                for path in made.files:
                    await reply.private(Card("Log", files=[discord.File(path)]))


@taps.on(Verb.LOG)
async def turn(reply: Reply, tap: Tap) -> None:
    visit = await reply.visit(tap.campaign)
    found = await reading.page(visit, EVERYTHING, before=tap.number(0), after=tap.number(1))
    await reply.update(log_cards.page(visit, found))


COGS: tuple[type[commands.Cog], ...] = (Log,)
