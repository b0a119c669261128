"""Charts as attachments, each with a text for those who cannot see it."""

import io
from collections.abc import Callable, Sequence
from functools import partial

import discord

from bot.background import worker
from bot.files import charts
from bot.table.log.luck import Spread
from bot.table.rolls.odds_charts import Step
from bot.ui.core.markdown import shorten
from rules.language import say
from rules.odds import ContestOdds

_LONGEST_ALT_TEXT = 1024


async def dice(spreads: Sequence[Spread]) -> discord.File:
    """The chart of /stats."""
    told = " ".join(
        say("d{sides}, from its lowest faces to its highest: {counts}.", sides=each.sides, counts=tuple(each.counts))
        for each in spreads
    )
    return await _file(partial(charts.dice, spreads), told)


async def odds(steps: Sequence[Step], reroll: str, contest: ContestOdds | None, told: str) -> discord.File:
    """The chart of /odds."""
    return await _file(partial(charts.odds, steps, reroll, contest), told)


async def _file(draw: Callable[[], bytes], alt_text: str) -> discord.File:
    picture = io.BytesIO(await worker.run(draw))
    return discord.File(picture, "chart.png", description=shorten(alt_text, _LONGEST_ALT_TEXT))
