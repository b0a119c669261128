"""The bot's messages, and who can see them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from discord import ComponentType, MessageFlags

from standin.errors import Impossible
from standin.world import BOT, LONG_AGO, Attachments, Channel, File, Json, User

EPHEMERAL = MessageFlags.ephemeral.flag
LOADING = MessageFlags.loading.flag
_USER_MENTION, _ROLE_MENTION = re.compile(r"<@!?(\d+)>"), re.compile(r"<@&(\d+)>")
_PROSE = {"content", "title", "description", "name", "value", "text", "label"}


def walk(tree: Any) -> Iterator[Json]:
    """Every JSON object in a tree, parents first."""
    if isinstance(tree, dict):
        yield tree
        tree = list(tree.values())
    if isinstance(tree, list):
        for branch in tree:
            yield from walk(branch)


class Message:
    """A message as it stands now: edits change it in place."""

    def __init__(self, message_id: int, channel: Channel, only_for: User | None = None) -> None:
        self.id = message_id
        self.channel, self.only_for = channel, only_for
        self.content = ""
        self.embeds: list[Json] = []
        self.components: list[Json] = []
        self.files: list[File] = []
        self.mentions: list[User] = []
        self.mention_roles: list[str] = []
        self.flags = 0
        self.loading = self.deleted = False

    def __repr__(self) -> str:
        return f"<{'private' if self.private else 'public'} message {self.text!r}>"

    @property
    def private(self) -> bool:
        return self.only_for is not None

    @property
    def text(self) -> str:
        """The content, embeds and labels, one piece to a line."""
        parts = walk([{"content": self.content}, self.embeds, self.components])
        return "\n".join(text for part in parts for key, text in part.items() if key in _PROSE and text)

    def visible_to(self, user: User | None) -> bool:
        """None stands for everyone who can see the channel."""
        return not self.deleted and self.only_for in (None, user) and (user is None or self.channel.visible_to(user))

    def write(self, body: Json, files: Sequence[File]) -> None:
        """Apply a create or an edit: a key that is absent keeps its value, and null clears it."""
        self.content = body.get("content", self.content) or ""
        self.embeds = body.get("embeds", self.embeds) or []
        self.components = body.get("components", self.components) or []
        self.flags = body.get("flags", self.flags) or 0
        if "attachments" in body:
            kept = {int(attachment["id"]) for attachment in body["attachments"] or ()}
            self.files = [file for file in self.files if file.id in kept]
        self.files += files
        self.loading = False

    def find_mentions(self, allowed: Json, users: Mapping[int, User]) -> None:
        """Rebuild the mentions from the content, as far as `allowed_mentions` lets it."""

        def mentioned(kind: str, pattern: re.Pattern[str]) -> list[str]:
            parsed, listed = kind in (allowed.get("parse") or ()), set(map(str, allowed.get(kind) or ()))
            return [each for each in dict.fromkeys(pattern.findall(self.content)) if parsed or each in listed]

        self.mentions = [users[each] for each in map(int, mentioned("users", _USER_MENTION)) if each in users]
        self.mention_roles = mentioned("roles", _ROLE_MENTION)

    def button(self, label: str) -> Json | None:
        """The first button that can be tapped whose label starts with `label`."""
        for control in self.controls():
            if control["type"] == ComponentType.button.value and control.get("label", "").startswith(label):
                return control
        return None

    def select(self, placeholder: str) -> Json:
        for control in self.controls():
            is_select = control["type"] != ComponentType.button.value
            if is_select and control.get("placeholder", "").startswith(placeholder):
                return control
        raise Impossible(f"{self} has no select whose placeholder starts with {placeholder!r}.")

    def controls(self) -> Iterator[Json]:
        """The buttons and menus that can be used."""
        return (part for part in walk(self.components) if "custom_id" in part and not part.get("disabled"))

    def json(self, attachments: Attachments) -> Json:
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": BOT.json(),
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": [attachments.publish(file) for file in self.files],
            "flags": self.flags & ~EPHEMERAL | EPHEMERAL * self.private | LOADING * self.loading,
            "timestamp": LONG_AGO,
            "edited_timestamp": None,
            "mentions": [user.json() for user in self.mentions],
            "mention_roles": self.mention_roles,
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
        }
