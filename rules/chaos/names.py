"""The stats, the Resists and the known skills."""

import re
from functools import lru_cache

from rules import data
from rules.language import ENGLISH
from rules.names import Names

STATS = (
    "Strength",
    "Stamina",
    "Agility",
    "Speed",
    "Beauty",
    "Intelligence",
    "Fortitude",
    "Wisdom",
    "Perception",
    "Charisma",
)
CONCENTRATION = "Resist Concentration Loss"
PRIMAL_NATURE = "Resist Primal Nature"
RESISTS = (CONCENTRATION, PRIMAL_NATURE, "Resist Stun", "Resist Magic", "Resist Knockout/Death", "Resist Poison")
"""The Resists' names, which are also their keys in a sheet's numbers."""
KI, KI_BONUS = "Ki", "Ki Bonus"
VITALS = HITPOINTS, CHAKRA, MANA = "Hitpoints", "Chakra", "Mana"
"""The pools whose full measure a sheet can state, under these keys in its numbers."""
KNOWN_SKILLS = data.load(__package__, "skills.toml", dict[str, tuple[str, ...]])

# The book itself uses most of these.
_OTHER_SPELLINGS = {
    "Intelligence": ("Intellect", "Int"),
    "Strength": ("Str",),
    "Handgun": ("Handguns",),
    "Stealth": ("Sneak",),
    CONCENTRATION: ("Resist Distraction", "Resist Concentration"),
    "Resist Knockout/Death": ("Resist Knockout", "Resist Death"),
}


def _names(names: tuple[str, ...]) -> Names:
    return Names(
        (ENGLISH, form, name)
        for name in names
        for spelling in (name, *_OTHER_SPELLINGS.get(name, ()))
        for form in (spelling, spelling.removeprefix("Resist "))
    )


STAT_NAMES = _names(STATS)
RESIST_NAMES = _names(RESISTS)
KNOWN_SKILL_NAMES = _names(tuple(KNOWN_SKILLS))
_PHRASE = re.compile(r"[^\W\d_]+(?:[ '’/-]+[^\W\d_]+)*")


def in_english(text: str) -> str:
    """The text with each stat and Resist that it names as a card does replaced by its English name."""

    def english(phrase: re.Match[str]) -> str:
        found = STAT_NAMES.exact(phrase[0]) or RESIST_NAMES.exact(phrase[0])
        return found[0] if found else phrase[0]

    return _PHRASE.sub(english, text)


@lru_cache(maxsize=256)
def own_names(skills: tuple[str, ...]) -> Names:
    """The names on a sheet that has these skills: the skills, the stats and the Resists."""
    return _names(skills) + STAT_NAMES + RESIST_NAMES


@lru_cache(maxsize=256)
def subject_names(skills: tuple[str, ...]) -> Names:
    """The names that a character with these skills can test, including known skills that it lacks."""
    own = own_names(skills)
    return own + _names(tuple(name for name in KNOWN_SKILLS if name not in own))
