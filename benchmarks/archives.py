"""Moving, erasing, deleting and backing up a long campaign, and what that costs the other tables."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from benchmarks.meanwhile import Notes, meanwhile, sizes, with_long_log
from benchmarks.report import Report
from benchmarks.scenarios import showing
from benchmarks.sections import Effort
from benchmarks.stage import PRODUCT, Stage
from bot.storage import copying
from bot.storage.sqlite import SqliteFile
from standin.interactions import Answer, Interaction


async def measure(beside: Stage, effort: Effort, report: Report) -> None:
    if beside.name != PRODUCT:
        return
    for size in sizes(effort):
        note = Notes(report, f"Campaign of {size // 10:,} in {size:,}")
        async with with_long_log(beside, "archives", size) as (stage, _):
            await _heavy_work(stage, note)
            await _backups(stage, note)


async def _heavy_work(stage: Stage, note: Notes) -> None:
    discord, table = stage.discord, stage.large_table
    gm, copy = table.gm, discord.channel(table.channel.guild)

    async def timed(name: str, ask: Callable[[], Interaction], shows: str) -> Answer:
        return showing(await meanwhile(stage, name, ask, note), shows)

    exported = await timed("export", lambda: discord.slash(gm, table.channel, "campaign export"), "archive")
    [archive] = exported.message.files
    note("archive, MB", len(archive.data) / 1e6)
    await timed("import", lambda: discord.slash(gm, copy, "campaign import", file=archive), "Imported")
    asked = await discord.slash(gm, copy, "campaign delete")
    await timed("delete", lambda: discord.tap(gm, asked.message, "Delete"), "deleted")

    player = table.players[0]
    card = (await discord.slash(player, table.channel, "privacy")).message
    await timed("a player's data", lambda: discord.tap(player, card, "Export"), "Your data")
    await discord.tap(player, card, "Erase")
    await timed("erase a player", lambda: discord.tap(player, card, "Erase my data"), "erased")


async def _backups(stage: Stage, note: Notes) -> None:
    async def timed(name: str, work: Awaitable[None]) -> None:
        began = time.perf_counter()
        await work
        note(f"{name}, ms", 1000 * (time.perf_counter() - began))

    database = stage.process.database
    backup, restored = database.with_name("backup.db"), database.with_name("restored.db")
    note("database, MB", database.stat().st_size / 1e6)
    await timed("backup", copying.back_up(f"sqlite:///{database}", backup, lambda *_: None))
    await timed("restore", copying.restore(backup, f"sqlite:///{restored}", lambda *_: None))
    async with SqliteFile(restored) as file:
        await timed("scrub, which waits for a quiet minute", file.scrub(asyncio.Lock()))
