"""/npc."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.characters import character_taps, creation_taps, importing
from bot.cogs.core.options import Interaction, Option, characters, options
from bot.table.characters import imports
from bot.ui.characters import sheet_cards
from bot.ui.delivery.reply import Reply


class Npcs(commands.GroupCog, group_name="npc", group_description="The GM's cast"):
    @app_commands.command(description="Add an NPC in one line")
    @options(line="A name, then numbers and skills: Watchman WS 31 Int 30 Perception")
    async def add(self, interaction: Interaction, line: str) -> None:
        async with Reply(interaction) as reply:
            async with reply.act() as act:
                character, reading = imports.add_npc(act, line)
            warnings = [*reading.warnings, *act.game.layout.without_effect(character.sheet)]
            await reply.private(sheet_cards.sheet(act, character, warnings=warnings))

    @app_commands.command(description="Roll an NPC of any career")
    @options(race=creation_taps.RACE.saying("Their race"), name="Their name", career=creation_taps.CAREER)
    async def create(self, interaction: Interaction, race: str, name: str, career: str = "") -> None:
        async with Reply(interaction) as reply:
            await creation_taps.roll(reply, name, race, career, npc=True)

    @app_commands.command(name="import", description="Bring in or update NPCs from stat blocks or a file")
    @options(file=importing.FILE)
    async def import_(self, interaction: Interaction, file: discord.Attachment | None = None) -> None:
        async with Reply(interaction) as reply:
            await importing.start(reply, file, npc=True)

    @app_commands.command(name="list", description="List this campaign's NPCs")
    async def list_(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await reply.private(sheet_cards.character_list(await reply.visit(), npcs=True))

    @app_commands.command(description="Delete an NPC, after asking")
    @options(name=Option("Which NPC", characters("npc")))
    async def delete(self, interaction: Interaction, name: str) -> None:
        async with Reply(interaction) as reply:
            await character_taps.ask_to_delete(reply, name)
