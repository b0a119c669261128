"""One interaction, from its dispatch to the bot's answer."""

import asyncio
import time
from collections.abc import Generator
from typing import Any

import msgspec
from discord import InteractionType, Permissions

from standin.errors import Late, Unanswered
from standin.messages import Message
from standin.world import BOT, Channel, Json, User

FILE_LIMIT = 10 * 2**20
TOKEN_LIFE = 15 * 60
_WITHOUT_BOT = Permissions(embed_links=True, attach_files=True).value
"""What an app may do in a server that does not have its bot user."""


class Answer(msgspec.Struct, frozen=True):
    """The first thing with content that the bot sent back; a defer alone is not an answer."""

    interaction: "Interaction"
    latency: float
    """Seconds from dispatch to this answer."""
    message: Message | None = None
    choices: list[Json] | None = None
    modal: Json | None = None


class Interaction:
    """Already on its way to the bot when it is returned. Await it for the `Answer`."""

    def __init__(
        self,
        interaction_id: int,
        kind: InteractionType,
        user: User,
        channel: Channel,
        source: Message | None,
        patience: float,
        file_limit: int | None,
    ) -> None:
        self.id = interaction_id
        self.token = f"token-{self.id}"
        self.kind, self.user, self.channel, self.source = kind, user, channel, source
        self.payload = self._envelope(file_limit or FILE_LIMIT)
        self.acknowledged = self.deferred = self.late = False
        self.original: Message | None = None
        self.messages: list[Message] = []
        """Every message that this interaction's token created or updated, oldest first."""
        self.answer: Answer | None = None
        self.token_life: float = TOKEN_LIFE
        self._patience = patience
        self._settled = asyncio.Event()
        self._sent_at = time.perf_counter()

    @property
    def age(self) -> float:
        return time.perf_counter() - self._sent_at

    @property
    def public_message(self) -> Message | None:
        """What the whole channel got, which after a private defer is not the first answer."""
        return next((each for each in self.messages if each.visible_to(None) and not each.loading), None)

    def answer_with(self, **content: Any) -> None:
        if self.answer is None:
            self.answer = Answer(self, self.age, **content)
            self._settled.set()

    def miss_deadline(self) -> None:
        self.late = True
        self._settled.set()

    def __await__(self) -> Generator[Any, None, Answer]:
        return self._wait().__await__()

    async def _wait(self) -> Answer:
        try:
            async with asyncio.timeout(self._patience - self.age):
                await self._settled.wait()
        except TimeoutError:
            raise Unanswered(f"No answer in {self._patience} s to {self.payload['data']}.") from None
        if self.answer is None:
            raise Late(f"The answer to {self.payload['data']} missed the deadline.")
        return self.answer

    def _envelope(self, file_limit: int) -> Json:
        channel, guild = self.channel, self.channel.guild
        common = {
            "id": str(self.id),
            "application_id": str(BOT.id),
            "type": self.kind.value,
            "token": self.token,
            "version": 1,
            "locale": self.user.locale,
            "channel_id": str(channel.id),
            "channel": channel.partial_json(),
            "app_permissions": str(_WITHOUT_BOT if guild and not guild.has_bot else channel.permissions(BOT)),
            "attachment_size_limit": file_limit,
            "entitlements": [],
        }
        if guild is None:
            return common | {
                "context": 1,
                "user": self.user.json(),
                "authorizing_integration_owners": {"0": "0"},
            }
        permissions = channel.permissions(self.user)
        common["channel"]["permissions"] = str(permissions)
        owners = {"0": str(guild.id)} if guild.installed else {"1": str(self.user.id)}
        return common | {
            "context": 0,
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": "en-US", "features": []},
            "guild_locale": "en-US",
            "member": guild.member_json(self.user, permissions),
            "authorizing_integration_owners": owners,
        }
