"""Counting a campaign's dice."""

from collections import Counter
from typing import NamedTuple

from sqlalchemy import Text, bindparam, cast, func, or_, select

from bot.records.entries import Audience, Viewer
from bot.records.searches import Search
from bot.storage.log import matching
from bot.storage.schema import entries
from bot.storage.store import Store

_AT_A_TIME = 10_000
"""Dice counted in one go, which takes the event loop a millisecond or two."""
_BASE = 1000
"""More than any test's die has sides."""


class Die(NamedTuple):
    sides: int
    face: int
    """Counted from 1."""
    passing: int | None
    """How many faces would have passed. None for a total."""


async def count(store: Store, campaign: int, viewer: Viewer, search: Search) -> tuple[Counter[Die], Counter[str]]:
    """The dice that the bot rolled for tests whose targets the viewer knows, and the skills that they were for.

    The rows come joined into strings. SQLite sorts for a GROUP BY, and two of those take twice as long as this.
    """
    where = [*matching(campaign, viewer, search), entries.c.face.is_not(None), ~entries.c.undone]
    if not viewer.gm:
        where.append(or_(entries.c.audience != int(Audience.VEILED), entries.c.revealed))
    packed = (entries.c.sides * _BASE + entries.c.face) * _BASE + func.coalesce(entries.c.passing + 1, 0)
    some = (
        select(entries.c.id, packed.label("die"), entries.c.skill)
        .where(*where, entries.c.id > bindparam("after"))
        .order_by(entries.c.id)
        .limit(_AT_A_TIME)
        .subquery()
    )
    query = select(
        func.max(some.c.id),
        func.aggregate_strings(cast(some.c.die, Text), " "),
        func.aggregate_strings(some.c.skill, "\n"),
    )
    dice, skills, after = Counter[str](), Counter[str](), 0
    while True:
        [(after, joined_dice, joined_skills)] = await store.query(query, after=after)
        found = (joined_dice or "").split()
        dice.update(found)
        skills.update((joined_skills or "").split("\n"))
        if len(found) < _AT_A_TIME:
            break
    del skills[""]  # A bare number.
    return Counter({_unpack(int(die)): times for die, times in dice.items()}), skills


def _unpack(packed: int) -> Die:
    rest, passing = divmod(packed, _BASE)
    return Die(*divmod(rest, _BASE), passing - 1 if passing else None)
