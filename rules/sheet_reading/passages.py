"""Splits a text into passages: runs of numbers, labelled sections and unlabelled lines."""

import re
from itertools import pairwise

from msgspec import Struct

from rules.errors import Refusal
from rules.language import grouped
from rules.sheet_reading.columns import TABLE_CAPTIONS
from rules.sheet_reading.vocabulary import CELL, HEADING, LABELS, Token, Vocabulary, masked

MOST_LINES = 50_000
SHORTEST_ROW = 4
"""The fewest headings or cells in a row that are taken for a table and not for prose."""

_GAP = re.compile(r"[\s|:;,=*_/#>.•·]*")
_RULED_LINE = re.compile(r"```\w*|(?=.*[-=_*~─—]{3})[-=_*~─—+|: \t]+")
_OTHER_LABEL = re.compile(r"[^\W\d][\w ]{0,30}: ?(\S)")
_ONE_LINE_FIELDS = ("name", "race", "career", "portrait", "money", "xp", "unused")
_LIST_FIELDS = ("skills", "talents", "weapons", "armour_points")


class Numbers(Struct, frozen=True):
    """A run of headings, cells and captions from a character's profile."""

    tokens: list[Token]


class Section(Struct, frozen=True):
    """A label, such as "Skills:", with the text that follows it."""

    label: str
    lines: list[str]
    """The section's text, starting with the rest of the label's own line."""

    @property
    def field(self) -> str:
        """The field of a sheet that the label stands for."""
        return LABELS[self.label]


class Loose(Struct, frozen=True):
    """Words under no label: a name, a description, a page's footer."""

    text: str
    opens_paragraph: bool


Passage = Numbers | Section | Loose


def passages(text: str, vocabulary: Vocabulary) -> list[Passage]:
    """Split a text into its passages, in order."""
    lines = text.split("\n")
    if len(lines) > MOST_LINES:
        raise Refusal("The text has more than {most} lines. Split it into smaller files.", most=grouped(MOST_LINES))
    scan = _PassageScanner(vocabulary)
    for number, (line, following) in enumerate(pairwise([*lines, ""])):
        if not line or _RULED_LINE.fullmatch(line):
            scan.end_paragraph()
        else:
            scan.read_line(line, number, before_number=following[:1].isdecimal())
    return scan.found


def is_gap(text: str) -> bool:
    """Whether the text is only spaces and the punctuation that may stand between headings and cells."""
    return bool(_GAP.fullmatch(text))


def runs(tokens: list[Token], mask: str) -> list[list[Token]]:
    """Group the tokens that have only punctuation between them."""
    found: list[list[Token]] = []
    for token in tokens:
        if found and is_gap(mask[found[-1][-1].end : token.start]):
            found[-1].append(token)
        else:
            found.append([token])
    return found


def paired(run: list[Token]) -> list[tuple[Token, Token]]:
    """Each heading that has a cell straight after it, with that cell."""
    return [pair for pair in pairwise(run) if (pair[0].kind, pair[1].kind) == (HEADING, CELL)]


def follows_word(text: str, place: int) -> bool:
    """Whether a letter comes just before this index, with at most one space between."""
    return text[max(0, place - 2) : place].removesuffix(" ")[-1:].isalpha()


def count(run: list[Token], kind: str) -> int:
    """How many tokens of this kind are in the run."""
    return sum(token.kind == kind for token in run)


class _PassageScanner:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.found: list[Passage] = []
        self.section: Section | None = None
        """The section that is still open, to which the next words are added."""
        self.opens_paragraph = True

    def end_paragraph(self) -> None:
        self.opens_paragraph = True
        if self.section and self.section.lines[-1] and not self.section.lines[-1].endswith(","):
            self.section = None

    def read_line(self, line: str, number: int, before_number: bool) -> None:
        mask = masked(line)
        labels = self.vocabulary.labels(mask)
        # Special rules have titles of their own, such as "Natural Weapons:".
        if self.section and self.section.field == "notes" and labels and follows_word(line, labels[0].start()):
            labels = labels[1:]
        ends = [*(label.start() for label in labels), len(line)]
        if self._ends_list(mask):
            self.section = None
        if ends[0]:
            self._read_piece(line[: ends[0]], mask[: ends[0]], number, before_number)
        for label, end in zip(labels, ends[1:], strict=True):
            self.section = None if LABELS[label[1]] == "numbers" else Section(label[1], [])
            if self.section:
                self.found.append(self.section)
            text = line[label.end() : end]
            # Punctuation that only parts this section from the next label is not its text.
            text = text.rstrip(" \t,;|") if end < len(line) else text
            self._read_piece(text, mask[label.end() : label.end() + len(text)], number, before_number)
        self.opens_paragraph = False

    def _ends_list(self, mask: str) -> bool:
        """Whether the line starts with a label that is unknown. "Stealth: 4" among skills is a skill."""
        if not self.section or self.section.field not in _LIST_FIELDS or not self.section.lines[0]:
            return False
        label = _OTHER_LABEL.match(mask)
        return bool(label and not (label[1] in "+0123456789" and self.section.field in ("skills", "armour_points")))

    def _read_piece(self, text: str, mask: str, number: int, before_number: bool) -> None:
        """Read a stretch of one line that has no label in it."""
        found = runs(list(self.vocabulary.tokens(mask, number)), mask)
        whole = len(found) == 1 and is_gap(mask[: found[0][0].start]) and is_gap(mask[found[0][-1].end :])
        if not (whole and self._is_numbers(found[0], before_number)):
            found = self._numbers_among_words(found, text)
        position = 0
        for run in found:
            self._add_words(text[position : run[0].start].rstrip(" \t,;|*_"))
            self.found.append(Numbers(run))
            self.section, position = None, run[-1].end
        if not found or not is_gap(text[position:]):
            self._add_words(text[position:])

    def _is_numbers(self, run: list[Token], before_number: bool) -> bool:
        """Whether a line of nothing but headings, cells and captions is part of a profile."""
        section, headings = self.section, count(run, HEADING)
        if section and not section.lines:
            return False
        opens = run[0].kind == HEADING and self.vocabulary.opening[0] in self.vocabulary.meanings(run[0].text)
        if opens or run[0].kind in TABLE_CAPTIONS or self._follows_numbers():
            return True
        if not section:
            # One word alone may be a name, such as Will.
            return len(run) > 1 or not headings or before_number
        goes_on = not section.lines[0] or section.lines[-1][-1:].isalpha()
        if section.field == "skills" and goes_on and len(run) == 2:
            return False  # In a list of skills, "Magic 4" is not Resist Magic.
        return len(run) >= SHORTEST_ROW or bool(paired(run))

    def _numbers_among_words(self, found: list[list[Token]], text: str) -> list[list[Token]]:
        in_prose = self.section is not None and self.section.field not in _ONE_LINE_FIELDS
        # "A 2" and "IN 30" are numbers, but "a 2" and "in 30" are more often words.
        pairs = sum(text[heading.start].isupper() for run in found for heading, _ in paired(run))
        kept = []
        for run in found:
            if run[0].start == 0 and count(run, CELL) >= SHORTEST_ROW and self._follows_numbers():
                kept.append(run)
                continue
            # In "Guard 2 WS 31", the 2 is part of the name.
            run = run[next((at for at, token in enumerate(run) if token.kind != CELL), len(run)) :]
            is_table = (
                count(run, HEADING) - len(paired(run)) >= SHORTEST_ROW - 1 and count(run, HEADING) >= SHORTEST_ROW
            )
            # In "Fire Magic 4", Magic is part of a name.
            stands_alone = pairs > 1 and bool(run) and not follows_word(text, run[0].start)
            is_pairs = not in_prose and len(paired(run)) >= (1 if stands_alone else 2)
            if is_table or is_pairs or any(token.kind in TABLE_CAPTIONS for token in run):
                kept.append(run)
        return kept

    def _follows_numbers(self) -> bool:
        return bool(self.found) and isinstance(self.found[-1], Numbers)

    def _add_words(self, text: str) -> None:
        text = text.strip(" \t|")
        if self.section and self.section.lines and is_gap(text.strip("-–+")):
            return
        if self.section:
            self.section.lines.append(text)
            if text and self.section.field in _ONE_LINE_FIELDS:
                self.section = None
        elif not is_gap(text.strip("-–+")):
            self.found.append(Loose(text, self.opens_paragraph))
            self.opens_paragraph = False
