"""The cards and the form of /table. All but that of a roll are for a GM's eyes only."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.records.entries import TableRoll
from bot.records.random_tables import RandomTable
from bot.table.core import people
from bot.table.core.snapshot import Table
from bot.table.random_tables import finding
from bot.table.random_tables.keeping import LONGEST_NAME, Added
from bot.ui.core.cards import Card, Colour, as_fields, notice, paged
from bot.ui.core.controls import Box, Button, Form, Style, Tap, Verb
from bot.ui.core.markdown import bold, escape, lines
from bot.words import random_table_words
from rules.errors import Refusal
from rules.language import Name, all_of, dice_notation, quoted, say, say_plural
from rules.random_tables.rows import span

NAME, ROWS = "name", "text"
"""The keys of the form's boxes."""


def form(table: Table, answers: Mapping[str, str]) -> Form:
    """The form for pasted rows."""
    example = say("01-10 A pedlar\n11-60 2d6 wolves\n61-00 A chest with [Loot]")
    boxes = [
        Box(ROWS, say("Rows, one to a line"), answers.get(ROWS, ""), example, long=True, required=True),
        Box(NAME, say("The table's name"), answers.get(NAME, ""), required=True, limit=LONGEST_NAME),
    ]
    return Form(say("Add a table"), Tap(Verb.TABLE_TYPED, table.id), boxes)


def unread(table: Table, refusal: Refusal, kept: int) -> Card:
    """Why a form was refused, with a button that opens it again as it was filled in."""
    again = Button(say("Fix it"), Tap(Verb.TABLE_RETYPE, table.id, kept), Style.MAIN)
    return Card(text=escape(str(refusal)), colour=Colour.FAILURE, rows=[[again]])


def added(table: Table, made: Added) -> Card:
    """A table as it was understood."""
    new = made.random_table
    told = [say("It replaces the table of that name. /gm undo brings that back.")] * made.replaced
    if lookup := finding.lookups(table).get(new.lookup):
        told.append(say("Cards now look up {name} in this table by themselves.", name=Name(lookup.name)))
    told += [f"⚠️ {each}" for each in made.warnings]
    return replace(
        rows(table, new, 0),
        title=say("Saved: {name}", name=escape(new.name)),
        colour=Colour.SUCCESS,
        fields=as_fields(say("Notes"), list(map(escape, told))),
    )


def rows(table: Table, shown: RandomTable, page: int) -> Card:
    """A page of one table's rows."""
    told = [f"{bold(span(row.low, row.high))} {escape(row.text)}" for row in shown.rows]
    return paged(escape(shown.name), told, Tap(Verb.TABLES, table.id, shown.id), page, footer=_summary(table, shown))


def listing(table: Table, tables: Sequence[RandomTable], page: int) -> Card:
    """A page of the campaign's tables."""
    told = [f"{bold(escape(each.name))} · {_summary(table, each)}" for each in tables]
    missing = [Name(each.name) for key, each in finding.lookups(table).items() if not finding.standing_for(table, key)]
    footer = say("Cards would also look up: {names}.", names=all_of(missing)) if missing else ""
    told = told or [say("There are no tables yet. Give one with /table add.")]
    return paged(say("Tables"), told, Tap(Verb.TABLES, table.id), page, footer=footer)


def _summary(table: Table, shown: RandomTable) -> str:
    facts = [dice_notation(str(shown.dice)), say_plural("{count} row", "{count} rows", len(shown.rows))]
    return " · ".join(facts + [say("looked up by cards")] * (shown.lookup in finding.lookups(table)))


def deleted(gone: RandomTable, naming: Sequence[RandomTable]) -> Card:
    """That a table has been deleted, and which others still name it."""
    told = [say("The table {name} was deleted. /gm undo brings it back.", name=quoted(gone.name))]
    if naming:
        told.append(say("Its name stays as text in {tables}.", tables=all_of([quoted(each.name) for each in naming])))
    return notice(lines(*told))


def rolled(table: Table, roll: TableRoll) -> Card:
    """What a roll gave, and then the die of each table that it led to."""
    first, *nested = (escape(random_table_words.die(each)) for each in roll.draw.with_nested)
    result = escape(people.with_names(table, random_table_words.result(roll.draw)))
    return Card(f"🎲 {first}", lines(result, *(f"↳ {each}" for each in nested)), author=roll.who.name)
