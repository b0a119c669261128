"""Rolling a starting character."""

from collections.abc import Iterable

from msgspec import Struct

from rules import data
from rules.dice import Dice
from rules.language import ENGLISH, Message, Name, any_of
from rules.names import Names
from rules.sheet import Skill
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
    """Fill in the draft as a new character of the race with this name."""
    race = RACES[name]
    draft.set_detail("race", name)
    draft.numbers = {key: base + dice.roll(10) + dice.roll(10) for key, base in race.base.items()}
    draft.numbers |= {"A": 1, "M": race.movement, "Mag": 0, "IP": 0}
    draft.numbers |= {"W": race.wounds[dice.roll(10) - 1], "FP": race.fate[dice.roll(10) - 1]}
    for skill in _roll_choices(draft, race.skills, dice):
        draft.add_skill(skill, Skill())
    draft.talents = list(_roll_choices(draft, race.talents, dice))
    # A talent that comes up twice is rolled again.
    while len(draft.talents) < len(race.talents) + race.random:
        face = dice.roll(100)
        talent = next(talent for talent, highest in race.random_talents.items() if face <= highest)
        if talent not in draft.talents:
            draft.talents.append(talent)
    for talent in draft.talents:
        for key, bonus in PROFILE_TALENTS.get(talent, {}).items():
            draft.numbers[key] += bonus
            draft.warn(
                Message("{stat} includes +{bonus} for {talent}.", stat=Name(key), bonus=bonus, talent=Name(talent))
            )
    draft.warn(Message("Choose a career, and add its skills and talents with /char skill and /char talent."))


def _roll_choices(draft: Draft, choices: Choices, dice: Dice) -> Iterable[str]:
    for choice in choices:
        if isinstance(choice, str):
            yield choice
        else:
            picked = choice[dice.roll(len(choice)) - 1]
            offered = any_of([Name(each) for each in choice])
            draft.warn(
                Message("You may have {choices}. The dice chose {picked}.", choices=offered, picked=Name(picked))
            )
            yield picked
