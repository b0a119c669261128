"""WFRP's numbers that go up and down in play."""

from collections.abc import Mapping

from rules.sheet import Pool, Sheet

NAMES = WOUNDS, FORTUNE, FATE, INSANITY = "Wounds", "Fortune", "Fate", "Insanity"
MOST_FATE, MOST_INSANITY = 20, 99


def pools(sheet: Sheet, current: Mapping[str, int]) -> dict[str, Pool]:
    """Fortune starts each day from Fate as it stands."""
    numbers = sheet.numbers
    fate = numbers.get("FP", 0)
    return {
        WOUNDS: Pool(numbers.get("W", 0), capped=True),
        FORTUNE: Pool(current.get(FATE, fate) + ("Luck" in sheet.talents), daily=True),
        FATE: Pool(fate, number="FP", most=MOST_FATE),
        INSANITY: Pool(numbers.get("IP", 0), number="IP", most=MOST_INSANITY),
    }
