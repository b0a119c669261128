"""WFRP's numbers that go up and down in play."""

from collections.abc import Mapping

from rules.sheet import Pool, Sheet
from rules.wfrp2e.draft import WfrpDraft

WOUNDS, FORTUNE, FATE, INSANITY = "Wounds", "Fortune", "Fate", "Insanity"


def pools(sheet: Sheet, current: Mapping[str, int]) -> dict[str, Pool]:
    """Fortune starts each day from Fate as it stands."""
    numbers = sheet.numbers
    fate = numbers.get("FP", 0)
    return {
        WOUNDS: Pool(numbers.get("W", 0), capped=True),
        FORTUNE: Pool(current.get(FATE, fate) + ("Luck" in sheet.talents), daily=True),
        FATE: Pool(fate, number="FP", most=WfrpDraft.ranges["FP"][1]),
        INSANITY: Pool(numbers.get("IP", 0), number="IP", most=WfrpDraft.ranges["IP"][1]),
    }
