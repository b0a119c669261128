"""How often each kind of costly work may be asked for."""

import math
from collections.abc import Callable, Mapping
from typing import Literal

from cachetools import LRUCache

from bot.table.core.acts import Caller
from rules.errors import Refusal
from rules.language import Plural

Work = Literal["sheet files", "campaign imports", "exports", "charts", "erasures and deletions"]
HOUR = 3600
SERVER_SHARE = 4
"""A whole server may ask for this many times as much as one user."""

_USER_LIMITS: dict[Work, Callable[[int], Plural]] = {
    "sheet files": lambda limit: Plural(
        "One user is limited to {count} sheet files an hour, so this did nothing.",
        "One user is limited to {count} sheet files an hour, so this did nothing.",
        limit,
    ),
    "campaign imports": lambda limit: Plural(
        "One user is limited to {count} campaign imports an hour, so this did nothing.",
        "One user is limited to {count} campaign imports an hour, so this did nothing.",
        limit,
    ),
    "exports": lambda limit: Plural(
        "One user is limited to {count} exports an hour, so this did nothing.",
        "One user is limited to {count} exports an hour, so this did nothing.",
        limit,
    ),
    "charts": lambda limit: Plural(
        "One user is limited to {count} charts an hour, so this did nothing.",
        "One user is limited to {count} charts an hour, so this did nothing.",
        limit,
    ),
    "erasures and deletions": lambda limit: Plural(
        "One user is limited to {count} erasures and deletions an hour, so this did nothing.",
        "One user is limited to {count} erasures and deletions an hour, so this did nothing.",
        limit,
    ),
}
_SERVER_LIMITS: dict[Work, Callable[[int], Plural]] = {
    "sheet files": lambda limit: Plural(
        "One server is limited to {count} sheet files an hour, so this did nothing.",
        "One server is limited to {count} sheet files an hour, so this did nothing.",
        limit,
    ),
    "campaign imports": lambda limit: Plural(
        "One server is limited to {count} campaign imports an hour, so this did nothing.",
        "One server is limited to {count} campaign imports an hour, so this did nothing.",
        limit,
    ),
    "exports": lambda limit: Plural(
        "One server is limited to {count} exports an hour, so this did nothing.",
        "One server is limited to {count} exports an hour, so this did nothing.",
        limit,
    ),
    "charts": lambda limit: Plural(
        "One server is limited to {count} charts an hour, so this did nothing.",
        "One server is limited to {count} charts an hour, so this did nothing.",
        limit,
    ),
    "erasures and deletions": lambda limit: Plural(
        "One server is limited to {count} erasures and deletions an hour, so this did nothing.",
        "One server is limited to {count} erasures and deletions an hour, so this did nothing.",
        limit,
    ),
}


class Rates:
    def __init__(self, per_hour: Mapping[Work, int]) -> None:
        """`per_hour` is what one user may ask for, over all the servers of this process."""
        self._per_hour = per_hour
        self._asked = LRUCache[tuple[Work, int], list[int]](20_000)
        """When each user and each server has asked, within the last hour."""

    def spend(self, work: Work, caller: Caller) -> None:
        """Count one piece of work, or refuse it."""
        limits = {caller.user: (_USER_LIMITS, self._per_hour[work])}
        if caller.server:
            limits[caller.server] = (_SERVER_LIMITS, self._per_hour[work] * SERVER_SHARE)
        recent = {id_: [at for at in self._asked.get((work, id_), ()) if 0 <= caller.now - at < HOUR] for id_ in limits}
        for id_, (causes, limit) in limits.items():
            if len(recent[id_]) >= limit:
                minutes = math.ceil((recent[id_][0] + HOUR - caller.now) / 60)
                raise Refusal(
                    Plural(
                        "{cause} Try again in {count} minute.",
                        "{cause} Try again in {count} minutes.",
                        minutes,
                        cause=causes[work](limit),
                    )
                )
        for id_, times in recent.items():
            self._asked[work, id_] = [*times, caller.now]
