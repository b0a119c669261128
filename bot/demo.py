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

from bot.client import Rollwright
from bot.config import Settings
from bot.ui.help_pages import TABLE
from rules.dice import Dice
from rules.language import ENGLISH, Message, say, speak, speaking

SAMPLES = files("bot") / "samples"
PARTIES = {
    "wfrp2e": ("kurt.json", "hilda.json", "rurik.json"),
    "chaos": ("joe.json", "mara.json", "tam.json"),
}
NPCS = {
    "wfrp2e": "Watchman WS 31 BS 31 S 31 T 31 Ag 30 Int 30 WP 28 Fel 30 A 1 W 11 M 4 Perception, Gossip, Club",
    "chaos": "Guard: Strength 6 Stamina 6 Agility 5 Speed 5 Beauty 5 Intelligence 5 Fortitude 5 Wisdom 5 Perception 6 "
    "Charisma 4 Concentration Loss 50 Primal Nature 40 Stun 35 Tracking 4 Handgun 3",
}


class Scene(NamedTuple):
    """What is going on when the demo opens."""

    story: Message
    foe: str
    """An NPC in one line."""
    order: str
    """The fight's order, which starts with the first viewer's character."""
    guests: tuple[str, ...] = ()
    """The sheets of further players."""


SCENES = {
    "wfrp2e": Scene(
        Message("Dusk at the ferry. Two mutants burst from the reeds. Are there more?"),
        "Mutant WS 31 BS 25 S 33 T 31 Ag 28 Int 22 WP 30 Fel 15 A 1 W 11 M 4 Intimidate, Perception, Club, "
        "Leather Jerkin",
        "Kurt, Elsa, Mutant x2, Hilda, Rurik",
        guests=("elsa.json",),
    ),
    "chaos": Scene(
        Message(
            "Night at the dig. Two gangsters want the tablets. A total of 12 spots any more. Skills go by Agility."
        ),
        "Gangster: Strength 6 Stamina 5 Agility 5 Speed 5 Beauty 4 Intelligence 4 Fortitude 5 Wisdom 4 Perception 6 "
        "Charisma 4 Concentration Loss 45 Primal Nature 30 Stun 35 Handgun 4 Stealth 3",
        "Joe, Mara, Gangster x2, Tam",
    ),
}
_RUMOURS = Message(
    "1-2 The ferryman has not been seen for 1d10 days\n3-4 A stranger pays in old coins\n5-6 Lights move in the ruins"
)
_TAPPING = Message("**Tap Roll, then take your turn below.** *Viewing as*, at the top, switches player.")
_TYPING = Message(
    "To use a command, type only its name, such as `/help` or `/test`, and press Enter. Enter also picks a suggestion, "
    "and **+ more** lists further options. The arrow button sends, and the answer is at the bottom."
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
        bot = Rollwright(Settings(database_url=url, shard_count=1, shard_ids=[0]), dice)
        bot.everyone_speaks = language
        async with simcord.run(bot) as env:
            env.backend.bot_user.name = "Rollwright"
            guild = env.create_guild("The Demo Inn")
            hosts = guild.create_role("Hosts", permissions=discord.Permissions(manage_guild=True))
            gm = guild.add_member(env.create_user("GM"), roles=[hosts])
            # Setting up in another channel leaves the table's own clear.
            games = guild.create_category("Games")
            backstage, channel = (guild.create_text_channel(name, category=games) for name in ("backstage", "table"))
            with speaking(language):
                name = say("A Demo Campaign")
            await gm.slash(backstage, "campaign create", name=name, system=system)
            await gm.slash(backstage, "npc add", line=NPCS[system])
            players = [await _join(env, backstage, sample, language) for sample in PARTIES[system]]
            await gm.slash(backstage, "campaign bind", place=games)
            try:
                yield Demo(env, channel, gm, players)
            finally:
                await bot.close_store()


@contextlib.asynccontextmanager
async def in_progress(system: str, dice: Dice | None = None, language: str = ENGLISH) -> AsyncIterator[Demo]:
    """That table in the middle of a session, with a call and a fight that wait for the first player."""
    scene = SCENES[system]
    async with seated(system, dice, language) as demo:
        env, channel, gm, players = demo
        assert channel.guild
        backstage = channel.guild.channels["backstage"]
        players += [await _join(env, backstage, sample, language) for sample in scene.guests]
        with speaking(language):
            table, rows, welcome, advice = str(TABLE), str(_RUMOURS), f"{scene.story}\n{_TAPPING}", f"-# {_TYPING}"
        await gm.slash(backstage, "npc add", line=scene.foe)
        await gm.slash(backstage, "table add", name=table, file=("rows.txt", rows.encode()))
        await gm.slash(backstage, "session start")
        await gm.send(channel, welcome)
        await gm.slash(channel, "gm call", skill="perception")
        await gm.send(channel, advice)
        # Last, since a switch of viewer scrolls to the bot's newest message, which has to be the bottom.
        await gm.slash(channel, "fight start", order=scene.order)
        yield demo


async def _join(env: simcord.Env, channel: simcord.ChannelHandle, sample: str, language: str) -> simcord.MemberActor:
    """A new player who has imported a sample sheet. They go by its name, so that the viewer switch says who is who."""
    assert channel.guild
    player = channel.guild.add_member(env.create_user(Path(sample).stem.title()))
    preview: Any = await player.slash(channel, "char import", file=(sample, (SAMPLES / sample).read_bytes()))
    with speaking(language):
        save = say("Save")
    await player.click(preview.response, label=save)
    return player


@contextlib.asynccontextmanager
async def served(demo: Demo, port: int = 0) -> AsyncIterator[simcord.Preview]:
    """The table as a web page, which opens at the channel's first message."""
    env, channel, gm, players = demo
    async with env.preview(channel, viewers=[*players, gm], layout="channel", port=port or None) as preview:
        await preview.show(channel.history()[0])
        yield preview


def play(system: str, port: int, language: str) -> None:
    logging.basicConfig(level=logging.WARNING)
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(_play(system, port, language))


async def _play(system: str, port: int, language: str) -> None:
    speak(language)
    async with in_progress(system, language=language) as demo, served(demo, port) as preview:
        print(f"The demo is at {preview.url}", flush=True)
        print("Open it in a browser. Ctrl+C stops it.", flush=True)
        await preview.wait_closed()
