"""Rows that belong to no campaign: an import's until it is complete, and a deleted campaign's until they are swept.

No command can reach them. A fact names each such campaign, so that a crash leaves nothing behind for good.
"""

from msgspec import Struct, json
from sqlalchemy import bindparam, select

from bot.background.pacing import Pace
from bot.records.actions import KINDS
from bot.records.campaigns import Server, UndoHorizon
from bot.storage import rows
from bot.storage.bulk import drop_fact, facts_starting, pages, writing
from bot.storage.schema import actions, campaigns, entries, facts, posts, records, servers, unsent
from bot.storage.store import Store

_PREFIX = "stray "
_SWEPT = 500
_GONE_AT_ONCE = records.c.live | records.c.wakes.is_not(None) | (records.c.kind == KINDS[UndoHorizon])
"""The records that go with the deletion itself. They include all whose ids are not times, and so do not show an age."""


class Orphan(Struct, frozen=True):
    server: int
    campaign: int
    deleted: int = 0
    """The id after its last. A default campaign starts again under the same number, and those rows have to stay."""

    @property
    def name(self) -> str:
        return f"{_PREFIX}{self.campaign} {self.deleted}"


async def expect(store: Store, orphan: Orphan) -> None:
    """Call before an import's first row."""
    await store.save_fact(orphan.name, json.encode(orphan).decode())


async def detach(store: Store, orphan: Orphan, server: Server, generation: int) -> None:
    """Delete a campaign as far as anyone can tell, and save its server, as read in that generation, without it."""
    async with writing(store, generation) as connection:
        await connection.execute(facts.insert().values((orphan.name, json.encode(orphan).decode())))
        await connection.execute(campaigns.delete().where(campaigns.c.id == orphan.campaign))
        await connection.execute(records.delete().where(records.c.campaign == orphan.campaign, _GONE_AT_ONCE))
        await connection.execute(unsent.delete().where(unsent.c.campaign == orphan.campaign))
        await connection.execute(servers.update().where(servers.c.id == server.id).values(rows.server_row(server)))


async def listed(store: Store) -> list[Orphan]:
    """This process's."""
    found = [json.decode(value, type=Orphan) for value in await facts_starting(store, _PREFIX)]
    return [orphan for orphan in found if store.shards.hold(orphan.server)]


async def sweep(store: Store, orphan: Orphan) -> None:
    """Delete the rows, unless they are those of an import that was completed."""
    if orphan.deleted or not await store.query(select(campaigns.c.id).where(campaigns.c.id == orphan.campaign)):
        await store.save_posts()
        for table, id_ in ((entries, "id"), (records, "id"), (actions, "id"), (posts, "card")):
            key = [column for column in table.primary_key if column.name != "campaign"]
            old = [table.c[id_] < orphan.deleted] if orphan.deleted else []
            if orphan.deleted and table is records:
                old.append(~_GONE_AT_ONCE)
            one = table.delete().where(
                table.c.campaign == orphan.campaign, *(column == bindparam(column.name) for column in key)
            )
            pace = Pace()
            async for found in pages(store.query, table, *old, campaign=orphan.campaign, columns=key, size=_SWEPT):
                async with writing(store) as connection:
                    await connection.execute(one, [row._asdict() for row in found])
                await pace.rest()
    await drop_fact(store, orphan.name)


async def drop_server(store: Store, server: int) -> None:
    async with writing(store) as connection:
        await connection.execute(servers.delete().where(servers.c.id == server))
