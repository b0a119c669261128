"""Works out how characters are laid out in cells: in rows, in columns, as a stat block or across worksheets."""

from collections.abc import Sequence
from itertools import zip_longest

from msgspec.structs import replace

from bot.files.spreadsheets import SEPARATORS, Rows, Worksheet, csv_rows, of_hidden_tabs
from rules.errors import Refusal
from rules.language import Message, quoted
from rules.layout import MOST_SHEETS, Layout, Reading, check_count
from rules.names import fold
from rules.sheet_reading.checklists import UNCLEAR_MARK, Checklist, read_list_tab, take_checklists
from rules.sheet_reading.draft import MOST_WARNINGS, refusals_at
from rules.sheet_reading.rows import MOST_COLUMNS
from rules.sheet_reading.vocabulary import HINTS, LABELS, plain_cell

_NO_OWNER = Message(
    "It is not certain whose skills or talents are in the table with {text}, so they were left out. "
    "List them in a Skills or Talents column beside the character's name."
)
_UNREAD_WORKSHEET = Message(
    "Worksheet {title} was left out, as it has no character and no list that is plainly one character's. "
    "For skills or talents, give it the columns Name and Skills, or Name and Talents."
)
_HIDDEN = Message("The hidden rows and columns of worksheet {title} were left out. Unhide any that you need.")


def read_plain(text: str, layout: Layout, is_spreadsheet: bool) -> list[Reading]:
    """Read text as a table if any separator makes it one, and otherwise as stat blocks."""
    # The right separator is the one that yields a row of headings. csv.Sniffer is misled by lists of skills.
    for separator in filter(text.__contains__, SEPARATORS):
        rows = csv_rows(text, separator)
        rest, lists = take_checklists(rows) if is_spreadsheet or separator != "," else (rows, [])
        readings = _read_table(rest, layout) if is_spreadsheet or _is_grid(rest) else layout.read_rows(rest)
        if readings and rows[-1]:
            raise Refusal("A quotation mark in row {number} is never closed. Close it.", number=len(rows))
        if readings or lists:
            return _with_checklists(readings or _read_as_blocks(rest, layout), lists, layout)
    if not is_spreadsheet:
        return layout.read_rows(_spaced_rows(text)) or layout.read(text)
    return _read_as_blocks(csv_rows(text, max(SEPARATORS, key=text.count)), layout)


def read_worksheets(worksheets: list[Worksheet], layout: Layout) -> list[Reading]:
    """Read the characters on every worksheet, and then give them the skills and talents on the other worksheets."""
    readings: list[Reading] = []
    others = []
    for worksheet in filter(lambda each: not each.is_hidden, worksheets):
        with refusals_at(Message("Worksheet {title}", title=quoted(worksheet.title))):
            found = _read_worksheet(worksheet.rows, layout)
        if not found and any(worksheet.rows):
            others.append(worksheet)
        readings += found
        check_count(len(readings))
    if not readings:
        raise Refusal("No worksheet has characters. Give each a row, under the headings Name and its numbers.")
    warnings = [_HIDDEN.of(title=quoted(each.title)) for each in worksheets if each.hides_cells]
    warnings += of_hidden_tabs(worksheets)
    names = [reading.sheet.name for reading in readings]
    for worksheet in others:
        title = f" {fold(worksheet.title)} "
        named = [name for name in names if f" {fold(name).partition(' ')[0]} " in title]
        lists = read_list_tab(worksheet.title, worksheet.rows, names)
        lists = [replace(each, owner=each.owner or named[0]) for each in lists] if len(named) == 1 else lists
        if lists and (len(names) == 1 or all(each.owner for each in lists)):
            readings = _with_checklists(readings, lists, layout)
        else:
            warnings.append(_UNREAD_WORKSHEET.of(title=quoted(worksheet.title)))
    return [with_warnings(readings[0], warnings), *readings[1:]]


def with_warnings(reading: Reading, warnings: Sequence[Message]) -> Reading:
    """The same reading with these warnings before its own."""
    return replace(reading, warnings=(*warnings[:MOST_WARNINGS], *reading.warnings))


def _spaced_rows(text: str) -> Rows:
    """The cells of a table that only spaces lay out: headings, and then a name and a number for each on every line."""
    lines = [line.split() for line in text.splitlines() if line.strip("-= \t")]
    width = sum(map(str.isdecimal, lines[-1])) if len(lines) > 1 else 0
    corner = plain_cell(" ".join(lines[0][:-width])) if width else ""
    if width < 2 or not (corner in HINTS["who"] or LABELS.get(corner) == "name"):
        return []
    # A number at the end of a name may be a cell too many.
    if len(lines[0]) < width or not all(
        len(line) > width and all(map(str.isdecimal, line[-width:])) and not line[-width - 1].isdecimal()
        for line in lines[1:]
    ):
        return []
    return [[" ".join(line[:-width]), *line[-width:]] for line in lines]


def _is_grid(rows: Rows) -> bool:
    """Whether pasted rows are all as wide as each other, with room for more than one character side by side."""
    widths = {len(row) for row in rows if row}
    return len(widths) == 1 and min(widths) > 2


def _read_worksheet(rows: Rows, layout: Layout) -> list[Reading]:
    rest, lists = take_checklists(rows)
    found = _read_table(rest, layout)
    # A worksheet of notes may mention a number or two, and one of skills names characteristics without numbers.
    if not found and layout.familiarity(joined(rest)) > 3 and any(map(str.isdecimal, joined(rest))):
        found = _read_as_blocks(rest, layout)
    return found and _with_checklists(found, lists, layout)


def _with_checklists(readings: list[Reading], lists: list[Checklist], layout: Layout) -> list[Reading]:
    """Add each list to the character that it names, or to the only one. Any other is left out with a warning."""
    readings, unowned = list(readings), []
    owners: dict[str, list[int]] = {}
    for at, reading in enumerate(readings):
        name = fold(reading.sheet.name)
        for key in {"", name, name.partition(" ")[0]}:
            owners.setdefault(key, []).append(at)
    for checklist in lists:
        places = owners.get(fold(checklist.owner), [])
        if len(places) != 1:
            unowned += [_NO_OWNER.of(text=quoted(checklist.owner or item)) for item in checklist.items[:1]]
            continue
        reading = readings[places[0]]
        try:
            reading = layout.add_lists(reading, [(checklist.field, ", ".join(checklist.items))])
            doubts = [UNCLEAR_MARK.of(text=quoted(item)) for item in checklist.doubtful]
        except Refusal as refusal:
            doubts = [Message("{cause} That table was left out.", cause=refusal.message)]
        readings[places[0]] = with_warnings(reading, doubts)
    return [with_warnings(readings[0], unowned), *readings[1:]]


def _read_table(rows: Rows, layout: Layout) -> list[Reading]:
    """Read one character from each row, or failing that, one from each column."""
    if readings := layout.read_rows(rows):
        return readings
    filled = [row for row in rows if "".join(row).strip("-: ")]
    # Headings side by side are those of a stat block.
    if len(filled) > MOST_COLUMNS or any(layout.familiarity("\t".join(row)) > 3 for row in filled):
        return []
    return layout.read_rows(list(zip_longest(*(row[: MOST_SHEETS + 2] for row in filled), fillvalue="")))


def _read_as_blocks(rows: Rows, layout: Layout) -> list[Reading]:
    try:
        return layout.read(joined(rows))
    except Refusal as refusal:
        raise Refusal(
            "No row of headings has a Name column, so this was read as a stat block. {cause}", cause=refusal.message
        ) from None


def joined(rows: Rows) -> str:
    """Rows as lines of text, with tabs between their cells."""
    return "\n".join("\t".join(row) for row in rows)
