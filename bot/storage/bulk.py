"""Work on whole campaigns. It goes a few rows at a time and rests, so that other tables' rolls get in between."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from sqlalchemy import ColumnElement, Executable, Table, bindparam, select, tuple_

from bot.background.pacing import Pace
from bot.background.worker import WorkerLost
from bot.records.actions import KINDS, Action, AnyRecord, kind_of
from bot.records.entries import Entry
from bot.storage import rows
from bot.storage.database import Database
from bot.storage.schema import actions, campaigns, entries, facts, records
from bot.storage.statements import Write
from bot.storage.store import Store
from bot.storage.writer import Writes

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncConnection

T = TypeVar("T")
PAGE = 250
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
async def writing(store: Store, generation: int | None = None) -> AsyncIterator["AsyncConnection"]:
    """A short transaction, between two of the writer's. `generation` is that in which its data was read, if any was."""
    async with store.writer.turn, store.database.transaction() as connection:
        if generation is not None:
            store.database.check_generation(generation)
        yield connection


# Reading


async def records_of(query: Query, campaign: int, *, live: bool | None = None) -> AsyncIterator[list[AnyRecord]]:
    # Not a plain equality, for which SQLite would take the index on `live` and then sort it all for every page.
    where = [] if live is None else [records.c.live != (not live)]
    pace = Pace()
    async for found in pages(query, records, *where, campaign=campaign):
        yield [rows.read_record(row.data) for row in found]
        await pace.rest()


async def entries_of(query: Query, campaign: int) -> AsyncIterator[list[Entry]]:
    """All of a campaign's entries, whoever may see them."""
    pace = Pace()
    async for found in pages(query, entries, campaign=campaign, columns=list(rows.ENTRY_COLUMNS)):
        yield [rows.read_entry(row) for row in found]
        await pace.rest()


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


def adding(campaign: int, piece: Piece) -> tuple[Write, rows.Row]:
    """The write that stores an archive's record or entry as it is."""
    if isinstance(piece, Entry):
        return Write.ENTRY, rows.entry_row(campaign, piece)
    return Write.RECORD, rows.record_row(campaign, piece)


# Each `edit` below is called in the worker.


async def rewrite_entries(store: Store, campaign: int, edit: Callable[[Entry], Entry]) -> None:
    """Every column is worked out afresh, so that none keeps what the content has lost."""
    found = pages(store.query, entries, campaign=campaign, columns=list(rows.ENTRY_COLUMNS))
    await _exchange(store, entries, campaign, found, partial(_edited_entries, campaign, edit))


def _edited_entries(campaign: int, edit: Callable[[Entry], Entry], found: list[rows.Row]) -> list[rows.Row]:
    return [rows.entry_row(campaign, new) for old in map(rows.read_entry, found) if (new := edit(old)) != old]


async def rewrite_records(store: Store, campaign: int, edit: Callable[[AnyRecord], AnyRecord | None]) -> None:
    """A record that `edit` makes nothing of is dropped."""
    generation, pace = store.database.generation, Pace(short=0)
    async for found in pages(store.query, records, campaign=campaign):
        if writes := await _surely(pace, partial(_edited_records, campaign, edit, [row.data for row in found])):
            store.database.check_generation(generation)
            await store.writer.commit(writes)


def _edited_records(campaign: int, edit: Callable[[AnyRecord], AnyRecord | None], found: list[str]) -> Writes:
    return [
        adding(campaign, new) if new else (Write.DROP, (campaign, KINDS[kind_of(old)], old.id))
        for old in map(rows.read_record, found)
        if (new := edit(old)) != old
    ]


async def rewrite_actions(store: Store, campaign: int, edit: Callable[[Action], Action]) -> None:
    """Edit the actions that still have their changes."""
    found = pages(
        store.query, actions, _CHANGING, campaign=campaign, columns=list(actions.c["id", "interaction", "changes"])
    )
    await _exchange(store, actions, campaign, found, partial(_edited_actions, campaign, edit))


def _edited_actions(campaign: int, edit: Callable[[Action], Action], found: list[rows.Row]) -> list[rows.Row]:
    stored = [(Action(id_, rows.read_changes(changes)), interaction) for id_, interaction, changes in found]
    return [rows.action_row(campaign, new, interaction) for old, interaction in stored if (new := edit(old)) != old]


async def drop_fact(store: Store, name: str) -> None:
    async with writing(store) as connection:
        await connection.execute(facts.delete().where(facts.c.name == name))


async def _exchange(
    store: Store,
    table: Table,
    campaign: int,
    every_page: AsyncIterator[Sequence[Any]],
    edited: Callable[[list[rows.Row]], list[rows.Row]],
) -> None:
    """Store what `edited` makes of each page in place of the rows with the same ids."""
    generation, pace = store.database.generation, Pace(short=0)
    async for found in every_page:
        if changed := await _surely(pace, partial(edited, list(map(tuple, found)))):
            new = [dict(zip(table.c.keys(), row, strict=True)) for row in changed]
            async with writing(store, generation) as connection:
                old = table.c.id.in_([row["id"] for row in new])
                await connection.execute(table.delete().where(table.c.campaign == campaign, old))
                await connection.execute(table.insert(), new)


async def _surely(pace: Pace, job: Callable[[], T]) -> T:
    """Edit a page in the worker or, if that is lost, here, so that no rewriting stops halfway for want of it."""
    try:
        return await pace.do(job)
    except WorkerLost:
        return await asyncio.to_thread(job)
