"""How many bytes a server stores: the text of its rows, and a fixed share for each row's numbers."""

from sqlalchemy import func, select

from bot.storage.rows import PER_ROW
from bot.storage.schema import actions, campaigns, entries, records
from bot.storage.store import Store


async def of_server(store: Store, server: int) -> int:
    """What a server stores now. This reads all of its rows."""
    ours, total = select(campaigns.c.id).where(campaigns.c.server == server), 0
    for table, length, *where in (
        # Each entry also stands for its action's row and its post's.
        (entries, func.length(entries.c.content) + func.length(entries.c.words) + PER_ROW),
        (records, func.length(records.c.data)),
        (actions, func.length(actions.c.changes), actions.c.changes.is_not(None)),
    ):
        [(size,)] = await store.query(select(func.sum(length + PER_ROW)).where(table.c.campaign.in_(ours), *where))
        total += size or 0
    return total
