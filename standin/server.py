"""The stand-in as a test sees it: set the scene, act as its people, and read what they were shown."""

import asyncio
import socket
from collections.abc import Callable, Iterable
from typing import Any, Self, TypeVar

from aiohttp import web
from discord import ComponentType, InteractionType, PermissionOverwrite
from msgspec.structs import replace

from standin.errors import RATE_LIMITED, Fault, Impossible, Injection, Unanswered
from standin.gateway import REPLAY_LIMIT, Gateway
from standin.inputs import Entry
from standin.interactions import Answer, Interaction
from standin.messages import Message
from standin.rest import Rest
from standin.state import State
from standin.world import BOT, LONG_AGO, VIEW, Attachments, Channel, Guild, Json, Overwrite, Role, User, snowflake

T = TypeVar("T")

# Divisible by every shard count up to 16, so the nth guild made belongs to shard n % count.
_FIRST_GUILD = 720_720 * 400_000


class StandIn(State):
    """Discord on a free loopback port, for the length of an `async with`."""

    async def __aenter__(self) -> Self:
        listener = socket.create_server(("127.0.0.1", 0))
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        self.url = f"http://{address}"
        self.attachments = Attachments(self.url)
        self.gateway = Gateway(f"ws://{address}/", self.token, self.guilds)
        self._runner = web.AppRunner(Rest(self).application(), access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.SockSite(self._runner, listener, backlog=4096).start()
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self._runner.cleanup()

    # The scene. Whatever is added or removed while a bot is connected reaches it as an event.

    def user(self, name: str, *, locale: str = "en-US") -> User:
        user = User(snowflake(), name, locale)
        self.users[user.id] = user
        return user

    def guild(
        self, name: str = "Server", *, managers: Iterable[User] = (), has_bot: bool = True, installed: bool = False
    ) -> Guild:
        """A server. Without the bot, commands arrive as a user-installed app's, unless the app is `installed` there."""
        guild = Guild((_FIRST_GUILD + len(self.guilds)) << 22, name, managers, installed=installed)
        self.guilds.append(guild)
        if has_bot:
            self.add_bot(guild)
        return guild

    def role(self, guild: Guild, name: str, members: Iterable[User] = ()) -> Role:
        role = Role(snowflake(), name, frozenset(members))
        guild.roles.append(role)
        self._announce(guild, "GUILD_ROLE_CREATE", {"guild_id": str(guild.id), "role": role.json()})
        return role

    def channel(self, guild: Guild, name: str = "table", *, only: Iterable[User | Role] | None = None) -> Channel:
        """With `only`, it is hidden from everyone else, and from the bot unless that includes `BOT`."""
        channel = Channel(snowflake(), name, guild)
        if only is not None:
            channel.overwrites = {guild.everyone: Overwrite(deny=VIEW), **dict.fromkeys(only, Overwrite(allow=VIEW))}
        self._open(channel)
        self._announce(guild, "CHANNEL_CREATE", channel.json())
        return channel

    def overwrite(self, channel: Channel, who: User | Role, **permissions: bool) -> None:
        """Replace the overwrite of a user, `BOT`, a role or `guild.everyone`, as with `view_channel=False`."""
        if channel.parent:
            raise Impossible("A thread takes its permissions from its channel.")
        guild, had_bot = channel.guild, channel.has_bot
        allow, deny = PermissionOverwrite(**permissions).pair()
        channel.overwrites[who] = Overwrite(allow.value, deny.value)
        self._announce(guild, "CHANNEL_UPDATE", channel.json())
        if channel.has_bot and not had_bot:
            threads = [each.json() for each in guild.channels if each.parent is channel and each.has_bot]
            synced = {"guild_id": str(guild.id), "channel_ids": [str(channel.id)], "threads": threads, "members": []}
            self._announce(guild, "THREAD_LIST_SYNC", synced)

    def thread(self, parent: Channel, name: str = "aside", *, only: Iterable[User] | None = None) -> Channel:
        """With `only` it is private, and those are its members. The bot hears only of threads that it can see."""
        thread = Channel(snowflake(), name, parent.guild, parent, members=None if only is None else set(only))
        self._open(thread)
        if thread.has_bot:
            self._announce(thread.guild, "THREAD_CREATE", thread.json() | {"newly_created": True})
        return thread

    def join(self, thread: Channel, user: User) -> None:
        """Add a user or `BOT` to a private thread, as an @mention does."""
        if not thread.parent.visible_to(user):
            raise Impossible(f"{user.name} cannot see #{thread.parent.name}.")
        thread.members.add(user)
        if user is BOT:
            member = {"id": str(thread.id), "user_id": str(BOT.id), "join_timestamp": LONG_AGO, "flags": 0}
            self._announce(thread.guild, "THREAD_CREATE", thread.json() | {"member": member})

    def delete_channel(self, channel: Channel) -> None:
        del self.channels[channel.id]
        channel.guild.channels.remove(channel)
        if channel.has_bot or not channel.parent:
            self._announce(channel.guild, "THREAD_DELETE" if channel.parent else "CHANNEL_DELETE", channel.json())

    def add_bot(self, guild: Guild) -> None:
        guild.has_bot = guild.installed = True
        self._announce(guild, "GUILD_CREATE", guild.json())

    def remove_bot(self, guild: Guild) -> None:
        self._announce(guild, "GUILD_DELETE", {"id": str(guild.id)})
        guild.has_bot = guild.installed = False

    def outage(self, guild: Guild, *, over: bool = False) -> None:
        """Make a server unavailable, which looks much like a removal, or bring it back."""
        if over:
            self._announce(guild, "GUILD_CREATE", guild.json() | {"unavailable": False})
        else:
            self._announce(guild, "GUILD_DELETE", {"id": str(guild.id), "unavailable": True})

    # What people do.

    def slash(self, user: User, channel: Channel, command: str, /, **options: Any) -> Interaction:
        """Use a command. Options are text, numbers, booleans, or a `User`, `Role`, `Channel` or `File`."""
        data = Entry(user, channel, self.attachments).command(self.commands, command, options)
        return self._interact(InteractionType.application_command, user, channel, data)

    def autocomplete(self, user: User, channel: Channel, command: str, /, **options: Any) -> Interaction:
        """Ask for suggestions for the last option given."""
        *_, focused = options
        data = Entry(user, channel, self.attachments).command(self.commands, command, options, focused)
        return self._interact(InteractionType.autocomplete, user, channel, data)

    def tap(self, user: User, message: Message, label: str) -> Interaction:
        """Tap the first enabled button whose label starts with `label`."""
        button = message.button(label)
        if button is None:
            raise Impossible(f"{message} has no enabled button that starts with {label!r}.")
        return self.use(user, message, button)

    def choose(self, user: User, message: Message, *picks: Any, placeholder: str = "") -> Interaction:
        """Pick from a select, by label or value."""
        return self.use(user, message, message.select(placeholder), *picks)

    def use(self, user: User, message: Message, control: Json, *picks: Any) -> Interaction:
        """Use one of a message's `controls`: tap a button, or pick from a select."""
        if not message.visible_to(user):
            raise Impossible(f"{user.name} cannot see {message}.")
        if control["type"] == ComponentType.button.value:
            data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        else:
            data = Entry(user, message.channel, self.attachments).selection(control, picks)
        return self._interact(InteractionType.component, user, message.channel, data, message)

    def submit(self, opened: Answer, values: Json) -> Interaction:
        """Fill in the modal that `opened` showed. `values` is keyed by the start of each field's label."""
        if opened.modal is None:
            raise Impossible(f"The answer was {opened.message}, not a form.")
        opener = opened.interaction
        data = Entry(opener.user, opener.channel, self.attachments).form(opened.modal, values)
        return self._interact(InteractionType.modal_submit, opener.user, opener.channel, data, opener.source)

    # What goes wrong. See also `gateway`, `clock_offset` and `upload_time`.

    def deliver(self, interaction: Interaction) -> None:
        """Dispatch an interaction's event. Calling this on one already sent delivers it twice."""
        self.gateway.dispatch(interaction.channel.guild, "INTERACTION_CREATE", interaction.payload)

    def fail(self, method: str, path: str, fault: Fault, *, times: int | None = 1) -> Injection:
        """Fail the next requests that match two globs, such as `"POST", "/channels/*"`; None means all."""
        self.injections.append(injection := Injection(method, path, fault, times))
        return injection

    def rate_limit(self, channel: Channel, retry_after: float) -> Injection:
        """Answer the bot's own posts and edits in one channel with 429, until that is lifted."""
        return self.fail("*", f"/channels/{channel.id}/*", replace(RATE_LIMITED, retry_after=retry_after), times=None)

    def expire_tokens(self) -> None:
        """As if 15 minutes had passed, the tokens issued so far stop working and nonces are forgotten."""
        for interaction in self.interactions.values():
            interaction.token_life = 0
        self.nonces.clear()

    # What people see.

    def seen(self, channel: Channel, by: User | None = None) -> list[Message]:
        """The channel as one user sees it now, oldest first; by default only what everyone sees."""
        return [message for message in self.history[channel.id].values() if message.visible_to(by)]

    async def until(self, condition: Callable[[], T]) -> T:
        """Wait until `condition` gives something true, and return that."""
        give_up = asyncio.get_running_loop().time() + self.patience
        while not (result := condition()):
            if asyncio.get_running_loop().time() > give_up:
                raise Unanswered(f"The condition did not hold within {self.patience} s.")
            await asyncio.sleep(0.005)
        return result

    def _open(self, channel: Channel) -> None:
        self.channels[channel.id] = channel
        channel.guild.channels.append(channel)

    def _announce(self, guild: Guild, event: str, data: Json) -> None:
        if guild.has_bot:
            self.gateway.dispatch(guild, event, data)

    def _interact(
        self, kind: InteractionType, user: User, channel: Channel, data: Json, source: Message | None = None
    ) -> Interaction:
        if not channel.visible_to(user):
            raise Impossible(f"{user.name} cannot see #{channel.name}.")
        interaction = Interaction(
            snowflake(self.clock_offset), kind, user, channel, source, self.patience, self.file_limit
        )
        interaction.payload["data"] = data
        if source:
            interaction.payload["message"] = source.json(self.attachments)
        self.interactions[interaction.token] = interaction
        if not self.keep_messages and len(self.interactions) > REPLAY_LIMIT:
            self.interactions.popitem(last=False)
        self.deliver(interaction)
        return interaction
