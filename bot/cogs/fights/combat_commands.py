"""/attack and /heal."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.core import taps
from bot.cogs.core.options import (
    ANYONE,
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
from bot.table.fights import attacking, defending, healing
from bot.table.fights.game import combat_of
from bot.table.options import suggestions
from bot.table.options.suggestions import Suggestions
from bot.table.options.typed_options import Ask
from bot.ui.core.controls import Tap, Verb
from bot.ui.delivery import showing
from bot.ui.delivery.reply import Reply
from bot.ui.fights import attack_cards
from bot.ui.log import entry_cards


def fighters(visit: Visit) -> list[str]:
    return [each.who.name for each in visit.fight.fighters] if visit.fight else []


def targets(visit: Visit, text: str, filled: Filled) -> Suggestions:
    """The last target first, then whoever is in the fight."""
    attacker = finding.actor(visit, named(filled, "as"))
    last = attacking.last_foe(visit, attacker)
    names = [
        *([last.name] if last else []),
        *fighters(visit),
        *(name for name, _ in suggestions.characters(visit, text)),
    ]
    return suggestions.among((name for name in dict.fromkeys(names) if name != attacker.name), text, shown=str)


def _weapons(visit: Visit, text: str, filled: Filled) -> Suggestions:
    return suggestions.among(combat_of(visit.table).weapons(finding.actor(visit, named(filled, "as")).sheet), text)


def _situations(visit: Visit, text: str, filled: Filled) -> Suggestions:
    return suggestions.several(text, lambda last: suggestions.among(combat_of(visit.table).situations, last))


@taps.on(Verb.STRIKE)
async def strike(reply: Reply, tap: Tap) -> None:
    async with reply.act(tap.campaign) as act:
        attacker, foe = finding.by_id(act.table, tap.row), finding.by_id(act.table, int(taps.chosen(reply)[0]))
        request = attacking.attack(act, Ask(target=foe.name, as_=attacker.name))
    await showing.new_request(reply, act, request, secret_options=False)


@taps.on(Verb.FATE, of_a_card=True)
async def ask_to_burn_fate(reply: Reply, tap: Tap) -> None:
    visit = await reply.visit(tap.campaign)
    await reply.private(attack_cards.ask_to_burn(visit.table, *await defending.to_survive(visit, tap.row)))


@taps.on(Verb.BURN)
async def burn_fate(reply: Reply, tap: Tap) -> None:
    async with reply.act(tap.campaign) as act:
        await defending.burn_fate(act, tap.row, tap.number(0))
    await reply.update(entry_cards.draw(act.table, act.entries, act.viewer))
    await showing.redraw(reply.host, act)


@taps.on(Verb.AGAIN, of_a_card=True)
async def attack_again(reply: Reply, tap: Tap) -> None:
    async with reply.act(tap.campaign) as act:
        request = await attacking.again(act, tap.row)
    await showing.new_request(reply, act, request, secret_options=False)


class Combat(commands.Cog):
    @app_commands.command(description="Attack: hit, location and damage on one card (WFRP)")
    @options(
        target=Option("Whom, or several for a Swift Attack; the same as last time if left out", targets),
        weapon=Option("With what; the same as last time, or your first weapon, if left out", _weapons),
        action=Option("Such as Charge, Aimed, Swift or Grapple", among(lambda visit: combat_of(visit.table).actions)),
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
