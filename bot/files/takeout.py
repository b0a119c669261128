"""A copy of all that a server's campaigns hold about one user."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

from msgspec import json, to_builtins

from bot.files import log_lines
from bot.files.exports import RUN
from bot.records.base import Writing
from bot.records.characters import Character, Unsaved
from bot.records.searches import Bookmark
from bot.storage import bulk, log
from bot.table.characters import keeping
from bot.table.core import people
from bot.table.core.acts import Visit
from bot.table.privacy import user_data
from rules.games import GAMES
from rules.language import ENGLISH, speaking
from rules.roles import Role, with_role


async def write(visit: Visit, path: Path) -> None:
    """JSON Lines, in English. Each line says what it is, and in which campaign."""
    caller, encoder = visit.caller, json.Encoder()
    with path.open("wb") as file, speaking(ENGLISH):
        file.write(encoder.encode_lines([{"what": "user", "id": str(caller.user), "server": str(caller.server)}]))
        for table in list(visit.server_state.tables.values()):
            async for lines in _in_campaign(Visit(caller, visit.server_state, table, visit.store)):
                told = [{"campaign": table.campaign.name, **line} for line in lines]
                await asyncio.to_thread(file.write, encoder.encode_lines(told))


async def _in_campaign(visit: Visit) -> AsyncIterator[list[dict[str, Any]]]:
    table, store, user = visit.table, visit.store, visit.caller.user
    characters = {each.id: each for each in await user_data.characters_of(store, table, user)}
    if name := people.name_of(table, user):
        yield [{"what": "name", "name": name}]
    if user in table.campaign.gms:
        yield [{"what": "gm"}]
    for character in characters.values():
        sheet = keeping.sheet_today(visit, character) if isinstance(character, Character) else character.sheet
        deleted = not isinstance(character, Character)
        yield [{"what": "character", "deleted": deleted, "sheet": GAMES[sheet.system].layout.dump(sheet)}]
    async for records in bulk.records_of(store.query, table.id):
        forms = (each for each in records if isinstance(each, Unsaved | Bookmark) and each.user == user)
        yield [{"what": "form", "form": to_builtins(each)} for each in forms]
        writings = (each for each in records if isinstance(each, Writing) and each.writer == user)
        yield [{"what": "writing", "writing": to_builtins(each)} for each in writings]
    # The same reading of the log as /log show, so it holds nothing that they could not see there.
    async for found in log.stream(store, table.id, visit.viewer):
        theirs = [
            entry
            for entry, _ in found
            if user in (entry.user, *with_role(entry.content, Role.USER))
            or any(who.user == user or who.character in characters for who in entry.about)
        ]
        for start in range(0, len(theirs), RUN):
            lines = [log_lines.line(entry, table, visit.viewer) for entry in theirs[start : start + RUN]]
            yield [{"what": "entry", "entry": line} for line in lines]
