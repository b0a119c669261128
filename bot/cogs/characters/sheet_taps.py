"""Taps on a sheet: its pages, and the menus that roll and attack as /test and /attack do."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext
from functools import partial

from bot.cogs.core import taps
from bot.records.characters import Character
from bot.table.characters import finding, keeping
from bot.table.core.acts import Visit
from bot.table.fights import attacking
from bot.table.fights.game import combat_of
from bot.table.options.typed_options import Ask
from bot.table.rolls import single_tests
from bot.ui.characters import sheet_cards, sheet_menus
from bot.ui.characters.sheet_menus import Opened
from bot.ui.core.cards import Card
from bot.ui.core.controls import Tap, Verb
from bot.ui.delivery import showing
from bot.ui.delivery.reply import Reply
from bot.ui.fights import fight_cards
from rules.errors import Refusal


async def show(reply: Reply, name: str) -> None:
    """Answer /char show."""
    visit = await reply.visit()
    await reply.private(sheet_cards.sheet(visit, keeping.to_show(visit, name)))


@taps.on(Verb.SHEET)
async def turn_sheet(reply: Reply, tap: Tap) -> None:
    visit = await reply.visit(tap.campaign)
    character = keeping.to_show(visit, finding.by_id(visit.table, tap.row).name)
    await reply.update(sheet_cards.sheet(visit, character, Opened(tap.number(0))))


def _controlled(visit: Visit, tap: Tap) -> Character:
    return finding.own(visit, finding.by_id(visit.table, tap.row).name)


@asynccontextmanager
async def clearing_the_menu(reply: Reply, tap: Tap, draw: Callable[[Visit, Character], Card]) -> AsyncIterator[None]:
    """Redraw the tapped card after the block, even if it refuses. Until then, Discord ignores the same pick again."""
    refusal = None
    try:
        yield
    except Refusal as refused:
        refusal = refused
    visit = await reply.visit(tap.campaign)
    character = visit.table.get(Character, tap.row)
    if character and visit.controls(character.who):
        await reply.update_on_the_side(draw(visit, character))
    if refusal:
        raise refusal


@taps.on(Verb.TEST)
async def test(reply: Reply, tap: Tap) -> None:
    """Roll what was picked. A tap without details comes from `skill_menu`, on a turn card."""
    [picked] = taps.chosen(reply)
    if not tap.details and reply.on_private_card:
        await _redraw_the_gms_turn_card(reply, tap)
    if (part := sheet_menus.part_picked(picked)) is not None:
        await _show_part(reply, tap, part)
        return
    sheet = partial(sheet_cards.sheet, opened=Opened.at(tap)) if tap.details else None
    async with clearing_the_menu(reply, tap, sheet) if sheet else nullcontext(), reply.act(tap.campaign) as act:
        request = single_tests.test(act, Ask(skill=picked, as_=_controlled(act, tap).name))
    await showing.new_request(reply, act, request)


async def _redraw_the_gms_turn_card(reply: Reply, tap: Tap) -> None:
    """Only a tap can clear that card's menu, or bring it up to date."""
    visit = await reply.visit(tap.campaign)
    if visit.gm and visit.fight:
        await reply.update_on_the_side(fight_cards.draw(visit.table, visit.fight, gm=True))


async def _show_part(reply: Reply, tap: Tap, part: int) -> None:
    visit = await reply.visit(tap.campaign)
    opened, answer = (Opened.at(tap), reply.update) if tap.details else (Opened(), reply.private)
    await answer(sheet_cards.sheet(visit, _controlled(visit, tap), opened._replace(part=part)))


@taps.on(Verb.SHEET_ATTACK)
async def attack(reply: Reply, tap: Tap) -> None:
    """Answer the pick of a weapon on a sheet, and then that of a foe."""
    [picked] = taps.chosen(reply)
    visit = await reply.visit(tap.campaign)
    attacker = _controlled(visit, tap)
    if tap.details[0] == sheet_menus.WEAPON:
        await reply.update_on_the_side(sheet_cards.sheet(visit, attacker, Opened.at(tap)))
        weapon = _still_carried(visit, attacker, sheet_menus.weapon_number(picked))
        await reply.private(sheet_menus.ask_whom(visit, attacker, weapon))
        return
    weapon = _still_carried(visit, attacker, tap.number(1))
    if (part := sheet_menus.part_picked(picked)) is not None:
        await reply.update(sheet_menus.ask_whom(visit, attacker, weapon, part))
        return
    async with (
        clearing_the_menu(reply, tap, partial(sheet_menus.ask_whom, weapon=weapon)),
        reply.act(tap.campaign) as act,
    ):
        foe = finding.by_id(act.table, int(picked))
        request = attacking.attack(act, Ask(target=foe.name, weapon=weapon, as_=_controlled(act, tap).name))
    await showing.new_request(reply, act, request, secret_options=False)


def _still_carried(visit: Visit, attacker: Character, number: int) -> str:
    for weapon in combat_of(visit.table).carried(attacker.sheet):
        if sheet_menus.weapon_number(weapon) == number:
            return weapon
    raise Refusal("{who} no longer has that weapon. Pick another from /char show.", who=attacker.name)
