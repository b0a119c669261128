"""What the floor and the conventional bot share: the product's client settings and its /test options."""

import gc
import os
from collections.abc import Awaitable, Callable

import discord
import uvloop
from discord import app_commands
from discord.ext import commands

Choices = list[app_commands.Choice[str]]


class Rolls(commands.Cog):
    """Declares /test as the product does, so that discord.py has the same parsing to do."""

    async def roll(self, interaction: discord.Interaction, skill: str, diff: str | None) -> None:
        raise NotImplementedError

    async def suggest_skills(self, interaction: discord.Interaction, typed: str) -> Choices:
        raise NotImplementedError

    async def suggest_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        raise NotImplementedError

    @app_commands.command(description="Roll one test.")
    @app_commands.rename(with_="with", as_="as")
    async def test(
        self,
        interaction: discord.Interaction,
        skill: str,
        diff: str | None = None,
        mod: int | None = None,
        stat: str | None = None,
        talent: str | None = None,
        ki: int | None = None,
        with_: str | None = None,
        as_: str | None = None,
        secret: bool = False,
        note: str | None = None,
        rolled: int | None = None,
    ) -> None:
        await self.roll(interaction, skill, diff)

    @test.autocomplete("skill")
    async def _skills(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest_skills(interaction, typed)

    @test.autocomplete("as_")
    async def _names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest_names(interaction, typed)


def fortune_button() -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    view.add_item(discord.ui.Button(label="Fortune", custom_id="fortune:1"))
    view.stop()  # discord.py would otherwise remember the view once for every message.
    return view


def run(set_up: Callable[[commands.AutoShardedBot], Awaitable[None]]) -> None:
    class Yardstick(commands.AutoShardedBot):
        async def setup_hook(self) -> None:
            await set_up(self)
            # Like the product, do not sync again on a restart.
            if not await self.tree.fetch_commands():
                await self.tree.sync()
            gc.freeze()
            gc.set_threshold(20_000)

    async def serve() -> None:
        async with Yardstick(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            guild_ready_timeout=0.1,
            allowed_mentions=discord.AllowedMentions.none(),
        ) as bot:
            await bot.start(os.environ["DISCORD_TOKEN"])

    uvloop.run(serve())
