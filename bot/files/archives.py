"""A whole campaign as one file: gzipped JSON Lines, laid out in docs/archives.md. It is never in memory whole."""

import asyncio
import gzip
import secrets
import time
import zlib
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from textwrap import shorten
from typing import IO, Literal, NamedTuple

import msgspec
from msgspec import Struct, json
from msgspec.structs import astuple, replace

from bot.files.vetting import Draw, Flaw, Vetting
from bot.records.actions import Action, AnyRecord, Change
from bot.records.campaigns import SetDifficulty
from bot.records.entries import Entry
from bot.storage import bulk, strays
from bot.storage.bulk import Piece
from bot.storage.strays import Stray
from bot.table import campaigns, redaction
from bot.table.acts import Act, Caller, Visit
from bot.table.chores import Chores
from rules.errors import Refusal

FORMAT = 1
LARGEST_UPLOAD = 25 * 2**20
LARGEST_EXPANDED = 250 * 2**20
"""Of an upload. The host's command has no such limit."""
LONGEST_LINE = 2**20
_BLOCK = 64 * 1024
"""Bytes of lines that are read, checked and stored at a time."""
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
        raise _too_large(f"That file is over {LARGEST_UPLOAD >> 20} MB")


def _too_large(cause: str) -> Refusal:
    return Refusal(f"{cause}. Ask the bot's host to load it with rollwright import-campaign.")


async def write(visit: Visit, path: Path) -> None:
    """One moment of the campaign, while play goes on. A user's own previews, forms and searches stay behind."""
    visit.require_gm("export the campaign")
    campaign, encode = visit.table.id, json.Encoder().encode_lines
    with gzip.open(path, "wb", compresslevel=6) as file:

        async def put(lines: list[Line]) -> None:
            await asyncio.to_thread(file.write, encode(lines))

        file.write(encode([Header("rollwright campaign", FORMAT, visit.caller.channels)]))
        async with bulk.snapshot(visit.store.database) as query:
            for live in (True, False):
                async for records in bulk.records_of(query, campaign, live=live):
                    await put([Line(record=each) for each in records if not hasattr(each, "user")])
            async for actions in bulk.former_sheets(query, campaign):
                changes = [change for action in actions for change in action.changes]
                await put([Line(former=each) for each in changes if not redaction.is_erased(each.record)])
            async for entries in bulk.entries_of(query, campaign):
                await put([Line(entry=each) for each in entries])


async def load(
    chores: Chores,
    caller: Caller,
    file: IO[bytes],
    draw: Draw,
    *,
    largest: int | None = LARGEST_EXPANDED,
    progress: Callable[[], object] = lambda: None,
) -> Imported:
    """Make an archive a new campaign in the caller's channel. Nobody can reach any of it until all of it has passed."""
    store = chores.store
    # Not a time, like other ids: its rows are written before it is claimed, so no other process may come up with it.
    stray = Stray(caller.server, 2**62 + secrets.randbits(62))
    vetting = Vetting(stray.campaign, store, draw, time.time_ns())
    with chores.one_at_a_time(caller.server):
        await strays.expect(store, stray)
        try:
            blocks = _blocks(file, caller.channel, vetting, largest)
            while (pieces := await asyncio.to_thread(next, blocks, None)) is not None:
                await bulk.add(store, stray.campaign, pieces)
                progress()
            async with chores.tables.act(caller) as act:
                campaigns.adopt(act, vetting.table)
        finally:
            await chores.sweep(stray)
    return Imported(act, vetting.entries)


def _blocks(file: IO[bytes], channel: int, vetting: Vetting, largest: int | None) -> Iterator[list[Piece]]:
    lines, decode, changes = _lines(file, largest), json.Decoder(Line).decode, count(1)
    header, block, size = _header(next(lines, b"")), [], 0
    where = ""
    try:
        for number, text in enumerate(lines, 2):
            where = f"Line {number}"
            line = decode(text)
            [found, *others] = [each for each in astuple(line) if each] or [None]
            if not found or others:
                raise Flaw("it should hold one record, former or entry")
            if not isinstance(found, SetDifficulty) or found.channel in header.channels:
                moved = replace(found, channel=channel) if hasattr(found, "channel") else found
                vetting.admit(moved, len(text))
                # No entry has so low an id, so these are never taken for an action that could be undone.
                block.append(Action(next(changes), (moved,)) if isinstance(moved, Change) else moved)
            time.sleep(0)  # Or the event loop would wait 5 ms for the interpreter at each of its turns.
            if (size := size + len(text)) >= _BLOCK:
                yield block
                block, size = [], 0
        where = "The end"
        vetting.finish()
    except (Flaw, msgspec.DecodeError, UnicodeError, RecursionError) as error:
        flaw = shorten(str(error), 200)
        raise Refusal(f"{where} of the archive cannot be used: {flaw}. Export the campaign again.") from None
    yield block


def _lines(file: IO[bytes], largest: int | None) -> Iterator[bytes]:
    try:
        with gzip.open(file) as expanded:
            size = 0
            while line := expanded.readline(LONGEST_LINE + 1):
                if len(line) > LONGEST_LINE:
                    raise Refusal("That file has a line of over 1 MB, which no archive has. Export the campaign again.")
                if largest and (size := size + len(line)) > largest:
                    raise _too_large(f"That archive expands to over {largest >> 20} MB")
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
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Refusal(_NOT_ONE) from None
    if header.format != FORMAT:
        raise Refusal("That archive is from a newer Rollwright than this one. Ask the bot's host to upgrade.")
    return header
