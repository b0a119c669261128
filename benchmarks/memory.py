"""Memory once a rush is over, and with as many servers as one shard can have. Child processes count."""

import asyncio
import json
from random import Random

from benchmarks import cast
from benchmarks.report import Goal, Measure, Report
from benchmarks.scenarios import command
from benchmarks.sections import FULL, IN_FLIGHT, Effort, shown_roll
from benchmarks.stage import PRODUCT, Stage, Table, staged
from bot.background import worker
from standin.world import File

RUSH_ROLLS = 4000
SERVERS, ROLLS = 2500, 100_000


async def measure(beside: Stage, effort: Effort, report: Report) -> None:
    if beside.name != PRODUCT:
        return
    await _after_a_rush(beside, report)
    if effort == FULL:
        await _with_many_servers(beside, report)


async def _after_a_rush(beside: Stage, report: Report) -> None:
    (directory := beside.process.database.with_name("rush")).mkdir()
    async with staged(PRODUCT, directory) as stage:
        await _restart(stage)
        chance = Random(4)
        imports = [_import(table, seat, chance) for table in stage.tables for seat in range(len(table.players))]
        await asyncio.gather(*imports)
        await _roll_and_chart(stage, RUSH_ROLLS)
        name = f"Memory after {len(imports)} imports at once, {RUSH_ROLLS:,} rolls and a chart"
        report.add(Measure(f"{name}, with the worker, MB"), PRODUCT, stage.process.whole_rss / 1e6)
        report.add(Measure(f"{name}, once quiet, MB", (Goal("≤", 130),)), PRODUCT, await _once_quiet(stage))


async def _import(table: Table, seat: int, chance: Random) -> None:
    """A player imports a sheet. One at each table is in UTF-16, which takes the encoding models."""
    text = json.dumps(cast.sheet(cast.NAMES[seat], chance))
    file = File("sheet.json", text.encode("utf-8" if seat else "utf-16"))
    preview = await table.discord.slash(table.players[seat], table.channel, "char import", file=file)
    await table.discord.tap(table.players[seat], preview.message, "Save")


async def _with_many_servers(beside: Stage, report: Report) -> None:
    (directory := beside.process.database.with_name("memory")).mkdir()
    async with staged(PRODUCT, directory, SERVERS) as stage:
        await _restart(stage)
        # Memory is level if the second figure is no higher than the first.
        for done in (ROLLS, 2 * ROLLS):
            await _roll_and_chart(stage, ROLLS)
            name = f"Memory, {SERVERS:,} servers, after {done:,} rolls and a chart, once quiet, MB"
            report.add(Measure(name, (Goal("<", 200),)), PRODUCT, await _once_quiet(stage))


async def _restart(stage: Stage) -> None:
    """Setting up the database is not what is measured."""
    await stage.process.stop()
    await stage.process.start()


async def _roll_and_chart(stage: Stage, rolls: int) -> None:
    left = iter(range(rolls))

    async def keep_rolling() -> None:
        for _ in left:
            await shown_roll(stage)

    await asyncio.gather(*(keep_rolling() for _ in range(IN_FLIGHT)))
    await command("stats", "passed")(stage.tables[0])


async def _once_quiet(stage: Stage) -> float:
    """Megabytes, after as long as the worker stays idle."""
    await asyncio.sleep(worker.IDLE + 1)
    return stage.process.whole_rss / 1e6
