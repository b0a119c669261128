"""One thread for all heavy work, so that however much is asked for, rolls compete with one job at a time."""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")
_thread = ThreadPoolExecutor(1, "background")
_SWITCH_INTERVAL = 0.0002
"""Seconds. A roll needs the interpreter back many times, and by default would wait 5 ms for it each time."""


async def run(work: Callable[[], T]) -> T:
    """Do the work once all that was asked for before it is done."""
    return await asyncio.get_running_loop().run_in_executor(_thread, copy_context().run, _giving_way, work)


def _giving_way(work: Callable[[], T]) -> T:
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_INTERVAL)
    try:
        return work()
    finally:
        sys.setswitchinterval(usual)
