"""Every statement that an action can cause, compiled once for the database in use."""

from collections.abc import Callable
from enum import IntEnum, auto
from importlib import import_module
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import Dialect, Table, bindparam, null, true
from sqlalchemy.sql.dml import UpdateBase

from bot.storage.rows import Row
from bot.storage.schema import actions, campaigns, entries, facts, posts, records, servers, unsent


class Write(IntEnum):
    """A batch runs its statements in this order."""

    ACTION = auto()
    SERVER = auto()
    CAMPAIGN = auto()
    RECORD = auto()
    DROP = auto()
    ENTRY = auto()
    SPARED = auto()
    UNDONE = auto()
    CANCELLED = auto()
    REINSTATED = auto()
    REVEALED = auto()
    MOVED = auto()
    FORGET = auto()
    UNSENT = auto()
    POST = auto()
    SENT = auto()
    FACT = auto()


class Statement(NamedTuple):
    sql: str
    arrange: Callable[[Row], Row] | None
    """Puts a row's values in the order of the placeholders, where the two differ."""


def compile_statements(dialect: Dialect) -> dict[Write, Statement]:
    insert = import_module(f"sqlalchemy.dialects.{dialect.name}").insert

    def compiled(statement: UpdateBase, names: list[str]) -> Statement:
        sql: Any = statement.compile(dialect=dialect)
        order = [names.index(name) for name in sql.positiontup]
        return Statement(str(sql), None if order == sorted(order) else itemgetter(*order))

    def add(table: Table) -> Statement:
        return compiled(table.insert(), table.c.keys())

    def put(table: Table) -> Statement:
        statement = insert(table)
        values = {column.name: statement.excluded[column.name] for column in table.c if not column.primary_key}
        return compiled(statement.on_conflict_do_update(index_elements=table.primary_key, set_=values), table.c.keys())

    def mark(column: str, by: str, value: Any = None) -> Statement:
        # An action's entries come no earlier than its own id, so this reads only the end of the log.
        where = (
            entries.c.campaign == bindparam("of"),
            entries.c.id >= bindparam("since"),
            entries.c[by] == bindparam("which"),
        )
        marking = entries.update().where(*where).values({column: true() if value is None else value})
        return compiled(marking, ["of", "since", "which", "to"])

    forgetting = actions.update().where(
        actions.c.campaign == bindparam("of"),
        actions.c.id.between(bindparam("first"), bindparam("last")),
        actions.c.changes.is_not(None),
    )

    def drop(table: Table) -> Statement:
        key = table.primary_key.columns
        return compiled(table.delete().where(*(column == bindparam(column.name) for column in key)), key.keys())

    return {
        Write.ACTION: add(actions),
        Write.SERVER: put(servers),
        Write.CAMPAIGN: add(campaigns),
        Write.RECORD: put(records),
        Write.DROP: drop(records),
        Write.ENTRY: add(entries),
        Write.SPARED: mark("action", "id", bindparam("to")),
        Write.UNDONE: mark("undone", "action"),
        Write.CANCELLED: mark("cancelled_by", "id", bindparam("to")),
        Write.REINSTATED: mark("cancelled_by", "cancelled_by", bindparam("to")),
        Write.REVEALED: mark("revealed", "card"),
        Write.MOVED: mark("channel", "card", bindparam("to")),
        Write.FORGET: compiled(forgetting.values(changes=null()), ["of", "first", "last"]),
        Write.UNSENT: add(unsent),
        Write.POST: put(posts),
        Write.SENT: drop(unsent),
        Write.FACT: put(facts),
    }
