"""Splits a text into passages: runs of numbers, labelled sections and unlabelled lines."""

import re
from itertools import pairwise

from msgspec import Struct

from rules.errors import Refusal
from rules.language import grouped
from rules.sheet_reading.columns import TABLE_CAPTIONS
from rules.sheet_reading.remarks import blank_remarks
from rules.sheet_reading.text import BULLET, without_markdown
from rules.sheet_reading.vocabulary import (
    CELL,
    DASHES,
    HEADING,
    LABELS,
    UNKNOWN_HEADING,
    Token,
    Vocabulary,
    masked,
    row_caption,
)

MOST_LINES = 50_000
SHORTEST_ROW = 4
"""The fewest headings or cells in a row that are taken for a table and not for prose."""

_GAP = re.compile(r"[\s|:;,=*_/#>.•·✓✔†‡]*")
_RULED_LINE = re.compile(r"```\w*|(?=.*[-=_*~─—]{3})[-=_*~─—+|: \t]+")
_OTHER_LABEL = re.compile(r"[^\W\d][\w ]{0,30}: ?(\S)")
_WORD = re.compile(r"[^\W\d_]+")
_ROW_CAPTION = re.compile(r"[\W_]*+[a-z]+(?:[ '-][a-z]+){0,2}[\s|:;=*_.()]*")
_STARTS_REMARK = re.compile(r" ?(?:[-–—,;#<←]|//)")
_ENDS_MID_ITEM = re.compile(r"(?:[+/&]| (?:and|or|to|of))$")
_STARTS_MID_ITEM = re.compile(r"[(,;&]|\+ ?\d|(?:and|or) ")
_ONE_LINE_FIELDS = ("name", "race", "career", "portrait", "money", "xp", "unused")
_LIST_FIELDS = ("skills", "talents", "weapons", "counters", "armour_points")
_LISTS_WITH_NUMBERS = ("skills", "counters", "armour_points")


class Numbers(Struct, frozen=True):
    """A run of headings, cells and captions from a character's profile."""

    tokens: list[Token]
    remarks: list[str] = []
    """What was written beside the numbers."""
    captioned: bool = False
    """Whether the run is a row with a caption of the writer's own, such as "Rolled"."""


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
    before_label: bool = False
    """Whether the words run into a label, as "Trusty" does in "Trusty weapons:". They are then not a name."""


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
            scan.read_line(without_markdown(line), number, before_number=following[:1].isdecimal())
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

    def _goes_on(self, section: Section, line: str) -> bool:
        """Whether a section carries on in this line, although an empty line came between."""
        last = section.lines[-1]
        if not last or last.endswith(","):
            return True
        if section.field not in (*_LIST_FIELDS, "armour", "trappings"):
            return False
        in_brackets = last.count("(") > last.count(")")
        both_bullets = BULLET.match(last) and BULLET.match(line)
        return bool(in_brackets or both_bullets or _ENDS_MID_ITEM.search(last) or _STARTS_MID_ITEM.match(line))

    def read_line(self, line: str, number: int, before_number: bool) -> None:
        if self.opens_paragraph and self.section and not self._goes_on(self.section, line):
            self.section = None
        mask = masked(line)
        labels = self.vocabulary.labels(mask)
        # Special rules have titles of their own, such as "Natural Weapons:".
        if self.section and self.section.field == "notes" and labels and follows_word(line, labels[0].start()):
            labels = labels[1:]
        ends = [*(label.start() for label in labels), len(line)]
        if self._ends_list(mask):
            self.section = None
        if ends[0] and not self.section and labels and self._qualifies(line, mask, labels[0]):
            self.found.append(Loose(line[: ends[0]].strip(), self.opens_paragraph, before_label=True))
        elif ends[0]:
            self._read_piece(line[: ends[0]], mask[: ends[0]], number, before_number)
        for label, end in zip(labels, ends[1:], strict=True):
            is_heading = self._heads_a_number(label, mask[label.end() : end])
            self.section = None if is_heading or LABELS[label[1]] == "numbers" else Section(label[1], [])
            if self.section:
                self.found.append(self.section)
            start = label.start(1) if is_heading else label.end()
            text = line[start:end]
            # Punctuation that only parts this section from the next label is not its text.
            text = text.rstrip(" \t,;|") if end < len(line) else text
            self._read_piece(text, mask[start : start + len(text)], number, before_number)
        self.opens_paragraph = False

    def _heads_a_number(self, label: re.Match[str], rest: str) -> bool:
        """Whether a label that other games have no place for, such as "Mana:", gives one of this game's numbers."""
        is_heading = LABELS[label[1]] == "unused" and bool(self.vocabulary.heading(label[1]))
        return is_heading and rest.lstrip()[:1].isdecimal()

    def _qualifies(self, line: str, mask: str, label: re.Match[str]) -> bool:
        """Whether the words before a label belong to it. In "Kurt Career: Thief" they are a name instead."""
        if not follows_word(line, label.start()) or any(map(str.isdecimal, mask[: label.start()])):
            return False
        if sum(token.kind == HEADING for token in self.vocabulary.tokens(mask[: label.start()])) > 1:
            return False
        if line[label.start(1)].islower() and not line.islower():
            return True
        has_profile = bool(paired(list(self.vocabulary.tokens(mask[label.end() :]))))
        return LABELS[label[1]] not in ("race", "career", "numbers") and not has_profile

    def _ends_list(self, mask: str) -> bool:
        """Whether the line starts with a label that is unknown. "Stealth: 4" among skills is a skill."""
        if self.section and self.section.field in ("talents", "weapons") and any(self.section.lines) and mask[0] == "#":
            return True
        if not self.section or self.section.field not in _LIST_FIELDS or not self.section.lines[0]:
            return False
        label = _OTHER_LABEL.match(mask)
        return bool(label and not (label[1] in "+0123456789" and self.section.field in _LISTS_WITH_NUMBERS))

    def _read_piece(self, text: str, mask: str, number: int, before_number: bool) -> None:
        """Read a stretch of one line that has no label in it."""
        mask, remarks = blank_remarks(mask)
        tokens = list(self.vocabulary.tokens(mask, number))
        found = runs(tokens, mask)
        if homemade := self._homemade_headings(tokens, text, mask) or self._homemade_row(found, text, mask):
            self.found.append(homemade)
            self.section = None
            return
        whole = len(found) == 1 and is_gap(mask[: found[0][0].start]) and is_gap(mask[found[0][-1].end :])
        if not (whole and self._is_numbers(found[0], before_number)):
            among_words = self._numbers_among_words(found, text)
            if not among_words and found and (remarked := self._number_with_remark(found[0], text, mask)):
                self.found.append(remarked)
                return
            found = among_words
        position, remark_ends = 0, dict(remarks)
        for run in found:
            self._add_words(text[position : run[0].start].rstrip(" \t,;|*_"))
            beside = [text[token.end : remark_ends[token.end]].strip() for token in run if token.end in remark_ends]
            self.found.append(Numbers(run, beside))
            self.section, position = None, remark_ends.get(run[-1].end, run[-1].end)
        if not found or not is_gap(text[position:]):
            self._add_words(text[position:])

    def _homemade_headings(self, tokens: list[Token], text: str, mask: str) -> Numbers | None:
        """Read a row of headings in which a few, after the first, are the writer's own."""
        headings = count(tokens, HEADING)
        if headings < SHORTEST_ROW or count(tokens, CELL) or not is_gap(mask[: tokens[0].start]):
            return None
        ends = [*(token.start for token in tokens[1:]), len(mask)]
        unknown = [
            Token(UNKNOWN_HEADING, text[word.start() : word.end()], word.start(), word.end(), token.line)
            for token, end in zip(tokens, ends, strict=True)
            for word in _WORD.finditer(mask, token.end, end)
        ]
        row = sorted(tokens + unknown, key=lambda token: token.start)
        is_row = 0 < len(unknown) <= headings and len(runs(row, mask)) == 1 and is_gap(mask[row[-1].end :])
        # Commas would make it a list, such as one of skills.
        return Numbers(row) if is_row and not (self.section and "," in text) else None

    def _homemade_row(self, found: list[list[Token]], text: str, mask: str) -> Numbers | None:
        """Read a row with a caption of the writer's own, if it follows headings or another row with a caption."""
        above = self.found[-1] if self.found else None
        if not found or not isinstance(above, Numbers):
            return None
        cells = [token for token in found[-1] if token.kind == CELL]
        if len(cells) < SHORTEST_ROW or count(found[-1], HEADING) or not is_gap(mask[cells[-1].end :]):
            return None
        before = mask[: cells[0].start]
        if is_gap(mask[: found[-1][0].start]) or not _ROW_CAPTION.fullmatch(before):
            return None
        if not (above.captioned or above.tokens[0].kind != CELL):
            return None
        caption = text[: cells[0].start].strip(" \t|:;=")
        known = row_caption(caption)
        kind = "current" if known in ("current", "total") else "earlier"
        return Numbers([Token(kind, caption, 0, 0, cells[0].line), *cells], [] if known else [caption], captioned=True)

    def _number_with_remark(self, run: list[Token], text: str, mask: str) -> Numbers | None:
        """Read a line such as "WS: 41 - includes a talent". "A 10 foot pole" is not one."""
        if self.section or len(run) < 2 or not paired(run[:2]) or not is_gap(mask[: run[0].start]):
            return None
        heading, cell = run[:2]
        remark = text[cell.end :]
        if run[2:] and run[2].kind == CELL and not _STARTS_REMARK.match(remark):
            return None
        is_marked = ":" in mask[heading.end : cell.start] or bool(_STARTS_REMARK.match(remark))
        in_profile = self._follows_numbers() or self.vocabulary.opening[0] in self.vocabulary.meanings(heading.text)
        is_heading = heading.text not in ("a", "in") and text[heading.start].isupper() and in_profile
        return Numbers([heading, cell], [remark.strip()]) if is_marked or is_heading else None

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
        if section.field == "armour_points" and not headings and not any(map(str.isdecimal, "".join(section.lines))):
            return False  # They stand under a row of locations.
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
            # In "BS 24, S 33 - all rolled", the dash starts a remark.
            if len(run) > 4 and len(paired(run[-5:-1])) == 2 and not run[-1].text.strip(DASHES):
                run = run[:-1]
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
