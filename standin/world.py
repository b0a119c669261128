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
MANAGE_SERVER = Permissions.manage_guild.flag
VIEW = Permissions.view_channel.flag
OBFUSCATED = 1 << 17

_serials = itertools.count()


def snowflake(offset: float = 0) -> int:
    """A fresh id that carries the present time plus `offset` seconds, which discord.py reads as `created_at`."""
    return (int((time.time() + offset) * 1000) - DISCORD_EPOCH) << 22 | next(_serials) % (1 << 22)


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


class Overwrite(msgspec.Struct, frozen=True):
    allow: int = 0
    deny: int = 0

    def json(self, who: User | Role) -> Json:
        return {"id": str(who.id), "type": int(isinstance(who, User)), "allow": str(self.allow), "deny": str(self.deny)}


class Guild:
    """A server. Every user is a member, and those in `managers` have Manage Server."""

    def __init__(self, guild_id: int, name: str, managers: Iterable[User], *, installed: bool) -> None:
        self.id, self.name = guild_id, name
        self.installed = installed
        """Whether the server has added the app, which it can do without the bot user."""
        self.has_bot = False
        self.managers = set(managers)
        self.everyone = Role(guild_id, "@everyone")
        self.roles: list[Role] = []
        self.channels: list[Channel] = []

    def permissions(self, user: User) -> int:
        if user is BOT and not self.has_bot:
            return 0
        return MEMBER_PERMISSIONS | (MANAGE_SERVER if user in self.managers else 0)

    def member_json(self, user: User, permissions: int) -> Json:
        return {
            "user": user.json(),
            "roles": [str(role.id) for role in self.roles if user in role.members],
            "permissions": str(permissions),
            "joined_at": LONG_AGO,
            "flags": 0,
        }

    def json(self) -> Json:
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(OWNER.id),
            "member_count": 10,
            "members": [self.member_json(BOT, MEMBER_PERMISSIONS)],
            "roles": [role.json() for role in (self.everyone, *self.roles)],
            "channels": [channel.json() for channel in self.channels if not channel.parent],
            "threads": [channel.json() for channel in self.channels if channel.parent and channel.has_bot],
        }


class Channel(msgspec.Struct, eq=False):
    """A text channel, a thread (which has a parent) or a DM with the bot (which has a recipient)."""

    id: int
    name: str
    guild: Guild | None = None
    parent: "Channel | None" = None
    recipient: User | None = None
    overwrites: dict[User | Role, Overwrite] = {}
    members: set[User] | None = None
    """Only a private thread has them."""

    @property
    def has_bot(self) -> bool:
        return self.visible_to(BOT)

    def visible_to(self, user: User) -> bool:
        return bool(self.permissions(user) & VIEW)

    def permissions(self, user: User) -> int:
        """Whoever cannot view a channel can do nothing in it."""
        if self.guild is None:
            return MEMBER_PERMISSIONS if user in (self.recipient, BOT) else 0
        if self.parent:
            return self.parent.permissions(user) if self.members is None or user in self.members else 0
        granted = self.guild.permissions(user)
        if not (granted and self.overwrites):
            return granted
        # Each level overrules the one before it, and among roles an allow beats a deny.
        for level in ([self.guild.everyone], [role for role in self.guild.roles if user in role.members], [user]):
            found = [self.overwrites[who] for who in level if who in self.overwrites]
            for overwrite in found:
                granted &= ~overwrite.deny
            for overwrite in found:
                granted |= overwrite.allow
        return granted if granted & VIEW else 0

    def json(self) -> Json:
        """The channel as the gateway sends it. One that the bot cannot view has a false name and overwrites."""
        known = self.partial_json()
        if self.guild is None or self.parent:
            return known
        if not self.has_bot:
            closed = Overwrite(deny=VIEW).json(self.guild.everyone)
            return known | {"name": "___hidden___", "flags": OBFUSCATED, "permission_overwrites": [closed]}
        return known | {"permission_overwrites": [each.json(who) for who, each in self.overwrites.items()]}

    def partial_json(self) -> Json:
        """The channel as an interaction carries it, which does not say who else can see it."""
        if self.guild is None:
            return {
                "id": str(self.id),
                "type": ChannelType.private.value,
                "recipients": [self.recipient.json()],
            }
        common = {"id": str(self.id), "guild_id": str(self.guild.id), "name": self.name, "flags": 0}
        if self.parent is None:
            return common | {"type": ChannelType.text.value, "position": 0}
        return common | {
            "type": (ChannelType.public_thread if self.members is None else ChannelType.private_thread).value,
            "parent_id": str(self.parent.id),
            "owner_id": str(OWNER.id),
            "message_count": 0,
            "member_count": len(self.members or [OWNER]),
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
