"""Finds the tables of skills or talents in a spreadsheet, such as a list of every skill with some ticked."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest

from msgspec import Struct

from rules.language import Message
from rules.sheet_reading.text import LONGEST_NAME
from rules.sheet_reading.vocabulary import HINTS, LABELS, plain, plain_cell

MOST_CHECKLISTS = 20
UNCLEAR_MARK = Message("It is not certain whether {text} is ticked, so it was left out. Mark it with an x.")

_WIDEST = 200
_MOST_HEADINGS = 12
_LEVEL = re.compile(r"\+?\d{1,3}%?")
_OWN_DAMAGE = re.compile(r"SB ?[-+−–] ?\d{1,2}", re.IGNORECASE)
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
    for top, left in islice(_list_headings(rows), MOST_CHECKLISTS):
        headings, body = rows[top], _body(rows, top, left)
        if marks := _mark_columns(headings, left, body) if list_field(headings[left]) else {}:
            found.append(_read_checklist(headings[left], left, marks, body))
        elif _is_described(headings, left, body):
            found.append(_read_described(headings, left, body))
        else:
            continue
        table = slice(min([left, *marks]), max(_right_edge(headings, left), max(marks, default=0) + 1))
        for row in (headings, *body):
            row[table] = [""] * len(row[table])
    return [row if any(row) else [] for row in rows], found


def _list_headings(rows: Rows) -> Iterator[tuple[int, int]]:
    """The row and column of each cell that could head a checklist. One among the headings of characters cannot."""
    for top, row in enumerate(rows):
        columns = [at for at, cell in enumerate(row[:_WIDEST]) if cell and _table_field(cell)]
        has_name = bool(columns) and _name_column(row) is not None
        yield from ((top, left) for left in columns if not has_name or (left and not row[left - 1].strip()))


def _table_field(cell: str) -> str:
    """The field of a table that this cell could head, which may also be weapons or armour."""
    field = LABELS.get(plain_cell(cell), "") if len(cell) <= LONGEST_NAME else ""
    return field if field in ("weapons", "armour") else list_field(cell)


def _is_described(headings: list[str], left: int, body: Rows) -> bool:
    """Whether a table stands by itself and has columns about its items, as "Weapon, Damage, Range" does."""
    others = [plain_cell(cell) for cell in headings[left + 1 : _right_edge(headings, left)]]
    # Numbers beside skills may be masteries, or the totals of skills that are not taken.
    if list_field(headings[left]) == "skills" and any(
        _LEVEL.fullmatch(cell.strip()) for row in body for cell in row[left + 1 : left + 1 + len(others)]
    ):
        return False
    stands_alone = not left or not headings[left - 1].strip()
    return stands_alone and not HINTS["about"].isdisjoint(others[:2]) and not any(map(str.isdecimal, others))


def _read_described(headings: list[str], left: int, body: Rows) -> Checklist:
    """Read a table's items, each with a weapon's own damage or an armour's points if it gives them."""
    checklist = Checklist(_table_field(headings[left]), "")
    for row in body:
        columns = [(plain_cell(headings[at]), _cell(row, at)) for at in range(left + 1, _right_edge(headings, left))]
        figures = [
            cell
            for heading, cell in columns
            if (checklist.field == "weapons" and _OWN_DAMAGE.fullmatch(cell))
            or (checklist.field == "armour" and heading in ("ap", "points", "pz") and cell.isdecimal())
        ]
        checklist.items.append(f"{_cell(row, left)} ({figures[0]})" if figures else _cell(row, left))
    return checklist


def _read_checklist(heading: str, left: int, marks: dict[int, str], body: Rows) -> Checklist:
    checklist = Checklist(list_field(heading), "")
    # With no column of ticks and no level of 0, a bare row may be an untrained skill or one with no mastery.
    shows_taken = not HINTS["taken"].isdisjoint(marks.values()) or any(
        _cell(row, at).strip("+%") == "0" for row in body for at in marks
    )
    bare = []
    for row in body:
        cells = [(marks[at], _cell(row, at)) for at in sorted(marks)]
        if shows_taken or any(cell for _, cell in cells):
            checklist.add(_cell(row, left), cells)
        else:
            bare.append(_cell(row, left))
    checklist.doubtful.extend([", ".join(bare)] if bare else [])
    return checklist


def read_list_tab(title: str, rows: Rows, names: Sequence[str]) -> list[Checklist]:
    """Read a worksheet that has only skills or talents. `names` are the characters on the other worksheets."""
    known = {plain_cell(part) for name in names for part in (name, name.partition(" ")[0])}
    if not (rows := _from_headings(title, [row for row in rows if row], known)):
        return []
    headings, *body = rows
    who, owners = _name_column(headings), [at for at, cell in enumerate(headings) if plain_cell(cell) in known]
    if who is None and not owners and (ticked := take_checklists(rows)[1]):
        return ticked
    found: dict[tuple[str, str], Checklist] = {}
    for left in [at for at, cell in enumerate(headings) if list_field(cell)][:MOST_CHECKLISTS]:
        field, marks, owner = list_field(headings[left]), _mark_columns(headings, left, []), ""
        for row in body:
            owner = owner if who is None else _cell(row, who) or owner
            if not (name := _cell(row, left)) or list_field(name):
                field = list_field(name) or field
                continue
            # A column for each character holds their ticks. Beside an owner's name, a skill needs no level.
            own = [
                (heading, _cell(row, at))
                for at, heading in marks.items()
                if _cell(row, at) or heading in HINTS["taken"]
            ]
            shares = {headings[at]: [("", _cell(row, at))] for at in owners} or {owner: own}
            for whose, cells in shares.items():
                found.setdefault((field, whose), Checklist(field, whose)).add(name, cells)
    return list(found.values())


def _from_headings(title: str, rows: Rows, names: set[str]) -> Rows:
    """A worksheet's rows from its headings on. Where only its title says what it lists, a heading is supplied."""
    for at, row in enumerate(rows[:MOST_CHECKLISTS]):
        is_title = sum(map(bool, row)) == 1 and any(
            list_field(cell) for below in rows[at + 1 : at + 2] for cell in below
        )
        if any(map(list_field, row)) and not is_title:
            return rows[at:]
    field = next(filter(None, map(list_field, title.split())), "")
    if not field:
        return []
    if len(rows) <= _WIDEST and any(plain_cell(row[0]) in names for row in rows):  # A character in each row.
        rows = [list(column) for column in zip_longest(*rows, fillvalue="")]
    if any(plain_cell(cell) in names for cell in rows[0]):
        return [[field, *rows[0][1:]], *rows[1:]]
    return [[""] * next((at for at, cell in enumerate(rows[0]) if cell), 0) + [field], *rows]


def _name_column(headings: list[str]) -> int | None:
    return next((at for at, cell in enumerate(headings) if LABELS.get(plain_cell(cell)) == "name"), None)


def _body(rows: Rows, top: int, left: int) -> Rows:
    """The rows under a table's headings, as far as an empty cell or a label."""
    body: Rows = []
    for at in range(top + 1, len(rows)):
        name = _cell(rows[at], left)
        if not name and ((rows[at] and body) or _starts_other_table(rows, at + 1, left)):
            break
        if list_field(name) or plain_cell(name.partition(":")[0]) in LABELS:
            break
        if name.strip("-:"):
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
    if not marks and left and plain_cell(headings[left - 1]).rstrip("?") in HINTS["taken"]:
        marks[left - 1] = "taken"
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
    after = range(left + 1, min(len(headings), left + _MOST_HEADINGS))
    return next((at for at in after if not headings[at].strip() or list_field(headings[at])), after.stop)


def _cell(row: list[str], at: int) -> str:
    return row[at].strip() if at < len(row) else ""
