"""CSV and xlsx files as rows of text."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from rules.errors import Refusal
from rules.language import grouped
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


def csv_rows(text: str, separator: str) -> Rows:
    """The rows of CSV with this separator. The last is empty unless a quotation is never closed."""
    reader = csv.reader(io.StringIO(f"{text}\n\n\n", newline=None), delimiter=separator, skipinitialspace=True)
    try:
        return [row if any(row) else [] for row in reader]
    except csv.Error:
        return []


def workbook_rows(data: bytes) -> dict[str, Rows]:
    """The rows of each visible worksheet, by its title."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile stops at a member's declared size, so the declared sizes can be trusted.
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                raise Refusal("That workbook unpacks to more than 10 MB. Copy the characters into a new one.")
        return dict(_worksheets(data))
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML parsers raise.
        raise Refusal("That file is damaged or is not an xlsx workbook. Save it again as xlsx or CSV.") from error


def _worksheets(data: bytes) -> Iterator[tuple[str, Rows]]:
    from openpyxl import load_workbook

    # It warns of features that it would lose on saving, and nothing is saved here.
    warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")
    workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    cells = letters = 0
    for worksheet in workbook.worksheets:
        if worksheet.sheet_state != "visible":
            continue
        worksheet.reset_dimensions()  # Some programs write a wrong size, which would cut rows off.
        rows = []
        for row in worksheet.iter_rows():
            texts = [_text(cell) for cell in islice(row, MOST_COLUMNS)]
            cells, letters = cells + max(1, len(row)), letters + sum(map(len, texts))
            if cells > MOST_CELLS or letters > MOST_TEXT:
                raise Refusal(
                    "That workbook has more than {most} cells or 1 MB of text. Copy the characters into a new one.",
                    most=grouped(MOST_CELLS),
                )
            rows.append(texts if any(texts) else [])
        width = max(map(len, rows), default=0)
        yield worksheet.title, [row and row + [""] * (width - len(row)) for row in rows]


def _text(cell: "Cell | MergedCell") -> str:
    """A cell as its user sees it: one that shows 37% holds 0.37."""
    value = cell.value
    if isinstance(value, int | float) and (cell.number_format or "").endswith("0%"):
        return f"{value * 100:.10g}%"
    return "" if value is None else str(value)
