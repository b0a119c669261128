"""The races, and their tables for a starting profile."""

from msgspec import Struct

from rules import data
from rules.dice import Dice
from rules.language import ENGLISH
from rules.names import Names
from rules.sheet_reading.draft import Draft

Choices = tuple[str | tuple[str, ...], ...]


class Race(Struct, frozen=True):
    """One race's tables for rolling a starting character."""

    spellings: tuple[str, ...]
    base: dict[str, int]
    movement: int
    wounds: tuple[int, ...]
    fate: tuple[int, ...]
    skills: Choices
    talents: Choices
    random: int = 0
    random_talents: dict[str, int] = {}


class _Tables(Struct):
    profile_talents: dict[str, dict[str, int]]
    races: dict[str, Race]


_TABLES = data.load(__package__, "races.toml", _Tables)
RACES = _TABLES.races
PROFILE_TALENTS = _TABLES.profile_talents
"""What each talent that raises the profile adds to it."""
RACE_NAMES = Names((ENGLISH, each, name) for name, race in RACES.items() for each in (name, *race.spellings))


def roll_up(draft: Draft, name: str, dice: Dice) -> None:
    """Roll the profile and the random talents of the race with this name. No talent is added to the profile yet."""
    race = RACES[name]
    draft.set_detail("race", name)
    draft.numbers = {key: base + dice.roll(10) + dice.roll(10) for key, base in race.base.items()}
    draft.numbers |= {"A": 1, "M": race.movement, "Mag": 0, "IP": 0}
    draft.numbers |= {"W": race.wounds[dice.roll(10) - 1], "FP": race.fate[dice.roll(10) - 1]}
    # A talent that comes up twice is rolled again.
    while len(draft.talents) < race.random:
        face = dice.roll(100)
        talent = next(talent for talent, highest in race.random_talents.items() if face <= highest)
        if talent not in draft.talents:
            draft.talents.append(talent)
