"""The host's changes to the data. Each claims every shard, so it is refused while a bot runs."""

import shutil
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from bot.background import worker
from bot.config import Settings
from bot.files import archives
from bot.storage.copying import Progress
from bot.storage.store import Store
from bot.table.campaigns import deleting
from bot.table.core.acts import Caller
from bot.table.core.long_jobs import LongJobs
from bot.table.core.tables import Tables
from bot.table.privacy import erasure
from bot.ui.campaigns import campaign_cards
from bot.ui.core.markdown import lines
from rules.dice import SystemDice
from rules.errors import Refusal
from rules.language import say_plural


@asynccontextmanager
async def _stopped(settings: Settings) -> AsyncIterator[LongJobs]:
    worker.offline.set(True)
    store = await Store.open(settings.database_url)
    try:
        yield LongJobs(Tables(store, SystemDice()))
    finally:
        await store.close()


async def import_campaign(
    settings: Settings, files: Sequence[Path], server: int, channel: int, gm: int, progress: Progress
) -> str:
    caller = Caller(gm, "", server, (channel,), int(time.time()), manages_server=True)
    with TemporaryFile() as whole:
        size = _join(files, whole)
        async with _stopped(settings) as jobs:
            async with jobs.tables.alone(server) as state:
                former = state.table_in(caller.channels)
            act, entries = await archives.load(
                jobs,
                caller,
                lambda: jobs.tables.act(caller),
                whole,
                campaign_cards.every_view,
                progress=lambda: progress(whole.tell(), size),
            )
    done = say_plural(
        "Imported {name}, with {count} entry.",
        "Imported {name}, with {count} entries.",
        entries,
        name=act.table.campaign.name,
    )
    return lines(done, campaign_cards.way_back(act, former))


def _join(files: Sequence[Path], whole: IO[bytes]) -> int:
    for file in files:
        with file.open("rb") as part:
            shutil.copyfileobj(part, whole)
    size = whole.tell()
    whole.seek(0)
    return size


async def forget(
    settings: Settings, user: int | None, server: int | None, confirm: Callable[[], None], progress: Progress
) -> list[str]:
    """Gives what to tell the host."""
    async with _stopped(settings) as jobs:
        known = await jobs.store.known_servers()
        if server and server not in known:
            raise Refusal("Nothing is stored for server {id}. Check the id, and DATABASE_URL.", id=server)
        confirm()
        servers = [server] if server else list(known)
        if user:
            told = await _forget_user(jobs, user, servers, progress)
        else:
            told = [
                say_plural(
                    "Erased server {id}, with {count} campaign.",
                    "Erased server {id}, with {count} campaigns.",
                    await deleting.purge(jobs, servers[0]),
                    id=servers[0],
                )
            ]
        if not await jobs.scrub(regardless=True):
            told.append("Traces are still in the database's files. The bot clears them when it next starts.")
    return told


async def _forget_user(jobs: LongJobs, user: int, servers: Sequence[int], progress: Progress) -> list[str]:
    told, found_in = [], 0
    for done, server in enumerate(servers, 1):
        erased = await erasure.erase(jobs, Caller(user, "", server, (0,), int(time.time())))
        progress(done, len(servers))
        found_in += erased.played_in
        told += [
            f"{table.campaign.name} on server {server} has no GM left, so it and its secrets fall to those with "
            "Manage Server. Tell them."
            for table in erased.orphaned
        ]
    return [
        say_plural(
            "Erased user {id}, who had taken part in {count} campaign.",
            "Erased user {id}, who had taken part in {count} campaigns.",
            found_in,
            id=user,
        ),
        *told,
    ]
