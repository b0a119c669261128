"""Work that goes to the worker, a piece at a time."""

import asyncio
from types import SimpleNamespace
from typing import get_args

from bot.cogs.core import attachments
from bot.files.log_formats import Extension
from bot.storage import log
from bot.table.core.acts import Caller
from bot.table.log import text_search
from tests.table.stored import saga

READ = []


async def test_a_log_in_many_pieces_reads_as_it_does_in_one(wfrp, monkeypatch):
    async def readings():
        files = [await (await wfrp.gm(f"/log export format:{each}")).files() for each in get_args(Extension)]
        own = await (await wfrp.anna.tap(await wfrp.anna("/privacy"), "Export")).files()
        return files, own, (await wfrp.gm("/log show text:1")).text

    await saga(wfrp)
    await wfrp.gm("/log show text:1")
    whole = await readings()
    monkeypatch.setattr(log, "_STREAMED", 3)
    monkeypatch.setattr(text_search, "BATCH", 2)
    assert await readings() == whole


def note_name(data, name):
    READ.append(name)


async def test_a_servers_many_large_files_let_other_servers_files_in_between(wfrp):
    async def read(server, name, data):
        reply = SimpleNamespace(host=wfrp.bot, caller=Caller(server, "", server, (0,), 0))
        await attachments.read(reply, SimpleNamespace(filename=name, read=lambda: asyncio.sleep(0, data)), note_name)

    large = b"x" * (attachments.SMALL_FILE + 1)
    await asyncio.gather(*(read(1, "first server's", large) for _ in range(3)), read(2, "other's", large))
    assert READ.index("other's") == 1
