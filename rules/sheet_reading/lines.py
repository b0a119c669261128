"""Reads a character written on one line: "Watchman WS 31 Int 30 Perception"."""

import re
from itertools import islice, takewhile

from rules.errors import Refusal
from rules.language import grouped, quoted
from rules.layout import Reading
from rules.sheet import DETAILS
from rules.sheet_reading.columns import read_columns
from rules.sheet_reading.draft import NO_PLACE, Draft
from rules.sheet_reading.passages import SHORTEST_ROW, count, follows_word, is_gap, paired, runs
from rules.sheet_reading.text import unquote, without_markdown
from rules.sheet_reading.vocabulary import CELL, HEADING, LABELS, Token, Vocabulary, masked, without_brackets

LONGEST_LINE = 2000
_LONGEST_SKILL_IN_WORDS = 4
_SHORT_FIELD = re.compile(r"[ ,;]+(ap|pz|pa|armou?r|xp|exp)(?:[:=] ?| ?(?=\d)| )")
_VALUE_END = re.compile(r"(?<=\w)(?![^\s,;])")
_LONGEST_SHORT_VALUE, _MOST_WORDS_IN_VALUE = 80, 16
_LABELLED_FIELDS = ("skills", "talents", "weapons", "counters", "armour_points", "xp", *DETAILS)
_WORD = re.compile(r"[^\s,;:]+")
_NUMBER = re.compile(r"[-+]?\d+%?")


def is_character(line: str, vocabulary: Vocabulary) -> bool:
    """Whether a line is a whole character, and not a part or the whole of a stat block."""
    if len(line) > LONGEST_LINE or vocabulary.labels(masked(line)):
        return False
    found = _number_runs(line, vocabulary)
    return (
        bool(found)
        and found[0][1].kind == CELL
        and not is_gap(masked(line)[: found[0][0].start])
        and not vocabulary.meanings(found[0][0].text).isdisjoint(vocabulary.opening)
        and count(list(vocabulary.tokens(masked(line)[: found[0][0].start])), HEADING) < SHORTEST_ROW - 1
    )


def read_line(line: str, draft: Draft) -> Reading:
    """Read a name, followed by any numbers, skills and labelled lists, into the draft."""
    if len(line) > LONGEST_LINE:
        raise Refusal(
            "That is more than {most} characters. Import it as a stat block instead.", most=grouped(LONGEST_LINE)
        )
    line = _take_short_fields(line, draft)
    numbers = _number_runs(line, draft.vocabulary)
    position = _end_of_name(line[: numbers[0][0].start] if numbers else line, draft, has_numbers=bool(numbers))
    name = line[:position].strip(" ,;:-–—")
    if position == len(line) and _NUMBER.fullmatch(line.rpartition(" ")[2]):
        example = f"{name.rpartition(' ')[0]} {draft.vocabulary.opening[0]} {line.rpartition(' ')[2]}"
        raise Refusal(
            "Say what the number in {text} is for, as in {example}.", text=quoted(line), example=quoted(example)
        )
    draft.set_name(unquote(without_markdown(name)))
    skills, tokens = [], []
    for run in numbers:
        # Where every skill ends in its level, the Magic in "Fire Magic 4" can only be a part of one.
        if draft.skills_have_levels and run[0].start > position and follows_word(line, run[0].start):
            run = run[2:]
        if run:
            tokens += run
            skills.append(line[position : run[0].start])
            position = run[-1].end
    read_columns(draft, tokens)
    rest = ",".join(part.strip(" :") for part in [*skills, line[position:]])
    labels = draft.vocabulary.labels(masked(rest))
    ends = [*(label.start() for label in labels), len(rest)]
    draft.read_rest_of_line(rest[: ends[0]])
    for label, end in zip(labels, ends[1:], strict=True):
        field, text = LABELS[label[1]], rest[label.end() : end].strip(" ,;")
        if field in _LABELLED_FIELDS:
            draft.read_fields([(field, text)])
        elif text:
            draft.leave_out(rest[label.start() : end], NO_PLACE)
    return draft.finish()


def _take_short_fields(line: str, draft: Draft) -> str:
    """Read any "AP 1", "AP 2 head, 1 body" and "XP 200" into the draft, and return the line without them."""
    for found in reversed(list(_SHORT_FIELD.finditer(without_brackets(masked(line))))):
        field, rest = "xp" if LABELS.get(found[1]) == "xp" else "armour_points", line[found.end() :]
        ends = (each.end() for each in islice(_VALUE_END.finditer(rest), _MOST_WORDS_IN_VALUE))
        for end in reversed([end for end in ends if end <= _LONGEST_SHORT_VALUE]):
            value = rest[:end]
            if not any(map(str.isdecimal, value)):
                break
            if value.isdecimal() if field == "xp" else draft.is_armour_points(value, rest[end:]):
                draft.read_fields([(field, value)])
                line = f"{line[: found.start()]},{rest[end:]}"
                break
    return line.rstrip(" ,")


def _number_runs(line: str, vocabulary: Vocabulary) -> list[list[Token]]:
    """The runs of tokens that begin with a heading and its number, and end with a number."""
    mask = without_brackets(masked(line))
    found = []
    for run in runs(list(vocabulary.tokens(mask)), mask):
        if pairs := paired(run):
            last = max(at for at, token in enumerate(run) if token.kind == CELL)
            # As many headings as there are numbers after them: "Guard A WS 31", but "Thug WS BS 31 32".
            cell = run.index(pairs[0][1])
            cells = len(list(takewhile(lambda token: token.kind == CELL, run[cell:])))
            headings = len(list(takewhile(lambda token: token.kind == HEADING, reversed(run[:cell]))))
            found.append(run[cell - min(cells, headings) : last + 1])
    return found


def _end_of_name(text: str, draft: Draft, has_numbers: bool) -> int:
    """Where the name ends: at a colon or the first skill. The Row in "Death Row Guard WS 31" is not a skill."""
    words = list(_WORD.finditer(masked(text)))
    if ": " in masked(text):
        return masked(text).index(": ")
    for first in range(1, len(words)):
        for last in range(first, min(first + _LONGEST_SKILL_IN_WORDS, len(words))):
            has_level = last + 1 < len(words) and _NUMBER.fullmatch(words[last + 1][0])
            if (has_level or not has_numbers) and draft.is_listed(text[words[first].start() : words[last].end()]):
                return words[first].start()
    return len(text)
