"""Splits a text into stat blocks, and reads each as a sheet."""

import re
from collections.abc import Iterator

from rules.errors import Refusal
from rules.language import Message, quoted
from rules.layout import Reading, check_count
from rules.sheet import DETAILS
from rules.sheet_reading.columns import read_columns
from rules.sheet_reading.draft import NO_PLACE, UNREADABLE, Draft, refusals_at
from rules.sheet_reading.passages import Loose, Numbers, Passage, Section, passages
from rules.sheet_reading.remarks import read_remark
from rules.sheet_reading.text import BULLET, LONGEST_NAME, unquote
from rules.sheet_reading.titles import find_title, has_numbers, is_like_a_name, title_index, title_text
from rules.sheet_reading.vocabulary import HEADING, Vocabulary, is_money

_ITEMS_TO_TRY = 5
_DESCRIBED = re.compile(r"\S [-–—] |: ")
"""Matches a line that explains an item, as "Swim – raised by a weir" does."""
_XP = re.compile(r"e?xp\b ?(.{0,30}\d.{0,30})|(\d[\d ,.]{0,8}e?xp\b.{0,30})", re.IGNORECASE)
_ROW_OF_NUMBERS = re.compile(r"(?<!\d)(?:\d++[-–—+%|\s]++){5}\d")


def read_blocks(text: str, kind: type[Draft]) -> list[Reading]:
    """Read every stat block in a text, each into a new draft of this kind."""
    blocks = []
    for block in _split_blocks(passages(text, kind.vocabulary), kind.vocabulary):
        blocks.append(block)
        check_count(len(blocks))
    return [_read_block(block, kind()) for block in blocks if has_numbers(block) or _has_name_label(block)]


def _split_blocks(found: list[Passage], vocabulary: Vocabulary) -> Iterator[list[Passage]]:
    block: list[Passage] = []  # As far as its latest numbers.
    since: list[Passage] = []  # What follows them may yet turn out to be the next block's.
    seen: set[str] = set()
    for passage in found:
        if isinstance(passage, Section) and passage.field == "name":
            if _has_name_label(block + since) or title_index(block) is not None:
                yield block + since
                block, since, seen = [], [], set()
        elif isinstance(passage, Numbers) and (has_numbers([passage]) or passage.tokens[0].kind == "main"):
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
    if (start := title_index(since)) is None:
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
            if before.endswith(",") or last[0].islower() or not is_like_a_name(last):
                return None
            since.insert(at + 1, Loose(passage.lines.pop(), opens_paragraph=True))
            return at + 1
    return None


def _has_name_label(block: list[Passage]) -> bool:
    return any(isinstance(passage, Section) and passage.field == "name" for passage in block)


def _read_block(block: list[Passage], draft: Draft) -> Reading:
    labelled = [_text(each) for each in block if isinstance(each, Section) and each.field == "name"]
    title = None if labelled else find_title(block)
    name = title_text(title) if title else "".join(labelled[-1:])
    with refusals_at(quoted(name) if name else Message("A stat block")):
        _read_numbers([each for each in block if isinstance(each, Numbers)], draft)
        if title:
            draft.read_title(name)
        rest = _rejoin_lists([each for each in block if each is not title], draft)
        _check_one_character(rest)
        fields = [(each.field, _text(each)) for each in rest if isinstance(each, Section) and each.field != "unused"]
        draft.read_fields(fields, wrapped=True)
        for passage in rest:
            if isinstance(passage, Loose):
                _read_loose(passage.text, draft)
            elif isinstance(passage, Section) and passage.field == "unused":
                draft.leave_out(f"{passage.label.title()}: {_text(passage)}", NO_PLACE)
        return draft.finish()


def _read_numbers(found: list[Numbers], draft: Draft) -> None:
    read_columns(draft, [token for each in found for token in each.tokens])
    for remark in (remark for each in found for remark in each.remarks):
        read_remark(remark, draft)


def _rejoin_lists(block: list[Passage], draft: Draft) -> list[Passage]:
    """Put back the lines that an empty line cut off from a list, and the words that qualify a label of XP."""
    joined: list[Passage] = []
    for passage in block:
        above = joined[-1] if joined else None
        if isinstance(above, Section) and isinstance(passage, Loose) and _continues(above, passage.text, draft):
            above.lines.append(passage.text)
        elif isinstance(above, Loose) and above.before_label and isinstance(passage, Section) and passage.field == "xp":
            # "Spent XP: 900" is not XP to spend.
            joined[-1] = Section(passage.label, [f"{above.text}: {_text(passage)}"])
        else:
            joined.append(passage)
    return joined


def _continues(section: Section, line: str, draft: Draft) -> bool:
    """Whether a line has an item that the game knows for this list, perhaps begun on the list's last line."""
    if _DESCRIBED.search(line) or _ROW_OF_NUMBERS.search(line):
        return False
    if section.field in ("trappings", "spells"):  # Nothing lists these, so the line has to look like items.
        first = line[:LONGEST_NAME].partition(",")[0]
        is_other = is_money(line) or draft.is_listed(first) or draft.is_talent(first)
        return ("," in line or line.endswith(")")) and not line.endswith(".") and not is_other
    is_known = {"skills": draft.is_listed, "talents": draft.is_talent, "weapons": draft.is_weapon}.get(section.field)
    if not is_known:
        return False
    parts = [part.partition("(")[0].strip(" .*•-") for part in line.split(",")[:_ITEMS_TO_TRY]]
    parts.append(f"{section.lines[-1].rpartition(',')[2].strip()} {parts[0]}")
    return any(is_known(part) for part in parts if 0 < len(part) <= LONGEST_NAME)


def _read_loose(text: str, draft: Draft) -> None:
    if _ROW_OF_NUMBERS.search(text):
        raise Refusal(
            "It is not certain what the numbers in {text} are. Keep only the current row under the headings.",
            text=quoted(text),
        )
    if draft.is_listed(re.split(r"[\d,+]", text[:LONGEST_NAME])[0]):
        draft.read_skills(text, wrapped=False)
    elif draft.is_talent(re.split(r"[,:]| [-–—] ", BULLET.sub("", text)[:LONGEST_NAME])[0]):
        draft.read_talents(text, wrapped=False)
    elif is_money(text):
        draft.read_fields([("money", text)])
    elif xp := _XP.fullmatch(text):
        draft.read_fields([("xp", xp[1] or xp[2])])
    else:
        draft.leave_out(text.strip(",; "), UNREADABLE)


def _text(section: Section) -> str:
    text = "\n".join(section.lines)
    return unquote(text) if section.field in ("name", *DETAILS) else text


def _check_one_character(block: list[Passage]) -> None:
    """Refuse a label that comes again after something like a name, as the start of another character was missed."""
    before_name: set[str] = set()
    seen: set[str] = set()
    for passage in block:
        if isinstance(passage, Loose) and not passage.before_label and is_like_a_name(passage.text):
            before_name |= seen
        elif isinstance(passage, Section) and passage.field != "unused":
            if passage.label in (seen if passage.field in ("name", "race", "portrait") else before_name):
                raise Refusal(
                    "{label} comes more than once. Join them, "
                    "or if one is another character's, start that character with a line such as “Name: Kurt”.",
                    label=quoted(passage.label.title()),
                )
            seen.add(passage.label)
