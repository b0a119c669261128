"""A whole campaign as one file: gzipped JSON Lines, laid out in docs/archives.md. It is never in memory whole."""

import asyncio
import gzip
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, suppress
from itertools import count, islice
from pathlib import Path
from textwrap import shorten
from typing import IO, Literal, NamedTuple

import msgspec
from msgspec import Struct, json
from msgspec.structs import astuple

from bot.files import background
from bot.files.archive_checks import ArchiveCheck, Draw, Flaw
from bot.files.relocation import Relocation, Survey
from bot.records.actions import Action, AnyRecord, Change
from bot.records.characters import Unsaved
from bot.records.entries import Entry
from bot.records.places import ELSEWHERE, Place
from bot.records.searches import Bookmark
from bot.storage import bulk, orphans
from bot.storage.bulk import Piece
from bot.storage.orphans import Orphan
from bot.table.campaigns import founding
from bot.table.core import quota
from bot.table.core.acts import Act, Caller, Visit
from bot.table.core.long_jobs import LongJobs
from bot.table.privacy import redaction
from rules.errors import Refusal

FORMAT = 2
LARGEST_UPLOAD = 25 * 2**20
LONGEST_LINE = 2**20
_BLOCK = 64 * 1024
"""Bytes of lines that are read, checked and stored at a time."""
_SMALLEST_ROW = 128
"""Bytes that a line takes in the database however short it is."""
_UNDECODABLE = (msgspec.DecodeError, UnicodeError, RecursionError)
_NOT_ONE = "That file is not a campaign archive, or is damaged. Use a file from /campaign export, just as it came."


class Header(Struct, frozen=True):
    archive: Literal["rollwright campaign"]
    format: int
    channels: tuple[int, ...] = ()
    """Where it was exported. The difficulties set there follow it to where it is imported."""


class Line(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Holds one of these."""

    record: AnyRecord | None = None
    former: Change | None = None
    """A change to a character. With these, an erasure can still tell whose a deleted character was."""
    entry: Entry | None = None


class Imported(NamedTuple):
    act: Act
    entries: int


def check_size(size: int) -> None:
    if size > LARGEST_UPLOAD:
        raise Refusal(
            f"That file is over {LARGEST_UPLOAD >> 20} MB. "
            "Ask the bot's host to load it with rollwright import-campaign."
        )


async def write(visit: Visit, path: Path) -> None:
    """One moment of the campaign, while play goes on. A user's own previews, forms and searches stay behind."""
    visit.require_gm("export the campaign")
    campaign, encode = visit.table.id, json.Encoder().encode_lines
    with gzip.open(path, "wb", compresslevel=6) as file:

        async def put(lines: list[Line]) -> None:
            await asyncio.to_thread(file.write, encode(lines))

        file.write(encode([Header("rollwright campaign", FORMAT, visit.caller.channels)]))
        await put([Line(record=each) for each in visit.sight.places()])
        async with bulk.snapshot(visit.store.database) as query:
            for live in (True, False):
                async for records in bulk.records_of(query, campaign, live=live):
                    await put(
                        [Line(record=each) for each in records if not isinstance(each, Unsaved | Bookmark | Place)]
                    )
            async for actions in bulk.former_sheets(query, campaign):
                changes = [change for action in actions for change in action.changes]
                await put([Line(former=each) for each in changes if not redaction.is_erased(each.record)])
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
    checking = ArchiveCheck(orphan.campaign, store, draw)
    with jobs.one_at_a_time(caller.server):
        header, survey = await _survey(jobs, caller.server, file)
        relocation = Relocation(survey.shared(caller.directory), header.channels, caller.channel)
        await orphans.expect(store, orphan)
        try:
            blocks = _blocks(file, relocation, checking)
            while (pieces := await background.run(lambda: next(blocks, None))) is not None:
                await bulk.add(store, orphan.campaign, pieces)
                progress()
            async with jobs.tables.alone(caller.server, caller.user) as server_state:
                server_state.last_id = max(server_state.last_id, checking.last_id)
            async with acting() as act:
                founding.adopt(act, checking.table)
                act.put(Place(ELSEWHERE, private=True))
        finally:
            await jobs.sweep(orphan)
        async with jobs.tables.alone(caller.server) as server_state:
            await quota.measure(store, server_state)
    return Imported(act, checking.entries)


async def _survey(jobs: LongJobs, server: int, file: IO[bytes]) -> tuple[Header, Survey]:
    """A first reading, which refuses what the server has no room for before any of it is stored."""
    most = jobs.tables.most_stored
    async with jobs.tables.alone(server) as server_state:
        room = most and most - await quota.measure(jobs.store, server_state)
    lines, survey, decode = _lines(file), Survey(), json.Decoder(Line).decode
    header, size = _header(next(lines, b"")), 0

    def read_some() -> int:
        read = 0
        while read < 16 * _BLOCK and (text := next(lines, b"")):
            read += max(len(text), _SMALLEST_ROW)
            with suppress(*_UNDECODABLE, Flaw):  # The second reading says what is wrong.
                survey.take(_piece(decode(text)))
        return read

    while read := await background.run(read_some):
        size += read
        if most and size > (room or 0):
            raise quota.Full(most, "That archive would take this server past its")
    return header, survey


def _piece(line: Line) -> AnyRecord | Change | Entry:
    found: list[AnyRecord | Change | Entry] = [each for each in astuple(line) if each]
    if len(found) != 1:
        raise Flaw("it should hold one record, former or entry")
    return found[0]


def _blocks(file: IO[bytes], relocation: Relocation, checking: ArchiveCheck) -> Iterator[list[Piece]]:
    lines, decode, changes = _lines(file), json.Decoder(Line).decode, count(1)
    block: list[Piece] = []
    size, where = 0, ""
    try:
        for number, text in enumerate(islice(lines, 1, None), 2):
            where = f"Line {number}"
            if moved := relocation.moved(_piece(decode(text))):
                checking.admit(moved)
                # No entry has so low an id, so these are never taken for an action that could be undone.
                block.append(Action(next(changes), (moved,)) if isinstance(moved, Change) else moved)
            if (size := size + len(text)) >= _BLOCK:
                yield block
                block, size = [], 0
        where = "The end"
        checking.finish()
    except (Flaw, *_UNDECODABLE) as error:
        flaw = shorten(str(error), 200)
        raise Refusal(f"{where} of the archive cannot be used: {flaw}. Export the campaign again.") from None
    yield block


def _lines(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    try:
        with gzip.open(file) as expanded:
            while line := expanded.readline(LONGEST_LINE + 1):
                if len(line) > LONGEST_LINE:
                    raise Refusal("That file has a line of over 1 MB, which no archive has. Export the campaign again.")
                yield line
    except gzip.BadGzipFile:
        raise Refusal(_NOT_ONE) from None
    except (EOFError, zlib.error):
        raise Refusal(
            "That archive is damaged or cut short. If it came in parts, join all of them in order first."
        ) from None


def _header(line: bytes) -> Header:
    try:
        header = json.decode(line, type=Header)
    except _UNDECODABLE:
        raise Refusal(_NOT_ONE) from None
    if header.format < 1:
        raise Refusal(_NOT_ONE)
    if header.format > FORMAT:
        raise Refusal("That archive is from a newer Rollwright than this one. Ask the bot's host to upgrade.")
    return header
