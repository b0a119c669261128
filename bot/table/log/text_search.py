"""Finding entries by their words. The log stores facts, so each entry is worded for its reader and then compared."""

import time
from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bot.background.pacing import Pace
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

Wording = Callable[[Entry], str]
"""Gives an entry as the one who is searching reads it. It has to be fit for the worker."""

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
    pace = Pace(light=True)
    while True:
        read = await log.nearest(visit.store, visit.table.id, visit.viewer, narrowed, BATCH, before=before, after=after)
        matches, last = await pace.do(partial(_look_through, read, wording, spellings, most - len(found)))
        found += matches
        if not last or len(read) < BATCH:
            return Found(found[::onwards])
        if time.monotonic() >= deadline:
            return Found(found[::onwards], last)
        before, after = (0, last.id) if after else (last.id, 0)


def _look_through(
    batch: log.Batch, wording: Wording, words: list[set[str]], most: int
) -> tuple[list[tuple[Entry, Post | None]], Entry | None]:
    """The first entries that have all the words. If they are too few, also the entry to go on from."""
    found, entry = [], None
    for entry, post in batch:
        if _has_all(wording(entry), words):
            found.append((entry, post))
            if len(found) == most:
                return found, None
    return found, entry


def _has_all(told: str, words: list[set[str]]) -> bool:
    # Folding drops emoji and signs, which can be searched for too.
    text = f"{_fold_once(told)} {told}"
    return all(any(spelling in text for spelling in word) for word in words)


def _written_by_users(visit: Visit, words: list[str]) -> list[str]:
    """The words that the bot would not put in an entry by itself, which the database can therefore look for.

    Two letters can be dice as a language writes them, such as the kF of Polish.
    """
    own = catalogued_words(spoken())
    members = " ".join(fold(each.name) for each in visit.table.all(Person).values())
    return [word for word in words if len(word) > 2 and word.isalpha() and word not in own and word not in members]
