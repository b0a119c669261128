"""Every table that this process looks after: a bounded cache, and a queue for each server."""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from typing import Any

from cachetools import LRUCache
from msgspec.structs import replace

from bot.records.actions import Change
from bot.records.campaigns import Server
from bot.records.characters import Character
from bot.records.fights import Fight
from bot.records.requests import Request
from bot.storage.errors import Unavailable
from bot.storage.store import Commit, Store, StoredCampaign
from bot.table.core import history, quota
from bot.table.core.acts import Act, Caller, Visit
from bot.table.core.snapshot import ServerState, Table
from bot.table.rolls import thresholds
from rules.dice import Dice
from rules.errors import Refusal

CACHED_CHARACTERS = 20_000
WAITING_PER_USER = 100
WAITING_PER_SERVER = 300


class _Queue:
    """Runs a server's actions one at a time, so a busy server has at most one write in each batch."""

    def __init__(self, queues: dict[int, "_Queue"], server: int) -> None:
        self._queues, self._server = queues, server
        self._lock = asyncio.Lock()
        self._users: list[int] = []

    async def join(self, user: int) -> None:
        if user and (self._users.count(user) >= WAITING_PER_USER or len(self._users) >= WAITING_PER_SERVER):
            raise Refusal(
                "Too many commands are waiting at once, so this one did nothing. Wait a moment and try again."
            )
        self._users.append(user)
        try:
            await self._lock.acquire()
        except BaseException:
            self._forget(user)
            raise

    def leave(self, user: int) -> None:
        self._lock.release()
        self._forget(user)

    def _forget(self, user: int) -> None:
        self._users.remove(user)
        if not self._users:
            del self._queues[self._server]


class Tables:
    def __init__(self, store: Store, dice: Dice, most_stored: int | None = None) -> None:
        """`most_stored` is each server's quota in bytes. The host's own commands have none."""
        self.store = store
        self.most_stored = most_stored
        self._dice = dice
        self._states = LRUCache[int, ServerState](
            CACHED_CHARACTERS, lambda server_state: min(server_state.weight, CACHED_CHARACTERS // 2)
        )
        self._queues: dict[int, _Queue] = {}
        self.card_changes = LRUCache[tuple[int, int], Change](500)
        """The latest change to each card that has changed lately, by campaign and card."""

        store.database.on_stale = self._forget_all

    async def visit(self, caller: Caller, campaign: int = 0) -> Visit:
        """Look at the campaign that a button names, or else the caller's channel's."""
        server_state = self._cached(caller.server)
        if server_state is None or _has_news(server_state, caller):
            async with self.alone(caller.server, caller.user) as server_state:
                await self._note_presence(server_state, caller)
        return Visit(caller, server_state, _table(server_state, caller, campaign), self.store)

    @asynccontextmanager
    async def act(self, caller: Caller, campaign: int = 0, *, tidying: bool = False) -> AsyncIterator[Act]:
        """One action. When the block ends, all that it did is durable. If it raises `Uncertain` that may be so too.

        Any other error means that nothing happened. An action that is `tidying` is allowed past the server's quota.
        """
        queue = await self._join(caller.server, caller.user)
        try:
            server_state = self._cached(caller.server) or await self._load(caller.server)
            await self._note_presence(server_state, caller)
            if (
                self.most_stored
                and not tidying
                and server_state.server.stored + server_state.written >= self.most_stored
            ):
                await quota.require_room(self.store, server_state, self.most_stored)
            act = Act(caller, server_state, _table(server_state, caller, campaign), self.store, self._dice)
            yield act
            await thresholds.settle(act)
            if commit := act.commit():
                if act.cancelling:
                    commit.cancels = await act.cancelled()
                await self._commit(act, commit)
        finally:
            queue.leave(caller.user)

    @asynccontextmanager
    async def alone(self, server: int, user: int = 0) -> AsyncIterator[ServerState]:
        """Hold up a server's actions. Whoever changes its rows meanwhile calls `forget` before leaving."""
        queue = await self._join(server, user)
        try:
            yield self._cached(server) or await self._load(server)
        finally:
            queue.leave(user)

    def forget(self, server: int) -> None:
        self._states.pop(server, None)

    def _forget_all(self) -> None:
        self._states.clear()
        self.card_changes.clear()

    def _cached(self, server: int) -> ServerState | None:
        """A server from the cache, unless another process may have changed it since it was read."""
        server_state = self._states.get(server)
        return server_state if server_state and server_state.generation == self.store.database.generation else None

    def forget_cards(self, campaigns: Collection[int]) -> None:
        for key in [key for key in self.card_changes if key[0] in campaigns]:
            del self.card_changes[key]

    async def note(self, server: int, **facts: Any) -> Server:
        """Set fields of a server. Gives the server as it was."""
        async with self.alone(server) as server_state:
            before = server_state.server
            if (after := replace(before, **facts)) != before:
                self.store.database.check_generation(server_state.generation)
                await self.store.save_server(after)
                server_state.server = after
        return before

    async def _note_presence(self, server_state: ServerState, caller: Caller) -> None:
        """Record that the server still has the app. A command proves that, even if Discord does not list the server."""
        if _has_news(server_state, caller):
            server = replace(server_state.server, left_at=None, without_bot=bool(caller.without_bot))
            # With nothing stored yet, it is saved with the first action.
            if server_state.tables or server_state.server.left_at:
                await self.store.save_server(server)
            server_state.server = server

    def current(self, visit: Visit) -> Table:
        """The visited campaign as it is by now."""
        return visit.server_state.tables.get(visit.table.id, visit.table).seen_by(visit.table.party)

    async def _join(self, server: int, user: int) -> _Queue:
        # Outside a server nothing is shared, so each user has a queue of their own.
        key = server or -user
        queue = self._queues.get(key) or self._queues.setdefault(key, _Queue(self._queues, key))
        await queue.join(user)
        return queue

    async def _load(self, server: int) -> ServerState:
        if not server:
            return ServerState(Server(0), {}, 0)
        generation = self.store.database.generation
        found, campaigns = await self.store.load(server)
        tables = {campaign.id: Table.of(campaign.id, campaign.records) for campaign in campaigns}
        server_state = self._states[server] = ServerState(
            found, tables, max(map(_last_id, campaigns), default=0), generation
        )
        return server_state

    async def _commit(self, act: Act, commit: Commit) -> None:
        server_state = act.server_state
        if commit.founded_in and server_state.server.without_bot:
            commit.server = commit.server or server_state.server
        self.store.database.check_generation(server_state.generation)
        try:
            server_state.written += await self.store.commit(commit)
        except Unavailable:
            # The action may be in there, if only the answer was lost, or the database may come back as a backup.
            self._states.clear()
            raise
        server_state.tables[act.table.id] = act.table
        server_state.server = commit.server or server_state.server
        if act.changes:
            self._states[act.caller.server] = server_state
            for (kind, id_), change in act.changes.items():
                if kind in (Request, Fight):
                    self.card_changes[act.table.id, id_] = change
        if server_state.written >= quota.SAVED_EVERY:
            await quota.save_count(self.store, server_state)
            await history.forget_the_unreachable(self.store, act.table.id)


def _last_id(campaign: StoredCampaign) -> int:
    """The highest id in use. An unrolled card or a fight's copy of an NPC can be newer than every entry."""
    return max([campaign.last_id, *(each.id for each in campaign.records if isinstance(each, Request | Character))])


def _has_news(server_state: ServerState, caller: Caller) -> bool:
    """Whether the caller shows that what is stored about the bot's presence in their server is out of date."""
    server = server_state.server
    return caller.without_bot is not None and (server.left_at is not None or server.without_bot != caller.without_bot)


def _table(server_state: ServerState, caller: Caller, campaign: int) -> Table:
    if not campaign:
        return server_state.table_in(caller.channels, caller.server_language)
    if campaign not in server_state.tables:
        raise Refusal("The campaign that this belonged to has been deleted. /campaign show tells you this channel's.")
    return server_state.tables[campaign]
