"""The most that one server may store."""

import time
from contextlib import suppress

from msgspec.structs import replace

from bot.storage import usage
from bot.storage.errors import Unavailable
from bot.storage.store import Store
from bot.table.snapshot import Venue
from rules.errors import Refusal

SAVED_EVERY = 64 * 1024
"""Bytes. The running count is saved this often, and not with every roll."""
_MEASURED_EVERY = 60
"""Seconds, so that a full server's refusals are quick."""


class Full(Refusal):
    def __init__(self, quota: int, cause: str = "This server has used up its") -> None:
        super().__init__(
            f"{cause} {quota >> 20} MB of storage. Nothing was changed. Make room with /campaign export and then "
            "/campaign delete for an old campaign, or ask the bot's host for more."
        )


async def save_count(store: Store, venue: Venue) -> None:
    """Store a server's running count. If that fails, the next action tries again."""
    server = replace(venue.server, stored=venue.server.stored + venue.written)
    with suppress(Unavailable):
        store.database.check_generation(venue.generation)
        await store.save_server(server)
        venue.server, venue.written = server, 0


async def measure(store: Store, venue: Venue) -> int:
    """Replace a server's running count, which only ever grows, with what it really stores."""
    server = replace(venue.server, stored=await usage.of_server(store, venue.server.id))
    if venue.tables and server != venue.server:
        store.database.check_generation(venue.generation)
        await store.save_server(server)
    venue.server, venue.written, venue.measured_at = server, 0, time.monotonic()
    return server.stored


async def require_room(store: Store, venue: Venue, quota: int) -> None:
    """Refuse if a server whose running count has reached its quota really stores that much."""
    if time.monotonic() - venue.measured_at < _MEASURED_EVERY and venue.server.stored >= quota:
        raise Full(quota)
    if await measure(store, venue) >= quota:
        raise Full(quota)
