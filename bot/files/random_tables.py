"""Reads a random table from a paste, a text file, CSV or xlsx."""

from msgspec.structs import replace

from bot.files.encodings import decode
from bot.files.sheets import UNREADABLE
from bot.files.spreadsheets import SEPARATORS, ZIP, Rows, csv_rows, of_hidden_tabs, worksheets_of
from rules.errors import Refusal
from rules.language import Message, quoted
from rules.random_tables import numbering, reading
from rules.random_tables.reading import Reading
from rules.random_tables.rows import too_large

LARGEST_FILE = 500_000


def check_size(size: int) -> None:
    """Refuse a file that is too large to read."""
    if size > LARGEST_FILE:
        raise Refusal("That file is over 500 kB. Save the one table in a file of its own.")


def read_file(data: bytes, filename: str, name: str) -> Reading:
    """The table in a file. `name` is what it is to be called."""
    check_size(len(data))
    filename = filename.lower()
    if filename.endswith(UNREADABLE):
        raise Refusal("That kind of file cannot be read. Paste its text, or save it as text, CSV or xlsx.")
    if data.startswith(ZIP):
        grid, doubts = _worksheet(data, name)
    else:
        text, doubts = decode(data)
        grid = _grid(text, is_spreadsheet=filename.endswith((".csv", ".tsv")))
    found = reading.read(grid, name)
    return replace(found, warnings=(*doubts, *found.warnings))


def read_text(text: str, name: str) -> Reading:
    """The table in a paste."""
    return reading.read(_grid(text, is_spreadsheet=False), name)


def _worksheet(data: bytes, name: str) -> tuple[Rows, list[Message]]:
    """The tab that has the table's name, or else the one with the most numbered rows."""
    worksheets = worksheets_of(data)
    filled = [each for each in worksheets if any(each.rows)]
    if not filled:
        return [], []
    tab = max(filled, key=lambda each: (each.title.casefold() == name.casefold(), _numbered_rows(each.rows)))
    doubts = of_hidden_tabs(worksheets)
    if len(filled) > 1:
        doubts.append(
            Message("Only the tab {tab} was read. A tab with the table's name comes first.", tab=quoted(tab.title))
        )
    if tab.hides_cells:
        doubts.append(Message("Hidden rows and columns were left out."))
    return tab.rows, doubts


def _grid(text: str, *, is_spreadsheet: bool) -> Rows:
    """Text as cells, parted by whichever separator sets the most rows' numbers apart. With none, a line is a cell."""
    text = text.removeprefix("\ufeff").removesuffix("\x1a")
    lines = [[line] for line in text.splitlines() if line.strip()]
    if len(lines) > reading.MOST_LINES:
        raise too_large()
    grids = [rows for separator in SEPARATORS if (rows := csv_rows(text, separator)) and not rows[-1]]
    best = max(grids, key=lambda rows: (_numbered_rows(rows), sum(len(row) > 1 for row in rows)), default=[])
    starting_with_numbers = sum(numbering.split(line.strip())[0] is not None for [line] in lines)
    is_parted = 2 * _numbered_rows(best) >= max(starting_with_numbers, sum(map(bool, best)))
    return best if best and (is_spreadsheet or is_parted) else lines


def _numbered_rows(rows: Rows) -> int:
    """How many rows have a cell that is only numbers, at either end of some text."""
    filled = ([cell.strip() for cell in row if cell.strip()] for row in rows)
    return sum(len(row) > 1 and bool(numbering.in_cell(row[0]) or numbering.in_cell(row[-1])) for row in filled)
