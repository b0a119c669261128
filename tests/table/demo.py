"""The demo's opening, played by the people of the table stories."""

import contextlib

from bot import demo
from rules.language import languages
from tests.dice import ScriptedDice
from tests.table.play import Person, Play

LANGUAGES = sorted(languages())


class DemoPlay(Play):
    """`players` are in the order of the demo's viewers, and `ben` is the second."""

    def __init__(self, opened, dice):
        self.dice, self.env, self.bot = dice, opened.env, opened.env.bot
        self.channel, self.guild = opened.channel, opened.channel.guild
        self.gm, *self.players = (Person(self, actor, self.channel) for actor in (opened.gm, *opened.players))
        self.people = {"ben": self.players[1]}


@contextlib.asynccontextmanager
async def opening(system, language="en"):
    dice = ScriptedDice()
    async with demo.in_progress(system, dice, language) as opened:
        yield DemoPlay(opened, dice)
        opened.env.raise_errors()
