"""A campaign on the loopback stand-in, played against the real entry point."""

import json
from contextlib import asynccontextmanager

from standin.process import BotProcess
from standin.server import StandIn
from standin.world import File
from tests.table.play import plain


class Table:
    """A server with a GM and a player for each sheet."""

    def __init__(self, discord, sheets):
        self.discord, self.sheets = discord, sheets
        self.gm = discord.user("GM")
        self.players = [discord.user(f"Player{number}") for number in range(len(sheets))]
        self.channel = discord.channel(discord.guild(managers=[self.gm]))

    async def begin(self):
        await self.slash(self.gm, "campaign create", name="Game", system=self.sheets[0]["system"])
        for player, sheet in zip(self.players, self.sheets, strict=True):
            preview = await self.slash(player, "char import", file=File("sheet.json", json.dumps(sheet).encode()))
            await self.discord.tap(player, preview.message, "Save")

    def slash(self, user, command, /, **options):
        return self.discord.slash(user, self.channel, command, **options)

    async def says(self, user, command, /, **options):
        return text((await self.slash(user, command, **options)).message)

    def public(self):
        return self.discord.seen(self.channel)

    async def tests(self):
        """The log's lines of kind test, as the GM exports them."""
        export = self.slash(self.gm, "log export", format="jsonl")
        [file] = await self.discord.until(lambda: [file for message in export.messages for file in message.files])
        return [line for line in map(json.loads, file.data.splitlines()) if line["kind"] == "test"]


def text(message):
    return plain(message.text)


@asynccontextmanager
async def playing(directory, *parties, **standin):
    """The stand-in, the bot, and a table for each party of sheets."""
    async with StandIn(**standin) as discord:
        tables = [Table(discord, sheets) for sheets in parties]
        async with BotProcess(discord, directory) as bot:
            for table in tables:
                await table.begin()
            yield discord, bot, *tables
            assert "Traceback" not in bot.output
