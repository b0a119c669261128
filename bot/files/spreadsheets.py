"""CSV and xlsx files as rows of text."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from bot.files.worksheet_extent import survey
from rules.errors import Refusal
from rules.language import Message, all_of, grouped, quoted
from rules.sheet_reading.rows import MOST_COLUMNS

if TYPE_CHECKING:
    from openpyxl.cell.cell import Cell, MergedCell

LARGEST_UNPACKED = 10_000_000
MOST_CELLS = 200_000
MOST_TEXT = 1_000_000
"""The most characters in all cells. A workbook stores repeated text once, so it can hold far more than its size."""
SEPARATORS = "\t;,|"
ZIP = b"PK\x03\x04"

Rows = list[list[str]]


class Worksheet(Struct, frozen=True):
    """What a user sees of one tab of a workbook."""

    title: str
    rows: Rows
    hides_cells: bool
    """Whether a hidden row or column has something in it."""
    is_hidden: bool = False
    """A hidden tab is not read, so it has no rows."""


def csv_rows(text: str, separator: str) -> Rows:
    """The rows of CSV with this separator. The last is empty unless a quotation is never closed."""
    reader = csv.reader(io.StringIO(f"{text}\n\n\n", newline=None), delimiter=separator, skipinitialspace=True)
    try:
        return [row if any(row) else [] for row in reader]
    except csv.Error:
        return []


def worksheets_of(data: bytes) -> list[Worksheet]:
    """The worksheets of an xlsx file, without whatever is hidden in them."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile stops at a member's declared size, so the declared sizes can be trusted.
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                raise Refusal("That workbook unpacks to more than 10 MB. Copy what you need into a new one.")
        return list(_worksheets(data))
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML parsers raise.
        raise Refusal("That file is damaged or is not an xlsx workbook. Save it again as xlsx or CSV.") from error


def of_hidden_tabs(worksheets: list[Worksheet]) -> list[Message]:
    """The warning that a workbook has hidden tabs, if it has."""
    titles = [quoted(each.title) for each in worksheets if each.is_hidden]
    return [Message("Hidden worksheets were left out: {titles}.", titles=all_of(titles, limit=5))] if titles else []


def _worksheets(data: bytes) -> Iterator[Worksheet]:
    from openpyxl.reader.excel import ExcelReader

    # It warns of features that it would lose on saving, and nothing is saved here.
    warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")
    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.read()
    paths = {tab.name: link.target for tab, link in reader.parser.find_sheets()}
    cells = letters = 0
    for worksheet in reader.wb.worksheets:
        if worksheet.sheet_state != "visible":
            yield Worksheet(worksheet.title, [], hides_cells=False, is_hidden=True)
            continue
        # In read-only mode, which keeps memory small, openpyxl does not say what is hidden.
        with reader.archive.open(paths[worksheet.title]) as source:
            extent = survey(source, MOST_COLUMNS)
        height, width = max(extent.filled_rows, default=0), extent.width
        cells += height + len(extent.filled_rows) * (width - 1)
        _check_size(cells, letters)
        shown = [column for column in range(width) if column + 1 not in extent.hidden_columns]
        rows = []
        for number, row in enumerate(worksheet.iter_rows(1, height, 1, width) if height else (), 1):
            texts = [_text(row[column]) for column in shown] if number in extent.filled_rows else []
            letters += sum(map(len, texts))
            _check_size(cells, letters)
            rows.append(texts if any(texts) else [])
        yield Worksheet(worksheet.title, rows, extent.hides_cells)


def _check_size(cells: int, letters: int) -> None:
    if cells > MOST_CELLS or letters > MOST_TEXT:
        raise Refusal(
            "That workbook has more than {most} cells or 1 MB of text. Copy what you need into a new one.",
            most=grouped(MOST_CELLS),
        )


def _text(cell: "Cell | MergedCell") -> str:
    """A cell as its user sees it: one that shows 37% holds 0.37."""
    value = cell.value
    if isinstance(value, int | float) and (cell.number_format or "").endswith("0%"):
        return f"{value * 100:.10g}%"
    return "" if value is None else str(value)
