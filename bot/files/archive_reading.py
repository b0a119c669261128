"""The layout of a campaign's archive, and the passes that read one. They run in the worker, a piece at a time."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, islice
from textwrap import shorten
from typing import IO, Literal, NamedTuple

import msgspec
from msgspec import Struct, json

from bot.files.archive_checks import ArchiveCheck, Draw, Flaw
from bot.files.relocation import Relocation, Survey
from bot.records.actions import AnyRecord
from bot.records.entries import Entry
from bot.storage import bulk
from bot.storage.bulk import Piece
from bot.storage.writer import Writes
from bot.table.core import quota
from bot.table.core.snapshot import Table
from migrations.format_2 import Upgrade
from rules.errors import Refusal
from rules.json_flaws import flaw
from rules.language import Message

FORMAT = 2
LONGEST_LINE = 2**20
_BLOCK = 128 * 1024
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


class Room(NamedTuple):
    """The bytes that a server has left, and its quota."""

    left: int
    quota: int


class Checked(NamedTuple):
    """What an archive held, once all of it has passed."""

    table: Table
    entries: int
    last_id: int


class ArchiveReader:
    """Reads one archive. Its methods are called in the order in which they stand here."""

    def __init__(self, file: IO[bytes], header: Header, campaign: int, draw: Draw) -> None:
        self._file, self._campaign = file, campaign
        self._checking = ArchiveCheck(campaign, draw)
        self._upgrade = None if header.format == FORMAT else Upgrade()
        self._survey = Survey()

    def begin(self, room: Room | None) -> None:
        """Make ready for the first passes, which store nothing."""
        self._looking = self._first_passes(room)

    def look_on(self) -> bool:
        """Go some way through the first passes. Gives whether there may be more."""
        return sum(1 for _ in islice(self._looking, _LINES_AT_A_TIME)) == _LINES_AT_A_TIME

    def survey(self) -> Survey:
        """What the first passes have found out."""
        return self._survey

    def relocate(self, relocation: Relocation) -> None:
        """Make ready for the last pass."""
        self._blocks = _blocks(_current_lines(self._file, self._upgrade), relocation, self._checking)

    def next_block(self) -> Writes | None:
        """Check some more lines, and give the writes that store them."""
        pieces = next(self._blocks, None)
        return None if pieces is None else [bulk.adding(self._campaign, each) for each in pieces]

    def checked(self) -> Checked:
        """What the last pass has found."""
        return Checked(self._checking.table, self._checking.entries, self._checking.last_id)

    def _first_passes(self, room: Room | None) -> Iterator[None]:
        """Takes a step for each line. Any flaw is left for the last pass, which says what is wrong."""
        # What the server has no room for is refused before any of it is read for its meaning.
        if room:
            for size in accumulate(max(len(text), _SMALLEST_ROW) for text in _lines(self._file)):
                if size > room.left:
                    raise quota.Full(room.quota, importing=True)
                yield
        if self._upgrade:
            for text in islice(_lines(self._file), 1, None):
                with suppress(*_UNDECODABLE, *_UNUPGRADABLE):
                    self._upgrade.learn(json.decode(text))
                yield
        for _, text in _current_lines(self._file, self._upgrade):
            with suppress(*_UNDECODABLE, Flaw):
                self._survey.take(_piece(text))
            yield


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


def header_of(file: IO[bytes]) -> Header:
    """An archive's first line. Refuses a file that this release cannot read."""
    try:
        header = json.decode(next(_lines(file), b""), type=Header)
    except _UNDECODABLE:
        raise Refusal(_NOT_ONE) from None
    if header.format < 1:
        raise Refusal(_NOT_ONE)
    if header.format > FORMAT:
        raise Refusal("That archive is from a newer Rollwright than this one. Ask the bot's host to upgrade.")
    return header
