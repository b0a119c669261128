"""/test: one character, one test."""

from msgspec.structs import replace

from bot.records.base import Who
from bot.records.requests import Request, Seat, SingleTest, Visibility
from bot.table.characters import finding
from bot.table.core.acts import Act, Visit
from bot.table.options import attempts
from bot.table.options.typed_options import Ask
from bot.table.rolls import requests, rolling, seats
from rules.language import Message
from rules.targets import Attempt, Stop, Untrained


def intent(visit: Visit, ask: Ask) -> tuple[Who, Attempt]:
    """Who attempts what. A bare number needs no character."""
    character = finding.acting(visit, ask.as_)
    if not character and not ask.skill[:1].isdecimal():
        raise finding.no_character(visit)
    who = finding.in_play(visit, character).who if character else Who(visit.caller.name, user=visit.caller.user)
    return who, attempts.attempt_for(visit, ask, visit.table.roller(who.character))


def test(act: Act, ask: Ask) -> SingleTest:
    table, caller = act.table, act.caller
    if ask.rolled is not None and not table.campaign.physical_dice:
        act.require_gm(Message("Only a GM can enter a physical die here, unless /campaign settings allows it."))
    who, typed = intent(act, ask)
    unseen = ask.secret and act.gm and (finding.is_npc(table, who) or not who.character or not act.owns(who))
    seat = seats.seat_for(act, who, typed, boost=ask.boost, unseen=unseen)
    visibility: Visibility = "secret" if ask.secret else "public"
    request = SingleTest(act.id, caller.user, caller.channel, (seat,), visibility, act.note(ask.note))
    if seat.veiled and not ask.secret:
        finding.appear(act, who)

    barred = seats.is_barred(seat)
    if barred and (refusal := _refusal(act, seat)):
        return act.put(request.with_seat(0, replace(seat, state="out", stopped=refusal)))
    if ask.rolled is None and seat.veiled and seats.missing_number(table, seat):
        return act.put(request)
    if ask.rolled is None and shows_target_first(act, seat, ask.boost):
        seats.gate_for(table, seat)
        return act.put(request)

    first = seats.check_ready(table, seat)
    if ask.boost and seat.target.rolled:
        seat = seats.choose_boost(table, seat, ask.boost)
    seat = rolling.roll(act, request, seats.taken_up(act, seat), first, ask.rolled)
    request = replace(request, seats=(seat,))
    # The usual case is one entry and no request to store: see `requests.as_first_rolled`.
    return act.put(request) if seat.gate or barred else request


def _refusal(visit: Visit, seat: Seat) -> Stop | None:
    """Why an untrained character may not try, in a game where that is not simply a failure."""
    try:
        visit.game.target(visit.table.roller(seat.who.character), seat.attempt)
    except Untrained as refusal:
        return refusal.stop
    return None


def shows_target_first(visit: Visit, seat: Seat, boost: int | None) -> bool:
    """Whether a choice is left to make before the die. A bare number leaves none."""
    if not visit.game.spending.boost or not seat.target.rolled or not seat.target.subject:
        return False
    return boost is None or seats.lacks_stat(visit.game, seat)


async def ask_the_gm(act: Act, id_: int) -> Request:
    """Put a refused attempt before the GM. Asking again only shows where it stands."""
    request = await requests.find_as(act, SingleTest, id_)
    if request.ask_gm or request.closed or not seats.is_barred(request.seats[0]):
        return request
    requests.admit(act, request)
    return act.put(replace(request, ask_gm=True))


def needs_leave(request: Request) -> bool:
    """Whether an untrained attempt waits for the GM's leave where only its player can see it."""
    if not isinstance(request, SingleTest) or request.closed:
        return False
    seat = request.seats[0]
    return (request.private or (seat.state == "out" and not request.ask_gm)) and seats.is_barred(seat)
