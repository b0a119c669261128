"""What the database holds at one moment."""

from functools import cached_property, lru_cache

from sqlalchemy import select

from bot.records.actions import kind_of
from bot.records.characters import Character
from bot.records.entries import Roll
from bot.records.requests import Request
from bot.storage import rows
from bot.storage.schema import entries, records
from bot.table.core.snapshot import Table

_RECORDS, _ENTRIES = select(records.c.data), select(*rows.ENTRY_COLUMNS).order_by(entries.c.id)
_read_record, _read_entry = lru_cache(4096)(rows.read_record), lru_cache(4096)(rows.read_entry)


class Books:
    def __init__(self, stored, log):
        self.records = {(kind_of(each), each.id): each for each in stored}
        self.requests = {each.id: each for each in stored if isinstance(each, Request)}
        self.table = Table.of(0, [each for each in stored if each.live])
        self.log = log
        self.standing = [each for each in log if each.stands and each.kind != "undo"]

    @classmethod
    async def read(cls, play):
        store = play.bot.tables.store
        stored = [_read_record(row.data) for row in await store.query(_RECORDS)]
        return cls(stored, [_read_entry(row) for row in await store.query(_ENTRIES)])

    @property
    def characters(self):
        return list(self.table.all(Character).values())

    @cached_property
    def pools(self):
        """What is left, by character and pool."""
        return {(each.name, pool): left for each in self.characters for pool, left in self.table.pools(each).items()}

    @property
    def conditions(self):
        return {each.name: self.table.conditions(each.id) for each in self.characters}

    @cached_property
    def actions(self):
        """The logged actions that have not been undone, oldest first."""
        return list(dict.fromkeys(each.action for each in self.log if not each.undone and each.kind != "undo"))

    @cached_property
    def tests(self):
        """Each test that stands, as the entry of its first roll and those of its rerolls and corrections."""
        by_latest = {}
        for entry in self.standing:
            if isinstance(entry.content, Roll):
                by_latest[entry.id] = [*by_latest.pop(entry.content.replaces, []), entry]
        return list(by_latest.values())
