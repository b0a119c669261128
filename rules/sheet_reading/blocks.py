"""Splits a text into stat blocks, and reads each as a sheet."""

import re
from collections import Counter
from collections.abc import Iterator

from rules.errors import Refusal
from rules.language import Message, quoted
from rules.layout import Reading, check_count
from rules.sheet import DETAILS
from rules.sheet_reading.columns import read_columns
from rules.sheet_reading.draft import NO_PLACE, UNREADABLE, Draft, refusals_at
from rules.sheet_reading.passages import Loose, Numbers, Passage, Section, passages
from rules.sheet_reading.text import LONGEST_NAME, unquote
from rules.sheet_reading.vocabulary import CELL, HEADING, Vocabulary

_MARKDOWN_HEADING = re.compile(r"^#{1,6} ")
_MOST_WORDS_IN_NAME = 6
_ROW_OF_NUMBERS = re.compile(r"(?<!\d)(?:\d++[-–—+%|\s]++){5}\d")


def read_blocks(text: str, kind: type[Draft]) -> list[Reading]:
    """Read every stat block in a text, each into a new draft of this kind."""
    blocks = []
    for block in _split_blocks(passages(text, kind.vocabulary), kind.vocabulary):
        blocks.append(block)
        check_count(len(blocks))
    return [_read_block(block, kind()) for block in blocks if _has_numbers(block) or _has_name_label(block)]


def _split_blocks(found: list[Passage], vocabulary: Vocabulary) -> Iterator[list[Passage]]:
    block: list[Passage] = []  # As far as its latest numbers.
    since: list[Passage] = []  # What follows them may yet turn out to be the next block's.
    seen: set[str] = set()
    for passage in found:
        if isinstance(passage, Section) and passage.field == "name":
            if _has_name_label(block + since) or _title_index(block) is not None:
                yield block + since
                block, since, seen = [], [], set()
        elif isinstance(passage, Numbers) and (_has_numbers([passage]) or passage.tokens[0].kind == "main"):
            headings = [
                vocabulary.meanings(token.text) if token.kind == HEADING else {vocabulary.opening[0]}
                for token in passage.tokens
                if token.kind in (HEADING, "main")
            ]
            opening = headings[0].intersection(vocabulary.opening) if headings else set()
            if block and opening and (start := _next_block_start(since, repeats=opening <= seen)) is not None:
                yield block + since[:start]
                block, since, seen = [], since[start:], set()
            seen.update(*headings)
            block += [*since, passage]
            since = []
            continue
        since.append(passage)
    yield block + since


def _next_block_start(since: list[Passage], repeats: bool) -> int | None:
    """Where another character begins among the passages between two sets of numbers, if one does."""
    if (start := _title_index(since)) is None:
        return _detach_title(since) if repeats else None
    title = since[start]
    assert isinstance(title, Loose)
    if repeats or title.opens_paragraph:
        return start
    if any(letter.isdecimal() for letter in title.text):
        return None
    raise Refusal(
        "It is not certain whether {text} starts another character. "
        "Put an empty line above it if it does, and remove it if not.",
        text=quoted(title.text),
    )


def _detach_title(since: list[Passage]) -> int | None:
    """Split the next block's name off the end of a section, where no empty line parts them, and return its index."""
    for at, passage in reversed(list(enumerate(since))):
        if isinstance(passage, Section) and len(passage.lines) > 1:
            before, last = passage.lines[-2:]
            if before.endswith(",") or last[0].islower() or not _is_like_a_name(last):
                return None
            since.insert(at + 1, Loose(passage.lines.pop(), opens_paragraph=True))
            return at + 1
    return None


def _title_index(found: list[Passage]) -> int | None:
    """The index of the character's name: above a race or career, or else first in the last paragraph that has one."""
    title, taken = None, False
    for at, passage in enumerate(found):
        if isinstance(passage, Numbers) and title is not None and _has_numbers([passage]):
            break
        if isinstance(passage, Section) and passage.field in ("race", "career") and title == at - 1:
            break
        if isinstance(passage, Loose):
            taken = taken and not passage.opens_paragraph
            mid_sentence = not passage.opens_paragraph and passage.text[0].islower()
            if not taken and not mid_sentence and _is_like_a_name(passage.text):
                title, taken = at, True
    return title


def _is_like_a_name(line: str) -> bool:
    name = line.partition(", ")[0]
    most_words = 2 if line.endswith(".") else _MOST_WORDS_IN_NAME
    return 0 < len(name) <= LONGEST_NAME and len(name.split()) <= most_words and ": " not in name


def _has_name_label(block: list[Passage]) -> bool:
    return any(isinstance(passage, Section) and passage.field == "name" for passage in block)


def _has_numbers(block: list[Passage]) -> bool:
    return any(token.kind in (HEADING, CELL) for each in block if isinstance(each, Numbers) for token in each.tokens)


def _read_block(block: list[Passage], draft: Draft) -> Reading:
    sections = [passage for passage in block if isinstance(passage, Section)]
    fields = [(section.field, _text(section)) for section in sections if section.field != "unused"]
    name = dict(fields).get("name")
    # A first line that is nothing like a name is still the best guess at one.
    title = None if name is not None else block[_title_index(block) or 0]
    if isinstance(title, Loose):
        name = _MARKDOWN_HEADING.sub("", title.text).strip(" :-–—") or title.text
    with refusals_at(quoted(name) if name else Message("A stat block")):
        read_columns(draft, [token for each in block if isinstance(each, Numbers) for token in each.tokens])
        if name and isinstance(title, Loose):
            draft.read_title(name)
        _check_once_each(sections)
        draft.read_fields(fields, wrapped=True)
        for passage in block:
            if isinstance(passage, Loose) and passage is not title:
                _read_loose(passage.text, draft)
            elif isinstance(passage, Section) and passage.field == "unused":
                draft.leave_out(f"{passage.label.title()}: {_text(passage)}", NO_PLACE)
        return draft.finish()


def _read_loose(text: str, draft: Draft) -> None:
    if _ROW_OF_NUMBERS.search(text):
        raise Refusal(
            "It is not certain what the numbers in {text} are. Keep only the current row under the headings.",
            text=quoted(text),
        )
    if draft.is_listed(re.split(r"[\d,+]", text[:LONGEST_NAME])[0]):
        draft.read_skills(text, wrapped=False)
    else:
        draft.leave_out(text, UNREADABLE)


def _text(section: Section) -> str:
    text = "\n".join(section.lines)
    return unquote(text) if section.field in ("name", *DETAILS) else text


def _check_once_each(sections: list[Section]) -> None:
    """Refuse a label that comes twice, which means that the start of another character was missed."""
    for label, times in Counter(each.label for each in sections if each.field != "unused").items():
        if times > 1:
            raise Refusal(
                "{label} comes more than once. Join them, "
                "or if one is another character's, start that character with a line such as “Name: Kurt”.",
                label=quoted(label.title()),
            )
