"""What Discord says of a server's channels: who can see each, and whether the bot can post there by itself."""

from functools import lru_cache
from typing import Any, Literal

import discord
from msgspec.structs import replace

from bot.records.places import Access, Place
from bot.table.core.sight import ChannelDirectory
from bot.ui.delivery.roster import Roster
from rules.language import Message

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
"""The permissions that the bot needs to post cards by itself. Answering an interaction needs none."""
_IN_A_CHANNEL = {
    "view_channel": Message("View Channel"),
    "send_messages": Message("Send Messages"),
    "embed_links": Message("Embed Links"),
}
_IN_A_THREAD = {
    "view_channel": Message("View Channel"),
    "send_messages_in_threads": Message("Send Messages in Threads"),
    "embed_links": Message("Embed Links"),
}
_VOICE = (discord.VoiceChannel, discord.StageChannel)


def invite(application: int) -> str:
    """The link that adds the bot user to a server."""
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


def enclosing(channel: Any) -> tuple[int, ...]:
    """A channel and what it lies within, innermost first."""
    if isinstance(channel, discord.Thread):
        return (channel.id, *(enclosing(channel.parent) if channel.parent else (channel.parent_id,)))
    category = getattr(channel, "category_id", None)
    return (channel.id, category) if category else (channel.id,)


def obstacle(interaction: discord.Interaction[Any], roster: Roster) -> Message | None:
    """What keeps the bot from posting by itself where this interaction was made, and the cure."""
    server, channel, allowed = interaction.guild_id, interaction.channel, interaction.app_permissions
    if not server:
        return None
    if not roster.has_bot(server):
        link = invite(interaction.application_id)
        return Message(
            "This server has Rollwright's commands but not its bot user. A manager can add it with {link}", link=link
        )
    guild, in_thread = roster.knows_channels(server), isinstance(channel, discord.Thread)
    cures = []
    # Discord tells the bot of a private thread only once it may enter.
    if guild and isinstance(channel, discord.Thread) and channel.is_private() and not guild.get_thread(channel.id):
        cures.append(
            Message("Rollwright is not a member of this private thread. Mention @Rollwright in it once, to add it.")
        )
        allowed = channel.parent.permissions_for(guild.me) if channel.parent else allowed
    needed = _IN_A_THREAD if in_thread else _IN_A_CHANNEL
    if not allowed.administrator and (missing := [name for key, name in needed.items() if not getattr(allowed, key)]):
        cure = Message(
            "Rollwright lacks permissions here. In the channel's settings, give it {permissions}.",
            permissions=tuple(missing),
        )
        cures.insert(0, cure)
    return Message("{cure} Also: {other}", cure=cures[0], other=cures[1]) if len(cures) > 1 else next(iter(cures), None)


class Channels(ChannelDirectory):
    """A server's channels. Without `guild`, only the one that the member is in is known, and not who can see it."""

    def __init__(self, guild: discord.Guild | None, member: discord.Member | None = None, here: Any = None) -> None:
        self._guild, self._member, self._here = guild, member, here

    def place(self, id_: int) -> Place | None:
        channel = self._guild.get_channel_or_thread(id_) if self._guild else None
        if not channel and isinstance(self._here, discord.Thread) and self._here.id == id_:
            channel = self._here
        return described(channel) if channel else None

    def may_be_a_role(self, id_: int) -> bool:
        return not self._guild or self._guild.get_role(id_) is not None

    def can_see(self, id_: int) -> bool | None:
        channel = self._guild.get_channel_or_thread(id_) if self._guild else None
        if not channel or not self._member:
            return None
        if isinstance(channel, discord.Thread):
            allowed = channel.parent.permissions_for(self._member) if channel.parent else None
            return True if allowed and allowed.view_channel and allowed.manage_threads else None
        if not _access(channel):
            return None
        allowed = channel.permissions_for(self._member)
        return allowed.view_channel and (allowed.connect or not isinstance(channel, _VOICE))


def described(channel: discord.abc.GuildChannel | discord.Thread) -> Place:
    """A channel or thread that discord.py has from the gateway, as a campaign records it."""
    if isinstance(channel, discord.Thread):
        return Place(channel.id, channel.parent_id, channel.is_private())
    return Place(channel.id, access=_access(channel))


def _access(channel: discord.abc.GuildChannel) -> Access | None:
    """Who can see a channel. None if it is hidden from the bot, for then Discord sends a made-up overwrite."""
    guild, access = channel.guild, _by_overwrites(channel, id(channel))
    if access.default == "some roles" and guild.default_role.permissions.view_channel:
        return replace(access, default="everyone")
    return None if access == Access("nobody") and not channel.permissions_for(guild.me).view_channel else access


def forget_overwrites() -> None:
    """Call when Discord says that a channel has changed."""
    _by_overwrites.cache_clear()


@lru_cache(4096)
def _by_overwrites(channel: discord.abc.GuildChannel, identity: int) -> Access:
    """Whom a channel's overwrites let in. discord.py takes as long to list ten of them as the bot does over a roll.

    A reconnection brings new objects that equal the old ones, which `identity` tells apart.
    """
    guild = channel.guild
    default: Literal["nobody", "some roles", "everyone"] = "some roles"
    named: dict[bool, list[int]] = {True: [], False: []}
    for target, overwrite in channel.overwrites.items():
        # A voice channel's chat is only for those who may also join it.
        admitted = False if isinstance(channel, _VOICE) and overwrite.connect is False else overwrite.view_channel
        if (
            admitted is None
            or target.id == guild.me.id
            or (isinstance(target, discord.Role) and target.is_bot_managed())
        ):
            continue
        if target.id == guild.id:
            default = "everyone" if admitted else "nobody"
        else:
            named[admitted].append(target.id)
    return Access(default, tuple(sorted(named[True])), tuple(sorted(named[False])))
