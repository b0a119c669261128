"""A private card that is redrawn after its tap's result."""

from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from bot.ui.core.cards import Card
from bot.ui.core.controls import Button, Tap, Verb
from bot.ui.delivery.private_cards import PrivateCards

MENU = Card(text="Pick one.", rows=[[Button("Reveal", Tap(Verb.REVEAL, 1, 2))]])


@pytest.mark.parametrize("later", [None, MENU, Card(text="Done.")], ids=["no later tap", "controls", "no controls"])
async def test_a_late_edit_gives_way_to_whatever_a_later_tap_has_drawn(later):
    private = PrivateCards()
    private.note(1, MENU, SimpleNamespace(followup=AsyncMock()))
    webhook = private.webhook_for(1)
    if later:
        private.note(1, later, SimpleNamespace(followup=AsyncMock()))
    await private.edit(1, webhook, MENU)
    assert webhook.edit_message.await_count == (0 if later else 1)
