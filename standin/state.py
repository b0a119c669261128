"""All that Discord knows, which a test and the bot's requests both read and change."""

from collections import OrderedDict, defaultdict

import msgspec
from cachetools import TTLCache

from standin.application import Application
from standin.errors import Fault, Injection
from standin.gateway import REPLAY_LIMIT, Gateway
from standin.interactions import Interaction
from standin.messages import Message
from standin.world import Attachments, Channel, Guild, Json, User, snowflake

NONCE_LIFE = 120
"""Seconds. Discord promises only "a few minutes"."""


class Write(msgspec.Struct, frozen=True):
    """A call that posted or edited a message."""

    message: Message
    call: int
    """How many calls the bot had made by then, with this one."""
    at: float
    """By `time.perf_counter`."""


class State:
    token = "stand-in-token"
    gateway: Gateway
    attachments: Attachments

    def __init__(
        self, *, shards: int = 1, deadline: float = 3, patience: float = 15, keep_messages: bool = True
    ) -> None:
        self.shards = shards
        """The shard count recommended to a bot that asks."""
        self.deadline = deadline
        """Seconds that the bot has for its first response."""
        self.patience = patience
        """Seconds before a wait gives up with `Unanswered`."""
        self.keep_messages = keep_messages
        """Turn off under load: channels then keep no history, and only recent interactions are known."""
        self.clock_offset: float = 0
        """Seconds by which Discord's clock, as the ids of interactions and messages show it, is ahead of the host's."""
        self.upload_time: float = 0
        """Seconds that a request with files takes to arrive."""
        self.file_limit: int | None = None
        """The `attachment_size_limit`, if not the usual one. A whole request has its own limit."""
        self.application = Application()

        self.users: dict[int, User] = {}
        self.guilds: list[Guild] = []
        self.channels: dict[int, Channel] = {}
        self.history: defaultdict[int, dict[int, Message]] = defaultdict(dict)
        self.interactions: OrderedDict[str, Interaction] = OrderedDict()
        self.nonces = TTLCache[str, Message](REPLAY_LIMIT, NONCE_LIFE)
        self.commands: dict[str, Json] = {}
        self.syncs = 0
        self.calls = 0
        """How many requests the bot has made of the API."""
        self.writes: list[Write] = []
        """Oldest first, while messages are kept."""
        self.injections: list[Injection] = []
        self.refusals: list[tuple[str, str, Fault]] = []
        """The method, path and error of every request that failed, calls to unknown routes included."""
        self._dms: dict[User, Channel] = {}

    def dm(self, user: User) -> Channel:
        if user not in self._dms:
            channel = Channel(snowflake(), user.name, recipient=user)
            self._dms[user] = self.channels[channel.id] = channel
        return self._dms[user]

    def post(self, channel: Channel, only_for: User | None = None) -> Message:
        """Start a message from the bot."""
        message = Message(snowflake(self.clock_offset), channel, only_for)
        if self.keep_messages:
            self.history[channel.id][message.id] = message
        return message
