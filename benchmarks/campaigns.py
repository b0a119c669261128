"""The campaigns in which every command is timed: a small and a large one, in each game and language."""

import contextlib
import json
from collections.abc import AsyncIterator, Iterable
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import msgspec

from benchmarks import cast, history
from benchmarks.cards import control, is_refusal
from benchmarks.stage import NPCS, PLAYERS, Table, WrongAnswer
from bot.config import Settings
from bot.files.sheets import read_file
from bot.storage.store import Store
from bot.ui.core.controls import Verb
from rules.games import GAMES
from standin.messages import Message
from standin.process import BotProcess
from standin.server import StandIn
from standin.world import File, User

WFRP, CHAOS = "wfrp2e", "chaos"
LOCALES = {"en": "en-GB", "pl": "pl", "fr": "fr"}
TABLES, OPEN_CALLS, ENTRIES = 60, 15, 20_000
"""What a large campaign has besides its NPCs."""

CHAOS_STATS = ("Strength", "Stamina", "Agility", "Speed", "Intelligence", "Fortitude", "Wisdom", "Perception")
CHAOS_SKILLS = ("Stealth", "Acrobatics", "Tracking", "Archaeology", "Handgun")
_NO_HOURLY_LIMITS = {name.upper(): "100000" for name in Settings.__struct_fields__ if name.endswith("_per_hour")}


class Kind(NamedTuple):
    game: str
    language: str
    large: bool

    @property
    def size(self) -> str:
        return "large" if self.large else "small"


class Campaign(msgspec.Struct, frozen=True):
    kind: Kind
    bot: BotProcess
    table: Table
    guest: User
    """A member with no character."""
    party: list[str]
    """The players' characters, in the order of the players."""
    npc: str
    chance: Random


def sheet(game: str, name: str, chance: Random) -> dict[str, Any]:
    """A JSON sheet with something for each of the sheet's menus."""
    if game == WFRP:
        made = cast.sheet(name, chance)
        made["talents"].append("Petty Magic (Arcane)")
        made["skills"]["Heal"] = 0
        return made | {"weapons": ["Hand Weapon", "Dagger", "Bow"], "trappings": "Leather Jack, Lantern, Rope"}
    skills = {skill: {"level": chance.randint(2, 8)} for skill in CHAOS_SKILLS}
    return {
        "format": 1,
        "system": CHAOS,
        "name": name,
        "stats": {stat: chance.randint(4, 12) for stat in CHAOS_STATS},
        "skills": skills | {"Ancient Languages": {"level": 6, "talents": {"Cuneiform": "basic"}}},
        "resists": {"Concentration Loss": chance.randint(30, 60), "Primal Nature": chance.randint(30, 60)},
    }


def stat_blocks(game: str, names: Iterable[str], chance: Random) -> str:
    """Sheets as they are pasted."""
    layout = GAMES[game].layout
    readings = (read_file(sheet_file(sheet(game, name, chance)).data, "sheet.json", GAMES[game]) for name in names)
    return "\n\n".join(layout.write(reading.sheet) for [reading] in readings)


def sheet_file(sheets: object) -> File:
    return File("sheets.json", json.dumps(sheets).encode())


def table_rows(chance: Random, count: int = 50) -> str:
    return "\n".join(f"{row} {chance.choice(cast.NAMES)} with 2d6 followers" for row in range(1, count + 1))


@contextlib.asynccontextmanager
async def running(directory: Path, kinds: Iterable[Kind], entries: int = ENTRIES) -> AsyncIterator[list[Campaign]]:
    """The product with a database of its own, and a server for each campaign."""
    async with StandIn(patience=30) as discord, BotProcess(discord, directory, env=_NO_HOURLY_LIMITS) as bot:
        campaigns = [await _found(discord, bot, kind) for kind in kinds]
        await _age([each for each in campaigns if each.kind.large], bot, entries)
        yield campaigns


async def _found(discord: StandIn, bot: BotProcess, kind: Kind) -> Campaign:
    chance = Random(str(kind))
    gm, guest, *players = (discord.user(f"Member{n}", locale=LOCALES[kind.language]) for n in range(2 + PLAYERS))
    channel = discord.channel(discord.guild(managers=[gm]))
    names = chance.sample(cast.NAMES, PLAYERS + (NPCS if kind.large else 1))

    async def slash(user: User, command: str, /, **options: Any) -> Message:
        if is_refusal(answer := (await discord.slash(user, channel, command, **options)).message):
            raise WrongAnswer(f"/{command} was refused in {kind}: {answer}")
        return answer

    async def bring(user: User, command: str, whom: list[str]) -> None:
        file = sheet_file([sheet(kind.game, name, chance) for name in whom])
        preview = await slash(user, command, file=file)
        await discord.use(user, preview, control(preview, Verb.SAVE))

    await slash(gm, "campaign create", name="Ashes", system=kind.game)
    await slash(gm, "campaign settings", language=kind.language)
    for player, name in zip(players, names, strict=False):
        await bring(player, "char import", [name])
    await bring(gm, "npc import", names[PLAYERS:])
    for name in chance.sample(cast.NAMES, TABLES if kind.large else 1):
        file = File("rows.txt", table_rows(chance).encode())
        await slash(gm, "table add", name=f"Followers of {name}", file=file)
    for detail, count in (("notes", 30), ("trappings", 62)):  # So that one sheet has a second page.
        value = ", ".join(f"Letter from {name}" for name in chance.sample(cast.NAMES, count))
        await slash(players[-1], "char edit", what=detail, value=value)
    for _ in range(OPEN_CALLS * kind.large):
        await slash(gm, "gm call", skill="perception")
    return Campaign(kind, bot, Table(discord, channel, gm, tuple(players)), guest, names[:PLAYERS], names[-1], chance)


async def _age(campaigns: list[Campaign], bot: BotProcess, entries: int) -> None:
    await bot.stop()
    store = await Store.open(f"sqlite:///{bot.database}")
    try:
        for each in campaigns:
            await history.fill_one(store, each.table, entries, each.chance)
    finally:
        await store.close()
    await bot.start()
