"""Editing a private card through the interaction that last drew it, since nothing else reaches it."""

import logging
from collections.abc import MutableMapping

import discord
from cachetools import TTLCache

from bot.ui.core import cards
from bot.ui.core.cards import Card
from bot.ui.delivery.sender import ORIGINAL, TOKEN_LIFE, UNDELIVERED

log = logging.getLogger(__name__)
_REMEMBERED = 2000
_TO_SPARE = 60
"""Seconds that a token must have left, for the answer that comes before the edit."""


class PrivateCards:
    def __init__(self) -> None:
        self._webhooks: MutableMapping[int, discord.Webhook] = TTLCache(_REMEMBERED, TOKEN_LIFE - _TO_SPARE)
        """By message."""

    def note(self, message: int | None, card: Card, interaction: discord.Interaction) -> None:
        """Take note that an interaction's first answer has drawn this card on a private message."""
        # A card without controls is never tapped, but an earlier tap's edit must not bring them back.
        if message and (any(card.rows) or message in self._webhooks):
            self._webhooks[message] = interaction.followup

    def webhook_for(self, message: int) -> discord.Webhook | None:
        """What can still edit a message, if anything."""
        return self._webhooks.get(message)

    async def edit(self, message: int, webhook: discord.Webhook, card: Card) -> None:
        """Edit a message, unless a later tap has drawn it since `webhook_for` gave this."""
        if self._webhooks.get(message, webhook) is not webhook:
            return
        try:
            await webhook.edit_message(ORIGINAL, **cards.message(card, editing=True))
        except UNDELIVERED as error:
            self._webhooks.pop(message, None)
            log.warning("Could not redraw a private card: %s", error)
