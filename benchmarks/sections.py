"""The measurements. Each section takes one round of figures from one bot."""

import asyncio
import itertools
import statistics
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial

import msgspec

from benchmarks import cast
from benchmarks.report import Goal, Measure, Report
from benchmarks.stage import CONVENTIONAL, FLOOR, NPCS, PLAYERS, Stage, Table, WrongAnswer
from standin.errors import Impossible, Late, Unanswered
from standin.interactions import Answer, Interaction

IN_FLIGHT, BURST = 64, 1000
FAILURES = ("late", "lost", "refused")
UNMEASURABLE = (Impossible, Unanswered, WrongAnswer)


class Effort(msgspec.Struct, frozen=True):
    rounds: int
    seconds: float
    """The length of one round of throughput."""
    samples: int
    """Answers in one round of a p50."""
    conventional_bursts: bool
    """They take longer than all the rest, and no goal rests on them."""


FULL = Effort(rounds=5, seconds=2, samples=200, conventional_bursts=True)
QUICK = Effort(rounds=1, seconds=1, samples=60, conventional_bursts=False)


async def outcome(roll: Interaction) -> str:
    """Whether a /test was `shown` to its table, or which of FAILURES it met."""
    try:
        await roll
    except Late:
        return "late"
    except Unanswered:
        return "lost"
    # After a private defer, the result follows the first answer as a message of its own.
    # Polling is slow enough that a thousand such waits cost the stand-in little.
    while roll.deferred and not roll.public_message and roll.age < roll.answer.latency + 5:  # noqa: ASYNC110
        await asyncio.sleep(0.25)
    return "shown" if roll.public_message else "refused"


async def shown_roll(stage: Stage) -> Answer:
    answer = await stage.roll()
    if await outcome(answer.interaction) != "shown":
        raise WrongAnswer(f"/test was refused: {answer.message}")
    return answer


async def p50(ask: Callable[[], Awaitable[Answer]], samples: int) -> float:
    """Milliseconds to an answer, with one in flight."""
    return 1000 * statistics.median([(await ask()).latency for _ in range(samples)])


async def throughput(stage: Stage, effort: Effort, report: Report) -> None:
    outcomes: Counter[str] = Counter()

    async def keep_rolling() -> None:
        while time.perf_counter() - began < effort.seconds:
            outcomes.update([await outcome(stage.roll())])

    bot_cpu, own_cpu, began = stage.process.cpu_seconds, time.process_time(), time.perf_counter()
    await asyncio.gather(*(keep_rolling() for _ in range(IN_FLIGHT)))
    elapsed = time.perf_counter() - began
    bot_cpu, own_cpu = stage.process.cpu_seconds - bot_cpu, time.process_time() - own_cpu

    goals = (Goal("≥", 0.8, FLOOR), Goal("≥", 12, CONVENTIONAL))
    for measure, figure in (
        (Measure(f"/test a second, {IN_FLIGHT} in flight", goals), outcomes["shown"] / elapsed),
        (
            Measure("  late, lost or refused", (Goal("≤", 0),), worst=True),
            outcomes.total() - outcomes["shown"],
        ),
        (Measure("  bot's CPU, µs a roll"), 1e6 * bot_cpu / outcomes.total()),
        (Measure("  bot's CPU, % of a core"), 100 * bot_cpu / elapsed),
        (Measure("  stand-in's CPU, % of a core"), 100 * own_cpu / elapsed),
    ):
        report.add(measure, stage.name, figure)


async def latency(stage: Stage, effort: Effort, report: Report) -> None:
    measure = Measure("/test p50, one in flight, ms", (Goal("≤", 2.2, FLOOR),), decimals=2)
    report.add(measure, stage.name, await p50(partial(shown_roll, stage), effort.samples))


async def autocomplete(stage: Stage, effort: Effort, report: Report) -> None:
    # Each keystroke of a word asks again, starting from the empty box.
    skills = itertools.cycle([skill[:length].lower() for skill in cast.SKILLS for length in range(5)])
    names = itertools.cycle([name[:length].lower() for name in cast.NAMES[:PLAYERS] for length in range(5)])

    def type_skill(table: Table) -> Interaction:
        return stage.discord.autocomplete(table.players[0], table.channel, "test", skill=next(skills))

    async def type_name(table: Table) -> Answer:
        answer = await stage.discord.autocomplete(table.gm, table.channel, "test", skill="swim", as_=next(names))
        if not answer.choices:
            raise WrongAnswer("The GM was offered no characters.")
        return answer

    for option, ask in (("skill", type_skill), ("as", type_name)):
        for size, table in ((PLAYERS, stage.tables[0]), (NPCS, stage.large_table)):
            measure = Measure(f"Autocomplete {option} p50, {size} characters, ms", (Goal("≤", 1.5, FLOOR),), 2)
            report.add(measure, stage.name, await p50(partial(ask, table), effort.samples))


async def _burst(stage: Stage, effort: Effort, report: Report, when: str) -> None:
    if stage.name == CONVENTIONAL and not effort.conventional_bursts:
        return
    rolls = [stage.roll() for _ in range(BURST)]
    outcomes = Counter(await asyncio.gather(*map(outcome, rolls)))
    title = f"Burst of {BURST:,}, {when}"
    for failure in FAILURES:
        report.add(Measure(f"{title}: {failure}", (Goal("≤", 0),), worst=True), stage.name, outcomes[failure])
    if answered := [roll.answer.latency for roll in rolls if roll.answer]:
        report.add(Measure(f"{title}: slowest answer, s", decimals=2), stage.name, max(answered))


async def burst(stage: Stage, effort: Effort, report: Report) -> None:
    await _burst(stage, effort, report, "warm")


async def start(stage: Stage, effort: Effort, report: Report) -> None:
    await stage.process.stop()
    seconds = await stage.process.start()
    report.add(Measure("Start to ready, s", (Goal("≤", 4, FLOOR),), decimals=2), stage.name, seconds)
    report.add(Measure("Memory after start, MB", (Goal("≤", 90),)), stage.name, stage.process.rss / 1e6)
    await _burst(stage, effort, report, "after a start")


# `start` comes last, so that it opens a database which the others have filled.
SECTIONS = {each.__name__: each for each in (throughput, latency, autocomplete, burst, start)}
