"""Pages, searches, statistics and exports of a long log, and what they cost the other tables."""

import time
from functools import partial
from typing import get_args

from benchmarks.meanwhile import Notes, meanwhile, sizes, with_long_log
from benchmarks.report import Goal, Report
from benchmarks.scenarios import HERO, command, showing
from benchmarks.sections import Effort, p50, shown_roll
from benchmarks.stage import PRODUCT, Stage
from bot.files.log_formats import Extension
from bot.storage.log import EVERYTHING
from bot.storage.store import Store
from bot.table.core.acts import Caller
from bot.table.core.tables import Tables
from bot.table.log import luck
from bot.ui.core.controls import Tap, Verb
from rules.dice import SystemDice
from standin.interactions import Answer

SEARCHES = {
    "text that is nowhere": ("No entry matches", {"text": "dragon"}),
    "the first session": ("session 1", {"session": 1}),
    "a character and a skill": ("Swim", {"character": HERO, "skill": "swim"}),
    "a misspelt skill that nobody tested": ("No entry matches", {"skill": "ventrilo"}),
}
_FEW = 7
"""Samples of what takes tens of milliseconds."""
SLOW_SEARCHES = {"search for a number": "777", "search for a word of the bot's own": "critical"}
"""The database cannot look for these, and no entry has them, so each words the whole log."""


async def measure(beside: Stage, effort: Effort, report: Report) -> None:
    """Each size gets a bot and a database of its own, which take so long to fill that they serve every round."""
    if beside.name != PRODUCT:
        return
    for size in sizes(effort):
        note = Notes(report, f"Log of {size // 10:,} in {size:,}")
        async with with_long_log(beside, "log", size) as (stage, ids):
            for _ in range(effort.rounds):
                await _pages(stage, ids, effort, note)
                await _searches(stage, note)
            await _heavy_work(stage, note)
            await stage.process.stop()
            store = await Store.open(f"sqlite:///{stage.process.database}")
            try:
                await _statistics(stage, store, note)
            finally:
                await store.close()


async def _statistics(stage: Stage, store: Store, note: Notes) -> None:
    """Timed in this process, since over the wire the figures come only with their chart."""
    table = stage.large_table
    for viewer, user in (("a GM", table.gm), ("a player", table.players[0])):
        caller = Caller(user.id, user.name, table.channel.guild.id, (table.channel.id,), 0)
        visit = await Tables(store, SystemDice()).visit(caller)
        for _ in range(_FEW):
            began = time.perf_counter()
            await luck.report(visit, EVERYTHING)
            note(f"statistics for {viewer}, ms", 1000 * (time.perf_counter() - began), Goal("<", 100))


async def _pages(stage: Stage, ids: range, effort: Effort, note: Notes) -> None:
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


async def _searches(stage: Stage, note: Notes) -> None:
    for name, (shows, filters) in SEARCHES.items():
        search = partial(command("log show", shows, **filters), stage.large_table)
        note(f"search for {name} p50, ms", await p50(search, _FEW), Goal("<", 100))


async def _heavy_work(stage: Stage, note: Notes) -> None:
    """The first chart comes first, so that it includes the worker's start."""
    stats = command("stats", "passed", by_gm=True)
    works = {"first /stats": stats, "later /stats": stats}
    works |= {name: command("log show", "match", text=text) for name, text in SLOW_SEARCHES.items()}
    works |= {
        f"{each} export": command("log export", "entries", by_gm=True, format=each) for each in get_args(Extension)
    }
    for name, work in works.items():
        await meanwhile(stage, name, partial(work, stage.large_table), note)
