"""Running the bot until it is told to stop."""

import asyncio
import gc
import logging
import signal
import sys

import aiohttp
import discord

from bot.client import Rollwright
from bot.config import Settings

log = logging.getLogger(__name__)


class CannotConnect(Exception):
    """The message is one line for the host."""


def serve(settings: Settings) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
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
    async with Rollwright(settings) as bot:
        await bot.open_store()
        running = asyncio.create_task(_connect(bot))
        running.add_done_callback(lambda _: stopping.set())
        await stopping.wait()
        if running.done():
            running.result()
        log.info("Stopping")
    running.cancel()


async def _connect(bot: Rollwright) -> None:
    try:
        await bot.login(bot.settings.discord_token.get_secret_value())
        # What has been loaded by now lives for good, so the collector need not look at it again.
        gc.freeze()
        await bot.connect()
    except discord.LoginFailure:
        raise CannotConnect("Discord rejected DISCORD_TOKEN. Reset it on the Bot page of your application.") from None
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        raise CannotConnect(f"Could not connect to Discord: {' '.join(str(error).split())}") from None
