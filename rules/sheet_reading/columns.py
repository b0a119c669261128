"""Matches a stat block's numbers to their headings, and refuses the block where that is not certain."""

import re
from collections.abc import Sequence

from msgspec import Struct

from rules.errors import Refusal
from rules.language import Message, Name, Plural, all_of, quoted
from rules.sheet_reading.draft import UNREADABLE, Draft, whole_number
from rules.sheet_reading.vocabulary import CELL, DASHES, HEADING, UNKNOWN_HEADING, Token, row_caption

TABLE_CAPTIONS = ("main", "secondary")
NO_SUCH_COLUMN = Message("The column {text} has no place on a sheet, so it was left out.")

_LEADING_NUMBER = re.compile(r"\+?(\d{1,3})")
_ADVANCE_STEP, _LARGEST_ADVANCE = 5, 40


class _Cell(Struct, frozen=True):
    text: str
    line: int
    current: bool
    """Whether the cell's row is captioned as the current one."""
    advance: bool
    """Whether it is captioned as the row of advances."""


class _Table(Struct):
    """Some headings and the cells that follow them. "WS 31" is a table of one column."""

    keys: list[str] = []
    cells: list[_Cell] = []
    implied: tuple[str, ...] = ()
    """The columns that a caption such as "Main Profile" implies, used if the table has no headings."""
    unknown: set[int] = set()
    """The places in `keys` that hold a heading of the writer's own, as typed."""


def read_columns(draft: Draft, tokens: Sequence[Token]) -> None:
    """Match the cells among these tokens to their headings, and put the numbers in the draft."""
    draft.language = draft.vocabulary.language({token.text for token in tokens if token.kind == HEADING})
    tables = _tables(draft, tokens)
    for table in tables:
        _guess_headings(draft, table)
        _drop_stray_words(draft, table)
    for table in _restore_headings(draft, tables):
        keys = table.keys or list(table.implied)
        for at, (key, cell) in enumerate(zip(keys, _current_row(keys, table.cells), strict=True)):
            if at in table.unknown:
                draft.leave_out(key, NO_SUCH_COLUMN)
            else:
                draft.read_number(key, cell.text)
        _note_rises(draft, keys, table.cells)


def _note_rises(draft: Draft, keys: list[str], cells: list[_Cell]) -> None:
    """Keep how far each number has risen, if the table has a starting row, a row of advances and a current row."""
    width = len(keys)
    starting, advances, current = cells[:width], cells[width:-width], cells[-width:]
    if not advances or len(advances) > width or current != _current_row(keys, cells):
        return
    for at, key in enumerate(keys):
        stated = _leading_number(advances[at]) if len(advances) == width else None
        draft.rises[key] = _leading_number(current[at]) - _leading_number(starting[at]), stated


def _tables(draft: Draft, tokens: Sequence[Token]) -> list[_Table]:
    implied = dict(zip(TABLE_CAPTIONS, draft.vocabulary.tables, strict=False))
    tables, current, line_of_advances = [_Table()], False, -1
    for token in tokens:
        if token.kind == CELL:
            tables[-1].cells.append(_Cell(token.text, token.line, current, token.line == line_of_advances))
            continue
        current = token.kind == "current"
        line_of_advances = token.line if token.kind == "earlier" and row_caption(token.text) == "advances" else -1
        if token.kind == UNKNOWN_HEADING:
            tables[-1].unknown.add(len(tables[-1].keys))
            tables[-1].keys.append(token.text)
        elif token.kind == HEADING or token.kind in implied:
            if tables[-1].cells:
                tables.append(_Table())
            if token.kind == HEADING:
                tables[-1].keys.append(_key(draft, token.text))
            else:
                tables[-1].implied = implied[token.kind]
    return [table for table in tables if table.keys or table.cells]


def _key(draft: Draft, heading: str) -> str:
    if key := draft.vocabulary.key(heading, draft.language):
        return key
    raise Refusal(
        "The heading {heading} is in another language than the rest. Use one for all.", heading=quoted(heading.upper())
    )


def _guess_headings(draft: Draft, table: _Table) -> None:
    """Read an unknown heading as the usual one in its place, if the rest are in order and the first letters agree."""
    if not table.unknown or not draft.vocabulary.tables:
        return
    main, secondary = draft.vocabulary.tables
    for usual in (main + secondary, secondary):
        places = list(enumerate(zip(table.keys, usual, strict=False)))
        if all(at in table.unknown or key == expected for at, (key, expected) in places):
            for at, (heading, expected) in places:
                if at in table.unknown and heading[0].upper() == expected[0] and expected not in table.keys:
                    draft.warn(
                        Message("The heading {text} was read as {stat}.", text=quoted(heading), stat=Name(expected))
                    )
                    table.keys[at] = expected
                    table.unknown.remove(at)


def _drop_stray_words(draft: Draft, table: _Table) -> None:
    """Leave out the words that follow a complete row of the usual headings and have no numbers under them."""
    width = len(table.keys) - len(table.unknown)
    if not table.unknown or tuple(table.keys[:width]) not in draft.vocabulary.tables:
        return
    if len(table.cells) % width == 0 and len(table.cells) % len(table.keys):
        draft.leave_out(" ".join(table.keys[width:]), UNREADABLE)
        table.keys, table.unknown = table.keys[:width], set()


def _restore_headings(draft: Draft, tables: list[_Table]) -> list[_Table]:
    """Put back the headings that copying from a PDF moved or lost, where their order is beyond doubt."""
    if not draft.vocabulary.tables:
        return tables
    main, secondary = (list(columns) for columns in draft.vocabulary.tables)
    keys = [key for table in tables for key in table.keys]
    cells = [cell for table in tables for cell in table.cells]
    usual = {key: place for place, key in enumerate(main + secondary)}
    orders = ([usual[key] for key in table.keys if key in usual] for table in tables)
    draft.inferred = any(not order or order != sorted(order) for order in orders)
    # With more pieces than this, a lost number and a stray one could cancel out unseen.
    if len(tables) > 3 or all(len(table.keys) == len(table.cells) for table in tables):
        return tables
    if cells and cells[-1].current and not cells[0].current and len(cells) == len(usual) != len(keys):
        return tables  # A starting row and a current one.
    if keys in (main, main + secondary) and len(cells) == len(keys):
        mended = [_Table(keys, cells)]
    elif keys == main and len(cells) in (len(usual), 3 * len(usual)):
        mended = [_Table(main, cells[: len(cells) // 2]), _Table(secondary, cells[len(cells) // 2 :])]
    else:
        return tables
    draft.inferred = True
    return mended


def _current_row(keys: list[str], cells: list[_Cell]) -> list[_Cell]:
    """The cells with the current values: the only row, or the last of the starting, advances and current rows."""
    width = len(keys)
    if not keys:
        raise Refusal(
            "The numbers {numbers} have no headings. Put each under or after its heading.", numbers=_quoted_cells(cells)
        )
    if len(cells) == width:
        if all(cell.advance for cell in cells):
            raise Refusal("These numbers are an advance scheme and not a character's own. Give the current row.")
        return cells
    if width == 1 and len(cells) == 2 and _is_dash(cells[0]):  # "WS - 31"
        return cells[1:]
    starting, advances, current = cells[:width], cells[width:-width], cells[-width:]
    if len(captioned := [cell for cell in cells if cell.current]) == width:
        starting, current = [cell for cell in cells if not cell.current][:width], captioned
    elif not _are_three_rows(keys, starting, advances, current):
        raise Refusal(
            Plural(
                "There is {count} number for {headings}, so it is not certain which is which. "
                "Give one number for each heading, with a dash for none.",
                "There are {count} numbers for {headings}, so it is not certain which is which. "
                "Give one number for each heading, with a dash for none.",
                len(cells),
                headings=all_of([Name(key) for key in keys], limit=16),
            )
        )
    for key, before, now in zip(keys, starting, current, strict=False):
        if _is_dash(now) and before.text.strip(DASHES + "0%"):
            raise Refusal(
                "{stat} starts at {text} but has a dash as its current value. Fill it in.",
                stat=Name(key),
                text=quoted(before.text),
            )
    return current


def _are_three_rows(keys: list[str], starting: list[_Cell], advances: list[_Cell], current: list[_Cell]) -> bool:
    if not advances:
        return False
    if not all(cell.text[0] == "+" or not cell.text.strip(DASHES + "0%") for cell in advances):
        return _are_unsigned_advances(starting, advances, current)
    # A row of advances may have empty cells, but then only the line ends show where it starts and stops.
    apart = starting[-1].line < advances[0].line and advances[-1].line < current[0].line
    if len(advances) > len(keys) or (len(advances) < len(keys) and not apart):
        return False
    # Rows that fall may have been printed current first. Insanity and Fate go either way.
    steps = [
        whole_number(now.text.partition("(")[0], key) - whole_number(before.text.partition("(")[0], key)
        for key, before, advance, now in zip(keys, starting, advances, current, strict=False)
        if advance.text[0] == "+" and not _is_dash(now)
    ]
    return sum(steps) >= 0


def _are_unsigned_advances(starting: list[_Cell], advances: list[_Cell], current: list[_Cell]) -> bool:
    """Whether a middle row with no plus signs, such as "10** - 5*", accounts for the rise between the others."""
    if not starting[-1].line < advances[0].line <= advances[-1].line < current[0].line:
        return False
    rises = [_leading_number(now) - _leading_number(before) for before, now in zip(starting, current, strict=True)]
    steps = [_leading_number(cell) for cell in advances]
    if len(steps) != len(rises):
        return len(steps) < len(rises) and list(filter(None, steps)) == list(filter(None, rises))
    # A career's scheme may be only partly bought, and a talent may add one step more.
    is_scheme = not all(cell.text.rstrip("%").isdecimal() and _leading_number(cell) for cell in advances) and all(
        (step < 2 * _ADVANCE_STEP or (step % _ADVANCE_STEP == 0 and step <= _LARGEST_ADVANCE))
        and (0 if step else -_ADVANCE_STEP) <= rise <= step + _ADVANCE_STEP
        for step, rise in zip(steps, rises, strict=True)
    )
    return steps == rises or is_scheme


def _leading_number(cell: _Cell) -> int:
    found = _LEADING_NUMBER.match(cell.text)
    return int(found[1]) if found else 0


def _is_dash(cell: _Cell) -> bool:
    return not cell.text.strip(DASHES)


def _quoted_cells(cells: list[_Cell]) -> Message:
    return quoted(" ".join(cell.text for cell in cells))
