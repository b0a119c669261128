"""Taps on the card of a test, a call, an opposed test or an attack."""

from collections.abc import Awaitable, Callable

from bot.cogs.core import taps
from bot.records.actions import Post
from bot.records.requests import Request
from bot.table.core.acts import Act
from bot.table.fights import defending
from bot.table.options.typed_options import one_of
from bot.table.rolls import answering, calls, contests, corrections, fortune, requests, single_tests, supplying
from bot.ui.core.cards import notice
from bot.ui.core.controls import Tap, Verb
from bot.ui.delivery import showing
from bot.ui.delivery.reply import Reply
from bot.ui.rolls import correction_forms, number_forms
from rules.errors import Refusal
from rules.language import Message, say

Change = Callable[[Act, Tap, Reply], Awaitable[Request]]


def _correct(act: Act, tap: Tap, reply: Reply) -> Awaitable[Request]:
    form = taps.filled_in(reply)
    return corrections.correct(
        act, tap.row, corrections.Correction(**form | {"seat": form.get("seat") or str(tap.details[0])})
    )


def _defend(act: Act, tap: Tap, reply: Reply) -> Awaitable[Request]:
    choice = one_of(str(tap.details[0]), ("parry", "dodge", "take"), Message("The defence"))
    return defending.defend(act, tap.row, choice, *map(int, tap.details[1:]))


def _rule(act: Act, tap: Tap, reply: Reply) -> Awaitable[Request]:
    return contests.rule(
        act, tap.row, one_of(str(tap.details[0]), ("stalemate", "reroll"), Message("The ruling")), tap.number(1)
    )


async def _supply(act: Act, tap: Tap, reply: Reply) -> Request:
    """Keep the numbers that a GM has typed, and go on with the tap that asked for them."""
    request = await supplying.supply(act, tap.row, {int(id_): text for id_, text in taps.filled_in(reply).items()})
    interrupted = Tap(Verb(str(tap.details[0])), tap.campaign, tap.row, tap.details[1:])
    if interrupted.verb not in (Verb.ROLL, Verb.REST):
        return answering.go_on(act, request)
    try:
        return await _CHANGES[interrupted.verb](act, interrupted, reply)
    except answering.NumbersWanted:
        return request  # One form did not hold them all. The next tap asks for the rest.


_CHANGES: dict[Verb, Change] = {
    Verb.ROLL: lambda act, tap, reply: answering.roll(
        act, tap.row, *map(int, tap.details), in_public=not reply.on_private_card
    ),
    Verb.STAT: lambda act, tap, reply: answering.pick_stat(act, tap.row, taps.chosen(reply)[0]),
    Verb.TALENT: lambda act, tap, reply: answering.pick_talents(act, tap.row, taps.chosen(reply)),
    Verb.REST: lambda act, tap, _: answering.roll_the_rest(act, tap.row, *map(int, tap.details)),
    Verb.CLOSE: lambda act, tap, _: answering.close(act, tap.row),
    Verb.ASK: lambda act, tap, _: single_tests.ask_the_gm(act, tap.row),
    Verb.ALLOW: lambda act, tap, _: answering.allow(act, tap.row),
    Verb.CONSEQUENCE: lambda act, tap, _: calls.apply_consequences(act, tap.row),
    Verb.DECLINE: lambda act, tap, _: contests.decline(act, tap.row),
    Verb.RULE: _rule,
    Verb.REROLL: lambda act, tap, _: fortune.reroll(act, tap.row, tap.number(0)),
    Verb.CORRECTED: _correct,
    Verb.SUPPLIED: _supply,
    Verb.DEFEND: _defend,
    Verb.TAKE_OUT: lambda act, tap, _: defending.take_out(act, tap.row, tap.number(0)),
}


@taps.on(*_CHANGES, of_a_card=True)
async def change_request(reply: Reply, tap: Tap) -> None:
    try:
        async with reply.act(tap.campaign) as act:
            request = await _CHANGES[tap.verb](act, tap, reply)
    except answering.NumbersWanted as wanted:
        await reply.form(number_forms.form(tap, wanted.missing))
        return
    await showing.tapped_request(reply, act, request)
    if tap.verb in (Verb.ROLL, Verb.REST) and not _has_rolled(act, request):
        await reply.private(
            notice(say("Nothing was rolled or spent: a target has changed. Check the card, then roll."))
        )


def _has_rolled(act: Act, request: Request) -> bool:
    """Whether a tap has moved a card on, and not only shown it afresh."""
    change = act.changes.get((Request, request.id))
    before = change.before if change and isinstance(change.before, Request) else request
    pairs = zip(before.seats, request.seats, strict=True)
    return request.closed or any(new.tries > old.tries or old.state != new.state != "waiting" for old, new in pairs)


@taps.on(Verb.CONTROLS, of_a_card=True)
async def open_controls(reply: Reply, tap: Tap) -> None:
    visit = await reply.visit(tap.campaign)
    visit.require_gm(Message("Only a GM can open these controls."))
    request = await requests.find(visit, tap.row)
    assert reply.interaction.message
    await showing.remember(visit, request.id, Post(reply.caller.channel, reply.interaction.message.id))
    if reply.obstacle and showing.is_public(request):
        # The bot cannot edit the public card by itself, but can through a tap that has redrawn it.
        await reply.update(await showing.public_card_now(visit, request))
    await reply.private(await showing.private_card(visit, request))


@taps.on(Verb.SUPPLY, of_a_card=True)
async def ask_for_numbers(reply: Reply, tap: Tap) -> None:
    _, missing = await supplying.wanted(await reply.visit(tap.campaign), tap.row)
    if not missing:
        raise Refusal("The sheet has that number by now, so you can roll.")
    await reply.form(number_forms.form(tap, missing))


@taps.on(Verb.CORRECT, of_a_card=True)
async def open_correction(reply: Reply, tap: Tap) -> None:
    visit = await reply.visit(tap.campaign)
    visit.require_gm(Message("Only a GM can correct a roll."))
    request = await requests.find(visit, tap.row)
    if not corrections.correctable(request):
        raise Refusal("This card has no die to judge again. Use /gm undo instead.")
    await reply.form(correction_forms.form(visit.table, request))
