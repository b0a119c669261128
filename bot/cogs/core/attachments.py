"""Fetching and reading the files that users attach to commands."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

import discord

from bot.background import worker
from bot.files.encodings import is_utf_8
from bot.files.spreadsheets import ZIP
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.sender import UNDELIVERED
from rules.errors import Refusal

T = TypeVar("T")
SMALL_FILE = 8000
"""Bytes. UTF-8 text of up to this size is read at once, in far less time than the worker takes to start."""
_turns = WeakValueDictionary[int, asyncio.Lock]()
"""By server. Each hands the worker one file at a time, so that nobody waits for all of another server's."""


async def download(file: discord.Attachment) -> bytes:
    """An attachment's bytes."""
    try:
        return await file.read()
    except UNDELIVERED:
        raise Refusal("Discord did not hand that file over. Attach it again.") from None


async def read(reply: Reply, file: discord.Attachment, reader: Callable[[bytes, str], T]) -> T:
    """Read a file of sheets or a random table, with a function that takes its bytes and its name."""
    reply.host.rates.spend("sheet files", reply.caller)
    data = await download(file)
    job = partial(reader, data, file.filename)
    if len(data) <= SMALL_FILE and is_utf_8(data) and not data.startswith(ZIP):
        return await asyncio.to_thread(job)
    async with _turns.setdefault(reply.caller.server, asyncio.Lock()):
        return await worker.run(job)
