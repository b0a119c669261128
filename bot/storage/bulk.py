"""Work on whole campaigns. It goes a few rows at a time, so that other tables' rolls get in between."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import ColumnElement, Executable, Table, bindparam, select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.records.actions import KINDS, Action, AnyRecord, kind_of
from bot.records.entries import Entry
from bot.storage import rows
from bot.storage.database import Database
from bot.storage.schema import actions, campaigns, entries, facts, records
from bot.storage.statements import Write
from bot.storage.store import Store

PAGE = 100
_CHANGING = actions.c.changes.is_not(None)
Piece = AnyRecord | Entry
Query = Callable[..., Awaitable[Sequence[Any]]]


async def pages(
    query: Query,
    table: Table,
    *where: ColumnElement[bool],
    campaign: int | None = None,
    columns: Sequence[Any] = (),
    size: int = PAGE,
) -> AsyncIterator[Sequence[Any]]:
    """A table's rows, or one campaign's, in the order of their keys. No statement stays open between pages."""
    own = [] if campaign is None else [table.c.campaign == campaign]
    key = [column for column in table.primary_key if not (own and column.name == "campaign")]
    first = select(*(columns or table.c)).where(*own, *where).order_by(*key).limit(size)
    later = first.where(tuple_(*key) > tuple_(*(bindparam(f"last_{each.name}", type_=each.type) for each in key)))
    found = await query(first)
    while found:
        yield found
        last = {f"last_{each.name}": found[-1]._mapping[each] for each in key}
        found = await query(later, **last) if len(found) == size else []


@asynccontextmanager
async def snapshot(database: Database) -> AsyncIterator[Query]:
    """Like `Store.query`, but it sees one moment throughout."""
    async with database.snapshot() as connection:

        async def query(statement: Executable, **values: Any) -> Sequence[Any]:
            return (await connection.execute(statement, values)).all()

        yield query


@asynccontextmanager
async def writing(store: Store, generation: int | None = None) -> AsyncIterator[AsyncConnection]:
    """A short transaction, between two of the writer's. `generation` is that in which its data was read, if any was."""
    async with store.writer.turn, store.database.transaction() as connection:
        if generation is not None:
            store.database.check_generation(generation)
        yield connection


# Reading


async def records_of(query: Query, campaign: int, *, live: bool | None = None) -> AsyncIterator[list[AnyRecord]]:
    # Not a plain equality, for which SQLite would take the index on `live` and then sort it all for every page.
    where = [] if live is None else [records.c.live != (not live)]
    async for found in pages(query, records, *where, campaign=campaign):
        yield [rows.read_record(row.data) for row in found]


async def entries_of(query: Query, campaign: int) -> AsyncIterator[list[Entry]]:
    """All of a campaign's entries, whoever may see them."""
    async for found in pages(query, entries, campaign=campaign, columns=list(rows.ENTRY_COLUMNS)):
        yield [rows.read_entry(row) for row in found]


async def acted_since(store: Store, id_: int, but: int) -> bool:
    """Whether any server but one has an action later than this id."""
    elsewhere = select(campaigns.c.id).where(campaigns.c.id == actions.c.campaign, campaigns.c.server != but).exists()
    return bool(await store.query(select(actions.c.id).where(actions.c.id > id_, elsewhere).limit(1)))


async def has_entries_by(store: Store, campaign: int, user: int) -> bool:
    """Whether a user has made any entry in a campaign."""
    theirs = select(entries.c.id).where(entries.c.campaign == campaign, entries.c.author == user)
    return bool(await store.query(theirs.limit(1)))


async def played_since(store: Store, server: int, at: int) -> bool:
    """Whether any of a server's users has made an entry after this time."""
    ours = entries.c.campaign.in_(select(campaigns.c.id).where(campaigns.c.server == server))
    return bool(await store.query(select(entries.c.id).where(ours, entries.c.at > at, entries.c.author != 0).limit(1)))


async def facts_starting(store: Store, prefix: str) -> list[str]:
    return [row.value for row in await store.query(select(facts.c.value).where(facts.c.name.startswith(prefix)))]


# Writing


async def add(store: Store, campaign: int, pieces: Sequence[Piece]) -> None:
    """Store an archive's records and entries as they are."""
    writes = [
        (Write.ENTRY, rows.entry_row(campaign, piece))
        if isinstance(piece, Entry)
        else (Write.RECORD, rows.record_row(campaign, piece))
        for piece in pieces
    ]
    await store.writer.commit(writes)


async def rewrite_entries(store: Store, campaign: int, edit: Callable[[Entry], Entry]) -> None:
    """Every column is worked out afresh, so that none keeps what the content has lost."""
    generation = store.database.generation
    async for found in entries_of(store.query, campaign):
        if edited := [new for old in found if (new := edit(old)) != old]:
            gone = entries.c.id.in_([entry.id for entry in edited])
            await _exchange(
                store, generation, entries, campaign, gone, [rows.entry_row(campaign, each) for each in edited]
            )


async def rewrite_records(store: Store, campaign: int, edit: Callable[[AnyRecord], AnyRecord | None]) -> None:
    """A record that `edit` makes nothing of is dropped."""
    generation = store.database.generation
    async for found in records_of(store.query, campaign):
        if edited := [(old, new) for old in found if (new := edit(old)) != old]:
            store.database.check_generation(generation)
            await store.writer.commit(
                [
                    (Write.RECORD, rows.record_row(campaign, new))
                    if new
                    else (Write.DROP, (campaign, KINDS[kind_of(old)], old.id))
                    for old, new in edited
                ]
            )


async def rewrite_actions(store: Store, campaign: int, edit: Callable[[Action], Action]) -> None:
    generation = store.database.generation
    async for found in pages(store.query, actions, _CHANGING, campaign=campaign):
        stored = [(Action(row.id, rows.read_changes(row.changes)), row.interaction) for row in found]
        if edited := [(new, interaction) for old, interaction in stored if (new := edit(old)) != old]:
            gone = actions.c.id.in_([action.id for action, _ in edited])
            await _exchange(
                store, generation, actions, campaign, gone, [rows.action_row(campaign, *each) for each in edited]
            )


async def drop_fact(store: Store, name: str) -> None:
    async with writing(store) as connection:
        await connection.execute(facts.delete().where(facts.c.name == name))


async def _exchange(
    store: Store, generation: int, table: Table, campaign: int, old: ColumnElement[bool], new: list[rows.Row]
) -> None:
    async with writing(store, generation) as connection:
        await connection.execute(table.delete().where(table.c.campaign == campaign, old))
        await connection.execute(table.insert(), [dict(zip(table.c.keys(), row, strict=True)) for row in new])
