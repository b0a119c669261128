"""The numbers in front of a row, such as "01-10", "96–00" or "7.", and the dates that a spreadsheet makes of them."""

import re
from functools import cache

from babel.dates import get_month_names
from msgspec import Struct

from rules.names import fold

COMMON_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100, 1000)
_SPREADSHEET_LANGUAGES = ("en", "pl", "fr", "de", "es", "it")
_RANGE = re.compile(
    r"""
    '? (?P<bold> \*\* )? [\[(]? (?P<low> [0-9]{1,6} ) (?: \.0 )? %?
    (?: [ ]? (?: [-‐‑‒–—−~]{1,2} | \.\.\.? | … | to ) [ ]? (?P<high> [0-9]{1,6} ) %? | (?P<open> \+ ) )?
    (?(bold) [.):\]]? \*\* )
    (?: [.):\]|;] (?![0-9]) | [-–—] (?=[^\W\d]) | (?= [ ] | $ ) ) [ ]? (?: [-–—:|=] [ ] )?
    """,
    re.VERBOSE,
)
_YEAR_FIRST = re.compile(r"([0-9]{4})[-/]([0-9]{1,2})[-/]([0-9]{1,2})(?:[ T]00:00(?::00)?)?")
_YEAR_LAST = re.compile(r"([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]([0-9]{4}|[0-9]{2})(?: 0?0:00(?::00)?)?")
_WITH_A_MONTH = re.compile(r"([0-9]{1,2}) ([a-z]+)(?: [0-9]{2,4})?|([a-z]+) ([0-9]{1,2})")


class Label(Struct, frozen=True):
    """A row's numbers as they were written."""

    readings: tuple[tuple[int, int], ...]
    """Its lowest and its highest number. A date can have two readings."""
    open_ended: bool = False
    was_a_date: bool = False

    def after(self, reached: int | None) -> tuple[int, int]:
        """Its numbers, given where the row above ended. As on a die, a 0 after 9 is 10, and after 99 it is 100."""
        low, high = next((each for each in self.readings if each[0] == (reached or 0) + 1), self.readings[0])
        if reached and not high:
            low = high = 10 ** len(str(reached))
        if self.open_ended:
            high = next((sides for sides in COMMON_DICE if sides >= low), low)
        return low, high


def split(line: str) -> tuple[Label | None, str]:
    """The numbers that a line starts with, if any, and the rest of it."""
    found = _RANGE.match(line)
    if not found:
        return None, line
    low, high = int(found["low"]), int(found["high"] or found["low"])
    if low and not high:
        high = 10 ** max(len(found["high"]), len(str(low)))
    return Label(((low, high),), open_ended=bool(found["open"])), line[found.end() :]


def in_cell(cell: str) -> Label | None:
    """The numbers of a cell that holds nothing else."""
    if readings := _as_a_date(cell):
        return Label(readings, was_a_date=True)
    label, rest = split(cell)
    return None if rest else label


def _as_a_date(cell: str) -> tuple[tuple[int, int], ...]:
    """What may have been typed. A spreadsheet takes 1-10 for a day and a month, and 11-40 for a month and a year."""
    if found := _YEAR_FIRST.fullmatch(cell):
        year, *rest = map(int, found.groups())
    elif found := _YEAR_LAST.fullmatch(cell):
        *rest, year = map(int, found.groups())
    elif (found := _WITH_A_MONTH.fullmatch(fold(cell))) and (month := _months().get(found[2] or found[3])):
        low, high = sorted((month, int(found[1] or found[4]) or 100))
        return ((low, high),)
    else:
        return ()
    low, high = sorted(rest)
    month_and_year = (high, year % 100 or 100)
    if low != 1:
        return ((low, high),)
    return (month_and_year,) if high == 1 else ((low, high), month_and_year)


@cache
def _months() -> dict[str, int]:
    names = (get_month_names("abbreviated", locale=language) for language in _SPREADSHEET_LANGUAGES)
    return {fold(name): month for each in names for month, name in each.items()}
