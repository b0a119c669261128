"""Finds the tables of skills or talents in a spreadsheet, such as a list of every skill with some ticked."""

import re
from collections.abc import Sequence

from msgspec import Struct

from rules.language import Message
from rules.sheet_reading.text import LONGEST_NAME
from rules.sheet_reading.vocabulary import HINTS, LABELS, plain, plain_cell

MOST_CHECKLISTS = 20
UNCLEAR_MARK = Message("It is not certain whether {text} is ticked, so it was left out. Mark it with an x.")

_LEVEL = re.compile(r"\+?\d{1,3}%?")
_MASTERY_HEADING = re.compile(r"\+?[12]0 ?%?")

Rows = list[list[str]]


class Checklist(Struct, frozen=True):
    """The skills or talents that one table gives to one character."""

    field: str
    owner: str
    """The character's name, if the table gives it."""
    items: list[str] = []
    doubtful: list[str] = []
    """The items whose mark is neither a tick nor plainly none."""

    def add(self, name: str, marks: Sequence[tuple[str, str]]) -> None:
        """Add an item if it is taken. `marks` are (heading, cell) pairs, and an item with none at all is taken."""
        levels = [level_of(heading, cell) for heading, cell in marks]
        has_tick_column = any(heading in HINTS["taken"] for heading, _ in marks)
        # A level of 0 is often filled in for every skill, so only a tick then shows which are taken.
        taken = [level for level in levels if level not in (None, "?") and not (level == "0" and has_tick_column)]
        if "?" in levels:
            self.doubtful.append(" ".join([name, *(cell for _, cell in marks)]).strip())
        elif taken or not marks:
            highest = max((int(level) for level in taken if level), default=0)
            self.items.append(f"{name} +{highest}" if highest else name)


def level_of(heading: str, cell: str) -> str | None:
    """What a cell says of its item: None for not taken, "" for taken, a level in digits, or "?" for unclear."""
    mark = plain(cell.strip()).removesuffix("\ufe0f")
    if _LEVEL.fullmatch(mark) and (heading in HINTS["level"] or mark not in ("0", "1")):
        return str(int(mark.strip("+%")))
    if mark in HINTS["unticked"]:
        return None
    if mark in HINTS["ticked"] or mark in HINTS["taken"]:
        return heading.strip("+ %") if _MASTERY_HEADING.fullmatch(heading) else ""
    return "?"


def list_field(cell: str) -> str:
    """The field, skills or talents, of a list that this cell could head."""
    words = plain_cell(cell) if len(cell) <= LONGEST_NAME else ""
    field = "skills" if words in HINTS["skill"] else LABELS.get(words, "")
    return field if field in ("skills", "talents") else ""


def take_checklists(rows: Rows) -> tuple[Rows, list[Checklist]]:
    """Find the tables with ticks or levels among a character's other cells. Return the rows without them, and them."""
    rows, found = [list(row) for row in rows], list[Checklist]()
    tried = 0
    for top, row in enumerate(rows):
        for left, cell in enumerate(row):
            if not (field := list_field(cell)) or any(LABELS.get(plain_cell(each)) == "name" for each in row):
                continue
            if (tried := tried + 1) > MOST_CHECKLISTS:
                return rows, found
            body = _body(rows, top, left)
            if not (marks := _mark_columns(row, left, body)):
                continue
            found.append(Checklist(field, ""))
            for each in body:
                found[-1].add(each[left].strip(), [(heading, _cell(each, at)) for at, heading in marks.items()])
            right = max(_right_edge(row, left), max(marks) + 1)
            for each in (row, *body):
                each[left:right] = [""] * len(each[left:right])
    return [row if any(row) else [] for row in rows], found


def read_list_tab(title: str, rows: Rows, names: Sequence[str]) -> list[Checklist]:
    """Read a worksheet that has only skills or talents. `names` are the characters on the other worksheets."""
    rows = [row for row in rows if row]
    known = {plain_cell(name) for name in names}
    top = next((at for at, row in enumerate(rows[:MOST_CHECKLISTS]) if any(map(list_field, row))), None)
    field = next(filter(None, map(list_field, title.split())), "")
    if top is None:
        left = next(at for at, cell in enumerate(rows[0]) if cell)
        if not field or any(plain_cell(cell) in known for cell in rows[0]):
            return []
        rows, top = [[""] * left + [field], *rows], 0
    headings = [plain_cell(cell) for cell in rows[top]]
    lists = {at: list_field(cell) for at, cell in enumerate(rows[top]) if list_field(cell)}
    who = next((at for at, heading in enumerate(headings) if LABELS.get(heading) == "name"), None)
    owners = [at for at, heading in enumerate(headings) if heading in known]
    if who is None and not owners and (ticked := take_checklists(rows)[1]):
        return ticked
    found: dict[tuple[str, str], Checklist] = {}
    for left, field in list(lists.items())[:MOST_CHECKLISTS]:
        marks, owner = _mark_columns(rows[top], left, []), ""
        for row in rows[top + 1 :]:
            owner = owner if who is None else _cell(row, who) or owner
            if not (name := _cell(row, left)) or list_field(name):
                continue
            # With a column for each character, that column holds the ticks.
            shares = {rows[top][at]: {at: ""} for at in owners} or {owner: marks}
            for whose, columns in shares.items():
                checklist = found.setdefault((field, whose), Checklist(field, whose))
                checklist.add(name, [(heading, _cell(row, at)) for at, heading in columns.items()])
    return list(found.values())


def _body(rows: Rows, top: int, left: int) -> Rows:
    """The rows under a table's headings, as far as an empty cell or a label. Ruled lines are among them."""
    body: Rows = []
    for at in range(top + 1, len(rows)):
        name = _cell(rows[at], left)
        if not name and ((rows[at] and body) or _starts_other_table(rows, at + 1, left)):
            break
        if list_field(name) or plain_cell(name.partition(":")[0]) in LABELS:
            break
        if name:
            body.append(rows[at])
    return body


def _starts_other_table(rows: Rows, at: int, left: int) -> bool:
    """Whether the row after an empty one has more than an item and its marks, such as a profile's number."""
    if at == len(rows):
        return True
    return any(level_of("", cell) not in (None, "", "10", "20") for cell in rows[at][left + 1 : left + 2])


def _mark_columns(headings: list[str], left: int, body: Rows) -> dict[int, str]:
    """The columns of ticks and levels that belong to a list, each with its plain heading."""
    columns = {at: plain_cell(headings[at]).rstrip("?") for at in range(left + 1, _right_edge(headings, left))}
    marks = {
        at: heading
        for at, heading in columns.items()
        if heading in HINTS["taken"] or heading in HINTS["level"] or _MASTERY_HEADING.fullmatch(heading)
    }
    if any(heading in HINTS["taken"] for heading in marks.values()):
        return marks
    # Under any other heading, or none, a column of nothing but ticks and gaps is one of ticks too.
    for at in {*columns, left + 1} - set(marks):
        levels = {level_of("", _cell(row, at)) for row in body}
        if "" in levels and levels <= {"", None}:
            marks[at] = "taken"
    return marks


def _right_edge(headings: list[str], left: int) -> int:
    """The index just past a table's last heading."""
    after = range(left + 1, len(headings))
    return next((at for at in after if not headings[at].strip() or list_field(headings[at])), len(headings))


def _cell(row: list[str], at: int) -> str:
    return row[at].strip() if at < len(row) else ""
