"""Memory with as many servers as one shard can have."""

import asyncio

from benchmarks.report import Goal, Measure, Report
from benchmarks.scenarios import command
from benchmarks.sections import FULL, IN_FLIGHT, Effort, shown_roll
from benchmarks.stage import PRODUCT, Stage, staged

SERVERS, ROLLS = 2500, 100_000


async def measure(beside: Stage, effort: Effort, report: Report) -> None:
    if beside.name != PRODUCT:
        return
    servers, rolls = (SERVERS, ROLLS) if effort == FULL else (SERVERS // 25, ROLLS // 25)
    (directory := beside.process.database.with_name("memory")).mkdir()
    async with staged(PRODUCT, directory, servers) as stage:
        # The imports that filled the database are not what is measured.
        await stage.process.stop()
        await stage.process.start()

        async def keep_rolling() -> None:
            for _ in range(rolls // IN_FLIGHT + 1):
                await shown_roll(stage)

        # Memory is level if the second figure is no higher than the first.
        for done in (rolls, 2 * rolls):
            await asyncio.gather(*(keep_rolling() for _ in range(IN_FLIGHT)))
            await command("stats", "passed")(stage.tables[0])
            name = f"Memory, {servers:,} servers, after {done:,} rolls and a chart, MB"
            report.add(Measure(name, (Goal("<", 200),)), PRODUCT, stage.process.rss / 1e6)
