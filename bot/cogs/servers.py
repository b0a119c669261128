"""Being added to a server and removed from one, and the upkeep that follows."""

import discord
from discord.ext import commands

from bot.table import disbanding, erasure
from bot.table.chores import RETRY
from bot.ui import help_cards
from bot.ui.alarm import Alarm
from bot.ui.reply import Host, send


class Upkeep(Alarm):
    """Purges the servers that removed the bot long ago, and finishes what was cut short."""

    def __init__(self, client: discord.Client, host: Host) -> None:
        super().__init__()
        self._client, self._host = client, host
        self.gone: dict[int, discord.Guild] = {}
        """Servers that discord.py still lists, though they removed the bot while it was disconnected."""

    async def _serve_due(self) -> float | None:
        chores, now = self._host.chores, int(discord.utils.utcnow().timestamp())
        waits = [None if await erasure.resume(chores, now) else RETRY]
        # Until every shard has said which servers it has, a missing one means nothing.
        if self._client.is_ready():
            # A server in an outage is listed too, as unavailable.
            present = {guild.id for guild in self._client.guilds if self.gone.get(guild.id) is not guild}
            purge_at = await disbanding.take_attendance(chores, present, now)
            waits.append(purge_at and purge_at - now)
        return min(filter(None, [*waits, await chores.catch_up()]), default=None)


class Servers(commands.Cog):
    def __init__(self, client: discord.Client, host: Host, upkeep: Upkeep) -> None:
        self._client, self._host, self._upkeep = client, host, upkeep
        self._when_dropped: dict[int, list[discord.Guild]] = {}

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        if not (await self._host.tables.note(guild.id, greeted=True, left_at=None)).greeted:
            channel = guild.system_channel or next(
                (each for each in guild.text_channels if each.permissions_for(guild.me).send_messages), None
            )
            if channel:
                await send(self._host, channel.id, help_cards.GREETING)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._upkeep.look_again()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._when_dropped[shard] = [guild for guild in self._client.guilds if guild.shard_id == shard]

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        """A new session makes a new object for each of its servers, and never drops the old ones."""
        for guild in self._when_dropped.pop(shard, ()):
            if self._client.get_guild(guild.id) is guild:
                self._upkeep.gone[guild.id] = guild
        if self._client.is_ready():
            self._upkeep.look_again()
