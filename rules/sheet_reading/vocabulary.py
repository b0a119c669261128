"""The labels, captions and headings of a game's sheets, and where they stand in a text."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from rules import data
from rules.language import ENGLISH
from rules.names import fold
from rules.sheet_reading.text import BULLET, QUOTATION

HEADING, CELL = "heading", "cell"
UNKNOWN_HEADING = "unknown heading"
"""The kind of a token that stands in a row of headings but is not one of the game's."""
DASHES = "-–—−"
_END_OF_LABEL = r"(?:[\t|]|$|:[*_]{0,3}|(?<= )[-–—=] )"
_BRACKETED_WORDS = re.compile(r"[(\[][^\W\d][^()\[\]]*+[)\]]")


class _Words(Struct):
    labels: dict[str, tuple[str, ...]]
    captions: dict[str, tuple[str, ...]]
    hints: dict[str, tuple[str, ...]]


class Token(Struct, frozen=True):
    """A heading, a cell or a caption, with where it was found in a line."""

    kind: str
    """HEADING, CELL or the kind of caption."""
    text: str
    """A heading's plain spelling, or a cell as typed."""
    start: int
    end: int
    line: int = 0


@lru_cache(maxsize=4096)
def _plain_letter(letter: str) -> str:
    return "'" if letter == "’" else folded if len(folded := fold(letter)) == 1 and letter.isalpha() else letter


def plain(text: str) -> str:
    """Lower case without accents, letter for letter, so that every place in the text stays where it is."""
    return text.lower() if text.isascii() else "".join(map(_plain_letter, text))


def masked(line: str) -> str:
    """The line as `plain` gives it, with its quotations and bullet blanked out so that searches skip them."""
    hidden = QUOTATION.sub(lambda found: '"' * len(found[0]), line)
    return plain(BULLET.sub(lambda found: " " * len(found[0]), hidden))


def without_brackets(mask: str) -> str:
    """Blank out the words in brackets in a masked line, so that searches skip them too."""
    return _BRACKETED_WORDS.sub(lambda found: "?" * len(found[0]), mask)


def _alternatives_pattern(spellings: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))


_WORDS = data.load(__package__, "words.toml", _Words)
LABELS = {plain(spelling): field for field, spellings in _WORDS.labels.items() for spelling in spellings}
_CAPTIONS = {plain(spelling): kind for kind, spellings in _WORDS.captions.items() for spelling in spellings}
HINTS = {kind: frozenset(map(plain, spellings)) for kind, spellings in _WORDS.hints.items()}
"""Words that mean something only in one place, such as a tick in a checklist. `words.toml` explains each kind."""
_LIST_LABELS = [
    label for label, field in LABELS.items() if field in ("skills", "talents", "weapons", "armour", "trappings")
]
# Anything that starts like a number is a cell, so that "4O" or "10/13" is refused instead of half read.
_CELL = (
    rf"(?<!\d)[{DASHES}+]?\d[^\s|,;(]*+(?: %| \+ \d++)?(?: ?\([{DASHES}+]?\d[^()]{{0,8}}\))?"
    rf"|(?<![^\s|,;])[{DASHES}]{{1,2}}(?![^\s|,;])"
)
_LABEL = re.compile(rf"(?<![^\s|,;.])[*_]{{0,3}}(?=[a-z])({_alternatives_pattern(LABELS)})[*_ ]{{0,3}}:[*_]{{0,3}}")
_FIRST_LABEL = re.compile(rf"[#>*_| ]{{0,8}}({_alternatives_pattern(LABELS)})[*_ ]{{0,3}}{_END_OF_LABEL}")
"""Matches a label at the start of a line. It needs no colon if it has the line or a cell to itself."""
_QUALIFIER = f"(?:{_alternatives_pattern(HINTS['qualifiers'])})"
_FIRST_LIST_LABEL = re.compile(
    rf"[-#>*_|=~\[ ]{{0,12}}(?:\d[.)] )?(?:{_QUALIFIER} ){{0,2}}({_alternatives_pattern(_LIST_LABELS)})"
    rf"(?:(?: and | ?[&/] ?| ){_QUALIFIER}){{0,2}}(?: ?\((?:\d+|{_QUALIFIER})\)| ?\([^()]{{1,30}}\)(?=:))?"
    rf"(?:[-*_=~\] ]{{1,12}}$|[*_\] ]{{0,3}}{_END_OF_LABEL})"
)
"""Matches a list's label with more around it: "Known talents", "== Skills ==" or "Weapons (2):"."""


class Vocabulary:
    """Finds one game's headings and labels in text, in any language that it has spellings for."""

    def __init__(
        self,
        spellings: Iterable[tuple[str, str, str]],
        opening: Sequence[str],
        tables: Sequence[tuple[str, ...]] = (),
    ) -> None:
        """Take (language, spelling, key) triples for the game's numbers.

        A character's numbers begin with one of `opening`, usually the first. `tables` are the main and
        the secondary columns, in a game that always prints them in one order.
        """
        self.opening = opening
        self.tables = tables
        self._languages: dict[str, dict[str, str]] = {ENGLISH: {}}
        for language, spelling, key in spellings:
            self._languages.setdefault(language, {})[plain(spelling)] = key
        self._meanings = {
            spelling: {table[spelling] for table in self._languages.values() if spelling in table}
            for table in self._languages.values()
            for spelling in table
        }
        headings = _alternatives_pattern(self._meanings)
        self._tokens = re.compile(
            rf"(?=[^\W\d_])(?<![^\W_])(?<!')"
            rf"(?:(?P<heading>{headings})(?![^\W\d_]|')\.?(?: ?\((?:{headings}|%)\))?"
            rf"|(?P<caption>{_alternatives_pattern(_CAPTIONS)})(?![^\W_]))|{_CELL}"
        )

    def meanings(self, heading: str) -> set[str]:
        """What a heading can stand for. "S" is Strength in English and Strength Bonus in Polish."""
        return self._meanings[heading]

    def language(self, headings: Collection[str]) -> str:
        """The language that has the most of these headings."""
        return max(self._languages, key=lambda language: len(self._languages[language].keys() & headings))

    def key(self, heading: str, language: str) -> str | None:
        """The key of the number that a heading stands for in this language, if any."""
        return self._languages[language].get(heading)

    def heading(self, cell: str) -> str:
        """The heading that is all of this cell, if there is one."""
        found = self._tokens.fullmatch(plain_cell(cell))
        return (found and found[HEADING]) or ""

    def field(self, cell: str) -> str:
        """The field whose label is all of this cell, if there is one."""
        return LABELS.get(plain_cell(cell), "")

    def labels(self, mask: str) -> list[re.Match[str]]:
        """The labels in a masked line. Group 1 of each is a key of `LABELS`."""
        first = _FIRST_LABEL.match(mask) or _FIRST_LIST_LABEL.match(mask)
        return [*filter(None, [first]), *_LABEL.finditer(without_brackets(mask), first.end() if first else 0)]

    def tokens(self, mask: str, line: int = 0) -> Iterator[Token]:
        """Find the headings, cells and captions in a masked line."""
        for found in self._tokens.finditer(mask):
            kind = HEADING if found[HEADING] else _CAPTIONS.get(found["caption"], CELL)
            yield Token(kind, found[HEADING] or found[0], found.start(), found.end(), line)


def row_caption(text: str) -> str:
    """Which row of a profile this text names: "current", "total", "advances", "earlier", or none."""
    words = plain_cell(text).strip("().")
    if (parts := words.rpartition(" "))[2] in HINTS["numbers"]:  # "Current stats"
        words = parts[0]
    if words in HINTS["advances"]:
        return "advances"
    if words in HINTS["totals"]:
        return "total"
    return kind if (kind := _CAPTIONS.get(words)) in ("current", "earlier") else ""


def is_money(text: str) -> bool:
    """Whether this text is nothing but sums of coins, such as "3 gc, 4 s"."""
    words = re.findall(r"[^\W\d_]+", plain(text))
    return bool(words) and HINTS["coins"].issuperset(words) and any(map(str.isdecimal, text))


def is_caption(text: str) -> bool:
    """Whether this text names a part of a profile, and so is not a character's name."""
    return plain_cell(text) in _CAPTIONS or bool(row_caption(text))


def plain_cell(cell: str) -> str:
    """A spreadsheet's cell in the form in which it is compared with labels, headings and hints."""
    return plain(" ".join(cell.replace("_", " ").split()).strip("*: "))
