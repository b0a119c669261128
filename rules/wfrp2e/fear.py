"""Will Power tests that have names and stakes of their own."""

from msgspec.structs import replace

from rules.sheet import Sheet
from rules.targets import Attempt, Target

FEAR, TERROR, MISCAST = "Fear", "Terror", "Miscast"
TESTS = (FEAR, TERROR, MISCAST)
MADDENING = (TERROR, MISCAST)
"""Failing one of these is worth an Insanity Point."""


def as_will_power(attempt: Attempt) -> Attempt:
    """Naming the test as Fear or Terror is what claims Stout-hearted."""
    return replace(attempt, subject="Will Power", talents=() if attempt.subject == MISCAST else ("Stout-hearted",))


def target(sheet: Sheet, will_power: Target, subject: str) -> Target:
    fearless = "Fearless" in sheet.talents
    immune = (subject != MISCAST and "Undead" in sheet.talents) or (subject == FEAR and fearless)
    felt_as = FEAR if subject == TERROR and fearless else subject
    return replace(will_power, subject=felt_as, method="passes" if immune else "under")
