"""A whole campaign as one file: gzipped JSON Lines, laid out in docs/archives.md. It is never in memory whole."""

import asyncio
import gzip
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import IO, NamedTuple

from msgspec import json

from bot.background import worker
from bot.background.pacing import Pace
from bot.files.archive_checks import Draw
from bot.files.archive_reading import FORMAT, ArchiveReader, Header, Line, Room, header_of
from bot.files.relocation import Relocation
from bot.records.places import ELSEWHERE, Place
from bot.storage import bulk, orphans
from bot.storage.orphans import Orphan
from bot.table.campaigns import founding
from bot.table.core import quota
from bot.table.core.acts import Act, Caller, Visit
from bot.table.core.long_jobs import LongJobs
from rules.errors import Refusal
from rules.language import Message

LARGEST_UPLOAD = 25 * 2**20


class Imported(NamedTuple):
    act: Act
    entries: int


def check_size(size: int) -> None:
    if size > LARGEST_UPLOAD:
        raise Refusal(
            "That file is over {most} MB. Ask the bot's host to load it with rollwright import-campaign.",
            most=LARGEST_UPLOAD >> 20,
        )


async def write(visit: Visit, path: Path) -> None:
    """Write a snapshot of the campaign without stopping play. Users' previews, forms and searches are left out."""
    visit.require_gm(Message("Only a GM can export the campaign."))
    campaign, encode = visit.table.id, json.Encoder().encode_lines
    with gzip.GzipFile(path, "wb", compresslevel=6, mtime=0) as file:

        async def put(lines: list[Line]) -> None:
            await asyncio.to_thread(file.write, encode(lines))

        file.write(encode([Header("rollwright campaign", FORMAT, visit.caller.channels)]))
        await put([Line(record=each) for each in visit.sight.places()])
        async with bulk.snapshot(visit.store.database) as query:
            for live in (True, False):
                async for records in bulk.records_of(query, campaign, live=live):
                    await put([Line(record=each) for each in records if each.archived and not isinstance(each, Place)])
            async for entries in bulk.entries_of(query, campaign):
                await put([Line(entry=each) for each in entries])


async def load(
    jobs: LongJobs,
    caller: Caller,
    acting: Callable[[], AbstractAsyncContextManager[Act]],
    file: IO[bytes],
    draw: Draw,
    progress: Callable[[], object] = lambda: None,
) -> Imported:
    """Make an archive a new campaign in the caller's channel. Nobody can reach any of it until all of it has passed.

    `acting` begins the caller's action that founds the campaign.
    """
    store, orphan = jobs.store, Orphan(caller.server, founding.new_id())
    with jobs.one_at_a_time(caller.server):
        header = header_of(file)
        async with worker.keeping(ArchiveReader(file, header, orphan.campaign, draw)) as reader:
            await worker.run(reader.job(ArchiveReader.begin, await _room(jobs, caller.server)))
            while await worker.run(reader.job(ArchiveReader.look_on)):
                pass
            survey = await worker.run(reader.job(ArchiveReader.survey))
            relocation = Relocation(
                survey.shared(caller.directory), header.channels, survey.party_in(header.channels), caller.channel
            )
            await worker.run(reader.job(ArchiveReader.relocate, relocation))
            await orphans.expect(store, orphan)
            try:
                pace = Pace(short=0)
                while (writes := await pace.do(reader.job(ArchiveReader.next_block))) is not None:
                    await store.writer.commit(writes)
                    progress()
                checked = await worker.run(reader.job(ArchiveReader.checked))
                async with jobs.tables.alone(caller.server, caller.user) as server_state:
                    server_state.last_id = max(server_state.last_id, checked.last_id)
                async with acting() as act:
                    founding.adopt(act, checked.table)
                    act.put(Place(ELSEWHERE, private=True))
            finally:
                await jobs.sweep(orphan)
        async with jobs.tables.alone(caller.server) as server_state:
            await quota.measure(store, server_state)
    return Imported(act, checked.entries)


async def _room(jobs: LongJobs, server: int) -> Room | None:
    """The storage that a server has left, if it has a quota."""
    if not (most := jobs.tables.most_stored):
        return None
    async with jobs.tables.alone(server) as state:
        return Room(most - await quota.measure(jobs.store, state), most)
