"""Exports and charts take far longer than a roll, so nobody gets to have many under way."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.errors import Refusal

MOST_AT_ONCE = 16
_waiting: set[int] = set()
"""The users who have one under way."""


@contextmanager
def errand(user: int) -> Iterator[None]:
    if user in _waiting:
        raise Refusal("Your last export or chart is still being made. Ask again once it has arrived.")
    if len(_waiting) >= MOST_AT_ONCE:
        raise Refusal("Too many exports and charts are being made just now. Try again in a minute.")
    _waiting.add(user)
    try:
        yield
    finally:
        _waiting.remove(user)
