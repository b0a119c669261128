"""Finding what one user has in a campaign."""

from bot.records.base import Record
from bot.records.characters import Character, Departed
from bot.storage import bulk
from bot.storage.store import Store
from bot.table.core.snapshot import Table
from rules.roles import Role, with_role


def is_theirs(record: Record, user: int) -> bool:
    """Whether a record exists for this user, rather than merely mentioning them."""
    return user in with_role(record, Role.OWNER)


async def characters_of(store: Store, table: Table, user: int) -> list[Character | Departed]:
    """A user's characters, deleted ones included. A character is its last owner's, so one that was handed on is not."""
    found: list[Character | Departed] = [each for each in table.all(Character).values() if each.owner == user]
    async for records in bulk.records_of(store.query, table.id, live=False):
        departed = (each for each in records if isinstance(each, Departed) and each.owner == user)
        # An undo may have brought it back.
        found += [each for each in departed if not table.get(Character, each.id)]
    return found
