"""Limits how many exports and charts are made at once, since they take far longer than a roll."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.table.core.acts import Caller
from bot.table.core.rates import Rates, Work
from rules.errors import Refusal

MOST_AT_ONCE = 16
_waiting: set[int] = set()
"""The users who have one under way."""


@contextmanager
def heavy_work(rates: Rates, caller: Caller, work: Work) -> Iterator[None]:
    """Count an export or a chart against its rate, and against how many may be under way."""
    user = caller.user
    if user in _waiting:
        raise Refusal("Your last export or chart is still being made. Ask again once it has arrived.")
    if len(_waiting) >= MOST_AT_ONCE:
        raise Refusal("Too many exports and charts are being made just now. Try again in a minute.")
    rates.spend(work, caller)
    _waiting.add(user)
    try:
        yield
    finally:
        _waiting.remove(user)
