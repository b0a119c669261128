"""Every command, button, menu and form: its p50, its calls to Discord, and its first use after a start."""

import asyncio
import gc
import itertools
import statistics
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager

from discord import InteractionType

from benchmarks import campaigns
from benchmarks.campaigns import CHAOS, LOCALES, WFRP, Campaign, Kind
from benchmarks.report import Goal, Measure, Report
from benchmarks.scenes import HEAVY_SCENES, SCENES
from benchmarks.scenes.scene import PAUSE, Scene, Step
from benchmarks.sections import FULL, Effort
from benchmarks.stage import FLOOR, PRODUCT, Stage

_GAMES = {WFRP: "WFRP", CHAOS: "Chaos"}


async def play(campaign: Campaign, scene: Callable[[Scene], Awaitable[None]]) -> list[Step]:
    await scene(played := Scene(campaign))
    return played.steps


def _campaigns(beside: Stage, folder: str, *sizes: bool) -> AbstractAsyncContextManager[list[Campaign]]:
    (directory := beside.process.database.with_name(folder)).mkdir()
    return campaigns.running(directory, itertools.starmap(Kind, itertools.product(_GAMES, LOCALES, sizes)))


async def measure(beside: Stage, effort: Effort, report: Report) -> None:
    """Each round plays every scene in every campaign, with some of the floor's /test after each scene."""
    if beside.name != PRODUCT:
        return
    floor = beside.beside.get(FLOOR)
    steps: dict[Kind, list[Step]] = defaultdict(list)
    floors: list[float] = []
    async with _campaigns(beside, "commands", False, True) as every:
        # The first round is not kept: it has the first uses, and no earlier session to look back on.
        for round_, campaign in itertools.product(range(1 + effort.rounds), every):
            gc.collect()
            for scene in SCENES:
                played = await play(campaign, scene)
                steps[campaign.kind] += played if round_ else []
                for _ in range(2 if floor else 0):
                    floors.append((await floor.roll()).latency)
                    await asyncio.sleep(PAUSE)
        for kind, played in steps.items():
            _note(report, kind, played, floors)
        # On a large campaign heavy work takes many seconds, so one language has to do.
        chosen = [each for each in every if not each.kind.large or each.kind.language == "en"]
        for campaign, scene in itertools.product(chosen, HEAVY_SCENES):
            for step in await play(campaign, scene):
                group = f"Heavy work, {campaign.kind.size} campaigns, ms"
                report.add(Measure(step.name, group=group), PRODUCT, 1000 * step.seconds)


def _note(report: Report, kind: Kind, steps: list[Step], floors: list[float]) -> None:
    for step in steps:
        name = f"{step.name} ({_GAMES[kind.game]})"
        is_typing = step.interaction.kind is InteractionType.autocomplete
        group = f"{'Suggestions' if is_typing else 'Commands and taps'} p50, {kind.language}, {kind.size}, ms"
        measure = Measure(name, (Goal("≤", 4, FLOOR),), decimals=2, group=group)
        report.add(measure, PRODUCT, 1000 * step.seconds)
        if floors:
            report.add(measure, FLOOR, 1000 * statistics.median(floors))
        if not is_typing:
            calls = Measure(step.name, (Goal("≤", 1),), group="Calls to Discord until the result")
            report.add(calls, PRODUCT, step.calls)


async def measure_first_use(beside: Stage, effort: Effort, report: Report) -> None:
    """The bot is started afresh for each scene in each language, and the games take turns to go first."""
    if beside.name != PRODUCT:
        return
    async with _campaigns(beside, "first-use", False) as every:
        for campaign, scene in itertools.product(every, SCENES):
            await play(campaign, scene)
        for round_, language in itertools.product(range(3 if effort == FULL else 1), LOCALES):
            gc.collect()
            both = [each for each in every if each.kind.language == language]
            for turn, scene in enumerate(SCENES, round_):
                await both[0].bot.stop()
                await both[0].bot.start()
                await Scene(both[0]).settle()
                first: dict[str, Step] = {}
                for campaign in both[:: -1 if turn % 2 else 1]:
                    for step in await play(campaign, scene):
                        first.setdefault(step.name, step)
                for name, step in first.items():
                    group = f"First use after a start, {language}, ms"
                    measure = Measure(f"{name} ({scene.__name__})", (Goal("≤", 25),), decimals=1, group=group)
                    report.add(measure, PRODUCT, 1000 * step.seconds)
