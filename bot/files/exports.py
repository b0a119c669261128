"""Writing a campaign's log to files that Discord will take, in the same memory however long the log is."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec import Struct
from msgspec.structs import replace

from bot.background import worker
from bot.background.pacing import SHORT, Pace
from bot.files import log_lines
from bot.files.log_formats import FORMATS, Cover, Extension, Format
from bot.records.actions import Post
from bot.records.entries import Viewer
from bot.records.searches import Search
from bot.storage import log
from bot.table.core.acts import Visit
from bot.table.core.snapshot import Table
from rules.language import Message, speaking, term

RUN = 25
"""Entries in a run. A long export is split between runs."""
SLACK = 128 * 1024
"""More than zlib holds back, together with a zip's directory."""


class Export(Struct, frozen=True):
    files: list[Path]
    entries: int
    secrets: bool


async def export(
    visit: Visit,
    search: Search,
    extension: Extension,
    folder: Path,
    limit: int,
    link: Callable[[Post], str],
    *,
    secrets: bool | None = None,
) -> Export:
    """Write the log to files of at most `limit` bytes. A player's export has no secrets, not even their own."""
    if secrets:
        visit.require_gm(Message("Only a GM can export the secrets."))
    table, secrets = visit.table, visit.gm and secrets is not False
    viewer = visit.viewer if secrets else await _without_secrets(visit)
    writing = FORMATS[extension](Cover(table.campaign.name, term(table.game.title), secrets))
    word = partial(_runs, table.for_wording(), viewer, link)
    # HTML takes Jinja, which only the worker loads.
    pace = Pace(short=0 if extension == "html" else SHORT)
    name = f"session-{search.session}" if search.session else "log"
    whole = folder / f"{name}{'-with-secrets' * secrets}.{extension}"
    sizes: list[int] = []
    entries = 0
    with whole.open("wb") as file:
        head, tail = await pace.do(partial(_ends, writing))
        file.write(head)
        async for found in log.stream(visit.store, table.id, viewer, search):
            runs, writing = await pace.do(partial(word, writing, found))
            await asyncio.to_thread(file.write, b"".join(runs))
            sizes += map(len, runs)
            entries += len(found)
        file.write(tail)
        fits = file.tell() <= limit
    files = [whole] if fits else await worker.run(partial(_zip, whole, writing, sizes, limit))
    return Export(files, entries, secrets)


def _ends(writing: Format) -> tuple[bytes, bytes]:
    return writing.head(), writing.tail()


def _runs(
    table: Table, viewer: Viewer, link: Callable[[Post], str], writing: Format, found: log.Batch
) -> tuple[list[bytes], Format]:
    """Word a batch of entries. The format comes back too, since it remembers which headings it has written."""
    with speaking(writing.language):
        lines = [log_lines.line(entry, table, viewer, link(post) if post else "") for entry, post in found]
    return [writing.run(lines[start : start + RUN]) for start in range(0, len(lines), RUN)], writing


async def _without_secrets(visit: Visit) -> Viewer:
    """The viewer for an export without secrets. A GM's also leaves out channels that some players cannot see."""
    if not visit.gm:
        return replace(visit.viewer, confided=False)
    authors, gms = await log.authors(visit.store, visit.table.id), {visit.caller.user, *visit.table.campaign.gms}
    return Viewer(shut_out=visit.sight.apart_from_the_table(authors, gms))


def _zip(whole: Path, writing: Format, sizes: Iterable[int], limit: int) -> list[Path]:
    """Split an export into as few zip files as fit the limit, each holding a complete document."""
    parts: list[Path] = []
    left = deque(sizes)
    with whole.open("rb") as runs:
        runs.seek(len(writing.head()))
        while left:
            name = whole.with_stem(f"{whole.stem}-part-{len(parts) + 1}") if parts else whole
            parts.append(name.with_name(f"{name.name}.zip"))
            _fill(parts[-1], writing, runs, left, limit)
    return parts


def _fill(part: Path, writing: Format, runs: BinaryIO, left: deque[int], limit: int) -> None:
    with part.open("wb") as file, ZipFile(file, "w", ZIP_DEFLATED) as zipped, zipped.open(part.stem, "w") as inner:
        inner.write(writing.head() + runs.read(left.popleft()))
        while left and file.tell() + left[0] + SLACK <= limit:
            inner.write(runs.read(left.popleft()))
        inner.write(writing.tail())
