"""Taps on a fight's turn card, and on the GM's private controls for it."""

from collections.abc import Callable

from bot.cogs.core import taps
from bot.records.fights import Fight
from bot.table.core.acts import Act
from bot.table.fights import turn_actions, turn_order
from bot.ui.core.controls import Tap, Verb
from bot.ui.delivery import fight_answers
from bot.ui.delivery.reply import Reply
from bot.ui.fights import fight_cards, turn_controls
from rules.language import Message


@taps.on(Verb.ATTACK)
async def attack(reply: Reply, tap: Tap) -> None:
    picked = [int(each) for each in taps.chosen(reply)]
    async with fight_answers.on_the_turn_card(reply, tap) as turn:
        turn.result = turn_actions.attack(turn.act, tap.row, tap.number(0), picked, 0 if picked else tap.number(1))


def _take_out(act: Act, tap: Tap, chosen: list[str]) -> None:
    fighters = turn_order.as_shown(act, tap.row).fighters
    turn_order.take_out(act, [each.who for each in fighters if turn_controls.key(each) in chosen])


_CHANGES: dict[Verb, Callable[[Act, Tap, list[str]], Fight | None]] = {
    Verb.NEXT: lambda act, tap, _: turn_order.next_turn(act, (tap.row, tap.number(0), tap.number(1))),
    Verb.KEEP: lambda act, tap, _: turn_actions.keep_the_turn(act, tap.row, tap.number(0), keeps=bool(tap.number(1))),
    Verb.WEAPON: lambda act, tap, chosen: turn_actions.take_up_weapon(act, tap.row, tap.number(0), int(chosen[0])),
    Verb.ACTION: lambda act, tap, chosen: turn_actions.choose_action(
        act, tap.row, tap.number(0), chosen[0] if chosen else str(tap.details[1])
    ),
    Verb.ASK_DEFENCES: lambda act, tap, _: turn_order.ask_about_defences(act, tap.row, asks=bool(tap.number(0))),
    Verb.LEAVE: _take_out,
    Verb.END_FIGHT: lambda act, tap, _: turn_order.end(act, tap.row),
}


@taps.on(*_CHANGES)
async def change_fight(reply: Reply, tap: Tap) -> None:
    async with fight_answers.on_the_turn_card(reply, tap) as turn:
        _CHANGES[tap.verb](turn.act, tap, taps.chosen(reply))


@taps.on(Verb.RUN_FIGHT)
async def open_controls(reply: Reply, tap: Tap) -> None:
    visit = await reply.visit(tap.campaign)
    visit.require_gm(Message("Only a GM can use these controls."))
    await reply.private(fight_cards.draw(visit.table, turn_order.as_shown(visit, tap.row), gm=True))
