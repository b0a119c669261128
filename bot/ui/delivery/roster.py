"""Which servers have the bot user, and whose roles are which in those that do not.

discord.py keeps a server that has gone missing from a new session, and drops a member's roles where it has no server.
So both are read from the gateway's own events.
"""

from typing import Any

import discord
from cachetools import FIFOCache
from msgspec import Raw, Struct, json


class _Frame(Struct):
    t: str | None = None
    d: Raw = Raw()


class _Named(Struct):
    id: int


class _Ready(Struct):
    guilds: list[_Named]
    shard: tuple[int, int] = (0, 1)


class _Member(Struct):
    roles: frozenset[int] = frozenset()


class _Interaction(Struct):
    id: int
    guild_id: int = 0
    member: _Member | None = None


_read_frame = json.Decoder(_Frame).decode
_read_interaction = json.Decoder(_Interaction, strict=False).decode


class Roster:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._gone: set[int] = set()
        self._roles = FIFOCache[int, frozenset[int]](2000)

    def hear(self, text: str) -> None:
        """Take one of the gateway's events, before the interaction in it is handled."""
        frame = _read_frame(text)
        if frame.t == "INTERACTION_CREATE":
            interaction = _read_interaction(frame.d)
            if interaction.member and not self.knows_channels(interaction.guild_id):
                self._roles[interaction.id] = interaction.member.roles
        elif frame.t == "GUILD_CREATE":
            self._gone.discard(json.decode(frame.d, type=_Named, strict=False).id)
        elif frame.t == "READY":
            ready = json.decode(frame.d, type=_Ready, strict=False)
            self._gone |= {guild.id for guild in self._client.guilds if guild.shard_id == ready.shard[0]}
            self._gone -= {guild.id for guild in ready.guilds}

    def has_bot(self, server: int) -> bool:
        """Whether a server has the bot user. One that is in an outage still does."""
        return server not in self._gone and self._client.get_guild(server) is not None

    def knows_channels(self, server: int) -> discord.Guild | None:
        """The server, if Discord keeps the bot informed of its channels and roles."""
        guild = self._client.get_guild(server)
        return guild if guild and not guild.unavailable and server not in self._gone else None

    def has_role(self, interaction: discord.Interaction[Any], member: discord.Member, role: int) -> bool:
        if (roles := self._roles.get(interaction.id)) is not None:
            return role == member.guild.id or role in roles
        return role == member.guild.id or member.get_role(role) is not None
