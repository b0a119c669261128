"""Reads a spreadsheet that has one character in each row, or in a row each for starting, advances and current."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from rules.errors import Refusal
from rules.language import Message, Name, Plural, quoted
from rules.layout import Reading, check_count
from rules.names import fold
from rules.sheet_reading.checklists import UNCLEAR_MARK, Checklist
from rules.sheet_reading.columns import NO_SUCH_COLUMN
from rules.sheet_reading.draft import Draft, refusals_at, whole_number_or_none
from rules.sheet_reading.remarks import blank_remarks, read_remark
from rules.sheet_reading.text import LONGEST_NAME, one_line, without_markdown
from rules.sheet_reading.vocabulary import DASHES, HINTS, Vocabulary, is_caption, plain, plain_cell, row_caption

MOST_COLUMNS = 200
MOST_TITLE_ROWS = 50
_MOST_ROWS_EACH = 6
_FEWEST_SUMS = 4
_ADVANCES = {"", *map(str, [*range(10), *range(10, 41, 5)])}
_TOTALS = {"total", "totals", "grand total", "sum", "average", "razem", "suma", "summe", "gesamt", "moyenne"}

Row = Sequence[str]


class _Column(Struct, frozen=True):
    heading: str
    number: str = ""
    field: str = ""
    is_skill: bool = False
    """Whether the heading is a skill, which each character has ticked or not."""


class _Header(Struct, frozen=True):
    columns: list[_Column]
    language: str
    name: int
    """The index of the column that holds the characters' names."""


class _Character(Struct, frozen=True):
    """The rows that belong to one character."""

    number: int
    """The number of the first of them in the spreadsheet."""
    header: _Header
    name: str
    rows: list[tuple[str, Row]]
    """Each row after its caption, as `row_caption` gives it."""


def read_rows(rows: Sequence[Row], kind: type[Draft]) -> list[Reading]:
    """Read the characters under a row of headings. With no row of headings, the result is empty."""
    headers = ((at + 1, _header(rows, at, kind)) for at in range(min(len(rows), MOST_TITLE_ROWS)))
    start, header = next(((at, header) for at, header in headers if header), (0, None))
    if not header:
        return []
    characters, skipped = _characters(rows, start, header, kind)
    if not characters:
        raise Refusal("The spreadsheet has headings but no character under them. Give each character a row.")
    drafts: list[Draft] = []
    latest: dict[str, tuple[Draft, _Header]] = {}
    gaps: list[tuple[Draft, _Column]] = []
    for character in characters:
        draft, earlier = latest.get(character.name, (None, character.header))
        # A second table with other numbers, such as the secondary profile, adds to the same characters.
        if not draft or _numbers(earlier) & _numbers(character.header):
            drafts.append(draft := kind())
        latest[character.name] = draft, character.header
        with refusals_at(Message("Row {number}", number=character.number)):
            gaps += [(draft, column) for column in _read_character(character, draft)]
    _warn_once_each(gaps)
    for text in skipped:
        drafts[0].leave_out(text, Message("{text} is not a character's row, so it was left out."))
    return [draft.finish() for draft in drafts]


def _characters(
    rows: Sequence[Row], start: int, header: _Header, kind: type[Draft]
) -> tuple[list[_Character], list[str]]:
    """Group the rows from `start` by character. Also return the text of the rows that are nobody's."""
    found: list[_Character] = []
    skipped = []
    for at, row in enumerate(rows[start:], start + 1):
        if _is_empty(row):
            continue
        with refusals_at(Message("Row {number}", number=at)):
            name, caption = _name_and_caption(row, header)
            last = found[-1] if found and found[-1].header is header else None
            if (
                last
                and name.startswith(f"{last.name} ")
                and (after := row_caption(name[len(last.name) :].strip(" -–—:")))
            ):
                name, caption = last.name, after
            if last and len(found) > 1 and _ends_three_rows(found[-2], last, name, caption, row):
                found.pop()
                found[-1].rows.extend([("advances", last.rows[0][1]), ("current", row)])
            elif last and name in ("", last.name) and _goes_with(last, caption):
                last.rows.append((caption, row))
            elif _is_character(row, header) or (name and _heads_captioned_rows(rows, at, header)):
                found.append(_Character(at, header, name, [(caption, row)]))
            elif again := _header(rows, at - 1, kind):
                header = again
            else:
                skipped.append(" ".join(row))
        check_count(len(found))
        if len(skipped) > MOST_TITLE_ROWS:
            raise Refusal("More than {most} rows are not characters. Remove them.", most=MOST_TITLE_ROWS)
    return found, skipped


def _header(rows: Sequence[Row], at: int, kind: type[Draft]) -> _Header | None:
    """Read the row at this index as headings, if it is."""
    vocabulary = kind.vocabulary
    cells = [without_markdown(one_line(cell)) for cell in rows[at][:MOST_COLUMNS]]
    fields = [vocabulary.field(cell) for cell in cells]
    headings = [vocabulary.heading(cell) for cell in cells]
    # In "Name: | Kurt | WS: | 35" the values stand beside their headings, not under them.
    if not any(headings) or any(cell.rstrip("%").isdecimal() for cell in cells):
        return None
    if "name" not in fields:
        if (name := _unheaded_names(rows, at, headings, vocabulary)) is None:
            return None
        fields[name] = "name"
    if fields.count("name") > 1:
        raise Refusal("Two columns are headed as the character's name. Keep one.")
    language, draft = vocabulary.language(set(headings)), kind()
    columns = [
        _Column(
            cell,
            vocabulary.key(heading, language) or "",
            "" if field in ("unused", "numbers") else field,
            is_skill=not heading and not field and 0 < len(cell) <= LONGEST_NAME and draft.is_listed(cell),
        )
        for cell, heading, field in zip(cells, headings, fields, strict=True)
    ]
    return _Header(columns, language, fields.index("name"))


def _unheaded_names(rows: Sequence[Row], at: int, headings: list[str], vocabulary: Vocabulary) -> int | None:
    """The index of a column of names that stands before the numbers, under no heading or one such as "Who"."""
    first = next(place for place, heading in enumerate(headings) if heading)
    below = next((row for row in rows[at + 1 : at + MOST_TITLE_ROWS] if not _is_empty(row)), ())
    if sum(map(bool, headings)) < 2 or len(below) <= first or not any(map(str.isdecimal, below[first])):
        return None
    # A labelled line, such as "Skills: Row", shows that the table is part of one character's stat block.
    near = (
        cell
        for row in rows[max(0, at - MOST_TITLE_ROWS) : at + MOST_TITLE_ROWS]
        if row is not rows[at]
        for cell in row[:1]
    )
    if any(vocabulary.field(cell.partition(":")[0][:LONGEST_NAME]) for cell in near):
        return None
    for place, name in enumerate(below[:first]):
        if plain_cell(rows[at][place]) in HINTS["who"] and any(map(str.isalpha, name)):
            return None if is_caption(name) else place
    return None


def _numbers(header: _Header) -> set[str]:
    return {column.number for column in header.columns if column.number}


def _is_empty(row: Row) -> bool:
    return not "".join(row).strip(f"{DASHES}:= \t")


def _name_and_caption(row: Row, header: _Header) -> tuple[str, str]:
    """A row's name, and its caption: in place of the name, in brackets after it or in a column of its own."""
    name = without_markdown(one_line(row[header.name])) if header.name < len(row) else ""
    if caption := row_caption(name):
        return "", caption
    before, _, after = name.rpartition(" (")
    if before and (caption := row_caption(after)):
        return before, caption
    spare = (cell for column, cell in zip(header.columns, row, strict=False) if not column.number and not column.field)
    return name, next(filter(None, map(row_caption, spare)), "")


def _goes_with(character: _Character, caption: str) -> bool:
    """Whether a row with this caption is one more of the character's. A total is theirs only after advances."""
    captions = [each for each, _ in character.rows]
    if not caption or len(captions) == _MOST_ROWS_EACH:
        return False
    return caption != "total" or captions[-1] == "advances"


def _ends_three_rows(first: _Character, second: _Character, name: str, caption: str, row: Row) -> bool:
    """Whether this row is the current one of `first`, and `second` its advances. Under any names, sums show it."""
    if name in ("", first.name) and _is_advances(second, caption):
        return True
    if first.header is not second.header or len(first.rows) > 1 or not _is_advances(second, "current"):
        return False
    columns = [
        [whole_number_or_none(cell.strip() or "0") for cell in cells]
        for column, *cells in zip(first.header.columns, first.rows[0][1], second.rows[0][1], row, strict=False)
        if column.number
    ]
    return (
        len(columns) >= _FEWEST_SUMS
        and any(rise for _, rise, _ in columns)
        and all(start is not None and rise is not None and start + rise == now for start, rise, now in columns)
    )


def _is_advances(above: _Character, caption: str) -> bool:
    """Whether what seemed a character is a row of advances, given the caption of the row after it.

    Such a row has no name or stands above a current row, and its numbers are small or round, with gaps.
    """
    (own_caption, row), *others = above.rows
    if own_caption or others or (above.name and caption != "current") or caption in ("earlier", "advances"):
        return False
    cells = [
        cell.strip(f"{DASHES}+%* ") for column, cell in zip(above.header.columns, row, strict=False) if column.number
    ]
    return all(cell in _ADVANCES for cell in cells) and any(cell in ("", "0") for cell in cells)


def _heads_captioned_rows(rows: Sequence[Row], following: int, header: _Header) -> bool:
    """Whether the row at index `following` starts a profile whose name had the row above to itself."""
    return following < len(rows) and _name_and_caption(rows[following], header) == ("", "earlier")


def _is_character(row: Row, header: _Header) -> bool:
    """Whether a row holds a character, and not units, totals or a remark."""
    name = one_line(row[header.name]) if header.name < len(row) else ""
    cells = list(zip(header.columns, row, strict=False))
    if fold(name) in _TOTALS:
        return False
    has_numbers = any(letter.isdecimal() for column, cell in cells if column.number for letter in cell)
    has_no_words = not any(cell.strip(f"{DASHES} ") for column, cell in cells if column.number)
    return has_numbers or (bool(name) and has_no_words and any(c.field == "skills" and v.strip() for c, v in cells))


def _current_row(character: _Character) -> Row:
    """One row for the character, with the current numbers and the text of their first row."""
    columns = character.header.columns
    for _, row in character.rows:
        if len(character.rows) == 1 or any(cell.strip() for at, cell in enumerate(row) if at != character.header.name):
            _check_width(row, columns)
    if len(character.rows) == 1 and character.rows[0][0] != "advances":
        return character.rows[0][1]
    current = [row for caption, row in character.rows if caption in ("current", "total")]
    if len(current) != 1:
        raise Refusal(
            "It is not certain which numbers of {name} are the current ones. Give one row, or name one Current.",
            name=quoted(character.name),
        )
    merged = []
    for at, column in enumerate(columns):
        cells = [(caption, row[at]) for caption, row in character.rows if at < len(row) and not _is_empty([row[at]])]
        if not column.number:
            merged.append(next((cell for _, cell in cells if not row_caption(cell)), ""))
        elif not cells or not _is_empty([current[0][at]]):
            merged.append(current[0][at])
        elif len(cells) == 1 and cells[0][0] != "advances":
            merged.append(cells[0][1])
        else:
            raise Refusal("{stat} has no current value. Fill it in.", stat=Name(column.number))
    return merged


def _check_width(row: Row, columns: list[_Column]) -> None:
    # A cell too many or too few would move every number after it to the wrong column.
    if "".join(row[len(columns) :]).strip() or any(column.number for column in columns[len(row) :]):
        raise Refusal(
            Plural(
                "It has {count} cells for {headings} headings. "
                "Give one cell for each, and put quotation marks around a list with commas.",
                "It has {count} cells for {headings} headings. "
                "Give one cell for each, and put quotation marks around a list with commas.",
                len(row),
                headings=len(columns),
            )
        )


def _read_character(character: _Character, draft: Draft) -> list[_Column]:
    """Read a character into the draft. Return the columns to warn of: empty numbers, and text with no place."""
    row = _current_row(character)
    draft.language = character.header.language
    draft.set_name(character.name)
    fields, gaps, ticked = [], [], Checklist("skills", "")
    for column, cell in zip(character.header.columns, row, strict=False):
        if not cell.strip():
            gaps += [column] if column.number else []
        elif column.number:
            draft.read_number(column.number, _without_remark(without_markdown(one_line(cell)), draft))
        elif column.is_skill:
            ticked.add(column.heading, [("level" if draft.skills_have_levels else "", cell)])
        elif column.field == "name":
            continue
        elif column.field:
            fields.append((column.field, without_markdown(cell)))
        elif column.heading:
            gaps.append(column)
        else:
            draft.leave_out(cell, Message("{text} is in a column with no heading, so it was left out."))
    draft.read_fields([*fields, *(("skills", item) for item in ticked.items)])
    for item in ticked.doubtful:
        draft.leave_out(item, UNCLEAR_MARK)
    return gaps


def _without_remark(cell: str, draft: Draft) -> str:
    """The number in a cell such as "41 (includes a talent)"."""
    spans = [] if cell.isdecimal() else blank_remarks(plain(cell))[1]
    if len(spans) != 1 or spans[0][1] != len(cell):
        return cell
    read_remark(cell[spans[0][0] :].strip(), draft)
    return cell[: spans[0][0]]


def _warn_once_each(gaps: list[tuple[Draft, _Column]]) -> None:
    """Give one warning for each of these columns, on the first sheet that it concerns."""
    times = Counter(column for _, column in gaps)
    for draft, column in gaps:
        if not (count := times.pop(column, 0)):
            continue
        if not column.number:
            draft.leave_out(column.heading, NO_SUCH_COLUMN)
        elif count == 1:
            draft.warn(
                Message("The cell for {stat} is empty, so the sheet has no such number.", stat=Name(column.number))
            )
        else:
            draft.warn(
                Plural(
                    "The cell for {stat} is empty in {count} row, so that sheet has no such number.",
                    "The cell for {stat} is empty in {count} rows, so those sheets have no such number.",
                    count,
                    stat=Name(column.number),
                )
            )
