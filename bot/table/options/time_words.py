"""Puts a typed day or length of time into English, word by word: "za 2 dni", "vendredi 18:00".

The calendar's words come from Babel, and the rest from the catalogues.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from rules.language import ENGLISH, known, say_plural, speaking, term, understood
from rules.names import Names

# The h of "18h30" is left alone.
_WORD = re.compile(r"(?!(?<=\d)h(?![^\W\d]))[^\W\d_][^\s\d,]*")
_PLAIN_WORDS = (known("today"), known("tomorrow"), known("in"), known("on"), known("at"), known("for"), known("scene"))
_UNITS = ("minute", "hour", "day", "week")
_COUNTS = (1, 2, 3, 5, 11)
"""Between them, these take each form of a plural."""
_FORMS: tuple[tuple[Any, Any], ...] = (("wide", "format"), ("wide", "stand-alone"), ("abbreviated", "format"))


def in_english(text: str) -> str:
    """The text with each word of time in a language that is understood replaced by its English."""

    def english(word: re.Match[str]) -> str:
        for words in map(_words, understood()):
            # A near miss is mostly another case of the word: "w środę", "za godzinę".
            if found := words.exact(word[0]) or words.misspelt(word[0]):
                return found[0]
        return word[0]

    return _WORD.sub(english, text)


@cache
def _words(language: str) -> Names:
    with speaking(language):
        spellings = [*_lengths(language), *((term(word), word) for word in _PLAIN_WORDS), *_calendar(language)]
    return Names(((ENGLISH, re.sub(r"\d", "", each), word) for each, word in spellings), catalogued=False)


def _lengths(language: str) -> Iterator[tuple[str, str]]:
    from babel.units import format_unit

    for count in _COUNTS:
        yield say_plural("{count} round", "{count} rounds", count), "round"
        yield say_plural("{count} day", "{count} days", count), "day"
        for unit in _UNITS:
            yield format_unit(count, f"duration-{unit}", "long", locale=language), unit
            yield format_unit(count, f"duration-{unit}", "short", locale=language), unit


def _calendar(language: str) -> Iterator[tuple[str, str]]:
    from babel.dates import get_day_names, get_month_names

    for names in (get_day_names, get_month_names):
        english = names("wide", locale=ENGLISH)
        for width, context in _FORMS:
            yield from ((word, english[place].lower()) for place, word in names(width, context, language).items())
