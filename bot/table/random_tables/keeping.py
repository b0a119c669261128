"""/table add and /table delete."""

from msgspec import Struct

from bot.records import events
from bot.records.base import Note
from bot.records.entries import Audience
from bot.records.random_tables import RandomTable
from bot.table.core.acts import Act, Visit
from bot.table.core.snapshot import Table
from bot.table.options.typed_options import HINT
from bot.table.random_tables import finding, nesting
from rules.errors import Refusal
from rules.language import Message, all_of, grouped, quoted
from rules.random_tables import inserts, rows
from rules.random_tables.reading import Reading

LONGEST_NAME = 60
MOST_TABLES = 100
MOST_TEXT = 300_000
"""Characters in all of a campaign's tables, which are kept in memory with it."""
MOST_NAMED = 50
"""How many different tables the rows of one may name."""


class Added(Struct, frozen=True):
    """A table that has been stored, with what its writer should check."""

    random_table: RandomTable
    replaced: bool
    warnings: tuple[Message, ...]


def name_for(visit: Visit, typed: str) -> str:
    """The name that a new table would have. It refuses a player, and a name that cannot be used."""
    visit.require_gm(Message("Only a GM can add a table."))
    name = " ".join(typed.partition(HINT)[0].replace("\0", "").split())
    if not 0 < len(name) <= LONGEST_NAME or "[" in name or "]" in name:
        raise Refusal("A table's name has 1 to {most} characters, and no square brackets.", most=LONGEST_NAME)
    return name


def add(act: Act, typed: str, reading: Reading) -> Added:
    """Store a table, in place of any that has its name."""
    name = name_for(act, typed)
    old, lookup = finding.called(act.table, name), finding.lookup_called(act.table, name)
    new = RandomTable(old.id if old else act.id, act.caller.user, name, reading.dice, reading.rows, lookup)
    _check_rows(new)
    act.put(new)
    check_together(act.table)
    act.log(events.RandomTableChanged("replace" if old else "add", note=act.note(name)), Audience.GMS)
    return Added(new, bool(old), (*reading.warnings, *_without_effect(act.table, new)))


def delete(act: Act, name: str) -> tuple[RandomTable, list[RandomTable]]:
    """Delete the table with just this name. Gives it, and the others that name it."""
    act.require_gm(Message("Only a GM can delete a table."))
    found = finding.called(act.table, name)
    if not found:
        raise finding.unknown(act, name)
    naming = [
        each
        for each in finding.listed(act)
        if any(finding.called(act.table, named) is found for named in nesting.names_in(each))
    ]
    act.drop(found)
    act.log(events.RandomTableChanged("delete", note=Note(found.name, found.writer)), Audience.GMS)
    return found, naming


def check_together(table: Table) -> None:
    """Refuse a campaign's tables if they are too many, too large, or lead to one another without end."""
    tables = table.all(RandomTable).values()
    if len(tables) > MOST_TABLES or sum(rows.size(each.rows) for each in tables) > MOST_TEXT:
        raise Refusal(
            "A campaign holds up to {most} tables, with {characters} characters in all. Make room with /table delete.",
            most=MOST_TABLES,
            characters=grouped(MOST_TEXT),
        )
    nesting.check(table)


def is_sound(random_table: RandomTable) -> bool:
    """Whether a table from an archive could have been added. Rows that could not are refused."""
    rows.check(random_table.rows, random_table.dice)
    return 0 < len(random_table.name) <= LONGEST_NAME and len(nesting.names_in(random_table)) <= MOST_NAMED


def _check_rows(new: RandomTable) -> None:
    if len(nesting.names_in(new)) > MOST_NAMED:
        raise Refusal("One table can name up to {most} others. Use square brackets only for those.", most=MOST_NAMED)
    for row in new.rows:
        try:
            inserts.check_dice(row.text)
        except Refusal as refusal:
            numbers = rows.span(row.low, row.high)
            raise Refusal(
                "The dice in the row {numbers} cannot be rolled. {reason}", numbers=numbers, reason=refusal.message
            ) from None


def _without_effect(table: Table, new: RandomTable) -> list[Message]:
    found = []
    if missing := [quoted(name) for name in nesting.names_in(new) if not finding.called(table, name)]:
        found.append(Message("No table is called {names} yet. Until one is, that stays text.", names=all_of(missing)))
    if lookup := finding.lookups(table).get(new.lookup):
        below, above = (1, new.dice.lowest - 1), (new.dice.highest + 1, lookup.highest)
        if gaps := [rows.span(low, high) for low, high in (below, above) if low <= high]:
            found.append(
                Message("There is a gap at {numbers}, where cards have no text of yours.", numbers=all_of(gaps))
            )
        if new.dice.highest > lookup.highest:
            found.append(Message("Cards look up no number above {highest}.", highest=lookup.highest))
    return found
