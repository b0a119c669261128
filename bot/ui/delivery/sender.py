"""Posting and editing outside an answer: as the bot itself or, where it may not, with a recent interaction's token."""

import logging
from collections.abc import Awaitable, Callable, MutableMapping
from contextlib import suppress
from typing import Any

import aiohttp
import discord
from cachetools import LRUCache, TTLCache

from bot.records.actions import Post
from bot.records.places import ELSEWHERE
from bot.ui.core import cards
from bot.ui.core.cards import Card

log = logging.getLogger(__name__)
UNDELIVERED = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
TOKEN_LIFE = 15 * 60
_UNKNOWN_CHANNEL = 10003
_REMEMBERED = 5000

Editor = Callable[..., Awaitable[object]]


class _Original:
    """Discord's name for an interaction's first answer. It is no `str`, which discord.py would percent-encode."""

    def __str__(self) -> str:
        return "@original"


ORIGINAL: Any = _Original()


class Sender:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._follow_ups: MutableMapping[int, discord.Webhook] = TTLCache(_REMEMBERED, TOKEN_LIFE)
        """By channel, for those in which the bot cannot post by itself."""
        self._editors: MutableMapping[int, Editor] = TTLCache(_REMEMBERED, TOKEN_LIFE)
        """By message, in those same channels."""
        self._deleted = LRUCache[int, None](_REMEMBERED)
        self._newest = LRUCache[int, int](_REMEMBERED)
        """By channel, the last public message that this process has posted there."""

    def note(self, post: Post) -> Post:
        """Take note of a public message that has just been posted."""
        self._newest[post.channel] = max(post.message, self._newest.get(post.channel, 0))
        return post

    def is_newest(self, post: Post) -> bool:
        """Whether the bot has posted nothing below this message, as far as this process knows."""
        return post.message >= self._newest.get(post.channel, 0)

    def borrow(self, post: Post, follow_up: discord.Webhook, editor: Editor) -> None:
        """Keep an interaction's means of posting in its channel, and of editing this message, while they last."""
        self._follow_ups[post.channel], self._editors[post.message] = follow_up, editor

    def borrow_follow_up(self, channel: int, follow_up: discord.Webhook) -> None:
        """Like `borrow`, for an interaction that has had only a private answer."""
        self._follow_ups[channel] = follow_up

    def is_gone(self, channel: int) -> bool:
        """Whether a channel is known to exist no more."""
        return channel == ELSEWHERE or channel in self._deleted

    async def find_gone(self, channel: int) -> bool:
        """Like `is_gone`, but asks Discord about a channel that it has not told the bot of."""
        if not self.is_gone(channel) and not self._client.get_channel(channel):
            with suppress(*UNDELIVERED):
                try:
                    await self._client.fetch_channel(channel)
                except discord.NotFound:
                    self._deleted[channel] = None
        return self.is_gone(channel)

    async def send(self, channel: int, card: Card, nonce: int | None = None) -> Post | None:
        """Post a card. For a few minutes, Discord answers a repeated `nonce` with the message that it has already."""
        if self.is_gone(channel):
            return None
        if follow_up := self._follow_ups.get(channel):
            with suppress(*UNDELIVERED):
                message = await follow_up.send(wait=True, **cards.message(card))
                self._editors[message.id] = message.edit
                return self.note(Post(channel, message.id))
            self._follow_ups.pop(channel, None)
        try:
            once: dict[str, Any] = {"nonce": nonce} if nonce else {}
            sent = await self._client.get_partial_messageable(channel).send(**cards.message(card), **once)
        except UNDELIVERED as error:
            if getattr(error, "code", 0) == _UNKNOWN_CHANNEL:
                self._deleted[channel] = None
            log.warning("Could not post in channel %s: %s", channel, error)
            return None
        return self.note(Post(channel, sent.id))

    async def delete(self, post: Post) -> bool:
        """Whether the message is gone. One that only a token reaches is not tried."""
        if post.message in self._editors:
            return False
        try:
            await self._client.get_partial_messageable(post.channel).get_partial_message(post.message).delete()
        except UNDELIVERED as error:
            log.info("Could not delete message %s: %s", post.message, error)
            return isinstance(error, discord.NotFound)
        return True

    async def edit(self, post: Post, card: Card) -> bool:
        """Whether the message now shows the card."""
        if editor := self._editors.get(post.message):
            with suppress(*UNDELIVERED):
                await editor(**cards.message(card, editing=True))
                return True
            self._editors.pop(post.message, None)
        try:
            message = self._client.get_partial_messageable(post.channel).get_partial_message(post.message)
            await message.edit(**cards.message(card, editing=True))
        except UNDELIVERED as error:
            log.info("Could not edit message %s: %s", post.message, error)
            return False
        return True

    async def first_answer(self, token: str) -> Post | None:
        """The public message that an interaction was first answered with, if Discord still knows of one."""
        webhook = discord.Webhook.partial(self._client.application_id or 0, token, client=self._client)
        with suppress(*UNDELIVERED):
            message = await webhook.fetch_message(ORIGINAL)
            if not message.flags.ephemeral and not message.flags.loading:
                return Post(message.channel.id, message.id)
        return None
