"""Moving, erasing, deleting and backing up a long campaign, and what that costs the other tables."""

import asyncio
import time
from collections.abc import Awaitable
from functools import partial

from benchmarks import history
from benchmarks.log import SIZES, Note, meanwhile
from benchmarks.report import Measure, Report
from benchmarks.scenarios import showing
from benchmarks.sections import FULL, Effort, shown_roll
from benchmarks.stage import PRODUCT, Stage, staged
from bot.storage import copying
from bot.storage.sqlite import SqliteFile
from bot.storage.store import Store
from standin.interactions import Answer, Interaction


async def measure(beside: Stage, effort: Effort, report: Report) -> None:
    if beside.name != PRODUCT:
        return
    for size in SIZES if effort == FULL else SIZES[:1]:
        (directory := beside.process.database.with_name(f"archives-{size}")).mkdir()
        note = partial(_note, report, size)
        async with staged(PRODUCT, directory) as stage:
            await stage.process.stop()
            store = await Store.open(f"sqlite:///{stage.process.database}")
            try:
                await history.fill(store, stage.large_table, stage.tables, size)
            finally:
                await store.close()
            await stage.process.start()
            for _ in stage.tables:
                await shown_roll(stage)
            # Or the stand-in would forget a long errand among the thousands of rolls that pass it.
            stage.discord.patience, stage.discord.keep_messages = 300, True
            await _errands(stage, note)
            await _backups(stage, note)


def _note(report: Report, size: int, name: str, figure: float, *goals: object) -> None:
    report.add(Measure(f"Campaign of {size // 10:,} in {size:,}: {name}", (), decimals=1), PRODUCT, figure)


async def _errands(stage: Stage, note: Note) -> None:
    discord, table = stage.discord, stage.large_table
    gm, copy = table.gm, discord.channel(table.channel.guild)

    async def heavy_work(name: str, interaction: Interaction, shows: str) -> Answer:
        before = stage.process.rss
        note(f"{name}, memory added, MB", (await meanwhile(stage, name, interaction, note) - before) / 1e6)
        return showing(await interaction, shows)

    [archive] = (
        await heavy_work("export", discord.slash(gm, table.channel, "campaign export"), "archive")
    ).message.files
    note("archive, MB", len(archive.data) / 1e6)
    await heavy_work("import", discord.slash(gm, copy, "campaign import", file=archive), "Imported")
    asked = await discord.slash(gm, copy, "campaign delete")
    await heavy_work("delete", discord.tap(gm, asked.message, "Delete"), "deleted")

    player = table.players[0]
    card = (await discord.slash(player, table.channel, "privacy")).message
    await heavy_work("a player's data", discord.tap(player, card, "Export"), "Your data")
    await discord.tap(player, card, "Erase")
    await heavy_work("erase a player", discord.tap(player, card, "Erase my data"), "erased")


async def _backups(stage: Stage, note: Note) -> None:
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
