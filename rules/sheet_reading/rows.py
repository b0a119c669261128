"""Reads a spreadsheet that has one character in each row."""

from collections.abc import Sequence

from msgspec import Struct

from rules.errors import Refusal
from rules.language import Message, Name, Plural
from rules.layout import Reading, check_count
from rules.names import fold
from rules.sheet_reading.draft import Draft, refusals_at
from rules.sheet_reading.text import one_line
from rules.sheet_reading.vocabulary import DASHES, Vocabulary

MOST_COLUMNS = 200
MOST_TITLE_ROWS = 50
_TOTALS = {"total", "totals", "grand total", "sum", "average", "razem", "suma", "summe", "gesamt", "moyenne"}


class _Column(Struct, frozen=True):
    heading: str
    number: str = ""
    field: str = ""


class _Header(Struct, frozen=True):
    columns: list[_Column]
    language: str
    name: int
    """The index of the column that holds the characters' names."""


def read_rows(rows: Sequence[Sequence[str]], kind: type[Draft]) -> list[Reading]:
    """Read a character from each row under the headings. With no row of headings, the result is empty."""
    headers = ((at, _header(row, kind.vocabulary)) for at, row in enumerate(rows[:MOST_TITLE_ROWS], 1))
    start, header = next(((at, header) for at, header in headers if header), (0, None))
    if not header:
        return []
    drafts: list[Draft] = []
    skipped = []
    for at, row in enumerate(rows[start:], start + 1):
        if not "".join(row).strip(f"{DASHES}:= \t"):
            continue
        with refusals_at(Message("Row {number}", number=at)):
            if _is_character(row, header):
                drafts.append(_read_row(row, header, kind()))
            elif again := _header(row, kind.vocabulary):
                header = again
            else:
                skipped.append(" ".join(row))
        check_count(len(drafts))
        if len(skipped) > MOST_TITLE_ROWS:
            raise Refusal("More than {most} rows are not characters. Remove them.", most=MOST_TITLE_ROWS)
    if not drafts:
        raise Refusal("The spreadsheet has headings but no character under them. Give each character a row.")
    for text in skipped:
        drafts[0].leave_out(text, Message("{text} is not a character's row, so it was left out."))
    return [draft.finish() for draft in drafts]


def _header(row: Sequence[str], vocabulary: Vocabulary) -> _Header | None:
    cells = [one_line(cell) for cell in row[:MOST_COLUMNS]]
    fields = [vocabulary.field(cell) for cell in cells]
    if "name" not in fields:
        return None
    headings = [vocabulary.heading(cell) for cell in cells]
    # In "Name: | Kurt | WS: | 35" the values stand beside their headings, not under them.
    if not any(headings) or any(cell.rstrip("%").isdecimal() for cell in cells):
        return None
    if fields.count("name") > 1:
        raise Refusal("Two columns are headed as the character's name. Keep one.")
    language = vocabulary.language(set(headings))
    columns = [
        _Column(cell, vocabulary.key(heading, language) or "", "" if field in ("unused", "numbers") else field)
        for cell, heading, field in zip(cells, headings, fields, strict=True)
    ]
    return _Header(columns, language, fields.index("name"))


def _is_character(row: Sequence[str], header: _Header) -> bool:
    """Whether a row holds a character, and not units, totals or a remark."""
    name = one_line(row[header.name]) if header.name < len(row) else ""
    cells = list(zip(header.columns, row, strict=False))
    if fold(name) in _TOTALS:
        return False
    has_numbers = any(letter.isdecimal() for column, cell in cells if column.number for letter in cell)
    has_no_words = not any(cell.strip(f"{DASHES} ") for column, cell in cells if column.number)
    return has_numbers or (bool(name) and has_no_words and any(c.field == "skills" and v.strip() for c, v in cells))


def _read_row(row: Sequence[str], header: _Header, draft: Draft) -> Draft:
    columns = header.columns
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
    draft.language = header.language
    draft.set_name(row[header.name] if header.name < len(row) else "")
    fields = []
    for column, cell in zip(columns, row, strict=False):
        if not cell.strip():
            if column.number:
                draft.warn(
                    Message("The cell for {stat} is empty, so the sheet has no such number.", stat=Name(column.number))
                )
        elif column.number:
            draft.read_number(column.number, one_line(cell))
        elif column.field:
            fields.append((column.field, cell))
        elif column.heading:
            draft.leave_out(column.heading, Message("The column {text} has no place on a sheet, so it was left out."))
        else:
            draft.leave_out(cell, Message("{text} is in a column with no heading, so it was left out."))
    draft.read_fields(fields)
    return draft
