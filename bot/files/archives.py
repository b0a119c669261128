"""A whole campaign as one file: gzipped JSON Lines, laid out in docs/archives.md. It is never in memory whole."""

import asyncio
import gzip
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, suppress
from functools import partial
from itertools import accumulate, islice
from pathlib import Path
from textwrap import shorten
from typing import IO, Literal, NamedTuple

import msgspec
from msgspec import Struct, json

from bot.files import background
from bot.files.archive_checks import ArchiveCheck, Draw, Flaw
from bot.files.relocation import Relocation, Survey
from bot.records.actions import AnyRecord
from bot.records.entries import Entry
from bot.records.places import ELSEWHERE, Place
from bot.storage import bulk, orphans
from bot.storage.bulk import Piece
from bot.storage.orphans import Orphan
from bot.table.campaigns import founding
from bot.table.core import quota
from bot.table.core.acts import Act, Caller, Visit
from bot.table.core.long_jobs import LongJobs
from migrations.format_2 import Upgrade
from rules.errors import Refusal
from rules.json_flaws import flaw
from rules.language import Message

FORMAT = 2
LARGEST_UPLOAD = 25 * 2**20
LONGEST_LINE = 2**20
_BLOCK = 64 * 1024
"""Bytes of lines that are read, checked and stored at a time."""
_SMALLEST_ROW = 128
"""Bytes that a line takes in the database however short it is."""
_UNDECODABLE = (msgspec.DecodeError, UnicodeError, RecursionError)
_UNUPGRADABLE = (LookupError, TypeError, ValueError, AttributeError)
_LINES_AT_A_TIME = 2000
_NOT_ONE = Message(
    "That file is not a campaign archive, or is damaged. Use a file from /campaign export, just as it came."
)


class Header(Struct, frozen=True):
    archive: Literal["rollwright campaign"]
    format: int
    channels: tuple[int, ...] = ()
    """The channels where it was exported. Difficulties set there move to the channel that imports it."""


class Line(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A line after the header, which holds either a record or an entry."""

    record: AnyRecord | None = None
    entry: Entry | None = None


_read_line = json.Decoder(Line).decode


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
    with gzip.open(path, "wb", compresslevel=6) as file:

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
    checking = ArchiveCheck(orphan.campaign, store, draw)
    with jobs.one_at_a_time(caller.server):
        header = _header(next(_lines(file), b""))
        await _check_room(jobs, caller.server, file)
        upgrade, survey = await _prepare(file, header), Survey()
        await _read_all(map(partial(_survey_piece, survey), (text for _, text in _current_lines(file, upgrade))))
        relocation = Relocation(
            survey.shared(caller.directory), header.channels, survey.party_in(header.channels), caller.channel
        )
        await orphans.expect(store, orphan)
        try:
            blocks = _blocks(_current_lines(file, upgrade), relocation, checking)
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


async def _read_all(steps: Iterator[object]) -> None:
    """Run through a pass over an archive, a piece at a time, so that other heavy work gets its turn."""
    while await background.run(lambda: sum(1 for _ in islice(steps, _LINES_AT_A_TIME))):
        pass


async def _check_room(jobs: LongJobs, server: int, file: IO[bytes]) -> None:
    """Refuse what the server has no room for, before any of it is read for its meaning."""
    if not (most := jobs.tables.most_stored):
        return
    async with jobs.tables.alone(server) as state:
        room = most - await quota.measure(jobs.store, state)

    def steps() -> Iterator[None]:
        for size in accumulate(max(len(text), _SMALLEST_ROW) for text in _lines(file)):
            if size > room:
                raise quota.Full(most, importing=True)
            yield

    await _read_all(steps())


async def _prepare(file: IO[bytes], header: Header) -> Upgrade | None:
    """Read a format 1 archive once to prepare its upgrade. Return None if it is already in the current format."""
    if header.format == FORMAT:
        return None
    upgrade = Upgrade()

    def learn(text: bytes) -> None:
        with suppress(*_UNDECODABLE, *_UNUPGRADABLE):  # The last pass says what is wrong.
            upgrade.learn(json.decode(text))

    await _read_all(map(learn, islice(_lines(file), 1, None)))
    return upgrade


def _current_lines(file: IO[bytes], upgrade: Upgrade | None) -> Iterator[tuple[int, bytes]]:
    """The lines after the header in this release's format, each after the number of the line that it comes from."""
    numbered = islice(enumerate(_lines(file), 1), 1, None)
    if not upgrade:
        yield from numbered
        return
    for number, text in numbered:
        try:
            line = upgrade.line(json.decode(text))
        except (*_UNDECODABLE, *_UNUPGRADABLE):
            raise _flawed(number, Flaw(Message("it is not a line of format 1"))) from None
        if line:
            yield number, json.encode(line)
    yield from ((1, json.encode({"record": each})) for each in upgrade.new_records())


def _survey_piece(survey: Survey, text: bytes) -> None:
    with suppress(*_UNDECODABLE, Flaw):  # The last pass says what is wrong.
        survey.take(_piece(text))


def _piece(text: bytes) -> Piece:
    line = _read_line(text)
    piece = line.record or line.entry
    if not piece or (line.record and line.entry):
        raise Flaw(Message("it should hold one record or entry"))
    return piece


def _blocks(
    lines: Iterator[tuple[int, bytes]], relocation: Relocation, checking: ArchiveCheck
) -> Iterator[list[Piece]]:
    block: list[Piece] = []
    size = number = 0
    try:
        for number, text in lines:  # noqa: B007
            if moved := relocation.moved(_piece(text)):
                checking.admit(moved)
                block.append(moved)
            if (size := size + len(text)) >= _BLOCK:
                yield block
                block, size = [], 0
        checking.finish()
    except (Flaw, *_UNDECODABLE) as error:
        raise _flawed(number, error) from None
    yield block


def _flawed(number: int, error: Exception) -> Refusal:
    return Refusal(
        "Line {number} of the archive cannot be used: {flaw}. Export the campaign again.",
        number=number,
        flaw=shorten(str(error), 200) if isinstance(error, Flaw) else flaw(error),
    )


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
