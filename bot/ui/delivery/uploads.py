"""Handing a file to a user, in parts if need be."""

from collections.abc import Sequence
from pathlib import Path

import discord
from msgspec.structs import replace

from bot.ui.core.cards import Card
from bot.ui.core.markdown import lines
from bot.ui.delivery.reply import Reply
from rules.errors import Refusal
from rules.language import say


async def hand_over(reply: Reply, title: str, text: str, files: Sequence[Path]) -> None:
    """Send files privately, one to a message, because Discord also limits the size of a whole request."""
    joining = say("It is past Discord's upload limit, so it comes in parts. Join them in order to get the whole file.")
    for number, file in enumerate(files, 1):
        card = Card(title, text, files=[discord.File(file)])
        if len(files) > 1:
            part = say("{title}, part {number} of {total}", title=title, number=number, total=len(files))
            card = replace(card, title=part, text=lines(text, joining))
        if not await reply.private(card):
            raise Refusal("Discord did not take the file. Try again in a moment.")
