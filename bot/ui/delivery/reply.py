"""Answering an interaction: once, in time, to the right audience, and with a clear word when something fails."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractContextManager, asynccontextmanager, suppress
from functools import cached_property, partial
from types import TracebackType
from typing import Any, Literal, Self

import discord

from bot.background import pacing
from bot.records.actions import Post
from bot.storage.errors import AlreadyDone, Uncertain
from bot.table.core.acts import Act, Visit
from bot.ui.core import cards
from bot.ui.core.cards import Card, Colour
from bot.ui.core.controls import Form
from bot.ui.core.markdown import escape
from bot.ui.delivery import channels, failures, follow_through
from bot.ui.delivery.callers import caller_of, speak_to
from bot.ui.delivery.host import Host
from bot.ui.delivery.sender import UNDELIVERED, Editor
from rules.errors import Refusal
from rules.language import Message, say, speak

log = logging.getLogger(__name__)
PATIENCE = 2
"""Seconds before deferring. Discord allows three, which include the time on the wire."""
LARGEST_UPLOAD = 24 * 2**20
"""Whatever a server allows one file, Discord takes 25 MiB in a whole request."""
ALREADY_ANSWERED, EXPIRED = 40060, 10062


class _Expired(Exception):
    """Discord has given up on the interaction, and has told its user that it failed."""


class Reply:
    """Wraps the handling of one interaction. Whatever is raised within becomes a private message."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.interaction = interaction
        self.host: Host = interaction.client
        self.caller = caller_of(interaction)
        speak(self.caller.language)
        pacing.hear_from(self.caller.server or -self.caller.user)
        self.has_redrawn = False
        """Whether the tapped card has been drawn again."""
        self.undelivered = False
        """Whether something public failed to reach its channel, so that the outbox has to take over."""
        self._lateness = (discord.utils.utcnow() - interaction.created_at).total_seconds()
        self._state: Literal["new", "thinking", "updating", "answered", "expired"] = "new"
        self._deferral: asyncio.Task[None] | None = None
        self._act: Act | None = None
        self._visit: Visit | None = None
        self._nonce: int | None = None
        self._late_update: Callable[[], Awaitable[None]] | None = None
        self._outcome: failures.Outcome = "nothing"

    async def __aenter__(self) -> Self:
        self._watchdog = asyncio.get_running_loop().call_later(PATIENCE, self.defer)
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> bool:
        if isinstance(error, Uncertain):
            self._outcome = "unknown"
        try:
            if isinstance(error, Exception) and not isinstance(error, AlreadyDone | _Expired):
                await self.private(Card(text=escape(failures.explain(error, self._outcome)), colour=Colour.FAILURE))
        finally:
            self._watchdog.cancel()
        if self._late_update:
            await self._late_update()
        if error is None and self._act and self._outcome == "saved":
            await follow_through.post_threshold_calls(self, self._act)
        if error is None or isinstance(error, Exception):
            if visit := self._act or self._visit:
                await follow_through.point_to_the_campaign(self, visit, refused=isinstance(error, Refusal))
                await follow_through.keep_the_turn_card(self, visit, refused=isinstance(error, Refusal))
            self._account(delivered=not error and not self.undelivered)
        return isinstance(error, Exception)

    def _account(self, *, delivered: bool) -> None:
        """Store where the cards went, and leave to the outbox a result that may not have reached its channel."""
        store, outbox, act = self.host.tables.store, self.host.outbox, self._act
        if act and act.unsent and delivered:
            store.note_sent(act.unsent)
        store.save_posts_soon()
        if act:
            outbox.in_hand.discard(act.id)
            if act.unsent and not delivered and self._outcome != "nothing":
                outbox.look_again(and_later=self._outcome == "unknown")

    @asynccontextmanager
    async def act(self, campaign: int = 0, *, tidying: bool = False) -> AsyncIterator[Act]:
        """The caller's action, as `Tables.act` gives it. It is not begun for an interaction that has expired."""
        await self._require_in_time()
        async with self.host.tables.act(self.caller, campaign, tidying=tidying) as act:
            if self._act:
                self.host.outbox.in_hand.discard(self._act.id)
            self._act, self._nonce = act, act.id
            self.host.outbox.in_hand.add(act.id)
            speak_to(act)
            yield act
        self._outcome = "saved"
        if any(change.after and change.after.wakes for change in act.changes.values()):
            self.host.on_deadline()

    async def begin_long_change(self) -> None:
        """Call before work that changes the database in several steps, such as an erasure."""
        self.defer()
        await self._require_in_time()
        self._outcome = "unknown"

    async def _require_in_time(self) -> None:
        """Raise if the interaction has expired. If it seems late, ask Discord, since our clock may be wrong."""
        doubtful = self.host.clock.doubts(self._lateness)
        if doubtful:
            self.defer()
        if self._deferral:
            await self._deferral
        if self._state == "expired":
            raise _Expired
        if not doubtful or self._state in ("thinking", "updating"):
            self.host.clock.learn(self._lateness)

    async def visit(self, campaign: int = 0) -> Visit:
        self._visit = await self.host.tables.visit(self.caller, campaign)
        speak_to(self._visit)
        return self._visit

    @property
    def on_private_card(self) -> bool:
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    def on_its_card(self, visit: Visit) -> AbstractContextManager[None]:
        """Within a block, speak the language of whoever reads the tapped card."""
        return visit.table.in_public(unless=self.on_private_card)

    @cached_property
    def obstacle(self) -> Message | None:
        """Why the bot cannot post here by itself, and the cure."""
        return channels.obstacle(self.interaction, self.host.roster) if self.caller.server else None

    @property
    def upload_limit(self) -> int:
        """The size of the largest file that can be sent here."""
        return min(self.interaction.filesize_limit, LARGEST_UPLOAD)

    def defer(self) -> None:
        """Ask Discord for more time. This is private, since it fixes who sees an answer that may be secret."""
        if self._state == "new" and not self._deferral:
            self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        on_card = self.interaction.message is not None
        try:
            await self.interaction.response.defer(ephemeral=True, thinking=not on_card)
        except UNDELIVERED as error:
            code = getattr(error, "code", 0)
            if code != ALREADY_ANSWERED:  # That is a retry, whose first try got through after all.
                log.warning("Could not defer: %s", error)
                self._state = "expired" if code == EXPIRED else self._state
                return
        self._state = "updating" if on_card else "thinking"

    async def _begin(self, card: Card | None = None) -> str:
        """Mark the interaction answered and return its earlier state. An upload defers first, as it may be slow."""
        if card and cards.is_upload(card):
            self.defer()
        if self._deferral:
            await self._deferral
        self._watchdog.cancel()
        state, self._state = self._state, "answered"
        return state

    async def private(self, card: Card) -> bool:
        """Answer so that only the caller sees it, and return whether the card was delivered."""
        state, interaction = await self._begin(card), self.interaction
        try:
            if state == "new":
                sent = await interaction.response.send_message(ephemeral=True, **cards.message(card))
                self.host.private_cards.note(sent.message_id, card, interaction)
            elif state == "thinking":
                await interaction.edit_original_response(**cards.message(card, editing=True))
            else:
                await interaction.followup.send(ephemeral=True, **cards.message(card))
        except UNDELIVERED as error:
            log.warning("Could not answer privately: %s", error)
            return False
        return True

    async def public(self, card: Card) -> Post | None:
        """Answer for everyone to see. If the answer fails, post the card in the channel instead."""
        state, interaction = await self._begin(card), self.interaction
        nonce, self._nonce = self._nonce, None
        try:
            if state == "new":
                message = (await interaction.response.send_message(**cards.message(card))).message_id
            else:
                # A follow-up straight after a defer would only fill in the private placeholder.
                if state == "thinking":
                    await interaction.edit_original_response(content=say("Done."))
                message = (await interaction.followup.send(wait=True, **cards.message(card))).id
        except UNDELIVERED as error:
            if getattr(error, "code", 0) == ALREADY_ANSWERED:
                return await self.host.sender.first_answer(interaction.token)
            log.warning("Could not answer, so posting in the channel: %s", error)
            return await self._send(card, nonce)
        if state == "thinking":
            with suppress(*UNDELIVERED):
                await interaction.delete_original_response()
        if not message:
            return None
        post = self.host.sender.note(Post(self.caller.channel, message))
        if self.obstacle:
            follow_up = partial(interaction.followup.edit_message, message)
            self._lend(post, interaction.edit_original_response if state == "new" else follow_up)
        return post

    async def detached(self, card: Card) -> Post | None:
        """Post a card after a private answer, so that nobody can open the command's options from it."""
        if not self.obstacle and (post := await self.host.sender.send(self.caller.channel, card, self._nonce)):
            self._nonce = None
            return post
        return await self.public(card)

    async def update(self, card: Card) -> None:
        """Redraw the card that was tapped."""
        state, interaction = await self._begin(card), self.interaction
        assert interaction.message
        post, self.has_redrawn = Post(self.caller.channel, interaction.message.id), True
        try:
            if state == "new":
                await interaction.response.edit_message(**cards.message(card, editing=True))
            else:
                await interaction.edit_original_response(**cards.message(card, editing=True))
        except UNDELIVERED as error:
            log.warning("Could not redraw a card through its tap: %s", error)
            if not self.on_private_card and not await self.host.sender.edit(post, card):
                self.undelivered = True
        else:
            if self.on_private_card:
                self.host.private_cards.note(post.message, card, interaction)
            elif self.obstacle:
                self._lend(post, interaction.edit_original_response)

    async def update_on_the_side(self, card: Card) -> None:
        """Redraw a tapped private card, for a tap whose result is another message.

        While an earlier interaction can still edit the card, this waits, so that the result is the first answer.
        """
        message, reach = self.caller.tapped, self.host.private_cards
        if webhook := reach.webhook_for(message):
            # A result that goes to another channel leaves the tap itself to be answered.
            self._late_update = lambda: self.update(card) if self.can_update else reach.edit(message, webhook, card)
        else:
            await self.update(card)

    @property
    def can_update(self) -> bool:
        """Whether `update` would still reach the tapped card, which it does not after another answer."""
        return self._state in ("new", "updating")

    async def form(self, form: Form) -> None:
        if self._deferral:
            raise Refusal("That took too long for Discord to open the form. Please try again.")
        await self._begin()
        try:
            await self.interaction.response.send_modal(cards.modal(form))
        except UNDELIVERED as error:
            log.warning("Could not open a form: %s", error)

    async def _send(self, card: Card, nonce: int | None) -> Post | None:
        post = await self.host.sender.send(self.caller.channel, card, nonce) if self.caller.server else None
        self.undelivered |= not post
        return post

    def _lend(self, post: Post, editor: Editor) -> None:
        self.host.sender.borrow(post, self.interaction.followup, editor)
        self.host.outbox.channel_opened(post.channel)
