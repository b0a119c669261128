"""Finding entries by their words. The log stores facts, so each entry is worded for its reader and then compared."""

import asyncio
import time
from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from bot.records.actions import Post
from bot.records.entries import Entry
from bot.records.places import Person
from bot.records.searches import Search
from bot.storage import log
from bot.table.core.acts import Visit
from rules.language import dice_notation, spoken
from rules.names import catalogued_words, fold

PATIENCE = 5.0
"""Seconds after which a search answers with what it has found."""
BATCH = 250
"""Entries read at a time."""
_RUN = 50
"""Entries worded between pauses."""
_PAUSE = 0.001

Wording = Callable[[Entry], str]
"""Gives an entry as the one who is searching reads it."""

_fold_once = fold.__wrapped__
"""For text that will not come again, and would push the names out of the cache."""


class Found(Struct, frozen=True):
    entries: list[tuple[Entry, Post | None]]
    """Oldest first."""
    stopped_at: Entry | None = None
    """The last entry that was read, if time ran out."""


async def find(visit: Visit, search: Search, wording: Wording, most: int, *, before: int, after: int) -> Found:
    """The entries with all of the search's words that are nearest to an id on one side of it, or else the latest."""
    deadline, words = time.monotonic() + PATIENCE, fold(search.text).split()
    narrowed = replace(search, text=" ".join(_written_by_users(visit, words)))
    spellings = [{word, dice_notation(word).lower()} for word in words]
    onwards = 1 if after else -1
    found: list[tuple[Entry, Post | None]] = []
    while True:
        async with _turn(asyncio.get_running_loop()):
            read = await log.page(
                visit.store, visit.table.id, visit.viewer, narrowed, BATCH, before=before, after=after
            )
            for count, (entry, post) in enumerate(read[::onwards], 1):
                if _has_all(wording(entry), spellings):
                    found.append((entry, post))
                if len(found) == most:
                    break
                if count % _RUN == 0:
                    await asyncio.sleep(_PAUSE)
        if len(found) == most or len(read) < BATCH:
            return Found(found[::onwards])
        if time.monotonic() >= deadline:
            return Found(found[::onwards], entry)
        before, after = (0, entry.id) if after else (entry.id, 0)


def _has_all(told: str, words: list[set[str]]) -> bool:
    # Folding drops emoji and signs, which can be searched for too.
    text = f"{_fold_once(told)} {told}"
    return all(any(spelling in text for spelling in word) for word in words)


@lru_cache(maxsize=1)
def _turn(_: asyncio.AbstractEventLoop) -> asyncio.Lock:
    """Searches take turns by the batch, so that many of them cost a roll no more than one does."""
    return asyncio.Lock()


def _written_by_users(visit: Visit, words: list[str]) -> list[str]:
    """The words that the bot would not put in an entry by itself, which the database can therefore look for."""
    own = catalogued_words(spoken())
    members = " ".join(fold(each.name) for each in visit.table.all(Person).values())
    return [word for word in words if word.isalpha() and word not in own and word not in members]
