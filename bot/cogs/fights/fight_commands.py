"""/fight, /attack, /cast and /heal."""

from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.cogs.core import taps
from bot.cogs.core.options import (
    ANYONE,
    WHO,
    Filled,
    Interaction,
    Modifier,
    Option,
    among,
    named,
    options,
)
from bot.table.characters import finding
from bot.table.core.acts import Visit
from bot.table.fights import attacking, healing, spells, turn_order
from bot.table.fights.game import combat_of
from bot.table.options import suggestions
from bot.table.options.suggestions import Suggestions
from bot.table.options.typed_options import Ask
from bot.ui.core.controls import Tap, Verb
from bot.ui.delivery import showing
from bot.ui.delivery.reply import Reply
from bot.ui.fights import fight_cards


def _fighters(visit: Visit) -> list[str]:
    return [each.who.name for each in visit.fight.fighters] if visit.fight else []


def _targets(visit: Visit, text: str, filled: Filled) -> Suggestions:
    """The last target first, then whoever is in the fight."""
    attacker = finding.actor(visit, named(filled, "as"))
    last = attacking.last_foe(visit, attacker)
    names = [
        *([last.name] if last else []),
        *_fighters(visit),
        *(name for name, _ in suggestions.characters(visit, text)),
    ]
    return suggestions.among((name for name in dict.fromkeys(names) if name != attacker.name), text, shown=str)


def _weapons(visit: Visit, text: str, filled: Filled) -> Suggestions:
    return suggestions.among(combat_of(visit.table).weapons(finding.actor(visit, named(filled, "as")).sheet), text)


def _situations(visit: Visit, text: str, filled: Filled) -> Suggestions:
    return suggestions.several(text, lambda last: suggestions.among(combat_of(visit.table).situations, last))


class Fights(commands.GroupCog, group_name="fight", group_description="Keep the order of a fight"):
    @app_commands.command(description="Start a fight, rolling initiative for the party")
    @options(order=WHO.saying("Set the order yourself: names with commas between"))
    async def start(self, interaction: Interaction, order: str = "") -> None:
        async with Reply(interaction) as reply:
            async with reply.act() as act:
                fight = await turn_order.start(act, order)
            card = replace(fight_cards.tracker(act.table, fight), pings=fight_cards.players_up(act.table, fight))
            await showing.move(reply.host, act, fight.id, await showing.in_its_place(reply, act, card))
            await showing.redraw(reply.host, act, but=(fight.id,))

    @app_commands.command(description="Bring an NPC or a character into the fight")
    @options(who=ANYONE.saying("Who joins"), count="How many numbered copies of an NPC")
    async def add(
        self,
        interaction: Interaction,
        who: str,
        count: app_commands.Range[int, 1, turn_order.MOST_FIGHTERS] | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            ask = Ask.read(who=who, count=count)
            async with reply.act() as act:
                await turn_order.add(act, ask.who, ask.count)
            await showing.entries(reply, act, act.entries[:1])
            await showing.new_turn(reply, act)

    @app_commands.command(description="Take someone out of the fight")
    @options(who=Option("Who leaves", among(_fighters, shown=str)))
    async def remove(self, interaction: Interaction, who: str) -> None:
        async with Reply(interaction) as reply:
            async with reply.act() as act:
                turn_order.remove(act, who)
            await showing.entries(reply, act, act.entries[:1])
            await showing.new_turn(reply, act)

    @app_commands.command(name="next", description="End the turn, and ping whoever is up")
    async def next_(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await _next_turn(reply, 0, None)

    @app_commands.command(description="Bring the tracker down to the bottom of the channel")
    async def show(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            async with reply.act(tidying=True) as act:
                fight = turn_order.show(act)
            card = fight_cards.tracker(act.table, fight)
            if act.is_as_good_as(fight.channel):
                await showing.move(reply.host, act, fight.id, await reply.public(card))
            else:
                await reply.private(replace(card, rows=()))

    @app_commands.command(description="End the fight")
    async def end(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            async with reply.act() as act:
                turn_order.end(act)
            await showing.entries(reply, act, act.entries[:1])


async def _next_turn(reply: Reply, campaign: int, shown: tuple[int, int, int] | None) -> None:
    async with reply.act(campaign) as act:
        fight = turn_order.next_turn(act, shown)
    tapped = reply.interaction.message
    tracker = await act.store.post(act.table.id, fight.id) if tapped else None
    # Its own tap's token reaches the tracker even where the bot's does not.
    if on_tracker := bool(tapped and tracker and tracker.message == tapped.id):
        await reply.update(fight_cards.tracker(act.table, fight))
    await showing.remember(act, act.id, await showing.in_its_place(reply, act, fight_cards.turn(act.table, fight)))
    if tracker and on_tracker:
        await showing.catch_up(reply.host, act, tracker, fight.id, fight)
    await showing.redraw(reply.host, act, but=(fight.id,) if on_tracker else ())


@taps.on(Verb.NEXT, of_a_card=True)
async def next_tapped(reply: Reply, tap: Tap) -> None:
    await _next_turn(reply, tap.campaign, (tap.row, tap.number(0), tap.number(1)))


@taps.on(Verb.STRIKE)
async def strike(reply: Reply, tap: Tap) -> None:
    async with reply.act(tap.campaign) as act:
        attacker, foe = finding.by_id(act.table, tap.row), finding.by_id(act.table, int(taps.chosen(reply)[0]))
        request = attacking.attack(act, Ask(target=foe.name, as_=attacker.name))
    await showing.new_request(reply, act, request, secret_options=False)


@taps.on(Verb.AGAIN, of_a_card=True)
async def attack_again(reply: Reply, tap: Tap) -> None:
    async with reply.act(tap.campaign) as act:
        request = await attacking.again(act, tap.row)
    await showing.new_request(reply, act, request, secret_options=False)


class Combat(commands.Cog):
    @app_commands.command(description="Attack: hit, location and damage on one card (WFRP)")
    @options(
        target=Option("Whom; the same as last time if left out", _targets),
        weapon=Option("With what; the same as last time, or your first weapon, if left out", _weapons),
        action=Option("Such as Charge, Aimed or All-out", among(lambda visit: combat_of(visit.table).actions)),
        situation=Option("Such as Outnumbering 2 to 1 or Long range; commas between several", _situations),
        location=Option("Where a called shot is aimed", among(lambda visit: combat_of(visit.table).locations)),
    )
    async def attack(
        self,
        interaction: Interaction,
        target: str | None = None,
        weapon: str | None = None,
        action: str | None = None,
        situation: str | None = None,
        location: str | None = None,
        mod: Modifier | None = None,
        as_: str | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            how = {"weapon": weapon, "action": action, "situation": situation, "location": location}
            ask = Ask.read(target=target, **how, mod=mod, as_=as_)
            async with reply.act() as act:
                request = attacking.attack(act, ask)
            await showing.new_request(reply, act, request, secret_options=bool(ask.mod or "(" in ask.weapon))

    @app_commands.command(description="Make a casting roll (WFRP)")
    @options(
        number="The spell's casting number",
        dice="How many dice; your full Magic if left out",
        spell="The spell's name, for the card and the log",
        channel="Test Channelling first",
        ingredient="The ingredient's bonus",
        divine="Risk the Wrath of the Gods, not the Curse; told from your talents if left out",
        target=Option("Whom a magic missile hits", _targets),
        damage="A magic missile's Damage",
        dark="Use the Dark Magic talent's extra die",
    )
    async def cast(
        self,
        interaction: Interaction,
        number: app_commands.Range[int, 1, 99],
        dice: int | None = None,
        spell: app_commands.Range[str, 0, 60] = "",
        channel: bool = False,
        ingredient: app_commands.Range[int, 0, 3] = 0,
        divine: bool | None = None,
        dark: bool = False,
        target: str = "",
        damage: app_commands.Range[int, 0, 99] | None = None,
        as_: str = "",
    ) -> None:
        async with Reply(interaction) as reply:
            async with reply.act() as act:
                spelt = spells.Incantation(number, dice, spell, channel, ingredient, divine, dark, target, damage)
                request, sequel = spells.cast_spell(act, spelt, as_)
            await showing.new_request(reply, act, request, secret_options=request.seats[-1].veiled)
            if sequel:
                await showing.follow_with(reply, act, sequel)

    @app_commands.command(description="Test Heal, and give the patient Wounds back (WFRP)")
    @options(who=ANYONE.saying("The patient; yourself if left out"))
    async def heal(
        self,
        interaction: Interaction,
        who: str | None = None,
        diff: str | None = None,
        mod: Modifier | None = None,
        as_: str | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            ask = Ask.read(who=who, diff=diff, mod=mod, as_=as_)
            async with reply.act() as act:
                request = healing.heal(act, ask)
            await showing.new_request(reply, act, request)
