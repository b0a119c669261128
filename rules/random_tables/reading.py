"""Makes a random table of the lines of a paste or the cells of a spreadsheet, and says what it had to assume."""

import re
from collections.abc import Sequence
from itertools import pairwise
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from rules.errors import Refusal
from rules.language import Message, all_of, quoted
from rules.names import fold
from rules.random_tables import numbering
from rules.random_tables.numbering import COMMON_DICE, Label
from rules.random_tables.rows import MOST_ROWS, Row, TableDice, check, span, too_large

MOST_LINES = 10 * MOST_ROWS
_HEADER_WITHIN = 6
"""The lines that are searched for the header of a list without numbers."""
_MOST_BLOCKS = 10
"""How many blocks of rows are looked for side by side."""
_DICE = re.compile(r"(?<!\w)([1-9]?)[dkw]([1-9][0-9]{0,4}|%)(?!\w)", re.IGNORECASE)
_LONGEST_SIDE_BY_SIDE = 300
"""The characters of a line within which a second row is looked for."""
_LIKE_A_ROW = re.compile(r"(?<=[^\d\s–-] )\d")
_ONE_DIE = re.compile(r"^[dkw](?:[0-9]+|%)", re.IGNORECASE)
_BULLET = re.compile(r"^[-*•–] ")
_RULE = re.compile(r"[-=_:|+ ]*|```\w*|sep=.?")
_HEADINGS = frozenset(
    {"roll", "result", "results", "text", "entry", "description", "effect", "name", "item", "encounter", "event"}
    | {"rzut", "wynik", "opis", "efekt", "jet", "resultat", "effet"}
)


class Reading(Struct, frozen=True):
    """A table that has been read, with what its writer should check."""

    dice: TableDice
    rows: tuple[Row, ...]
    warnings: tuple[Message, ...] = ()


class _Line(Struct, frozen=True):
    label: Label | None
    text: str
    whole: str
    """With its numbers, in case those turn out to be part of the text."""


def read(grid: Sequence[Sequence[str]], name: str = "") -> Reading:
    """Read rows of cells. A line of plain text is a row of one cell."""
    tidied = ([" ".join(cell.replace("\0", "").split()) for cell in row] for row in grid)
    filled = [cells for row in tidied if (cells := [cell for cell in row if not _RULE.fullmatch(cell)])]
    if len(filled) > MOST_LINES:
        raise too_large()
    if not filled:
        raise _no_rows()
    lines = list(map(_line, _in_one_block(_with_numbers_first(_parted_by_spaces(filled)))))
    reading = _numbered(lines) if _has_numbers(lines) else _unnumbered(lines, name)
    check(reading.rows, reading.dice)
    return reading


def _with_numbers_first(grid: list[list[str]]) -> list[list[str]]:
    """Bring the numbers into the first cell, if they are in the last one or in two columns for "from" and "to"."""
    if not any(numbering.in_cell(row[0]) for row in grid):
        grid = [[row[-1], *row[:-1]] if numbering.in_cell(row[-1]) else row for row in grid]
    numbered = [row for row in grid if _is_number(row[0])]
    # A second column of numbers may also be the table's own, such as how many appear. Then the first has no jumps.
    jumps = any(int(below[0]) > int(above[0]) + 1 for above, below in pairwise(numbered))
    if not jumps or 2 * sum(map(_has_two_numbers, numbered)) <= len(numbered):
        return grid
    return [[f"{row[0]}-{row[1]}", *row[2:]] if _has_two_numbers(row) else row for row in grid]


def _parted_by_spaces(grid: list[list[str]]) -> list[list[str]]:
    """Put blocks of lines one under another if only spaces set them side by side, as in a paste from a PDF."""
    done: list[list[str]] = []
    for _ in range(_MOST_BLOCKS - 1):
        numbered = {at: label for at, row in enumerate(grid) if len(row) == 1 and (label := numbering.split(row[0])[0])}
        if len(numbered) < 2:
            break
        left, right, reached = list(grid), [], numbered[max(numbered)].after(None)[1]
        for at in numbered:
            if not (found := _row_within(grid[at][0], reached)):
                break
            start, reached = found
            left[at] = [grid[at][0][:start].rstrip()]
            right.append([grid[at][0][start:]])
        # A block has rows that differ. In "Find 4 GC" over "Find 5 GC", the numbers are only amounts.
        if len({numbering.split(line)[1] for [line] in right}) < 2:
            break
        done, grid = done + left, right
    return done + grid


def _row_within(line: str, reached: int) -> tuple[int, int] | None:
    """Where the row after number `reached` starts within a line, and its highest number."""
    for found in _LIKE_A_ROW.finditer(line[:_LONGEST_SIDE_BY_SIDE]):
        label, text = numbering.split(line[found.start() :])
        low, high = label.after(reached) if label else (0, 0)
        # "Ambush by 4 orcs" has no second row.
        if low == reached + 1 and text and (high > low or not text[0].islower()):
            return found.start(), high
    return None


def _in_one_block(grid: list[list[str]]) -> list[list[str]]:
    """Put blocks of rows that stand side by side, as books print a long table, one under another."""
    done: list[list[str]] = []
    for _ in range(_MOST_BLOCKS - 1):
        if not (column := _next_block(grid)):
            break
        done += [row[:column] for row in grid]
        grid = [row[column:] for row in grid if row[column:] and numbering.in_cell(row[0])]
    return done + grid


def _next_block(grid: list[list[str]]) -> int | None:
    """The column whose first two numbers go on from where those of the first column end, with text after them."""
    numbered = [(label, row) for row in grid if (label := numbering.in_cell(row[0]))]
    if len(numbered) < 2:
        return None
    reached = numbered[-1][0].after(None)[1]
    for column, cells in enumerate(zip(numbered[0][1][2:-1], numbered[1][1][2:-1], strict=False), 2):
        top, below = map(numbering.in_cell, cells)
        if top and below:
            low, high = top.after(reached)
            if low == reached + 1 and below.after(high)[0] == high + 1:
                return column
    return None


def _is_number(cell: str) -> bool:
    return cell.isdecimal() and len(cell) <= 6


def _has_two_numbers(row: list[str]) -> bool:
    return len(row) > 2 and _is_number(row[0]) and _is_number(row[1])


def _line(cells: list[str]) -> _Line:
    whole = _BULLET.sub("", ", ".join(cells))
    if len(cells) > 1 and (label := numbering.in_cell(cells[0])):
        return _Line(label, ", ".join(cells[1:]), whole)
    return _Line(*numbering.split(whole), whole)


def _has_numbers(lines: list[_Line]) -> bool:
    """Whether these are numbered rows, and not a plain list in which a row such as "3 wolves" starts with a number."""
    numbers = [line.label.readings[0] for line in lines if line.label]
    # Rows from a PDF can take several lines each, so most lines may have none.
    count_up = len(numbers) > 1 and numbers[0][0] <= 1 and numbers[1][0] == numbers[0][1] + 1
    start_with_a_range = bool(numbers) and numbers[0][0] == 1 and numbers[0][1] >= 10
    return 2 * len(numbers) > len(lines) or count_up or start_with_a_range


def _numbered(lines: list[_Line]) -> Reading:
    start = _first_row(lines)
    rows: list[Row] = []
    run_on, dates = [], []
    for line in lines[start:]:
        if line.label:
            rows.append(Row(*line.label.after(rows[-1].high if rows else None), line.text))
            dates += [span(rows[-1].low, rows[-1].high)] * line.label.was_a_date
        else:
            run_on += [quoted(line.text, 30)] * bool(rows[-1].text)
            rows[-1] = replace(rows[-1], text=f"{rows[-1].text} {line.text}".strip())
    rows.sort(key=attrgetter("low", "high"))

    declared = _declared_dice(lines[:start], rows)
    dice, warnings = declared or _fitting_dice(rows), _left_out(lines[:start])
    if run_on:
        warnings.append(Message("Lines without numbers were joined to the row above: {lines}.", lines=all_of(run_on)))
    if dates:
        warnings.append(Message("Dates were read as the ranges {ranges}.", ranges=all_of(dates)))
    if not declared and dice.sides not in COMMON_DICE:
        warnings.append(_odd_die(dice))
    return Reading(dice, tuple(rows), tuple(warnings))


def _first_row(lines: list[_Line]) -> int:
    """Where the rows start. A title such as "20 rumours" has a number too, but a row numbered 1 follows it."""
    labelled = [(index, *line.label.readings[0]) for index, line in enumerate(lines) if line.label]
    (first, low, high), *rest = labelled
    is_repeated = any(start <= low <= (end or 100) for _, start, end in rest)
    return rest[0][0] if is_repeated and low == high > 1 and rest[0][1] == 1 else first


def _declared_dice(heading: list[_Line], rows: list[Row]) -> TableDice | None:
    """The dice that the title or the header names."""
    for line in reversed(heading):
        if found := _DICE.search(line.whole):
            count = int(found[1] or 1)
            return TableDice(100 if found[2] == "%" else int(found[2]), count, count == 1 and rows[0].low == 0)
    return None


def _fitting_dice(rows: list[Row]) -> TableDice:
    """The dice whose numbers these are: 2–12 is 2d6."""
    low, high = rows[0].low, max(row.high for row in rows)
    if low in (2, 3, 4) and high % low == 0 and high // low in (4, 6, 8, 10, 12):
        return TableDice(high // low, low)
    return TableDice(high + (low == 0), from_zero=low == 0)


def _odd_die(dice: TableDice) -> Message:
    usual = next((sides for sides in COMMON_DICE if sides > dice.sides), dice.sides + 1) - dice.from_zero
    return Message(
        "The rows end at {last}. If that leaves a gap at {numbers}, add the table again with the missing rows.",
        last=dice.highest,
        numbers=span(dice.highest + 1, usual),
    )


def _unnumbered(lines: list[_Line], name: str) -> Reading:
    start = next((index + 1 for index, line in enumerate(lines[:_HEADER_WITHIN]) if _is_header(line.whole)), 0)
    while start < len(lines) and _is_title(lines[start].whole, name):
        start += 1
    if start == len(lines):
        raise _no_rows()
    rows = tuple(Row(number, number, line.whole) for number, line in enumerate(lines[start:], 1))
    told = Message("The rows have no numbers, so each is as likely. The first is {text}.", text=quoted(rows[0].text))
    return Reading(TableDice(len(rows)), rows, (*_left_out(lines[:start]), told))


def _is_header(text: str) -> bool:
    """Whether a line starts with what a column is usually called, such as "Result" or "d20"."""
    first_cell = text.partition(", ")[0]
    return _HEADINGS.issuperset(fold(_ONE_DIE.sub("roll", first_cell)).split())


def _is_title(text: str, name: str) -> bool:
    return text.startswith("#") or text.endswith(":") or fold(text) == fold(name)


def _no_rows() -> Refusal:
    return Refusal("There are no rows in it. Write one to a line, such as: 01-10 A pedlar")


def _left_out(heading: list[_Line]) -> list[Message]:
    texts = [quoted(line.whole, 40) for line in heading]
    return [Message("Left out as a title or a header: {lines}.", lines=all_of(texts))] if texts else []
