"""What one user has left in a campaign."""

from collections.abc import AsyncIterator

from msgspec import Struct

from bot.records.actions import AnyRecord
from bot.records.characters import Character
from bot.records.entries import Entry, Event, Roll
from bot.records.requests import Request
from bot.storage import bulk
from bot.storage.store import Store
from bot.table.core.snapshot import Table
from rules.sheet import Sheet


class UserData(Struct):
    user: int
    sheets: dict[int, list[Sheet]] = {}
    """Every version of each of their characters, deleted ones included, with the latest last."""
    typed: set[str] = set()
    """The skills and weapons that their characters used, which need not be on a sheet."""
    made: set[int] = set()
    """Their actions. A card or a setting has the id of the action that made it."""
    corrected: set[int] = set()
    """The cards on which they corrected a roll, perhaps with a reason."""
    reasons: set[str] = set()
    """What they gave with a difficulty, which others' rolls repeat."""

    def own(self, record: AnyRecord) -> bool:
        """Whether a record exists for the user or their characters, rather than merely mentioning them."""
        if isinstance(record, Character):
            return record.id in self.sheets
        named = (getattr(record, field, 0) for field in ("id", "user", "owner", "character", "replaces"))
        return any(each == self.user or each in self.sheets for each in named)

    async def gather(self, store: Store, table: Table) -> None:
        await self.gather_sheets(store, table)
        async for entries in bulk.entries_of(store.query, table.id, self.user):
            for entry in entries:
                self._add_entry(entry)
        # A test that was refused, or still waits for its die, has no entry.
        async for records in bulk.records_of(store.query, table.id):
            for record in records:
                if isinstance(record, Request):
                    self._add_request(record)

    async def gather_sheets(self, store: Store, table: Table) -> None:
        """A character is its last owner's, so one that was handed on stays."""
        owners: dict[int, set[int]] = {}
        async for version, last in _versions(store, table):
            # What vanished with no deletion did so by an undo, which may have gone back through any of its owners.
            owners[version.id] = {version.owner} | (set() if last else owners.get(version.id, set()))
        async for version, _ in _versions(store, table):
            if self.user in owners.get(version.id, ()):
                versions = self.sheets.setdefault(version.id, [])
                versions += [version.sheet] * (versions[-1:] != [version.sheet])

    def _add_entry(self, entry: Entry) -> None:
        content = entry.content
        self.made.add(entry.action)
        if entry.kind == "correct" or (isinstance(content, Roll) and content.cause == "correction"):
            self.corrected.add(entry.card)
        if isinstance(content, Event) and content.kind == "difficulty":
            self.reasons.add(content.note)
        if isinstance(content, Event) and content.kind == "attack" and content.about[0].character in self.sheets:
            self.typed.add(content.subject)

    def _add_request(self, request: Request) -> None:
        if request.by == self.user:
            self.made.add(request.id)
        self.typed |= {seat.attempt.subject for seat in request.seats if seat.who.character in self.sheets}
        if request.blow and request.seats[0].who.character in self.sheets:
            self.typed.add(request.blow.attack.weapon.name)


async def _versions(store: Store, table: Table) -> AsyncIterator[tuple[Character, bool]]:
    """Each character as it has been, oldest first, and whether that is how it was deleted or is today."""
    async for actions in bulk.former_sheets(store.query, table.id):
        for change in (change for action in actions for change in action.changes):
            for version in (change.before, change.after):
                if isinstance(version, Character):
                    yield version, change.after is None
    for character in table.all(Character).values():
        yield character, True
