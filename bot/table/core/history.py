"""What actions changed is kept for undo, and forgotten once undo can no longer reach them."""

from contextlib import suppress

from bot.records.campaigns import ONLY, UndoHorizon
from bot.storage import log
from bot.storage.errors import Unavailable
from bot.storage.store import Store

REACH = 2000
"""How many entries back an undo can go."""


async def forget_the_unreachable(store: Store, campaign: int) -> None:
    """Delete the undo data of actions that are too old to undo. If that fails, a later call deletes it."""
    with suppress(Unavailable):
        if last := await log.last_action_beyond(store, campaign, REACH):
            await store.forget_changes(campaign, UndoHorizon(ONLY, last + 1))
