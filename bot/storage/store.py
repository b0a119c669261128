"""Reading and writing the state of servers and campaigns."""

import asyncio
import logging
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import astuple
from sqlalchemy import ColumnElement, Connection, Executable, bindparam, func, select

from bot.records.actions import KINDS, Action, AnyRecord, Change, Post, Unsent, kind_of
from bot.records.base import Record
from bot.records.campaigns import Server, UndoHorizon
from bot.records.entries import Entry
from bot.storage import rows
from bot.storage.database import ALL_SHARDS, Database, Shards
from bot.storage.errors import Unavailable
from bot.storage.opening import open_database
from bot.storage.rows import Row
from bot.storage.schema import campaigns, entries, facts, posts, records, servers, unsent
from bot.storage.statements import Write
from bot.storage.writer import Writer

R = TypeVar("R", bound=Record)
log = logging.getLogger(__name__)
RECEIPTS_WAIT = 0.02
"""Seconds. That is less than a receipt spends on its way from Discord, so it adds little to what a kill can lose."""

_SERVER = select(servers.c.data).where(servers.c.id == bindparam("server"))
_CAMPAIGNS = select(
    campaigns.c.id,
    select(func.max(entries.c.id)).where(entries.c.campaign == campaigns.c.id).scalar_subquery(),
).where(campaigns.c.server == bindparam("server"))
_LIVE_RECORDS = (
    select(records.c.campaign, records.c.data)
    .join(campaigns, campaigns.c.id == records.c.campaign)
    .where(campaigns.c.server == bindparam("server"), records.c.live)
)
_RECORD = select(records.c.data).where(*(records.c[name] == bindparam(name) for name in ("campaign", "kind", "id")))
_LAST_RECORD = (
    select(records.c.data)
    .where(*(records.c[name] == bindparam(name) for name in ("campaign", "kind")), records.c.id > bindparam("id"))
    .order_by(records.c.id.desc())
    .limit(1)
)
_POSTS = select(posts.c.card, posts.c.channel, posts.c.message).where(
    posts.c.card.in_(bindparam("cards", expanding=True)), posts.c.campaign == bindparam("campaign")
)


class StoredCampaign(NamedTuple):
    id: int
    last_id: int
    records: list[AnyRecord]


class Commit(Struct):
    """All that one action does to the database."""

    campaign: int
    action: Action
    interaction: int | None
    changes: Iterable[Change]
    entries: Sequence[Entry]
    server: Server | None = None
    founded_in: int = 0
    """The server, when this is the campaign's first action."""
    undoes: Sequence[int] = ()
    reveals: int = 0
    unsent: Unsent | None = None
    moves: tuple[int, int] | None = None
    """A card, and the channel that its entries now belong to."""
    cancels: Sequence[int] = ()
    """Earlier entries that no longer hold."""
    reinstates_from: int = 0
    """No entry that the undone actions had cancelled has a lower id than this."""
    spares: Sequence[tuple[Action, Sequence[int]]] = ()
    """The parts of the undone actions that stand, each as a new action with the ids of its entries."""


class Store:
    def __init__(self, database: Database, shards: Shards) -> None:
        self.database = database
        self.writer = Writer(database)
        self.shards = shards
        self.unsaved_posts: dict[tuple[int, int], Post] = {}
        """By campaign and card, until they are in the database."""
        self._receipts: list[tuple[Write, Row]] = []
        """What has been posted since the last save."""
        self._sent: set[int] = set()
        """The actions whose results are in their channels, until the database says so too."""
        self._save_timer: asyncio.TimerHandle | None = None
        self._saves: set[asyncio.Task[None]] = set()

    @classmethod
    async def open(cls, url: str, shards: Shards = ALL_SHARDS) -> "Store":
        return cls(await open_database(url, shards), shards)

    async def close(self) -> None:
        await asyncio.gather(*self._saves)
        await self.save_posts()
        await self.writer.finish()
        await self.database.close()

    async def query(self, statement: Executable, **values: Any) -> Sequence[Any]:
        return await self.database.query(statement, values)

    # State

    async def load(self, server: int) -> tuple[Server, list[StoredCampaign]]:
        """A server with the live records of all its campaigns."""

        def read(connection: Connection) -> tuple[Server, list[StoredCampaign]]:
            values = {"server": server}
            data = connection.scalar(_SERVER, values)
            found = {id_: StoredCampaign(id_, last or 0, []) for id_, last in connection.execute(_CAMPAIGNS, values)}
            for campaign, record in connection.execute(_LIVE_RECORDS, values).all() if found else ():
                found[campaign].records.append(rows.read_record(record))
            return rows.read_server(data) if data else Server(server), list(found.values())

        return await self.database.read(read)

    async def fetch(self, campaign: int, kind: type[R], id_: int) -> R | None:
        found = await self.query(_RECORD, campaign=campaign, kind=KINDS[kind], id=id_)
        record = rows.read_record(found[0].data) if found else None
        return record if isinstance(record, kind) else None

    async def last_after(self, campaign: int, kind: type[R], id_: int) -> R | None:
        """The record of this kind with the highest id, if that is above this one."""
        found = await self.query(_LAST_RECORD, campaign=campaign, kind=KINDS[kind], id=id_)
        record = rows.read_record(found[0].data) if found else None
        return record if isinstance(record, kind) else None

    async def commit(self, commit: Commit) -> int:
        """Store an action durably. Gives the most bytes that this can have added."""
        campaign = commit.campaign
        writes = [(Write.ACTION, rows.action_row(campaign, commit.action, commit.interaction))]
        writes += [(Write.ENTRY, rows.entry_row(campaign, entry)) for entry in commit.entries]
        for change in commit.changes:
            if change.after:
                writes.append((Write.RECORD, rows.record_row(campaign, change.after)))
            else:
                writes.append((Write.DROP, (campaign, KINDS[kind_of(change.record)], change.record.id)))
        if commit.server:
            writes.append((Write.SERVER, rows.server_row(commit.server)))
        if commit.founded_in:
            writes.append((Write.CAMPAIGN, (campaign, commit.founded_in)))
        for spared, ids in commit.spares:
            writes.append((Write.ACTION, rows.action_row(campaign, spared, None)))
            writes += [(Write.SPARED, (campaign, entry, entry, spared.id)) for entry in ids]
        for action in commit.undoes:
            writes += [(write, (campaign, action, action)) for write in (Write.UNDONE, Write.FORGET)]
            writes.append((Write.REINSTATED, (campaign, commit.reinstates_from, action, 0)))
        writes += [(Write.CANCELLED, (campaign, entry, entry, commit.action.id)) for entry in commit.cancels]
        if commit.reveals:
            writes.append((Write.REVEALED, (campaign, commit.reveals, commit.reveals)))
        if commit.moves:
            card, channel = commit.moves
            writes.append((Write.MOVED, (campaign, card, card, channel)))
        size = sum([rows.size(row) for _, row in writes])
        if commit.unsent:
            writes.append((Write.UNSENT, astuple(commit.unsent)))
        await self.writer.commit(writes)
        return size

    async def forget_changes(self, campaign: int, horizon: UndoHorizon) -> None:
        """Drop what a campaign's actions changed, up to the horizon."""
        forget = (Write.FORGET, (campaign, 0, horizon.first - 1))
        await self.writer.commit([forget, (Write.RECORD, rows.record_row(campaign, horizon))], durable=False)

    async def save_server(self, server: Server) -> None:
        await self.writer.commit([(Write.SERVER, rows.server_row(server))])

    # Where cards are, and which have still to get there

    def note_post(self, campaign: int, card: int, post: Post) -> None:
        """Note which message shows a card, or with message 0 that none does. `save_posts` stores it."""
        self.unsaved_posts[campaign, card] = post
        self._receipts.append((Write.POST, (card, campaign, post.channel, post.message)))

    def note_sent(self, result: Unsent) -> None:
        """Note that a result has reached its channel. `save_posts` stores it."""
        self._sent.add(result.action)
        self._receipts.append((Write.SENT, (result.action, result.campaign)))

    async def mark_sent(self, result: Unsent) -> None:
        """Store at once that a result needs no more sending, or raise `Unavailable`."""
        await self.save_posts()
        await self.writer.commit([(Write.SENT, (result.action, result.campaign))])

    async def unsent(self) -> list[tuple[int, Unsent]]:
        """This process's results that may not have reached their channels, oldest first, each after its server."""
        query = select(campaigns.c.server, unsent).join(campaigns, campaigns.c.id == unsent.c.campaign)
        sent = set(self._sent)
        found = await self.query(query.where(self._ours(campaigns.c.server)).order_by(unsent.c.action))
        sent |= self._sent
        return [(server, Unsent(action, *rest)) for server, action, *rest in found if action not in sent]

    async def post(self, campaign: int, card: int) -> Post | None:
        return (await self.posts(campaign, [card]))[card]

    async def posts(self, campaign: int, cards: Sequence[int]) -> dict[int, Post | None]:
        found = {card: self.unsaved_posts.get((campaign, card)) for card in cards}
        if missing := [card for card, post in found.items() if not post]:
            found |= {card: Post(*post) for card, *post in await self.query(_POSTS, campaign=campaign, cards=missing)}
        return {card: post if post and post.message else None for card, post in found.items()}

    def save_posts_soon(self) -> None:
        """Store what has been noted in a moment, along with whatever else is noted by then."""
        if self._receipts and not self._save_timer:
            self._save_timer = asyncio.get_running_loop().call_later(RECEIPTS_WAIT, self._start_saving)

    def _start_saving(self) -> None:
        self._saves.add(save := asyncio.create_task(self.save_posts()))
        save.add_done_callback(self._saves.discard)

    async def save_posts(self) -> None:
        """Store what has been noted. If that fails, it is kept for the next save, and nothing else fails."""
        if self._save_timer:
            self._save_timer.cancel()
            self._save_timer = None
        receipts, self._receipts = self._receipts, []
        if not receipts:
            return
        try:
            await self.writer.commit(receipts, durable=False)
        except Unavailable as error:
            self._receipts[:0] = filter(self._still_holds, receipts)
            log.warning("Could not save where cards were posted: %s", error)
            return
        for write, (id_, campaign, *_) in filter(self._still_holds, receipts):
            if write is Write.SENT:
                self._sent.discard(id_)
            else:
                del self.unsaved_posts[campaign, id_]

    def _still_holds(self, receipt: tuple[Write, Row]) -> bool:
        """False for the post of a card that has moved on since, which must not be saved over the later one."""
        write, (id_, campaign, *post) = receipt
        return write is Write.SENT or self.unsaved_posts.get((campaign, id_)) == Post(*post)

    # What waits for a time

    def _ours(self, server: ColumnElement[int]) -> ColumnElement[bool]:
        return (server // 2**22 % self.shards.total).in_(self.shards.own)

    async def next_deadlines(self, limit: int) -> Sequence[tuple[int, int, int, str, int]]:
        """The time, server, campaign, kind and id of this process's records that wake first."""
        return await self.query(
            select(records.c.wakes, campaigns.c.server, records.c.campaign, records.c.kind, records.c.id)
            .join(campaigns, campaigns.c.id == records.c.campaign)
            .where(records.c.wakes.is_not(None), self._ours(campaigns.c.server))
            .order_by(records.c.wakes)
            .limit(limit)
        )

    async def known_servers(self) -> dict[int, Server]:
        """Each of this process's servers that has anything stored."""
        founded = await self.query(select(campaigns.c.server).distinct().where(self._ours(campaigns.c.server)))
        noted = await self.query(select(servers.c.id, servers.c.data).where(self._ours(servers.c.id)))
        return {id_: Server(id_) for (id_,) in founded} | {id_: rows.read_server(data) for id_, data in noted}

    # Facts about the installation

    async def fact(self, name: str) -> str | None:
        found = await self.query(select(facts.c.value).where(facts.c.name == name))
        return found[0].value if found else None

    async def save_fact(self, name: str, value: str) -> None:
        await self.writer.commit([(Write.FACT, (name, value))])
