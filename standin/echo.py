"""A bot that says back what it was sent, with which the stand-in itself is tested."""

import asyncio
import io
import os
from typing import Literal

import discord
from discord import app_commands, ui


class Form(ui.Modal, title="Form"):
    name = ui.Label(text="Name of the hero", component=ui.TextInput(max_length=10))
    notes = ui.Label(text="Notes", component=ui.TextInput(default="none"))
    game = ui.Label(text="Game", component=ui.Select(options=[discord.SelectOption(label="WFRP", value="w")]))
    sheet = ui.Label(text="Sheet", component=ui.FileUpload())

    async def on_submit(self, interaction: discord.Interaction) -> None:
        sheet = await self.sheet.component.values[0].read()
        fields = (self.name.component.value, self.notes.component.value, *self.game.component.values)
        await interaction.response.edit_message(content=" ".join((*fields, sheet.decode())))


class Controls(ui.View):
    @ui.button(label="Open the form")
    async def open(self, interaction: discord.Interaction, button: ui.Button) -> None:
        await interaction.response.send_modal(Form())

    @ui.select(options=[discord.SelectOption(label="Hard", value="-20")])
    async def pick(self, interaction: discord.Interaction, select: ui.Select) -> None:
        await interaction.response.defer()
        await interaction.edit_original_response(content=select.values[0], view=None)


@app_commands.allowed_installs(guilds=True, users=True)
class Echo(app_commands.Group):
    """Says things back."""

    @app_commands.command()
    async def where(self, interaction: discord.Interaction) -> None:
        place = type(interaction.channel).__name__
        install = "user" if interaction.is_user_integration() else "guild"
        manages = interaction.permissions.manage_guild
        await interaction.response.send_message(f"{place} {install} {interaction.locale} {manages}")

    @app_commands.command()
    async def options(
        self,
        interaction: discord.Interaction,
        text: str,
        number: app_commands.Range[int, 1, 100] = 1,
        game: Literal["wfrp2e", "chaos"] = "wfrp2e",
        who: discord.Member | None = None,
    ) -> None:
        await interaction.response.send_message(f"{text} {number} {game} {who and who.display_name}")

    @options.autocomplete("text")
    async def suggest(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return [app_commands.Choice(name=typed.upper(), value=typed)]

    @app_commands.command()
    async def shout(self, interaction: discord.Interaction, file: discord.Attachment) -> None:
        loud = io.BytesIO((await file.read()).upper())
        await interaction.response.send_message(file=discord.File(loud, file.filename))

    @app_commands.command()
    async def controls(self, interaction: discord.Interaction) -> None:
        await interaction.response.send_message("Controls", view=Controls(), ephemeral=True)

    @app_commands.command()
    async def slowly(self, interaction: discord.Interaction, tidy: bool) -> None:
        await interaction.response.defer(ephemeral=True)
        await interaction.followup.send("first")
        if tidy:
            await interaction.followup.send("second")
            await interaction.delete_original_response()

    @app_commands.command()
    async def post(self, interaction: discord.Interaction, dm: bool = False) -> None:
        try:
            message = await (interaction.user if dm else interaction.channel).send("draft")
            await message.edit(content="final")
            code = 0
        except discord.HTTPException as error:
            code = error.code
        await interaction.response.send_message(str(code), ephemeral=True)

    @app_commands.command()
    async def access(self, interaction: discord.Interaction) -> None:
        """What the gateway has told of this channel: its name, and whom its overwrites let in."""
        channel = interaction.guild.get_channel_or_thread(interaction.channel_id)
        overwrites = getattr(channel, "overwrites", {})
        admitted = [str(who.id) for who, overwrite in overwrites.items() if overwrite.view_channel]
        await interaction.response.send_message(" ".join([channel.name if channel else "unknown", *admitted]))

    @app_commands.command()
    async def clock(self, interaction: discord.Interaction) -> None:
        ahead = interaction.created_at - discord.utils.utcnow()
        await interaction.response.send_message(str(round(ahead.total_seconds() / 3600)))

    @app_commands.command()
    async def install(self, interaction: discord.Interaction) -> None:
        asked = (await interaction.client.application_info()).guild_integration_config.oauth2_install_params
        await interaction.response.send_message(f"{asked.scopes} {asked.permissions.value}" if asked else "none")

    @app_commands.command()
    async def upload(self, interaction: discord.Interaction, size: int, defer: bool = True) -> None:
        if defer:
            await interaction.response.defer()
        send = interaction.followup.send if defer else interaction.response.send_message
        try:
            await send(str(interaction.filesize_limit), file=discord.File(io.BytesIO(bytes(size)), "zeros"))
        except discord.HTTPException as error:
            await send(f"{error.status} {error.code}")

    @app_commands.command()
    async def census(self, interaction: discord.Interaction) -> None:
        names = sorted(guild.name for guild in interaction.client.guilds if not guild.unavailable)
        await interaction.response.send_message(f"{os.getpid()} {' '.join(names)}")


async def serve() -> None:
    shards = {}
    if count := os.environ.get("SHARD_COUNT"):
        shards = {"shard_count": int(count), "shard_ids": [int(os.environ["SHARD_IDS"])]}
    intents = discord.Intents(guilds=True)
    async with discord.AutoShardedClient(intents=intents, guild_ready_timeout=0.01, **shards) as client:
        tree = app_commands.CommandTree(client)
        tree.add_command(Echo())
        await client.login(os.environ["DISCORD_TOKEN"])
        await tree.sync()
        await client.connect()


def main() -> None:
    asyncio.run(serve())
