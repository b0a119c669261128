"""/cast, and the taps that cast a spell."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.cogs.characters import sheet_taps
from bot.cogs.core import taps
from bot.cogs.core.options import LONGEST_CHOICE, Filled, Interaction, Option, named, options
from bot.cogs.fights.combat_commands import targets
from bot.table.core.acts import Act, Visit
from bot.table.fights import spell_actions, spells
from bot.table.options import suggestions
from bot.table.options.suggestions import Suggestions
from bot.table.options.typed_options import HINT
from bot.ui.characters import sheet_cards
from bot.ui.characters.sheet_menus import Opened
from bot.ui.core.cards import Card
from bot.ui.core.controls import PER_MENU, Tap, Verb
from bot.ui.delivery import fight_answers, showing
from bot.ui.delivery.reply import Reply
from bot.ui.fights import spell_cards
from rules.combat import KnownSpell, Technique
from rules.errors import Refusal
from rules.language import say, term


def _spells(visit: Visit, text: str, filled: Filled) -> Suggestions:
    def hint(spell: KnownSpell) -> str:
        figures = spell_cards.figures(spell)
        if not spell.ingredient:
            return figures
        return say("{figures}, ingredient +{bonus}", figures=figures, bonus=spell.ingredient)

    found = spells.suggested(visit, named(filled, "as"), text)
    return [(f"{term(each.name)}{HINT}{hint(each)}", each.name) for each in found]


def _several_targets(visit: Visit, text: str, filled: Filled) -> Suggestions:
    return suggestions.several(text, lambda last: targets(visit, last, filled))


async def _show(reply: Reply, act: Act, cast: spells.Cast, *, secret_options: bool = False) -> None:
    await showing.new_request(reply, act, cast.card, secret_options=secret_options)
    if cast.call:
        await showing.follow_with(reply, act, cast.call)


@taps.on(Verb.CAST)
async def cast_on_the_turn_card(reply: Reply, tap: Tap) -> None:
    picked = int(taps.chosen(reply)[0])
    async with fight_answers.on_the_turn_card(reply, tap) as turn:
        cast = spell_actions.on_their_turn(turn.act, tap.row, tap.number(0), picked, foe=tap.number(1))
        turn.result = cast.card
    if cast.call:
        await showing.follow_with(reply, turn.act, cast.call)


@taps.on(Verb.CAST_AT)
async def cast_from_a_sheet(reply: Reply, tap: Tap) -> None:
    """The sheet's menu gives a spell. For a missile, a second menu holds that spell and gives the targets."""
    chosen = [int(each) for each in taps.chosen(reply)]
    visit = await reply.visit(tap.campaign)
    if tap.details[0] == spell_cards.ON_A_SHEET:
        picked, foes = chosen[0], []
        async with sheet_taps.clearing_the_menu(reply, tap, partial(sheet_cards.sheet, opened=Opened.at(tap))):
            wanted = spell_actions.on_a_sheet(visit, tap.row, picked)
    else:
        picked, foes = tap.number(0), chosen
        wanted = spell_actions.on_a_sheet(visit, tap.row, picked)
    if wanted.spell.is_missile and not foes:
        await reply.private(_at_whom(visit, wanted))
        return
    try:
        async with reply.act(tap.campaign) as act:
            cast = spell_actions.from_a_sheet(act, tap.row, picked, foes)
    except Refusal:
        if foes:
            await reply.update(_at_whom(visit, wanted))
        raise
    if foes:
        await reply.update_on_the_side(spell_cards.answered(cast.card))
    await _show(reply, act, cast)


def _at_whom(visit: Visit, wanted: spells.Incantation) -> Card:
    offered = spell_actions.targets_for(visit, wanted.caster, PER_MENU)
    return spell_cards.ask_at_whom(visit.table, wanted.caster, wanted.spell, offered)


@taps.on(Verb.CAST_AGAIN, of_a_card=True)
async def cast_again(reply: Reply, tap: Tap) -> None:
    async with reply.act(tap.campaign) as act:
        cast = await spell_actions.again(act, tap.row)
    await _show(reply, act, cast)


class Spells(commands.Cog):
    @app_commands.command(description="Cast a spell (WFRP)")
    @options(
        number="The casting number; the spell's own if left out",
        spell=Option("One of your spells, or any name for the card and the log", _spells),
        target=Option("Whom a magic missile hits, with commas between; your last foe if left out", _several_targets),
        dice="How many dice; your full Magic if left out",
        channel="Test Channelling first",
        ingredient="The ingredient's bonus",
        divine="Risk the Wrath of the Gods, not the Curse; told from your talents if left out",
        damage="A magic missile's Damage; the spell's own if left out",
        dark="Use the Dark Magic talent's extra die",
    )
    async def cast(
        self,
        interaction: Interaction,
        number: app_commands.Range[int, 1, 99] | None = None,
        spell: app_commands.Range[str, 0, LONGEST_CHOICE] = "",
        target: str = "",
        dice: int | None = None,
        channel: bool = False,
        ingredient: app_commands.Range[int, 0, 3] = 0,
        divine: bool | None = None,
        dark: bool = False,
        damage: app_commands.Range[int, 0, 99] | None = None,
        as_: str = "",
    ) -> None:
        async with Reply(interaction) as reply:
            typed, technique = (
                spells.Typed(spell, number, damage, target),
                Technique(dice, channel, ingredient, divine, dark),
            )
            async with reply.act() as act:
                cast = spells.cast_typed(act, typed, technique, as_)
            await _show(reply, act, cast, secret_options=cast.card.seats[-1].veiled)
