"""Measure the product beside the floor and the conventional bot, and print the ratios."""

import argparse
import contextlib
import gc
import os
import platform
import sys
import tempfile
from pathlib import Path

import uvloop
from rich.console import Console

from benchmarks import archives, commands, fight, log, memory, sheets
from benchmarks.report import Report
from benchmarks.sections import FULL, QUICK, SECTIONS, UNMEASURABLE, Effort, shown_roll
from benchmarks.stage import ENTRY_POINTS, SERVERS, staged
from standin.process import FailedToStart

EVERY_SECTION = SECTIONS | {
    "commands": commands.measure,
    "first-use": commands.measure_first_use,
    "fight": fight.measure,
    "log": log.measure,
    "archives": archives.measure,
    "sheets": sheets.measure,
    "memory": memory.measure,
}


async def measure(bots: list[str], sections: list[str], effort: Effort, scratch: Path) -> Report:
    report, progress = Report(), Console(stderr=True, highlight=False)
    async with contextlib.AsyncExitStack() as stack:
        stages = []
        for bot in bots:
            progress.print(f"Starting the {bot} bot")
            (directory := scratch / bot).mkdir()
            try:
                stage = await stack.enter_async_context(staged(bot, directory))
                for _ in range(SERVERS):
                    await shown_roll(stage)
            except (FailedToStart, *UNMEASURABLE) as problem:
                report.problems[bot] = str(problem)
            else:
                stages.append(stage)

        for stage in stages:
            stage.beside = {other.name: other for other in stages}
        for section in sections:
            progress.print(f"Measuring {section}")
            # The bots take turns within each round, so that a noisy moment does not fall on one alone.
            for stage in stages * (effort.rounds if section in SECTIONS else 1):
                # A collection in this process would be charged to whichever bot was being timed.
                gc.collect()
                gc.disable()
                try:
                    await EVERY_SECTION[section](stage, effort, report)
                except Exception as problem:  # One broken section should not cost the figures of the others.
                    report.problems[f"{section}, {stage.name}"] = repr(problem)
                gc.enable()
    return report


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one short round")
    parser.add_argument("--only", nargs="+", choices=EVERY_SECTION, default=list(EVERY_SECTION), help="sections to run")
    parser.add_argument("--bots", nargs="+", choices=ENTRY_POINTS, default=list(ENTRY_POINTS))
    parser.add_argument("--every-row", action="store_true", help="list every command, and not only the slowest")
    parser.add_argument("--scratch", type=Path, help="where the databases go; use a disk, not a tmpfs")
    arguments = parser.parse_args()
    effort = QUICK if arguments.quick else FULL

    with tempfile.TemporaryDirectory(dir=arguments.scratch) as scratch:
        report = uvloop.run(measure(arguments.bots, arguments.only, effort, Path(scratch).resolve()))

    print(f"Python {platform.python_version()}, {os.cpu_count()} {platform.machine()} cores.")
    print(f"Rounds: {effort.rounds}. Figures are medians; counts of failures are the worst round's.")
    Console(width=160).print(report.table(every_row=arguments.every_row))
    for what, why in report.problems.items():
        print(f"Not measured: {what}: {why}", file=sys.stderr)
    return 1 if report.problems else 0


if __name__ == "__main__":
    sys.exit(main())
