"""Running the bot until it is told to stop."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager

import aiohttp
import discord

from bot.client import Rollwright
from bot.config import Settings
from bot.storage.database import Database

log = logging.getLogger(__name__)

_REJECTED = "Discord rejected DISCORD_TOKEN. Reset it on the Bot page of your application."
YOUNG_OBJECTS = 20_000
"""Between collections. With the default of 700, every command under way is looked through several times."""
_AUTHENTICATION_FAILED = 4004


class CannotStart(Exception):
    """The message is one line for the host."""


def serve(settings: Settings) -> None:
    if sys.platform == "win32":
        asyncio.run(_serve(settings))
    else:
        import uvloop

        uvloop.run(_serve(settings))


async def _serve(settings: Settings) -> None:
    stopping = asyncio.Event()
    if sys.platform != "win32":
        for each in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(each, stopping.set)
    async with Rollwright(settings) as bot, AsyncExitStack() as extras:
        store = await bot.open_store()
        if settings.health_port:
            from bot.host.health import endpoint

            try:
                await extras.enter_async_context(endpoint(bot, settings.health_port))
            except OSError as error:
                raise CannotStart(f"HEALTH_PORT {settings.health_port} cannot be used: {error.strerror}.") from None
        logged_in = asyncio.Event()
        running = asyncio.create_task(_connect(bot, logged_in))
        guarding = asyncio.create_task(_guard(store.database, logged_in))
        extras.callback(guarding.cancel)
        for task in (running, guarding):
            task.add_done_callback(lambda _: stopping.set())
        await stopping.wait()
        for task in (running, guarding):
            if task.done():
                task.result()
        log.info("Stopping")
        if not bot.is_ready():
            running.cancel()  # Or it would go on setting up, with its database closed.
    running.cancel()


async def _guard(database: Database, logged_in: asyncio.Event) -> None:
    """Only a bot that has logged in makes another give way, so a start with a bad token stops nobody."""
    await logged_in.wait()
    await database.guard()


async def _connect(bot: Rollwright, logged_in: asyncio.Event) -> None:
    with reaching_discord():
        await bot.login(token(bot.settings))
        logged_in.set()
        # What has been loaded by now lives for good, so the collector need not look at it again.
        gc.freeze()
        gc.set_threshold(YOUNG_OBJECTS)
        await bot.connect()


def token(settings: Settings) -> str:
    secret = settings.discord_token
    if not (secret.isascii() and secret.isprintable()):
        raise CannotStart("DISCORD_TOKEN has a character that no token has. Copy it again from the Bot page.")
    return secret


@contextmanager
def reaching_discord() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise CannotStart(_REJECTED) from None
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code == _AUTHENTICATION_FAILED:
            raise CannotStart(_REJECTED) from None
        raise CannotStart(f"Could not connect to Discord: {error}") from None
