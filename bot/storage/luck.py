"""Counting a campaign's dice.

The rows come joined into strings and are counted here. SQLite sorts for a GROUP BY, which takes twice as long.
"""

import asyncio
from collections import Counter

from sqlalchemy import Text, cast, func, or_, select

from bot.records.entries import Audience, Viewer
from bot.records.searches import Search
from bot.storage.log import matching
from bot.storage.schema import entries
from bot.storage.store import Store

Dice = list[tuple[int, int, int | None, int]]
"""A die's sides, its face counted from 1, how many faces would have passed (None for a total), and how often."""

_AT_A_TIME = 20_000
"""Characters counted in one go, which holds the event loop for about a millisecond."""
_BASE = 1000
"""More than any test's die has sides."""

_DIE = (entries.c.sides * _BASE + entries.c.face) * _BASE + func.coalesce(entries.c.passing + 1, 0)
_JOINED = select(func.aggregate_strings(cast(_DIE, Text), "\n"), func.aggregate_strings(entries.c.skill, "\n")).where(
    entries.c.face.is_not(None), ~entries.c.undone, entries.c.cancelled_by == 0
)


async def count(store: Store, campaign: int, viewer: Viewer, search: Search) -> tuple[Dice, Counter[str]]:
    """The dice that the bot rolled for tests whose targets the viewer knows, and the skills that they were for."""
    query = _JOINED.where(*matching(campaign, viewer, search))
    if not viewer.gm:
        query = query.where(or_(entries.c.audience != int(Audience.VEILED), entries.c.revealed))
    [(joined_dice, joined_skills)] = await store.query(query)
    dice, skills = await _tally(joined_dice or ""), await _tally(joined_skills or "")
    del skills[""]  # A bare number.
    return [_unpack(int(die), times) for die, times in dice.items()], skills


async def _tally(lines: str) -> Counter[str]:
    counts, start = Counter[str](), 0
    while start < len(lines):
        stop = found if (found := lines.find("\n", start + _AT_A_TIME)) > 0 else len(lines)
        counts.update(lines[start:stop].split("\n"))
        start = stop + 1
        await asyncio.sleep(0)
    return counts


def _unpack(packed: int, times: int) -> tuple[int, int, int | None, int]:
    rest, passing = divmod(packed, _BASE)
    return rest // _BASE, rest % _BASE, passing - 1 if passing else None, times
