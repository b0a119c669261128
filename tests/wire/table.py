"""A campaign on the loopback stand-in, played against the real entry point."""

import json
import sqlite3
import time
from contextlib import asynccontextmanager, closing

from bot.storage.store import Store
from standin.process import BotProcess
from standin.server import StandIn
from standin.world import BOT, File
from tests.table.play import plain

CALLBACKS = "/interactions/*/callback"
ORDINARY, PRIVATE, HIDDEN, THREAD, BOTLESS = "ordinary", "private", "hidden-from-bot", "private-thread", "no-bot-user"
"""Where a table plays. The bot can see the first two."""


class Table:
    """A server with a GM and a player for each sheet."""

    def __init__(self, discord, sheets, place=ORDINARY):
        self.discord, self.sheets = discord, sheets
        self.gm = discord.user("GM")
        self.players = [discord.user(f"Player{number}") for number in range(len(sheets))]
        self.guild = discord.guild(managers=[self.gm], has_bot=place != BOTLESS, installed=True)
        self.channel = discord.channel(self.guild, only=[self.gm, *self.players, BOT] if place == PRIVATE else None)
        if place == HIDDEN:
            discord.overwrite(self.channel, BOT, view_channel=False)
        elif place == THREAD:
            self.channel = discord.thread(self.channel, only=[self.gm, *self.players])

    async def begin(self):
        await self.slash(self.gm, "campaign create", name="Game", system=self.sheets[0]["system"])
        for player, sheet in zip(self.players, self.sheets, strict=True):
            preview = await self.slash(player, "char import", file=File("sheet.json", json.dumps(sheet).encode()))
            await self.discord.tap(player, preview.message, "Save")
        return self

    def slash(self, user, command, /, **options):
        return self.discord.slash(user, self.channel, command, **options)

    async def says(self, user, command, /, **options):
        return text((await self.slash(user, command, **options)).message)

    def public(self):
        return self.discord.seen(self.channel)

    def cards(self, *words):
        """The public messages that have all of these words."""
        return [message for message in self.public() if all(each in text(message) for each in words)]

    async def card(self, *words):
        """The latest public message with all of these words, once there is one."""
        return (await self.discord.until(lambda: self.cards(*words)))[-1]

    async def shown(self, user, command, /, **options):
        """The command's public answer, which may follow a private one."""
        interaction = self.slash(user, command, **options)
        return await self.discord.until(lambda: interaction.public_message)

    async def failed(self, user):
        """The card of a test that has failed, and that a reroll could still pass. The dice are real."""
        while "Failure" not in text(card := (await self.slash(user, "test", skill="1")).message):
            pass
        return card

    async def log(self, user):
        """The log's lines, as this user exports them."""
        export = self.slash(user, "log export", format="jsonl")
        [file] = await self.discord.until(lambda: files_of(export))
        return list(map(json.loads, file.data.splitlines()))

    async def tests(self):
        """The log's lines of kind test, as the GM exports them."""
        return [line for line in await self.log(self.gm) if line["kind"] == "test"]

    def make_due(self, bot, seconds):
        """Move this server's deadlines to so many seconds from now. The bot has to be stopped."""
        at, ours = int(time.time()) + seconds, "campaign IN (SELECT id FROM campaigns WHERE server = :server)"
        for change in (
            "data = json_set(data, '$.due', :at) WHERE json_extract(data, '$.due') IS NOT NULL",
            "wakes = :at, data = json_set(data, '$.at', :at) WHERE wakes IS NOT NULL",
        ):
            assert sql(bot, f"UPDATE records SET {change} AND {ours} RETURNING id", at=at, server=self.guild.id)


def sql(bot, statement, **values):
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


def files_of(interaction):
    return [file for message in interaction.messages for file in message.files]


def sent(interaction):
    """All that an interaction's messages hold, the addresses of links and buttons included."""
    return json.dumps([[each.content, each.embeds, each.components] for each in interaction.messages])


def text(message):
    return plain(message.text)


@asynccontextmanager
async def hosting(discord, directory, *tables):
    """The bot, with a campaign begun at each table."""
    bot = BotProcess(discord, directory)
    await (await Store.open(bot.env["DATABASE_URL"])).close()  # Quicker here, where Alembic is loaded already.
    async with bot:
        for table in tables:
            await table.begin()
        yield bot
        assert "Traceback" not in bot.output


@asynccontextmanager
async def playing(directory, *parties, **standin):
    """The stand-in, the bot, and a table for each party of sheets."""
    async with StandIn(**standin) as discord:
        tables = [Table(discord, sheets) for sheets in parties]
        async with hosting(discord, directory, *tables) as bot:
            yield discord, bot, *tables
