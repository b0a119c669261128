"""The most that one server may store."""

import time
from contextlib import suppress

from msgspec.structs import replace

from bot.storage import usage
from bot.storage.errors import Unavailable
from bot.storage.store import Store
from bot.table.core.snapshot import ServerState
from rules.errors import Refusal
from rules.language import Message

SAVED_EVERY = 64 * 1024
"""Bytes. The running count is saved this often, and not with every roll."""
_MEASURED_EVERY = 60
"""Seconds for which a measurement is reused, so that a full server's refusals are quick."""


class Full(Refusal):
    """A refusal because the server has no storage left. `quota` is in bytes."""

    def __init__(self, quota: int, *, importing: bool = False) -> None:
        cause = (
            Message("That archive would take this server past its {size} MB of storage.", size=quota >> 20)
            if importing
            else Message("This server has used up its {size} MB of storage.", size=quota >> 20)
        )
        super().__init__(
            Message(
                "{cause} Nothing was changed. Make room with /campaign export and then "
                "/campaign delete for an old campaign, or ask the bot's host for more.",
                cause=cause,
            )
        )


async def save_count(store: Store, server_state: ServerState) -> None:
    """Store a server's running count. If that fails, the next action tries again."""
    server = replace(server_state.server, stored=server_state.server.stored + server_state.written)
    with suppress(Unavailable):
        store.database.check_generation(server_state.generation)
        await store.save_server(server)
        server_state.server, server_state.written = server, 0


async def measure(store: Store, server_state: ServerState) -> int:
    """Replace a server's running count, which only ever grows, with what it really stores."""
    server = replace(server_state.server, stored=await usage.of_server(store, server_state.server.id))
    if server_state.tables and server != server_state.server:
        store.database.check_generation(server_state.generation)
        await store.save_server(server)
    server_state.server, server_state.written, server_state.measured_at = server, 0, time.monotonic()
    return server.stored


async def require_room(store: Store, server_state: ServerState, quota: int) -> None:
    """Refuse if a server whose running count has reached its quota really stores that much."""
    if time.monotonic() - server_state.measured_at < _MEASURED_EVERY and server_state.server.stored >= quota:
        raise Full(quota)
    if await measure(store, server_state) >= quota:
        raise Full(quota)
