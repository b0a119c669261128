"""Pages, searches, statistics and exports of a long log, and what they cost the other tables."""

import asyncio
import statistics
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import get_args

from benchmarks import history
from benchmarks.report import Goal, Measure, Report
from benchmarks.scenarios import HERO, command, showing
from benchmarks.sections import FULL, Effort, p50, shown_roll
from benchmarks.stage import PRODUCT, Stage, staged
from bot.files.log_formats import Extension
from bot.storage.log import EVERYTHING
from bot.storage.store import Store
from bot.table.core.acts import Caller
from bot.table.core.tables import Tables
from bot.table.log import luck
from bot.ui.core.controls import Tap, Verb
from rules.dice import SystemDice
from standin.interactions import Answer

SIZES = (100_000, 1_000_000)
"""Entries in the database. A tenth of them are in the campaign that is read."""
SEARCHES = {
    "text that is nowhere": ("No entry matches", {"text": "dragon"}),
    "the first session": ("session 1", {"session": 1}),
    "a character and a skill": ("Swim", {"character": HERO, "skill": "swim"}),
    "a misspelt skill that nobody tested": ("No entry matches", {"skill": "ventrilo"}),
}
_FEW = 7
"""Samples of what takes tens of milliseconds."""
Note = Callable[..., None]


async def measure(beside: Stage, effort: Effort, report: Report) -> None:
    """Each size gets a bot and a database of its own, which take so long to fill that they serve every round."""
    if beside.name != PRODUCT:
        return
    for size in SIZES if effort == FULL else SIZES[:1]:
        (directory := beside.process.database.with_name(f"log-{size}")).mkdir()
        note = partial(_note, report, size)
        async with staged(PRODUCT, directory) as stage:
            await stage.process.stop()
            store = await Store.open(f"sqlite:///{stage.process.database}")
            try:
                ids = await history.fill(store, stage.large_table, stage.tables, size)
                await _statistics(stage, store, note)
            finally:
                await store.close()
            await stage.process.start()
            for _ in stage.tables:
                await shown_roll(stage)
            for _ in range(effort.rounds):
                await _pages(stage, ids, effort, note)
                await _searches(stage, note)
            await _errands(stage, note)


def _note(report: Report, size: int, name: str, figure: float, *goals: Goal) -> None:
    report.add(Measure(f"Log of {size // 10:,} in {size:,}: {name}", goals, decimals=1), PRODUCT, figure)


async def _statistics(stage: Stage, store: Store, note: Note) -> None:
    """Timed in this process, since over the wire the figures come only with their chart."""
    table = stage.large_table
    for viewer, user in (("a GM", table.gm), ("a player", table.players[0])):
        caller = Caller(user.id, user.name, table.channel.guild.id, (table.channel.id,), 0)
        visit = await Tables(store, SystemDice()).visit(caller)
        for _ in range(_FEW):
            began = time.perf_counter()
            await luck.report(visit, EVERYTHING)
            note(f"statistics for {viewer}, ms", 1000 * (time.perf_counter() - began), Goal("<", 100))


async def _pages(stage: Stage, ids: range, effort: Effort, note: Note) -> None:
    table, latest = stage.large_table, partial(command("log show", "against"), stage.large_table)

    async def turn_to(before: int) -> Answer:
        # Nobody could tap that far back, so the button is given the id that it would have there.
        page = (await latest()).message
        older = page.button("Older")
        older["custom_id"] = str(Tap(Verb.LOG, Tap.read(older["custom_id"]).campaign, 0, (before, 0)))
        return showing(await stage.discord.tap(table.players[0], page, "Older"), "against")

    roll = await p50(partial(shown_roll, stage), effort.samples)
    note("/test p50, ms", roll)
    middle, oldest = partial(turn_to, ids[len(ids) // 2]), partial(turn_to, ids[200])
    for depth, ask in (("latest", latest), ("middle", middle), ("oldest", oldest)):
        note(f"{depth} page p50, × /test", await p50(ask, effort.samples // 2) / roll, Goal("≤", 3))


async def _searches(stage: Stage, note: Note) -> None:
    for name, (shows, filters) in SEARCHES.items():
        search = partial(command("log show", shows, **filters), stage.large_table)
        note(f"search for {name} p50, ms", await p50(search, _FEW), Goal("<", 100))


async def _errands(stage: Stage, note: Note) -> None:
    table, stats = stage.large_table, command("stats", "passed", by_gm=True)
    await meanwhile(stage, "search", command("log show", "No entry matches", text="dragon")(table), note)
    for format_ in get_args(Extension):
        before, name = stage.process.rss, f"{format_} export"
        peak = await meanwhile(stage, name, command("log export", "entries", by_gm=True, format=format_)(table), note)
        note(f"{name}, memory added, MB", (peak - before) / 1e6, Goal("<", 30))
    await meanwhile(stage, "first /stats", stats(table), note)
    await meanwhile(stage, "later /stats", stats(table), note)


async def meanwhile(stage: Stage, name: str, heavy_work: Awaitable[Answer], note: Note) -> int:
    """Other tables go on playing until it is answered. Gives the bot's peak memory.

    Autocomplete needs nothing but the event loop, so the slowest one bounds how long the loop was held.
    """
    answer, other = asyncio.ensure_future(heavy_work), stage.tables[0]
    typed, rolled, memory = [], [], []

    async def keep_typing() -> None:
        while not answer.done():
            typed.append((await stage.discord.autocomplete(other.gm, other.channel, "test", skill="s")).latency)
            memory.append(stage.process.rss)
            await asyncio.sleep(0.005)

    async def keep_rolling() -> None:
        while not answer.done():
            rolled.append((await shown_roll(stage)).latency)
            await asyncio.sleep(0.005)

    await asyncio.gather(keep_typing(), keep_rolling())
    note(f"{name}, ms", 1000 * (await answer).latency)
    note(f"{name}, event loop held at most, ms", 1000 * max(typed), Goal("≤", 50))
    note(f"{name}, others' /test p50, ms", 1000 * statistics.median(rolled))
    note(f"{name}, others' slowest /test, ms", 1000 * max(rolled))
    return max(memory)
