"""Checking a host's set-up, without changing it."""

import os
from typing import NamedTuple

import discord
from sqlalchemy import exc

from bot.client import invite
from bot.config import Settings
from bot.serving import CannotStart, reaching_discord, token
from bot.storage.errors import Unavailable, Unusable
from bot.storage.opening import database_at, revision_of
from bot.storage.schema import REVISION
from bot.storage.sqlite import SqliteFile


class Finding(NamedTuple):
    about: str
    fine: bool
    text: str


async def examine(settings: Settings) -> list[Finding]:
    findings = []
    for about, check in (("settings", _settings), ("database", _database), ("token", _token)):
        try:
            findings.append(Finding(about, True, await check(settings)))
        except (Unusable, CannotStart) as error:
            findings.append(Finding(about, False, " ".join(str(error).split())))
    return findings


async def _settings(settings: Settings) -> str:
    total, own = settings.shards
    if len(own) == total:
        return "This process looks after every server."
    if settings.database_url.startswith("sqlite"):
        raise Unusable("SHARD_IDS leaves shards to other processes, and only PostgreSQL can be shared between them.")
    return f"This process looks after {len(own)} of {total} shards."


async def _database(settings: Settings) -> str:
    async with database_at(settings.database_url) as database:
        if isinstance(database, SqliteFile) and not database.path.exists():
            folder = next(each for each in database.path.parents if each.exists())
            if not (folder.is_dir() and os.access(folder, os.W_OK)):
                raise Unusable(f"{database.path} cannot be made, because {folder} is not a writable folder.")
            return f"{database.path} will be made at the first start."
        try:
            await database.examine()
            revision = await revision_of(database)
        except (Unavailable, exc.DBAPIError) as error:
            raise Unusable(f"It cannot be read: {getattr(error, 'orig', error)}.") from error
    if revision == REVISION:
        return f"It can be read and written, and has format {revision}."
    return f"The next start brings it {f'from format {revision} ' if revision else ''}to format {REVISION}."


async def _token(settings: Settings) -> str:
    """It logs in but opens no gateway session, so a running bot is not disturbed."""
    if not settings.discord_token:
        raise CannotStart("DISCORD_TOKEN is not set. Put it in the environment or in .env.")
    async with discord.Client(intents=discord.Intents.none()) as client:
        with reaching_discord():
            await client.login(token(settings))
        assert client.application
        if client.application.interactions_endpoint_url:
            raise CannotStart("Discord sends commands to the application's Interactions Endpoint URL. Clear that.")
        return f"It is {client.application.name}'s. Invite the bot with {invite(client.application.id)}"
