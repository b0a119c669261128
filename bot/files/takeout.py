"""A copy of all that a server's campaigns hold about one user."""

import asyncio
from collections.abc import AsyncIterator, Collection
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import json, to_builtins

from bot.background.pacing import Pace
from bot.files import log_lines
from bot.records.base import Writing
from bot.records.characters import Character, Unsaved
from bot.records.entries import Viewer
from bot.records.searches import Bookmark
from bot.storage import bulk, log
from bot.table.characters import keeping
from bot.table.core import people
from bot.table.core.acts import Visit
from bot.table.core.snapshot import Table
from bot.table.privacy import user_data
from rules.games import GAMES
from rules.language import ENGLISH, speaking
from rules.roles import Role, with_role

_encode = json.Encoder().encode_lines


async def write(visit: Visit, path: Path) -> None:
    """JSON Lines, in English. Each line says what it is, and in which campaign."""
    caller = visit.caller
    with path.open("wb") as file, speaking(ENGLISH):
        file.write(_encode([{"what": "user", "id": str(caller.user), "server": str(caller.server)}]))
        for table in list(visit.server_state.tables.values()):
            async for lines in _in_campaign(Visit(caller, visit.server_state, table, visit.store)):
                await asyncio.to_thread(file.write, lines)


async def _in_campaign(visit: Visit) -> AsyncIterator[bytes]:
    table, store, user = visit.table, visit.store, visit.caller.user
    characters = {each.id: each for each in await user_data.characters_of(store, table, user)}
    if name := people.name_of(table, user):
        yield _line(table, "name", name=name)
    if user in table.campaign.gms:
        yield _line(table, "gm")
    for character in characters.values():
        sheet = keeping.sheet_today(visit, character) if isinstance(character, Character) else character.sheet
        deleted = not isinstance(character, Character)
        yield _line(table, "character", deleted=deleted, sheet=GAMES[sheet.system].layout.dump(sheet))
    async for records in bulk.records_of(store.query, table.id):
        forms = (each for each in records if isinstance(each, Unsaved | Bookmark) and each.user == user)
        yield b"".join(_line(table, "form", form=to_builtins(each)) for each in forms)
        writings = (each for each in records if isinstance(each, Writing) and each.writer == user)
        yield b"".join(_line(table, "writing", writing=to_builtins(each)) for each in writings)
    pace, theirs = Pace(), partial(_entries, table.for_wording(), visit.viewer, set(characters))
    # The same reading of the log as /log show, so it holds nothing that they could not see there.
    async for found in log.stream(store, table.id, visit.viewer):
        yield await pace.do(partial(theirs, found))


def _entries(table: Table, viewer: Viewer, characters: Collection[int], found: log.Batch) -> bytes:
    """The lines for those entries that concern the viewer or their characters."""
    return b"".join(
        _line(table, "entry", entry=log_lines.line(entry, table, viewer))
        for entry, _ in found
        if viewer.user in (entry.user, *with_role(entry.content, Role.USER))
        or any(who.user == viewer.user or who.character in characters for who in entry.about)
    )


def _line(table: Table, what: str, **facts: Any) -> bytes:
    return _encode([{"campaign": table.campaign.name, "what": what, **facts}])
