"""/test, /oppose, /odds, /roll and /help."""

from typing import TypeVar

from discord import app_commands
from discord.ext import commands

from bot.cogs.core import taps
from bot.cogs.core.options import ANY_SKILL, Interaction, Modifier, Option, options
from bot.cogs.rolls import requesting
from bot.table.options.typed_options import Ask
from bot.table.rolls import odds, saved_rolls
from bot.ui import help_cards
from bot.ui.core.controls import Tap, Verb
from bot.ui.delivery.reply import Reply
from bot.ui.rolls import odds_cards
from rules.dice import without_lead

T = TypeVar("T")


def anywhere(command: T) -> T:
    """Also in DMs and as a user-installed app."""
    command = app_commands.allowed_installs(guilds=True, users=True)(command)
    return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(command)


class Rolls(commands.Cog):
    @app_commands.command(description="Roll a skill, a characteristic or a number")
    @anywhere
    @options(
        with_=ANY_SKILL.saying("A second skill to combine with the first (Chaos Fantasy)"),
        rolled="What your physical die showed, where the campaign allows it",
    )
    async def test(
        self,
        interaction: Interaction,
        skill: str,
        diff: str | None = None,
        mod: Modifier | None = None,
        stat: str | None = None,
        talent: str | None = None,
        boost: int | None = None,
        with_: str | None = None,
        as_: str | None = None,
        secret: bool | None = None,
        note: str | None = None,
        rolled: int | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            target = {"skill": skill, "diff": diff, "mod": mod, "stat": stat, "talent": talent, "with_": with_}
            ask = Ask.read(**target, boost=boost, as_=as_, secret=secret, note=note, rolled=rolled)
            await requesting.request(reply, "test", ask)

    @app_commands.command(description="Challenge someone to an opposed test")
    @options()
    async def oppose(
        self,
        interaction: Interaction,
        skill: str,
        against: str,
        their_skill: str | None = None,
        diff: str | None = None,
        their_diff: str | None = None,
        as_: str | None = None,
        mod: Modifier | None = None,
        stat: str | None = None,
        talent: str | None = None,
        note: str | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            sides = {"skill": skill, "against": against, "their_skill": their_skill, "as_": as_}
            ask = Ask.read(**sides, diff=diff, their_diff=their_diff, mod=mod, stat=stat, talent=talent, note=note)
            await requesting.request(reply, "oppose", ask)

    @app_commands.command(description="See your exact chances, privately and without rolling")
    @anywhere
    @options()
    async def odds(
        self,
        interaction: Interaction,
        skill: str,
        diff: str | None = None,
        mod: Modifier | None = None,
        against: str | None = None,
        their_skill: str | None = None,
        as_: str | None = None,
        stat: str | None = None,
        talent: str | None = None,
        their_diff: str | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            sides = {"skill": skill, "against": against, "their_skill": their_skill, "as_": as_}
            ask = Ask.read(**sides, diff=diff, their_diff=their_diff, mod=mod, stat=stat, talent=talent)
            visit = await reply.visit()
            await reply.private(odds_cards.draw(visit.game, odds.forecast(visit, ask)))

    @app_commands.command(description="Roll any dice")
    @anywhere
    @options(
        dice=Option(
            "Such as d100, 1d10+4 axe blow, d100<=52, 4d6kh3, 6x 3d6 or the name of a roll that you saved",
            lambda visit, text, _: saved_rolls.suggested(visit, text),
        ),
        save="Also keep this roll under a name, which /roll then takes from you",
        forget="Forget the saved roll that you have named, and roll nothing",
    )
    async def roll(
        self,
        interaction: Interaction,
        dice: str,
        note: str | None = None,
        secret: bool | None = None,
        save: str | None = None,
        forget: bool | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            ask = Ask.read(dice=without_lead(dice), note=note, secret=secret, save=save, forget=forget)
            await (requesting.forget_roll if ask.forget else requesting.roll_dice)(reply, ask)

    @app_commands.command(description="Every job by example, for players and GMs")
    @anywhere
    async def help(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            visit = await reply.visit()
            await reply.private(help_cards.draw(visit, "gm" if visit.gm else "play", reply.obstacle))


@taps.on(Verb.HELP)
async def turn_help(reply: Reply, tap: Tap) -> None:
    [page] = tap.details or taps.chosen(reply)
    await reply.update(help_cards.draw(await reply.visit(), str(page), reply.obstacle))
