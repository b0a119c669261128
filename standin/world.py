"""People and places, each with the JSON that Discord sends for it."""

import itertools
import mimetypes
import time
from collections.abc import Iterable
from typing import Any

import msgspec
from discord import ChannelType, Permissions
from discord.utils import DISCORD_EPOCH

Json = dict[str, Any]

LONG_AGO = "2024-01-01T00:00:00+00:00"
MEMBER_PERMISSIONS = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    use_application_commands=True,
    use_external_apps=True,
).value
MANAGE_SERVER = Permissions(manage_guild=True).value

_serials = itertools.count()


def snowflake() -> int:
    """A fresh id that carries the present time, which discord.py reads as `created_at`."""
    return (time.time_ns() // 1_000_000 - DISCORD_EPOCH) << 22 | next(_serials) % (1 << 22)


class User(msgspec.Struct, frozen=True):
    id: int
    name: str
    locale: str = "en-US"
    bot: bool = False

    @property
    def mention(self) -> str:
        return f"<@{self.id}>"

    def json(self) -> Json:
        return {
            "id": str(self.id),
            "username": self.name.lower(),
            "global_name": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
        }


BOT = User(1_100_000_000_000_000_001, "Rollwright", bot=True)
OWNER = User(1_100_000_000_000_000_002, "Owner")


class Role(msgspec.Struct, frozen=True):
    id: int
    name: str
    members: frozenset[User] = frozenset()

    def json(self) -> Json:
        return {"id": str(self.id), "name": self.name, "permissions": str(MEMBER_PERMISSIONS), "position": 0}


class Guild:
    """A server. Every user is a member, and those in `managers` have Manage Server."""

    def __init__(self, guild_id: int, name: str, managers: Iterable[User], *, has_bot: bool) -> None:
        self.id, self.name, self.has_bot = guild_id, name, has_bot
        self.managers = set(managers)
        self.roles: list[Role] = []
        self.channels: list[Channel] = []

    def permissions(self, user: User) -> int:
        return MEMBER_PERMISSIONS | (MANAGE_SERVER if user in self.managers else 0)

    def member_json(self, user: User) -> Json:
        return {
            "user": user.json(),
            "roles": [str(role.id) for role in self.roles if user in role.members],
            "permissions": str(self.permissions(user)),
            "joined_at": LONG_AGO,
            "flags": 0,
        }

    def json(self) -> Json:
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(OWNER.id),
            "member_count": 10,
            "members": [self.member_json(BOT)],
            "roles": [role.json() for role in (Role(self.id, "@everyone"), *self.roles)],
            "channels": [channel.json() for channel in self.channels if not channel.parent],
            "threads": [channel.json() for channel in self.channels if channel.parent],
        }


class Channel(msgspec.Struct, frozen=True):
    """A text channel, a thread (which has a parent) or a DM with the bot (which has a recipient)."""

    id: int
    name: str
    guild: Guild | None = None
    parent: "Channel | None" = None
    recipient: User | None = None

    @property
    def has_bot(self) -> bool:
        return self.guild is None or self.guild.has_bot

    def json(self) -> Json:
        if self.guild is None:
            return {
                "id": str(self.id),
                "type": ChannelType.private.value,
                "recipients": [self.recipient.json()],
            }
        common = {
            "id": str(self.id),
            "guild_id": str(self.guild.id),
            "name": self.name,
            "permissions": str(MEMBER_PERMISSIONS),
        }
        if self.parent is None:
            return common | {"type": ChannelType.text.value, "position": 0, "permission_overwrites": []}
        return common | {
            "type": ChannelType.public_thread.value,
            "parent_id": str(self.parent.id),
            "owner_id": str(OWNER.id),
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {
                "archived": False,
                "locked": False,
                "auto_archive_duration": 1440,
                "archive_timestamp": LONG_AGO,
            },
        }


class File(msgspec.Struct, frozen=True):
    """An attachment, from a person or from the bot."""

    name: str
    data: bytes
    id: int = msgspec.field(default_factory=snowflake)


class Attachments:
    """The files that the stand-in serves in place of Discord's CDN."""

    def __init__(self, url: str) -> None:
        self._url = url
        self.files: dict[int, File] = {}

    def publish(self, file: File) -> Json:
        self.files[file.id] = file
        url = f"{self._url}/attachments/{file.id}"
        return {
            "id": str(file.id),
            "filename": file.name,
            "size": len(file.data),
            "content_type": mimetypes.guess_type(file.name)[0],
            "url": url,
            "proxy_url": url,
        }
