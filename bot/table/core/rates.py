"""How often each kind of costly work may be asked for."""

import math
from collections.abc import Mapping
from typing import Literal

from cachetools import LRUCache

from bot.table.core.acts import Caller
from rules.errors import Refusal
from rules.numbers import counted

Work = Literal["sheet files", "campaign imports", "exports", "charts", "erasures and deletions"]
HOUR = 3600
SERVER_SHARE = 4
"""A whole server may ask for this many times as much as one user."""


class Rates:
    def __init__(self, per_hour: Mapping[Work, int]) -> None:
        """`per_hour` is what one user may ask for, over all the servers of this process."""
        self._per_hour = per_hour
        self._asked = LRUCache[tuple[Work, int], list[int]](20_000)
        """When each user and each server has asked, within the last hour."""

    def spend(self, work: Work, caller: Caller) -> None:
        """Count one piece of work, or refuse it."""
        limits = {caller.user: ("One user", self._per_hour[work])}
        if caller.server:
            limits[caller.server] = ("One server", self._per_hour[work] * SERVER_SHARE)
        recent = {id_: [at for at in self._asked.get((work, id_), ()) if 0 <= caller.now - at < HOUR] for id_ in limits}
        for id_, (who, limit) in limits.items():
            if len(recent[id_]) >= limit:
                wait = counted(math.ceil((recent[id_][0] + HOUR - caller.now) / 60), "minute")
                raise Refusal(f"{who} is limited to {limit} {work} an hour, so this did nothing. Try again in {wait}.")
        for id_, times in recent.items():
            self._asked[work, id_] = [*times, caller.now]
