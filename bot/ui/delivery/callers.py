"""Who an interaction comes from, and from where."""

from functools import partial
from typing import Any

import discord

from bot.table.core.acts import Caller, Visit
from bot.ui.delivery import channels
from bot.ui.delivery.roster import Roster
from rules.language import first_known, speak, understand

_MANAGES_SERVER = discord.Permissions(manage_guild=True, administrator=True).value


def caller_of(interaction: discord.Interaction[Any]) -> Caller:
    """The interaction's user, as the table knows them."""
    user, channel = interaction.user, interaction.channel
    now = int(discord.utils.utcnow().timestamp())
    language = interaction.client.everyone_speaks or interaction.locale.value[:2]
    visiting = interaction.is_user_integration() and not interaction.is_guild_integration()
    if visiting or not isinstance(user, discord.Member) or not channel:
        return Caller(user.id, user.display_name, 0, (0,), now, language=language)
    roster: Roster = interaction.client.roster
    server = user.guild.id
    server_language = interaction.client.everyone_speaks or (interaction.guild_locale or interaction.locale).value[:2]
    return Caller(
        user.id,
        user.display_name,
        server,
        channels.enclosing(channel),
        now,
        interaction.id,
        bool(interaction.permissions.value & _MANAGES_SERVER),
        partial(roster.has_role, interaction, user),
        language,
        channels.Channels(roster.knows_channels(server), user, channel),
        _names(interaction.data),
        interaction.token,
        interaction.message.id if interaction.message else 0,
        not roster.has_bot(server),
        first_known(server_language),
    )


def speak_to(visit: Visit) -> None:
    """Speak the caller's language for the rest of the task or, if it has no catalogue, their campaign's."""
    understand(visit.caller.language, visit.table.campaign.language)
    speak(visit.caller.language, otherwise=visit.table.campaign.language)


def _names(data: Any) -> dict[int, str]:
    """The users and roles that a command's options name."""
    if not (resolved := data.get("resolved")):
        return {}
    members = resolved.get("members", {})
    names = {
        int(id_): members.get(id_, {}).get("nick") or user.get("global_name") or user["username"]
        for id_, user in resolved.get("users", {}).items()
    }
    return names | {int(id_): role["name"] for id_, role in resolved.get("roles", {}).items()}
