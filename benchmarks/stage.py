"""One bot under measurement, with its own stand-in and its campaigns, all made through its commands."""

import contextlib
import itertools
import json
from collections.abc import AsyncIterator
from pathlib import Path
from random import Random

import msgspec

from benchmarks import cast
from standin.interactions import Interaction
from standin.process import BotProcess
from standin.server import StandIn
from standin.world import BOT, Channel, File, User

FLOOR, CONVENTIONAL, PRODUCT = "floor", "conventional", "product"
ENTRY_POINTS = {
    FLOOR: "benchmarks.floor:main",
    CONVENTIONAL: "benchmarks.conventional:main",
    PRODUCT: "bot.cli:main",
}
SERVERS, PLAYERS, NPCS = 50, 5, 500


class WrongAnswer(Exception):
    """The bot answered, but not with what was to be timed."""


class Table(msgspec.Struct, frozen=True):
    discord: StandIn
    channel: Channel
    gm: User
    players: tuple[User, ...]


class Stage:
    def __init__(self, name: str, discord: StandIn, directory: Path, servers: int = SERVERS) -> None:
        self.name, self.discord = name, discord
        self.beside: dict[str, Stage] = {}
        """The other bots of this run, by name."""
        self.process = BotProcess(discord, directory, ENTRY_POINTS[name])
        self._private = itertools.cycle((False, True))
        self.tables = [self._table(f"Server {number}") for number in range(servers)]
        self.large_table = self._table("Large server")
        # Every stage has the same seed, so every bot gets the same sheets and the same commands.
        self._chance = Random(1)
        self._tests = cast.typed_tests(Random(2))
        self._seats = itertools.cycle(
            [(table.players[seat], table.channel) for seat in range(PLAYERS) for table in self.tables]
        )

    def roll(self) -> Interaction:
        """The next player, server by server, uses /test."""
        return self.discord.slash(*next(self._seats), "test", **next(self._tests))

    async def seed(self) -> None:
        for table in (*self.tables, self.large_table):
            await self._start_campaign(table)
        npcs = [cast.sheet(name, self._chance) for name in cast.NAMES[PLAYERS : PLAYERS + NPCS]]
        await self._import(self.large_table.gm, self.large_table.channel, "npc import", npcs)

    def _table(self, name: str) -> Table:
        gm, *players = (self.discord.user(f"Member{number}") for number in range(1 + PLAYERS))
        # Every other table plays in a private channel, with an overwrite for each member.
        only = (BOT, gm, *players) if next(self._private) else None
        channel = self.discord.channel(self.discord.guild(name, managers=[gm]), only=only)
        return Table(self.discord, channel, gm, tuple(players))

    async def _start_campaign(self, table: Table) -> None:
        sheets = [cast.sheet(name, self._chance) for name in cast.NAMES[:PLAYERS]]
        await self.discord.slash(table.gm, table.channel, "campaign create", name="Ashes", system="wfrp2e")
        for player, sheet in zip(table.players, sheets, strict=True):
            await self._import(player, table.channel, "char import", sheet)

    async def _import(self, user: User, channel: Channel, command: str, sheets: object) -> None:
        file = File("sheets.json", json.dumps(sheets).encode())
        preview = await self.discord.slash(user, channel, command, file=file)
        await self.discord.tap(user, preview.message, "Save")


@contextlib.asynccontextmanager
async def staged(name: str, directory: Path, servers: int = SERVERS) -> AsyncIterator[Stage]:
    async with StandIn(patience=30) as discord:
        stage = Stage(name, discord, directory, servers)
        async with stage.process:
            if name != FLOOR:
                await stage.seed()
            discord.keep_messages = False
            yield stage
