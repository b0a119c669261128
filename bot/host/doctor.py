"""Checking a host's set-up, without changing it."""

import os
from collections.abc import Awaitable
from typing import NamedTuple

import discord
from sqlalchemy import exc

from bot.config import Settings
from bot.host.serving import CannotStart, reaching_discord, token
from bot.storage.errors import Unavailable, Unusable
from bot.storage.opening import database_at, revision_of
from bot.storage.schema import REVISION
from bot.storage.sqlite import SqliteFile
from bot.ui.delivery.channels import PERMISSIONS, invite


class Finding(NamedTuple):
    about: str
    fine: bool
    text: str


async def examine(settings: Settings) -> list[Finding]:
    """The install settings are checked only if the token lets Discord be asked for them."""
    findings = [await _finding("settings", _settings(settings)), await _finding("database", _database(settings))]
    try:
        application = await _application(settings)
    except CannotStart as error:
        return [*findings, Finding("token", False, " ".join(str(error).split()))]
    return [*findings, await _finding("token", _token(application)), await _finding("install", _install(application))]


async def _finding(about: str, check: Awaitable[str]) -> Finding:
    try:
        return Finding(about, True, await check)
    except (Unusable, CannotStart) as error:
        return Finding(about, False, " ".join(str(error).split()))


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


async def _application(settings: Settings) -> discord.AppInfo:
    """It logs in but opens no gateway session, so a running bot is not disturbed."""
    if not settings.discord_token:
        raise CannotStart("DISCORD_TOKEN is not set. Put it in the environment or in .env.")
    async with discord.Client(intents=discord.Intents.none()) as client:
        with reaching_discord():
            await client.login(token(settings))
        assert client.application
        return client.application


async def _token(application: discord.AppInfo) -> str:
    if application.interactions_endpoint_url:
        raise CannotStart("Discord sends commands to the application's Interactions Endpoint URL. Clear that.")
    return f"It is {application.name}'s. Invite the bot with {invite(application.id)}"


async def _install(application: discord.AppInfo) -> str:
    """The Add App button on the bot's profile uses the Default Install Settings, which at first lack the bot user."""
    in_servers, page = application.guild_integration_config, "On the application's Installation page"
    if not in_servers or not application.user_integration_config:
        raise CannotStart(f"{page}, tick both Guild Install and User Install.")
    default = in_servers.oauth2_install_params or application.install_params
    if application.custom_install_url or not default:
        return "Discord's own Add App button is not in use."
    if "bot" not in default.scopes or not (default.permissions >= PERMISSIONS or default.permissions.administrator):
        raise CannotStart(
            f"Add App would add the commands without a bot user that can post. {page}, give Guild Install the scope "
            "bot, with View Channels, Send Messages, Send Messages in Threads, Embed Links and Attach Files."
        )
    return "Add App adds the bot user with the permissions that it needs."
