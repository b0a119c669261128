"""Matches names as people type them: in any case, without accents, cut short, misspelt or in another language."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, wraps
from typing import ParamSpec, TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.errors import Refusal
from rules.language import ENGLISH, Message, Name, Value, any_of, catalogues, quoted, speaking, term, understood

P = ParamSpec("P")
T = TypeVar("T")
_Table = dict[str, list[str]]
"""The names that each folded spelling stands for."""

_PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "œ": "oe", "đ": "d", "'": None, "’": None, "‘": None, "ʼ": None})
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORDS = re.compile(r"[^\W_]+")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which names are compared. A name with no letters or digits, such as an emoji, stays itself."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())).translate(_PLAIN_LETTERS)
    return " ".join(_WORDS.findall(plain)) or text.strip()


@cache
def catalogued_words(language: str) -> str:
    """Every word in a language's catalogue and in the English one, folded."""
    files = [file for file in (catalogues.TEMPLATE, catalogues.FOLDER / f"{language}.po") if file.exists()]
    written = {word for file in files for word in file.read_text("utf-8").split()}
    return " ".join(set(fold.__wrapped__(" ".join(written)).split()))


def quoted_name(key: str) -> Message:
    """The name of something in a game in quotation marks, translated unless it had to be cut short."""
    message = quoted(key)
    return message.of(text=Name(key)) if message.values["text"] == key else message


def is_word(text: str, *words: Name | Message) -> bool:
    """Whether `text` is one of these, in English or as a card shows it in a language that is understood."""
    folded = fold(text)
    if any(fold(word.key if isinstance(word, Name) else word.english) == folded for word in words):
        return True
    for language in understood():
        with speaking(language):
            if any(fold(str(word)) == folded for word in words):
                return True
    return False


def cached_lookup(size: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """`lru_cache` for a function that looks up names, whose answer depends on the languages that are understood."""

    def decorate(look_up: Callable[P, T]) -> Callable[P, T]:
        cached = lru_cache(size)(lambda _, *args, **options: look_up(*args, **options))
        return wraps(look_up)(lambda *args, **options: cached(understood(), *args, **options))

    return decorate


class Ambiguous(Refusal):
    """A refusal of text that could mean any of several names."""

    def __init__(self, text: str, names: Sequence[Value]) -> None:
        super().__init__(
            Message(
                "Which do you mean by {text}: {names}? Try again with its name.", text=quoted(text), names=any_of(names)
            )
        )


class Names:
    """A set of names, each with its spellings by language.

    It also knows what the catalogues call them, in the languages that are understood. An English spelling, which
    includes any name that a user made up, comes before those.
    """

    def __init__(self, spellings: Iterable[tuple[str, str, str]], *, catalogued: bool = True) -> None:
        """Take (language, spelling, name) triples. Names that cards never translate are not `catalogued`."""
        self._languages: dict[str, _Table] = defaultdict(dict)
        self._spellings = list(spellings) if catalogued else []
        self._translations: dict[str, _Table] = {}
        for language, spelling, name in self._spellings or spellings:
            names = self._languages[language].setdefault(fold(spelling), [])
            if name not in names:
                names.append(name)

    @classmethod
    def of(cls, names: Iterable[str]) -> "Names":
        """Make a set of English names that have no other spellings."""
        return cls((ENGLISH, name, name) for name in names)

    @classmethod
    def chosen(cls, names: Iterable[str]) -> "Names":
        """Make a set of names that users chose, which read the same in every language."""
        return cls(((ENGLISH, name, name) for name in names), catalogued=False)

    def __contains__(self, text: str) -> bool:
        """Whether `text` is an English spelling, whichever languages are understood."""
        return fold(text) in self._languages.get(ENGLISH, ())

    def __add__(self, other: "Names") -> "Names":
        both = Names(())
        both._spellings = self._spellings + other._spellings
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
        return self.translated(text) or _unique(spellings.get(folded, ()) for spellings in self._languages.values())

    def translated(self, text: str) -> list[str]:
        """The names that a card shows as `text`, in a language other than English that is understood."""
        for language in understood():
            if found := self._translation(language).get(fold(text)):
                return found
        return []

    def match(self, text: str, language: str = ENGLISH) -> list[str]:
        """The names that fit `text` best: exact matches, else those that it abbreviates, else near misspellings."""
        if found := self.exact(text, language):
            return found
        folded = fold(text)
        own, shown = self._tables([language, ENGLISH]), self._shown()
        return _near(folded, own, shown) or _near(folded, self._tables(self._languages))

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
        begun = _prefix_matches(fold(text), self._tables([language, ENGLISH]) + self._shown())
        return _unique([self.exact(text, language), begun]) or self.match(text, language)

    def _tables(self, languages: Iterable[str]) -> list[_Table]:
        return [self._languages[each] for each in dict.fromkeys(languages) if each in self._languages]

    def _shown(self) -> list[_Table]:
        return [self._translation(language) for language in understood()]

    def _translation(self, language: str) -> _Table:
        """A catalogue's words for the names and, where those leave room, for their other English spellings."""
        if language not in self._translations:
            english = [(spelling, name) for each, spelling, name in self._spellings if each == ENGLISH]
            with speaking(language):
                self._translations[language] = _by_term(english) | _by_term((name, name) for _, name in english)
        return self._translations[language]


def _by_term(spellings: Iterable[tuple[str, str]]) -> _Table:
    table: _Table = {}
    for spelling, name in spellings:
        if (shown := term(spelling)) != spelling and name not in table.setdefault(fold(shown), []):
            table[fold(shown)].append(name)
    return table


def _near(folded: str, *groups: Sequence[_Table]) -> list[str]:
    """What the text abbreviates in the first group that has any such name, or else misspells in any group."""
    for tables in groups if len(folded) > 1 else ():
        if found := _prefix_matches(folded, tables):
            return found
    return _typo_matches(folded, [table for tables in groups for table in tables])


def _unique(groups: Iterable[Iterable[str]]) -> list[str]:
    return list(dict.fromkeys(name for group in groups for name in group))


def _prefix_matches(folded: str, tables: Sequence[_Table]) -> list[str]:
    """Names in which each typed word begins a word, in order: "sil mov", "reik"."""
    typed = folded.split()
    first = typed[0] if typed else ""

    def begins(spelling: str) -> bool:
        words: Iterator[str] = iter(spelling.split())
        return all(any(word.startswith(start) for word in words) for start in typed)

    return _unique(
        names for table in tables for spelling, names in table.items() if first in spelling and begins(spelling)
    )


def _typo_matches(folded: str, tables: Sequence[_Table]) -> list[str]:
    most_typos = 0 if len(folded) < 4 else 1 if len(folded) < 9 else 2
    near = [
        (distance, table[spelling])
        for table in tables
        for spelling, distance, _ in process.extract(folded, list(table), scorer=OSA.distance, score_cutoff=most_typos)
    ]
    nearest = min((distance for distance, _ in near), default=0)
    return _unique(names for distance, names in near if distance == nearest)
