"""Invented WFRP characters, and the things that their players type."""

import itertools
from collections.abc import Iterator
from random import Random
from typing import Any

# Basic skills, which anyone may test, with their characteristics.
SKILLS = {
    "Animal Care": "Int",
    "Charm": "Fel",
    "Command": "Fel",
    "Concealment": "Ag",
    "Consume Alcohol": "T",
    "Disguise": "Fel",
    "Drive": "S",
    "Evaluate": "Int",
    "Gamble": "Int",
    "Gossip": "Fel",
    "Haggle": "Fel",
    "Intimidate": "S",
    "Outdoor Survival": "Int",
    "Perception": "Int",
    "Ride": "Ag",
    "Row": "S",
    "Scale Sheer Surface": "S",
    "Search": "Int",
    "Silent Move": "Ag",
    "Swim": "S",
}
DIFFICULTIES = {
    "very easy": 30,
    "easy": 20,
    "routine": 10,
    "average": 0,
    "challenging": -10,
    "hard": -20,
    "very hard": -30,
}
_ADVANCED = (
    "Academic Knowledge (History)",
    "Common Knowledge (the Empire)",
    "Dodge Blow",
    "Follow Trail",
    "Heal",
    "Navigation",
    "Pick Lock",
    "Read/Write",
    "Speak Language (Reikspiel)",
    "Trade (Smith)",
)
_TALENTS = (
    "Acute Hearing",
    "Dealmaker",
    "Excellent Vision",
    "Luck",
    "Menacing",
    "Night Vision",
    "Rover",
    "Suave",
)
_GIVEN_NAMES = (
    "Kurt Hilda Rurik Elsa Otto Magda Dieter Ulrike Bardin Gretchen Jonas Liese Pieter Sigrun Talima "
    "Viktor Wanda Albrecht Carla Felix Irmgard Norbert Yvette"
)
_FAMILY_NAMES = (
    "Adler Brandt Dorn Eckhart Fuchs Gruber Holt Jaeger Krebs Lang Metzger Nagel Ostwald Pfeiffer Roth "
    "Schwarz Tauber Ulm Vogel Weiss Zimmer Kessler"
)
NAMES = [f"{given} {family}" for family, given in itertools.product(_FAMILY_NAMES.split(), _GIVEN_NAMES.split())]


def sheet(name: str, chance: Random) -> dict[str, Any]:
    """A full JSON sheet: 20 skills and 5 talents."""
    skills = [*chance.sample(list(SKILLS), 14), *chance.sample(_ADVANCED, 6)]
    profile = {stat: chance.randint(25, 55) for stat in ("WS", "BS", "S", "T", "Ag", "Int", "WP", "Fel")}
    return {
        "format": 1,
        "system": "wfrp2e",
        "name": name,
        "profile": profile | {"A": 1, "W": 12, "M": 4, "Mag": 1, "IP": 0, "FP": 2},
        "skills": {skill: chance.choice((0, 0, 10, 20)) for skill in skills},
        "talents": chance.sample(_TALENTS, 5),
    }


def typed_tests(chance: Random) -> Iterator[dict[str, str]]:
    """Endless options for /test: any basic skill, picked or typed, with or without a difficulty."""
    skills, difficulties = [*SKILLS, *map(str.lower, SKILLS)], [None, *DIFFICULTIES]
    while True:
        skill, diff = chance.choice(skills), chance.choice(difficulties)
        yield {"skill": skill, "diff": diff} if diff else {"skill": skill}
