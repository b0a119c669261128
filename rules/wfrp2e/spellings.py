"""What else talents, weapons, armour and specialisations are called, in English and in other languages."""

import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from rules import data
from rules.language import ENGLISH
from rules.names import Names, fold

Spellings = dict[str, dict[str, tuple[str, ...]]]
"""By English name, and then by language."""

AND = re.compile(r" (?:and|&|\+|i|oraz|et|und) ", re.IGNORECASE)
_SHORTEST_GUESS = 5
"""A shorter word is one letter away from too many others."""


class _Tables(Struct):
    talents: Spellings
    groups: Spellings
    weapons: Spellings
    qualities: Spellings
    armour: Spellings
    locations: Spellings
    specialisations: dict[str, Spellings]


SPELLINGS = data.load(__package__, "spellings.toml", _Tables)


class Lexicon:
    """Finds the English name of one kind of thing, however a sheet spells it."""

    def __init__(self, names: Iterable[str], others: Mapping[str, Mapping[str, Sequence[str]]]) -> None:
        spellings = [(ENGLISH, name, name) for name in names]
        spellings += [
            (language, each, name) for name, table in others.items() for language, row in table.items() for each in row
        ]
        # What a stored sheet means must not depend on who reads it, so the catalogues have no say here.
        self._whole = Names(((language, _joined(each), name) for language, each, name in spellings), catalogued=False)
        self._phrases = Names(spellings, catalogued=False)
        self._most_words = max(len(fold(each).split()) for _, each, _ in spellings)

    def exact(self, text: str, language: str = ENGLISH) -> str | None:
        """The name that the whole text spells, with or without its spaces."""
        found = self._whole.exact(_joined(text), language)
        return found[0] if len(found) == 1 else None

    def guess(self, text: str) -> str | None:
        """The one name that the whole text spells with a small typo."""
        found = self._whole.misspelt(_joined(text)) if len(_joined(text)) >= _SHORTEST_GUESS else []
        return found[0] if len(found) == 1 else None

    def mentions(self, text: str, language: str = ENGLISH) -> list[tuple[str, str]]:
        """Each (phrase, name) among the text's words, in order. The longest phrase wins: "crossbow pistol"."""
        words, found = fold(text).split(), []
        while words:
            length = 1
            for count in range(min(self._most_words, len(words)), 0, -1):
                if names := self._phrases.exact(phrase := " ".join(words[:count]), language):
                    found.append((phrase, names[0]))
                    length = count
                    break
            del words[:length]
        return found


def _joined(text: str) -> str:
    return fold(text).replace(" ", "")
