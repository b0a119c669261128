"""What heavy work costs the other tables, and the long log that it is done on."""

import asyncio
import contextlib
import statistics
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import NamedTuple

from benchmarks import history
from benchmarks.report import Goal, Measure, Report
from benchmarks.sections import FULL, Effort, shown_roll
from benchmarks.stage import PRODUCT, Stage, staged
from bot.storage.store import Store
from standin.interactions import Answer

SIZES = (100_000, 1_000_000)
"""Entries in the database. A tenth of them are in the large campaign."""
PAUSE = 0.005
"""Seconds between another table's commands, during heavy work and in the quiet alike."""
_QUIET = 0.4
"""Seconds of quiet play that are timed before the work, and again after it."""


class Notes(NamedTuple):
    """Adds the product's figures to a report, under one heading."""

    report: Report
    heading: str

    def __call__(self, name: str, figure: float, *goals: Goal, decimals: int = 1) -> None:
        self.report.add(Measure(f"{self.heading}: {name}", goals, decimals), PRODUCT, figure)


def sizes(effort: Effort) -> tuple[int, ...]:
    """The sizes of database that a run has time for."""
    return SIZES if effort == FULL else SIZES[:1]


@contextlib.asynccontextmanager
async def with_long_log(beside: Stage, name: str, size: int) -> AsyncIterator[tuple[Stage, range]]:
    """A bot of its own, whose database has this many entries, and their ids. Every table has rolled since its start."""
    (directory := beside.process.database.with_name(f"{name}-{size}")).mkdir()
    async with staged(PRODUCT, directory) as stage:
        await stage.process.stop()
        store = await Store.open(f"sqlite:///{stage.process.database}")
        try:
            ids = await history.fill(store, stage.large_table, stage.tables, size)
        finally:
            await store.close()
        await stage.process.start()
        for _ in stage.tables:
            await shown_roll(stage)
        # Or the stand-in would forget long work among the thousands of rolls that pass it.
        stage.discord.patience, stage.discord.keep_messages = 300, True
        yield stage, ids


class _Play(NamedTuple):
    """The seconds that each suggestion and each roll took, and the bot's memory at each suggestion."""

    typed: list[float]
    rolled: list[float]
    memory: list[int]


async def _play_during(stage: Stage, work: Awaitable[object]) -> _Play:
    done, play, other = asyncio.ensure_future(work), _Play([], [], []), stage.tables[0]

    async def keep_typing() -> None:
        while not done.done():
            play.typed.append((await stage.discord.autocomplete(other.gm, other.channel, "test", skill="s")).latency)
            play.memory.append(stage.process.rss)
            await asyncio.sleep(PAUSE)

    async def keep_rolling() -> None:
        while not done.done():
            play.rolled.append((await shown_roll(stage)).latency)
            await asyncio.sleep(PAUSE)

    await asyncio.gather(keep_typing(), keep_rolling())
    return play


async def meanwhile(stage: Stage, name: str, ask: Callable[[], Awaitable[Answer]], note: Notes) -> Answer:
    """Have other tables play until heavy work is answered, and compare their rolls with those just before and after.

    Autocomplete needs nothing but the event loop, so the slowest one bounds how long the loop was held.
    """
    before = await _play_during(stage, asyncio.sleep(_QUIET))
    during = await _play_during(stage, answer := asyncio.ensure_future(ask()))
    after = await _play_during(stage, asyncio.sleep(_QUIET))
    slowed = statistics.median(during.rolled) / statistics.median(before.rolled + after.rolled)
    note(f"{name}, ms", 1000 * (await answer).latency)
    note(f"{name}, others' /test p50, × quiet", slowed, Goal("≤", 1.5), decimals=2)
    note(f"{name}, others' slowest /test, ms", 1000 * max(during.rolled))
    note(f"{name}, event loop held at most, ms", 1000 * max(during.typed), Goal("≤", 50))
    note(
        f"{name}, memory added to the bot's process, MB", (max(during.memory) - before.memory[-1]) / 1e6, Goal("<", 30)
    )
    return await answer
