"""The taps and the messages of a fight, counted in the table story that the tests play."""

import asyncio
import json
import statistics
import sys

from benchmarks.report import Goal, Measure, Report
from benchmarks.sections import FULL, Effort
from benchmarks.stage import PRODUCT, Stage

_GOALS = {"gm_taps": ("the GM's taps", 10), "player_taps": ("players' taps", 18), "messages": ("messages", 20)}


async def measure(stage: Stage, effort: Effort, report: Report) -> None:
    """In a process of its own, since simcord takes over the clock."""
    if stage.name != PRODUCT:
        return
    seeds = 40 if effort == FULL else 4
    command = sys.executable, "-m", "tests.table.pace", str(seeds)
    process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    costs = json.loads((await process.communicate())[0])
    for key, (name, most) in _GOALS.items():
        counts = [each[key] for each in costs]
        for which, count in (("median", statistics.median(counts)), ("most", max(counts))):
            report.add(Measure(f"A fight, {name}, {which} of {seeds}", (Goal("≤", most),)), PRODUCT, count)
