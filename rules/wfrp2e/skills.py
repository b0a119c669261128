"""The skill list, and which skill a typed name means."""

import re
from functools import lru_cache

from msgspec import Struct

from rules import data
from rules.errors import Refusal
from rules.language import ENGLISH, Name, quoted
from rules.names import Ambiguous, Names, cached_lookup, fold
from rules.wfrp2e import fear
from rules.wfrp2e.profile import CHARACTERISTIC_SPELLINGS
from rules.wfrp2e.spellings import SPELLINGS, Lexicon


class ListedSkill(Struct, frozen=True):
    """A skill in the rulebook's list."""

    translations: dict[str, str]
    characteristic: str = ""
    advanced: bool = False
    specialisations: tuple[str, ...] = ()
    characteristics: dict[str, str] = {}
    aliases: tuple[str, ...] = ()
    opposed_by: str = ""


SKILLS = data.load(__package__, "skills.toml", dict[str, ListedSkill])
SPECIALISATIONS = {
    group: Lexicon(skill.specialisations, SPELLINGS.specialisations[group])
    for group, skill in SKILLS.items()
    if skill.specialisations
}
_BRACKETED = re.compile(r"([^(]+)\(([^()]+)\)?\s*")


def split(name: str) -> tuple[str, str]:
    """Split "Trade (Smith)" into its group and its specialisation."""
    group, _, specialisation = name.partition(" (")
    return group, specialisation.removesuffix(")")


def _spellings(name: str) -> list[tuple[str, str, str]]:
    group, specialisation = split(name)
    listed = SKILLS.get(group)
    if not listed:
        return [(ENGLISH, name, name)]
    spellings = [
        (ENGLISH, group),
        *((ENGLISH, alias) for alias in listed.aliases),
        *listed.translations.items(),
    ]
    endings = {specialisation, specialisation.removeprefix("the ")}
    translated = SPELLINGS.specialisations.get(group, {}).get(specialisation, {})
    return [
        (language, f"{spelling} {ending}", name)
        for language, spelling in spellings
        for ending in (*endings, *translated.get(language, ()))
    ]


SPECIALISED = [f"{group} ({each})" for group, skill in SKILLS.items() for each in skill.specialisations]
TESTABLE = [*(name for name, skill in SKILLS.items() if not skill.specialisations), *SPECIALISED]
"""Every listed skill, with its specialisations in place of each group."""
SKILL_NAMES = Names(spelling for name in SKILLS for spelling in _spellings(name))
_SUBJECTS = Names([*(each for name in SKILLS for each in _spellings(name)), *CHARACTERISTIC_SPELLINGS])
_SUBJECTS += Names(spelling for name in SPECIALISED for spelling in _spellings(name))
_SUBJECTS += Names.of(fear.TESTS)
_LISTED = {*SKILLS, *SPECIALISED}


def subject_names(own: tuple[str, ...]) -> Names:
    """The names that a character with these skills can test."""
    return _with_homebrew(tuple(name for name in own if name not in _LISTED))


@lru_cache(maxsize=64)
def _with_homebrew(homebrew: tuple[str, ...]) -> Names:
    return _SUBJECTS + Names(spelling for name in homebrew for spelling in _spellings(name))


def find_subject(text: str, own: tuple[str, ...], language: str) -> str:
    """Find the skill, characteristic or other test that `text` means, preferring the character's `own` skills."""
    found = _matching_subjects(text, tuple(name for name in own if name not in _LISTED), language)
    if len(found) == 1 and found[0] in SKILLS and SKILLS[found[0]].specialisations:
        # "trade" is the character's own trade.
        found = [name for name in own if split(name)[0] == found[0]] or found
    elif len(found) > 1 and all(split(name)[1] for name in found):
        found = [name for name in found if name in own] or found
    if len(found) > 1:
        raise Ambiguous(text, [Name(name) for name in found])
    if not found:
        raise Refusal(
            "{text} is not a skill or a characteristic. Pick one from the suggestions, or give a number to roll under.",
            text=quoted(text),
        )
    return found[0]


@cached_lookup(4096)
def _matching_subjects(text: str, homebrew: tuple[str, ...], language: str) -> list[str]:
    names = _with_homebrew(homebrew)
    found = names.match(text, language)
    if not found and (bracketed := _BRACKETED.fullmatch(text)):
        # The lists of specialisations are open-ended.
        groups = [name for name in SKILL_NAMES.match(bracketed[1], language) if SKILLS[name].specialisations]
        return [f"{group} ({' '.join(bracketed[2].split())})" for group in groups]
    # A group stands for its specialisations, and a whole specialisation beats a part of one.
    found = [name for name in found if not (split(name)[1] and split(name)[0] in found)]
    if all(split(name)[1] for name in found):
        return [name for name in found if fold(split(name)[1]) == fold(text)] or found
    return found
