"""A random table's rows, and the checks that every number of its dice finds exactly one."""

from collections.abc import Sequence

from rules.errors import Refusal
from rules.language import Message, all_of, grouped
from rules.roles import Count, Stored, Text

MOST_ROWS = 1000
LONGEST_ROW = 1000
LONGEST_TABLE = 60_000
"""Characters in all of a table's rows."""
HIGHEST = 10_000


class Row(Stored, frozen=True):
    """What a table gives for the numbers from `low` to `high`."""

    low: Count
    high: Count
    text: Text


class TableDice(Stored, frozen=True):
    """What a table is rolled with."""

    sides: Count
    count: Count = 1
    from_zero: bool = False
    """Whether its one die is numbered from 0, as in 00–99."""

    @property
    def lowest(self) -> int:
        """The lowest number that it can give."""
        return self.count - self.from_zero

    @property
    def highest(self) -> int:
        """The highest number that it can give."""
        return self.count * self.sides - self.from_zero

    def __str__(self) -> str:
        return f"{self.count if self.count > 1 else ''}d{self.sides}{'−1' * self.from_zero}"


def span(low: int, high: int) -> str:
    """Such as "11–20", or "7" for one number."""
    return str(low) if low == high else f"{low}–{high}"


def row_at(rows: Sequence[Row], number: int) -> Row | None:
    """The row that holds a number, if any."""
    return next((row for row in rows if row.low <= number <= row.high), None)


def size(rows: Sequence[Row]) -> int:
    """The characters in these rows."""
    return sum(len(row.text) for row in rows)


def check(rows: Sequence[Row], dice: TableDice) -> None:
    """Refuse rows, given in order, that are too large or do not hold each number of the dice once."""
    if len(rows) > MOST_ROWS or size(rows) > LONGEST_TABLE:
        raise too_large()
    if not 0 < dice.count * dice.sides <= HIGHEST:
        raise Refusal("A table's numbers can go up to {most}. Number its rows from 1.", most=grouped(HIGHEST))
    for row in rows:
        numbers = span(row.low, row.high)
        if row.low > row.high:
            raise Refusal("The row {numbers} runs backwards. Put its lower number first.", numbers=numbers)
        if not 0 < len(row.text) <= LONGEST_ROW:
            raise Refusal(
                "The row {numbers} needs a text of 1 to {most} characters.", numbers=numbers, most=grouped(LONGEST_ROW)
            )
    if faults := _faults(rows, dice):
        raise Refusal(
            "The table has {faults}. Give each number of the {dice} one row.", faults=all_of(faults), dice=str(dice)
        )


def too_large() -> Refusal:
    """The refusal of a table with too many rows or too much text."""
    return Refusal(
        "A table holds up to {rows} rows and {characters} characters. Split it, and let one table name the others.",
        rows=grouped(MOST_ROWS),
        characters=grouped(LONGEST_TABLE),
    )


def _faults(rows: Sequence[Row], dice: TableDice) -> list[Message]:
    gaps, overlaps, reached = [], [], dice.lowest - 1
    beyond = [row for row in rows if row.low < dice.lowest or row.high > dice.highest]
    for index, row in enumerate(rows):
        if row.low > reached + 1 and reached < dice.highest:
            gaps.append(span(reached + 1, min(row.low - 1, dice.highest)))
        elif index and row.low <= reached:
            overlaps.append(span(row.low, min(row.high, reached)))
        reached = max(reached, row.high)
    if reached < dice.highest:
        gaps.append(span(reached + 1, dice.highest))
    found = (
        (Message("a gap at {numbers}"), gaps),
        (Message("an overlap at {numbers}"), list(dict.fromkeys(overlaps))),
        (Message("numbers that cannot be rolled at {numbers}"), [span(row.low, row.high) for row in beyond]),
    )
    return [fault.of(numbers=all_of(numbers, limit=20)) for fault, numbers in found if numbers]
