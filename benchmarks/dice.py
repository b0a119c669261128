"""Time /roll's notation against the d20 package, and time its refusals: `python -m benchmarks.dice`.

d20 pins a parser that clashes with ours, so it gets a scratch environment. Each side runs this file in a
process of its own, which is why the imports of both are inside functions.
"""

import json
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Callable
from itertools import product
from pathlib import Path
from statistics import median

D20 = "d20==1.1.2"
ROUNDS = 7
ROLLS = 1000
GOAL_RATIO = 2
GOAL_REFUSAL_MS = 10

# Both libraries read these alike. A number in the braces makes an expression that neither has cached.
ORDINARY = ["1d{}", "1d20+{}", "2d10+{}", "4d6kh3+{}", "8d6+{}", "2d6ro<3+{}", "3d6e6+{}", "(1d8+{})*2-1d4"]
NEW_SUM = "new order of signs"
REFUSED = {
    "6,000 characters": "1+" * 3000,
    "deep brackets": "(" * 149 + "1" + ")" * 149,
    "long number": "9" * 300,
    "many repeats": "999999x d6",
    "many dice": "999999d999999",
    "endless explosion": "d1!",
    "endless reroll": "d6r<7",
    "nearly endless explosion": "d999999!>1",
    "nearly endless reroll": "d999999r>1",
    "unfinished long sum": "1+" * 150,
    "long sum of signs": "-1*" * 99 + "-1",
    "long sum of exploding dice": "d6!+" * 74 + "d6!",
    "many modifiers": "d6" + "k" * 298,
    "division by zero, last": "199d6kh9" + "+1" * 70 + "/0",
}


def rollwright() -> Callable[[str], str]:
    from rules.dice import SystemDice, throw

    dice = SystemDice()

    def roll(notation: str) -> str:
        (thrown,) = throw(notation, dice)
        return f"{thrown.notation} {thrown.working('~~{}~~'.format)} = `{thrown.total}`"

    return roll


def d20() -> Callable[[str], str]:
    import d20

    return lambda notation: str(d20.roll(notation))


def microseconds(roll: Callable[[str], str], notations: list[str]) -> float:
    start = time.process_time()
    for notation in notations:
        roll(notation)
    return (time.process_time() - start) / len(notations) * 1e6


def time_ordinary(roll: Callable[[str], str]) -> dict[str, list[float]]:
    """CPU time of one roll with its text, for each expression."""
    roll("1d6")
    repeated = [microseconds(roll, [form.format(100)] * ROLLS) for form in ORDINARY]
    unseen = [microseconds(roll, [form.format(101 + n) for n in range(ROLLS)]) for form in ORDINARY]
    return {"repeated": repeated, "never seen": unseen, NEW_SUM: [microseconds(roll, new_sums())]}


def new_sums() -> list[str]:
    """Rolls that each have signs in an order of their own, which no cache on either side has met."""
    return ["1d20{}2{}1d4{}3{}1d6{}4".format(*signs) for signs in product("+-*/", repeat=5)]


def run_side(python: str | Path, side: str) -> dict[str, list[float]]:
    command = [python, "-m", "benchmarks.dice", side]
    return json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[1]))


def compare() -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        venv.create(scratch, with_pip=True)
        python = Path(scratch, "Scripts" if sys.platform == "win32" else "bin", "python")
        subprocess.run([python, "-m", "pip", "install", "-qq", D20], check=True)
        # The sides take turns, so that a busy spell on the machine falls on both.
        rounds = [(run_side(sys.executable, "rollwright"), run_side(python, "d20")) for _ in range(ROUNDS)]

    ratios = []
    for kind in rounds[0][0]:
        print(f"\n{kind:<20}{'ours, µs':>10}{'d20, µs':>10}{'ratio':>8}")
        for row, form in enumerate(["six terms"] if kind == NEW_SUM else ORDINARY):
            ours, theirs = (median(run[kind][row] for run in side) for side in zip(*rounds, strict=True))
            if kind != NEW_SUM:
                ratios.append(theirs / ours)
            print(f"{form.format('N'):<20}{ours:>10.1f}{theirs:>10.1f}{theirs / ours:>8.1f}")
    print(f"\nLowest ratio on ordinary expressions: {min(ratios):.1f} (goal: at least {GOAL_RATIO})")
    return min(ratios) >= GOAL_RATIO


def time_refusals() -> bool:
    from rules.errors import Refusal

    roll = rollwright()
    print(f"First roll, which builds the parser: {microseconds(roll, ['d6']) / 1000:.0f} ms")

    def milliseconds(notation: str) -> float:
        start = time.process_time()
        try:
            roll(notation)
        except Refusal:
            return (time.process_time() - start) * 1000
        sys.exit(f"{notation} was not refused.")

    slowest, name = max((milliseconds(text), name) for name, text in REFUSED.items() for _ in range(ROUNDS))
    print(f"Slowest refusal: {slowest:.1f} ms, {name} (goal: under {GOAL_REFUSAL_MS})")
    return slowest < GOAL_REFUSAL_MS


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print(json.dumps(time_ordinary({"rollwright": rollwright, "d20": d20}[sys.argv[1]]())))
    else:
        sys.exit(0 if all([compare(), time_refusals()]) else 1)
