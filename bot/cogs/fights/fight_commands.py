"""/fight."""

from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.cogs.core.options import WHO, Filled, Interaction, Option, options
from bot.cogs.fights.combat_commands import fighters
from bot.table.core.acts import Visit
from bot.table.fights import turn_order
from bot.table.options import suggestions
from bot.table.options.suggestions import Suggestions
from bot.table.options.typed_options import Ask
from bot.ui.delivery import fight_answers, lost_parties, showing
from bot.ui.delivery.reply import Reply
from bot.ui.fights import fight_cards


def _some_fighters(visit: Visit, text: str, filled: Filled) -> Suggestions:
    return suggestions.several(text, lambda last: suggestions.among(fighters(visit), last, shown=str))


class Fights(commands.GroupCog, group_name="fight", group_description="Keep the order of a fight"):
    @app_commands.command(description="Start a fight, rolling initiative for the party")
    @options(order=WHO.saying("Set the order yourself: names with commas between"))
    async def start(self, interaction: Interaction, order: str = "") -> None:
        async with Reply(interaction) as reply:
            await lost_parties.look_for(reply)
            async with reply.act() as act:
                await turn_order.start(act, order)
            await fight_answers.with_the_turn_card(reply, act)

    @app_commands.command(description="Bring NPCs or characters into the fight")
    @options(
        who=WHO.saying("Who joins, with commas between: Mutant x5, Boss"),
        count="How many numbered copies of an NPC",
        together="Whether copies share an initiative and a turn; they do if left out",
    )
    async def add(
        self,
        interaction: Interaction,
        who: str,
        count: app_commands.Range[int, 1, turn_order.MOST_FIGHTERS] | None = None,
        together: bool | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            ask = Ask.read(who=who, count=count, together=together)
            async with reply.act() as act:
                await turn_order.add(act, ask.who, ask.count, together=ask.together)
            await fight_answers.with_the_turn_card(reply, act, act.entries[:1])

    @app_commands.command(description="Take fighters out of the fight")
    @options(who=Option("Who leaves, with commas between", _some_fighters))
    async def remove(self, interaction: Interaction, who: str) -> None:
        async with Reply(interaction) as reply:
            async with reply.act() as act:
                turn_order.remove(act, who)
            await fight_answers.with_the_turn_card(reply, act, act.entries[:1])

    @app_commands.command(name="next", description="End the turn, and ping whoever is up")
    async def next_(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            async with reply.act() as act:
                turn_order.next_turn(act)
            await fight_answers.with_the_turn_card(reply, act)

    @app_commands.command(description="Bring the turn card down to the bottom of the channel")
    async def show(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            async with reply.act(tidying=True) as act:
                fight = turn_order.show(act)
            if fight.channel == act.caller.channel:
                await fight_answers.with_the_turn_card(reply, act)
            else:
                await reply.private(replace(fight_cards.draw(act.table, fight), rows=()))

    @app_commands.command(description="End the fight")
    async def end(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            async with reply.act() as act:
                turn_order.end(act)
            await showing.entries(reply, act, act.entries[:1])
