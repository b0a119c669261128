"""A channel in which Discord tells the bot to wait."""

import asyncio

import pytest

from tests.table.sheets import KURT
from tests.wire.table import playing

AFTER_THE_START = 4
"""Seconds. Deadlines that are both due at the start are served together, which would show nothing."""


@pytest.mark.parametrize("retry_after", [25, 3600])
async def test_a_long_wait_holds_up_neither_another_servers_deadline_nor_sigterm(tmp_path, retry_after):
    async with playing(tmp_path, [KURT], [KURT]) as (discord, bot, limited, other):
        await limited.slash(limited.gm, "gm call", skill="swim", due="1h")
        call = await other.shown(other.gm, "gm call", skill="swim", due="1h")
        await bot.stop()
        limited.make_due(bot, -1)
        other.make_due(bot, AFTER_THE_START)
        limit = discord.rate_limit(limited.channel, retry_after)
        await bot.start()
        await discord.until(lambda: limit.hits)

        await discord.until(lambda: call in other.cards("against 17"))
        assert len(await limited.tests()) == 1
        assert await asyncio.wait_for(bot.stop(), discord.patience) == 0
