"""Being added to a server and removed from one, and the upkeep that follows."""

import discord
from discord.ext import commands

from bot.records.places import Place
from bot.table.core.acts import THE_CLOCK, Caller
from bot.ui import help_cards
from bot.ui.delivery import channels
from bot.ui.delivery.host import Host
from bot.ui.timers.upkeep import Upkeep
from rules.language import speaking


class Servers(commands.Cog):
    def __init__(self, client: discord.Client, host: Host, upkeep: Upkeep) -> None:
        self._client, self._host, self._upkeep = client, host, upkeep

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        if not (await self._host.tables.note(guild.id, greeted=True, left_at=None, without_bot=False)).greeted:
            channel = guild.system_channel or next(
                (each for each in guild.text_channels if each.permissions_for(guild.me).send_messages), None
            )
            if channel:
                with speaking(guild.preferred_locale.value[:2]):
                    await self._host.sender.send(channel.id, help_cards.greeting())

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._upkeep.look_again()

    @commands.Cog.listener()
    async def on_guild_channel_update(self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel) -> None:
        channels.forget_overwrites()

    @commands.Cog.listener("on_guild_channel_delete")
    @commands.Cog.listener("on_thread_delete")
    async def on_place_deleted(self, channel: discord.abc.GuildChannel | discord.Thread) -> None:
        """Store a deleted channel's last permissions, which decide from now on who may see its log entries."""
        tables, place = self._host.tables, channels.described(channel)
        clock = Caller(THE_CLOCK, "", channel.guild.id, (0,), int(discord.utils.utcnow().timestamp()))
        for table in list((await tables.visit(clock)).server_state.tables.values()):
            if table.get(Place, place.id) not in (None, place):
                async with tables.act(clock, table.id, tidying=True) as act:
                    act.put(place)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        if self._client.is_ready():
            self._upkeep.look_again()
