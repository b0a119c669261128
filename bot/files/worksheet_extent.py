"""Finds which rows and columns of an xlsx worksheet are hidden, and how far its visible values reach.

Spreadsheet programs also store every empty cell that has a border or a colour. One quick pass over the XML tells
those from the cells with values, so that they neither count towards a limit nor have to be loaded.
"""

from typing import IO
from xml.parsers import expat

_TRUE = ("1", "true")


class Extent:
    """Where a worksheet's values are. Rows and columns are numbered from 1."""

    def __init__(self, most_columns: int) -> None:
        self.filled_rows: set[int] = set()
        """The visible rows that have a visible value."""
        self.width = 0
        self.hidden_columns: set[int] = set()
        self.hides_cells = False
        self._most_columns = most_columns
        self._row = self._column = 0
        self._row_is_hidden = self._in_value = False

    def open_element(self, tag: str, attributes: dict[str, str]) -> None:
        """Note which row and cell the parser has reached. Either may leave out its place, and is then the next."""
        tag = tag.rpartition(":")[2]
        self._in_value = tag in ("v", "t")
        if tag == "c":
            self._column = _column_number(attributes["r"]) if "r" in attributes else self._column + 1
        elif tag == "row":
            self._row, self._column = int(float(attributes.get("r", self._row + 1))), 0
            self._row_is_hidden = attributes.get("hidden") in _TRUE
        elif tag == "col" and attributes.get("hidden") in _TRUE:
            first, last = int(attributes["min"]), int(attributes.get("max", attributes["min"]))
            self.hidden_columns.update(range(max(first, 1), min(last, self._most_columns) + 1))

    def read_text(self, text: str) -> None:
        """Note that the present cell has a value, if this text is one."""
        if not self._in_value or text.isspace() or self._column > self._most_columns:
            return
        if self._row_is_hidden or self._column in self.hidden_columns:
            self.hides_cells = True
        else:
            self.filled_rows.add(self._row)
            self.width = max(self.width, self._column)


def survey(xml: IO[bytes], most_columns: int) -> Extent:
    """Survey the first `most_columns` columns of a worksheet's XML."""
    extent, parser = Extent(most_columns), expat.ParserCreate()
    parser.StartElementHandler, parser.CharacterDataHandler = extent.open_element, extent.read_text
    parser.ParseFile(xml)
    return extent


def _column_number(reference: str) -> int:
    """The column of a reference such as "AB12"."""
    number = 0
    for letter in reference[:3].rstrip("0123456789").upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number
