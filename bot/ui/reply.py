"""Answering an interaction: once, in time, to the right audience, and with a clear word when something fails."""

import asyncio
import logging
from contextlib import AbstractAsyncContextManager, suppress
from types import TracebackType
from typing import Any, Literal, Protocol, Self

import aiohttp
import discord
from discord.webhook import async_ as webhooks

from bot.records.actions import Post
from bot.storage.errors import AlreadyDone, Unavailable
from bot.table.acts import Act, Caller, Visit
from bot.table.chores import Chores
from bot.table.tables import Tables
from bot.ui import cards
from bot.ui.cards import Card, Colour
from bot.ui.controls import Form
from bot.ui.text import escape
from rules.errors import Refusal

log = logging.getLogger(__name__)

PATIENCE = 2
"""Seconds before deferring. Discord allows three, which include the time on the wire."""
ALREADY_ANSWERED = 40060
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
_MESSAGE = discord.InteractionResponseType.channel_message.value
_MANAGES_SERVER = discord.Permissions(manage_guild=True, administrator=True).value


class Host(Protocol):
    """What answering needs of the bot."""

    tables: Tables
    chores: Chores

    def get_partial_messageable(self, id: int) -> discord.PartialMessageable: ...  # noqa: A002


def caller_of(interaction: discord.Interaction[Any]) -> Caller:
    user, channel = interaction.user, interaction.channel
    now, language = int(discord.utils.utcnow().timestamp()), interaction.locale.value[:2]
    visiting = interaction.is_user_integration() and not interaction.is_guild_integration()
    if visiting or not isinstance(user, discord.Member) or not channel:
        return Caller(user.id, user.display_name, 0, (0,), now, language=language)
    return Caller(
        user.id,
        user.display_name,
        user.guild.id,
        places(channel),
        now,
        interaction.id,
        bool(interaction.permissions.value & _MANAGES_SERVER),
        lambda role: role == user.guild.id or user.get_role(role) is not None,
        language,
    )


def places(channel: Any) -> tuple[int, ...]:
    """A channel and what it lies within, innermost first."""
    if isinstance(channel, discord.Thread):
        return (channel.id, *(places(channel.parent) if channel.parent else (channel.parent_id,)))
    category = getattr(channel, "category_id", None)
    return (channel.id, category) if category else (channel.id,)


async def send(host: Host, channel: int, card: Card) -> Post | None:
    """Post as the bot itself, which needs permissions that answering does not."""
    try:
        return Post(channel, (await host.get_partial_messageable(channel).send(**cards.message(card))).id)
    except UNDELIVERED as error:
        log.warning("Could not post in channel %s: %s", channel, error)
        return None


async def edit(host: Host, post: Post, card: Card) -> bool:
    try:
        message = host.get_partial_messageable(post.channel).get_partial_message(post.message)
        await message.edit(**cards.message(card, editing=True))
    except UNDELIVERED as error:
        log.info("Could not edit message %s: %s", post.message, error)
        return False
    return True


async def _answer_with(interaction: discord.Interaction[Any], card: Card) -> int:
    """`response.send_message`, without parsing the whole message that comes back, of which only the id is wanted."""
    parameters = webhooks.interaction_message_response_params(
        type=_MESSAGE, previous_allowed_mentions=interaction.client.allowed_mentions, **cards.message(card)
    )
    answer = await webhooks.async_context.get().create_interaction_response(
        interaction.id, interaction.token, session=interaction._session, params=parameters
    )
    return int(answer["interaction"].get("response_message_id") or 0)


class Reply:
    """Wraps the handling of one interaction. Whatever is raised within becomes a private message."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.interaction = interaction
        self.host: Host = interaction.client
        self.caller = caller_of(interaction)
        self._state: Literal["new", "thinking", "updating", "answered"] = "new"
        self._deferral: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        self._watchdog = asyncio.get_running_loop().call_later(PATIENCE, self.defer)
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> bool:
        try:
            if isinstance(error, Exception) and not isinstance(error, AlreadyDone):
                await self.private(Card(text=escape(_explain(error)), colour=Colour.FAILURE))
        finally:
            self._watchdog.cancel()
        return isinstance(error, Exception)

    def act(self, campaign: int = 0) -> AbstractAsyncContextManager[Act]:
        return self.host.tables.act(self.caller, campaign)

    async def visit(self, campaign: int = 0) -> Visit:
        return await self.host.tables.visit(self.caller, campaign)

    @property
    def on_private_card(self) -> bool:
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    def defer(self) -> None:
        """Buy time, privately: a defer fixes who sees the answer, and the answer may yet be a secret."""
        if self._state == "new" and not self._deferral:
            self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        on_card = self.interaction.message is not None
        try:
            await self.interaction.response.defer(ephemeral=True, thinking=not on_card)
            self._state = "updating" if on_card else "thinking"
        except UNDELIVERED as error:
            log.warning("Could not defer: %s", error)

    async def _begin(self) -> str:
        """How things stood before this answer."""
        if self._deferral:
            await self._deferral
        self._watchdog.cancel()
        state, self._state = self._state, "answered"
        return state

    async def private(self, card: Card) -> bool:
        """Whether it was delivered."""
        state, interaction = await self._begin(), self.interaction
        try:
            if state == "new":
                await interaction.response.send_message(ephemeral=True, **cards.message(card))
            elif state == "thinking":
                await interaction.edit_original_response(**cards.message(card, editing=True))
            else:
                await interaction.followup.send(ephemeral=True, **cards.message(card))
        except UNDELIVERED as error:
            log.warning("Could not answer privately: %s", error)
            return False
        return True

    async def public(self, card: Card) -> Post | None:
        """What has been committed has to reach its table, so a failed answer is posted in the channel."""
        state, interaction = await self._begin(), self.interaction
        try:
            if state == "new":
                message = await _answer_with(interaction, card)
            else:
                # A follow-up straight after a defer would only fill in the private placeholder.
                if state == "thinking":
                    await interaction.edit_original_response(content="Done.")
                message = (await interaction.followup.send(wait=True, **cards.message(card))).id
        except UNDELIVERED as error:
            if getattr(error, "code", 0) == ALREADY_ANSWERED:
                return None  # A retry, whose first try got through after all.
            log.warning("Could not answer, so posting in the channel: %s", error)
            return await send(self.host, self.caller.channel, card) if self.caller.server else None
        if state == "thinking":
            with suppress(*UNDELIVERED):
                await interaction.delete_original_response()
        return Post(self.caller.channel, message) if message else None

    async def update(self, card: Card) -> None:
        """Redraw the card that was tapped."""
        state, interaction = await self._begin(), self.interaction
        assert interaction.message
        try:
            if state == "new":
                await interaction.response.edit_message(**cards.message(card, editing=True))
            else:
                await interaction.edit_original_response(**cards.message(card, editing=True))
        except UNDELIVERED as error:
            log.warning("Could not redraw a card through its tap: %s", error)
            post = Post(self.caller.channel, interaction.message.id)
            if not self.on_private_card and not await edit(self.host, post, card):
                await send(self.host, post.channel, card)

    async def form(self, form: Form) -> None:
        if self._deferral:
            raise Refusal("That took too long for Discord to open the form. Please try again.")
        await self._begin()
        try:
            await self.interaction.response.send_modal(cards.modal(form))
        except UNDELIVERED as error:
            log.warning("Could not open a form: %s", error)


def _explain(error: Exception) -> str:
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, Unavailable):
        log.warning("The database is unavailable: %s", error)
        return (
            "The database cannot be reached just now, so nothing was rolled or changed. "
            "Try again shortly, and tell the bot's host if it goes on."
        )
    log.error("An interaction failed", exc_info=error)
    return "Something went wrong in Rollwright. Check /log show to see whether it took effect, and tell the bot's host."
