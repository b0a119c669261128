"""The floor: discord.py answering with a fixed card and fixed suggestions. No bot built on it can do less."""

import discord
from discord import app_commands
from discord.ext import commands

from benchmarks.yardstick import Choices, Rolls, fortune_button, run

CARD = discord.Embed(
    title="Kurt tests Haggle",
    description="**Success**: rolled 05 against 7.\nFellowship 33, untrained: half 17 − Challenging 10",
    colour=discord.Colour.green(),
)
SUGGESTIONS = [app_commands.Choice(name=f"Skill {number} (35)", value=f"Skill {number}") for number in range(10)]


class FixedRolls(Rolls):
    def __init__(self) -> None:
        self._button = fortune_button()

    async def roll(self, interaction: discord.Interaction, skill: str, diff: str | None) -> None:
        await interaction.response.send_message(embed=CARD, view=self._button)

    async def suggest_skills(self, interaction: discord.Interaction, typed: str) -> Choices:
        return SUGGESTIONS

    suggest_names = suggest_skills


async def set_up(bot: commands.AutoShardedBot) -> None:
    await bot.add_cog(FixedRolls())


def main() -> None:
    run(set_up)
