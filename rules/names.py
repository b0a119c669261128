"""Matches names as people type them: in any case, without accents, cut short, misspelt or in another language."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.errors import Refusal
from rules.language import ENGLISH, Message, Name, Value, any_of, quoted

_PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "'": None, "’": None, "‘": None, "ʼ": None})
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORDS = re.compile(r"[^\W_]+")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which names are compared. A name with no letters or digits, such as an emoji, stays itself."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())).translate(_PLAIN_LETTERS)
    return " ".join(_WORDS.findall(plain)) or text.strip()


def quoted_name(key: str) -> Message:
    """The name of something in a game in quotation marks, translated unless it had to be cut short."""
    message = quoted(key)
    return message.of(text=Name(key)) if message.values["text"] == key else message


class Ambiguous(Refusal):
    """A refusal of text that could mean any of several names."""

    def __init__(self, text: str, names: Sequence[Value]) -> None:
        super().__init__(
            Message(
                "Which do you mean by {text}: {names}? Try again with its name.", text=quoted(text), names=any_of(names)
            )
        )


class Names:
    """A set of names, each with its spellings by language."""

    def __init__(self, spellings: Iterable[tuple[str, str, str]]) -> None:
        """Take (language, spelling, name) triples."""
        self._languages: dict[str, dict[str, list[str]]] = defaultdict(dict)
        for language, spelling, name in spellings:
            names = self._languages[language].setdefault(fold(spelling), [])
            if name not in names:
                names.append(name)

    @classmethod
    def of(cls, names: Iterable[str]) -> "Names":
        """Make a set of English names that have no other spellings."""
        return cls((ENGLISH, name, name) for name in names)

    def __add__(self, other: "Names") -> "Names":
        both = Names(())
        for language in {**self._languages, **other._languages}:
            ours, theirs = self._languages.get(language, {}), other._languages.get(language, {})
            joined = {spelling: _unique([ours.get(spelling, ()), names]) for spelling, names in theirs.items()}
            both._languages[language] = ours | joined
        return both

    def exact(self, text: str, language: str = ENGLISH) -> list[str]:
        """The names that `text` spells exactly: in the user's language, else in English, else in any other."""
        folded = fold(text)
        for each in (language, ENGLISH):
            if each in self._languages and (found := self._languages[each].get(folded)):
                return found
        return _unique(spellings.get(folded, ()) for spellings in self._languages.values())

    def match(self, text: str, language: str = ENGLISH) -> list[str]:
        """The names that fit `text` best: exact matches, else those that it abbreviates, else near misspellings."""
        if found := self.exact(text, language):
            return found
        folded = fold(text)
        for languages in ([language, ENGLISH], list(self._languages)):
            tables = self._tables(languages)
            if found := (len(folded) > 1 and _prefix_matches(folded, tables)) or _typo_matches(folded, tables):
                return found
        return []

    def misspelt(self, text: str) -> list[str]:
        """The names that `text` is nearest to, in any language, if it is only a typo or two away."""
        return _typo_matches(fold(text), self._tables(self._languages))

    def find(self, text: str, language: str = ENGLISH, *, shown: Callable[[str], Value] = Name) -> str | None:
        """The one name that `text` means, if any. If it could mean several, the refusal lists them.

        They are listed as a game's names. Pass `shown=str` for names that users chose, which are not translated.
        """
        found = self.match(text, language)
        if len(found) > 1:
            raise Ambiguous(text, [shown(name) for name in found])
        return found[0] if found else None

    def suggest(self, text: str, language: str = ENGLISH) -> list[str]:
        """Every name that someone who has typed this much may be after, best first."""
        begun = _prefix_matches(fold(text), self._tables([language, ENGLISH]))
        return _unique([self.exact(text, language), begun]) or self.match(text, language)

    def _tables(self, languages: Iterable[str]) -> list[dict[str, list[str]]]:
        return [self._languages[each] for each in dict.fromkeys(languages) if each in self._languages]


def _unique(groups: Iterable[Iterable[str]]) -> list[str]:
    return list(dict.fromkeys(name for group in groups for name in group))


def _prefix_matches(folded: str, tables: Sequence[dict[str, list[str]]]) -> list[str]:
    """Names in which each typed word begins a word, in order: "sil mov", "reik"."""
    typed = folded.split()
    first = typed[0] if typed else ""

    def begins(spelling: str) -> bool:
        words: Iterator[str] = iter(spelling.split())
        return all(any(word.startswith(start) for word in words) for start in typed)

    return _unique(
        names for table in tables for spelling, names in table.items() if first in spelling and begins(spelling)
    )


def _typo_matches(folded: str, tables: Sequence[dict[str, list[str]]]) -> list[str]:
    most_typos = 0 if len(folded) < 4 else 1 if len(folded) < 9 else 2
    near = [
        (distance, table[spelling])
        for table in tables
        for spelling, distance, _ in process.extract(folded, list(table), scorer=OSA.distance, score_cutoff=most_typos)
    ]
    nearest = min((distance for distance, _ in near), default=0)
    return _unique(names for distance, names in near if distance == nearest)
