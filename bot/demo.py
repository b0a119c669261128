"""The real bot on simcord's browser preview, with a scratch database."""

import asyncio
import contextlib
import logging
import tempfile
from collections.abc import AsyncIterator
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import discord
import simcord
from pydantic import SecretStr

from bot.client import Rollwright
from bot.config import Settings
from rules.dice import Dice
from rules.games import GAMES
from rules.language import ENGLISH, Message, say, speak, speaking

SAMPLES = files("bot") / "samples"
PARTIES = {
    "wfrp2e": ("kurt.json", "hilda.json", "rurik.json"),
    "chaos": ("joe.json", "mara.json", "tam.json"),
}
NPCS = {
    "wfrp2e": "Watchman WS 31 S 31 T 31 Ag 30 Int 30 WP 28 W 11 Perception",
    "chaos": "Guard Perception 6 Agility 5 Tracking 4",
}


_WELCOME = Message(
    "In this preview a command has to be picked from the list. Type `/test` and press Tab, "
    "then type `{example}` and press Enter. **Viewing as**, at the top, switches between the players and the GM."
)


class Demo(NamedTuple):
    env: simcord.Env
    channel: simcord.ChannelHandle
    gm: simcord.MemberActor
    players: list[simcord.MemberActor]


@contextlib.asynccontextmanager
async def seated(system: str, dice: Dice | None = None, language: str = ENGLISH) -> AsyncIterator[Demo]:
    """A GM and three players with their characters, set up through the bot's own commands."""
    with tempfile.TemporaryDirectory(prefix="rollwright-") as scratch:
        url = f"sqlite:///{Path(scratch) / 'demo.db'}"
        bot = Rollwright(Settings(discord_token=SecretStr(""), database_url=url, shard_count=1, shard_ids=[0]), dice)
        bot.everyone_speaks = language
        async with simcord.run(bot) as env:
            env.backend.bot_user.name = "Rollwright"
            guild = env.create_guild("The Demo Inn")
            hosts = guild.create_role("Hosts", permissions=discord.Permissions(manage_guild=True))
            gm = guild.add_member(env.create_user("GM"), roles=[hosts])
            players = [guild.add_member(env.create_user(f"Player {number}")) for number in (1, 2, 3)]
            # Setting up in another channel leaves the table's own clear.
            games = guild.create_category("Games")
            backstage, channel = (guild.create_text_channel(name, category=games) for name in ("backstage", "table"))
            await gm.slash(backstage, "campaign create", name="A Demo Campaign", system=system)
            await gm.slash(backstage, "npc add", line=NPCS[system])
            for player, sample in zip(players, PARTIES[system], strict=True):
                preview: Any = await player.slash(
                    backstage, "char import", file=(sample, (SAMPLES / sample).read_bytes())
                )
                with speaking(language):
                    save = say("Save")
                await player.click(preview.response, label=save)
            await gm.slash(backstage, "campaign bind", place=games)
            try:
                yield Demo(env, channel, gm, players)
            finally:
                await bot.close_store()


def play(system: str, port: int, language: str) -> None:
    logging.basicConfig(level=logging.WARNING)
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(_play(system, port, language))


async def _play(system: str, port: int, language: str) -> None:
    speak(language)
    async with seated(system, language=language) as (env, channel, gm, players):
        await players[0].slash(channel, "help")
        await gm.send(channel, str(_WELCOME.of(example=GAMES[system].example)))
        async with env.preview(channel, viewers=[*players, gm], layout="channel", port=port or None) as preview:
            print(f"The demo is at {preview.url}", flush=True)
            print(
                "Open it in a browser. Ctrl+C stops it.",
                flush=True,
            )
            await preview.wait_closed()
