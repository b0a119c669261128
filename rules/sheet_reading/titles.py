"""Finds the line that names a stat block's character, among descriptions and other loose lines."""

import re

from rules.names import fold
from rules.sheet_reading.passages import Loose, Numbers, Passage, Section
from rules.sheet_reading.text import BULLET, LONGEST_NAME
from rules.sheet_reading.vocabulary import CELL, HEADING, HINTS, plain_cell

_MARKDOWN_HEADING = re.compile(r"^#{1,6} ")
_MOST_WORDS_IN_NAME = 6
_ARTICLES = ("a", "an", "the", "un", "une", "le", "la", "ein", "eine", "der", "die")
_STARTS_SENTENCE = re.compile(r"(?:He|She|They|It|His|Her|This|Il|Elle|Er|Sie) [a-z]|\d+ (?:years?|lat|ans|Jahre)\b")


def title_index(found: list[Passage], *, opens_block: bool = False) -> int | None:
    """The index of the character's name: above a race or career, or else first in the last paragraph that has one."""
    title, taken, is_capitalised = None, False, False
    for at, passage in enumerate(found):
        if title is not None and has_numbers([passage]):
            break
        if isinstance(passage, Section) and passage.field in ("race", "career") and title == at - 1:
            break
        if not isinstance(passage, Loose):
            continue
        taken = taken and not passage.opens_paragraph
        mid_sentence = not passage.opens_paragraph and passage.text[0].islower()
        if taken or mid_sentence or passage.before_label or not is_like_a_name(passage.text):
            continue
        if title is not None and _is_under(passage, found[title], is_first=opens_block and title == 0):
            continue
        # "Grey and tall" does not displace "Osric", but "Giant rat" just above its numbers displaces "My NPCs".
        words = title_text(passage).partition(", ")[0].split() or [""]
        capitalised = not words[-1].islower() or passage.text.startswith("#")
        heads_numbers = len(words) <= 2 and has_numbers(found[at + 1 : at + 2])
        if not is_capitalised or ((capitalised or heads_numbers) and not BULLET.match(passage.text)):
            title, taken, is_capitalised = at, True, capitalised
    return title


def _is_under(line: Loose, title: Passage, is_first: bool) -> bool:
    """Whether a line belongs under this title, as "Combat Stats" or "Dwarf Miner" does under a name."""
    words = fold(line.text).split()
    if not isinstance(title, Loose) or not HINTS["documents"].isdisjoint(fold(title.text).split()):
        return False
    return not HINTS["parts"].isdisjoint(words) or (words[0] in HINTS["races"] and is_first)


def find_title(block: list[Passage]) -> Loose | None:
    """The line that names a block's character. Failing any like a name, it is a first line that is no description."""
    title = block[title_index(block, opens_block=True) or 0]
    return title if isinstance(title, Loose) and not title.before_label and not _is_description(title.text) else None


def title_text(title: Loose) -> str:
    """A title without the marks that make it a heading."""
    return _MARKDOWN_HEADING.sub("", title.text).strip(" :=-–—") or title.text


def is_like_a_name(line: str) -> bool:
    """Whether a line is short enough for a name, and does not read as a description."""
    name = line.partition(", ")[0]
    most_words = 2 if line.endswith(".") else _MOST_WORDS_IN_NAME
    is_short = 0 < len(name) <= LONGEST_NAME and len(name.split()) <= most_words
    return is_short and ": " not in name and not _is_description(line)


def has_numbers(block: list[Passage]) -> bool:
    """Whether any of these passages has a heading or a cell of a profile."""
    return any(token.kind in (HEADING, CELL) for each in block if isinstance(each, Numbers) for token in each.tokens)


def _is_description(line: str) -> bool:
    """Whether a line is a subheading or describes someone, as "Short, bald, one eye" does, and so is no name."""
    head, *rest = line.split(", ")
    words = re.split(r" [-–—] | \(", head)[0].split()
    small = [word for word in words[1:] if word.islower()]
    if not words or ": " in head or _STARTS_SENTENCE.match(line):
        return True
    # "Tall and thin" or "Very old", but not "Hans and Greta".
    if small and small == words[1:] and not HINTS["describing"].isdisjoint(map(plain_cell, words[:-1])):
        return True
    if plain_cell(line.strip("#= ")) in HINTS["subheadings"]:
        return True
    if sum(len(word) > 3 for word in small) > 2 or (small and line.endswith(".") and len(words) > 2):
        return True
    if words[0].lower() in _ARTICLES[:2] and small and (rest or len(words) > 3):
        return True
    # A list of traits, unless a name heads it: "Osric, a ferryman, 41" or "Osric Venn, ferryman, 41".
    is_named = len(words) > 1 and not words[-1].islower()
    introduced = bool(rest) and (rest[0][:1].isupper() or rest[0].partition(" ")[0] in _ARTICLES)
    return len(rest) > 1 and not is_named and not introduced
