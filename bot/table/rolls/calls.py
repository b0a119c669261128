"""/gm call: one test for one character or many, perhaps hidden, blind, extended or due by a time."""

from msgspec.structs import replace

from bot.records import events
from bot.records.characters import Character
from bot.records.requests import Call, Deadline, Request, Seat, Visibility
from bot.table.characters import finding
from bot.table.core.acts import Act
from bot.table.options import attempts, due
from bot.table.options.typed_options import Ask, one_of
from bot.table.rolls import difficulty, effects, requests, seats
from rules import phrases
from rules.errors import Refusal
from rules.language import Message
from rules.ruleset import Ruleset
from rules.targets import Attempt, Stop

MOST_SUCCESSES = 99


def call(act: Act, ask: Ask) -> Request:
    act.require_gm(Message("Only a GM can call for a test."))
    visibility: Visibility = one_of(ask.visibility, ("public", "hidden", "blind"), "visibility")
    if not 0 <= ask.successes <= MOST_SUCCESSES:
        raise Refusal("An extended test needs from 1 to {most} successes.", most=MOST_SUCCESSES)
    if visibility == "blind" and (ask.successes or ask.due):
        raise Refusal("A blind call is rolled at once, so it takes neither successes nor due.")
    called = finding.find_many(act, ask.who)
    request = Call(
        act.id,
        act.caller.user,
        act.caller.channel,
        _seats(act, ask, called, visibility),
        visibility,
        act.note(ask.note),
        needed=ask.successes,
        due=due.read(ask.due, act.caller.now) if ask.due else None,
        overdue=one_of(ask.overdue, ("roll", "skip"), "overdue"),
    )
    requests.admit(act, request)
    _announce(act, request)
    if request.due:
        act.put(Deadline(request.id, due.reminder(act.caller.now, request.due)))
    unattended = visibility == "blind" or (request.due and request.overdue == "roll")
    if unattended and any(seats.lacks_stat(act.game, seat) for seat in request.seats):
        raise Refusal("This call may be rolled with nobody there to pick its stat. Name it with stat:.")
    for index in request.waiting:
        seat = request.seats[index]
        needs_no_tap = visibility == "public" and seat.target.method == "passes" and not request.needed
        if visibility == "blind" or needs_no_tap:
            request = request.with_seat(index, seats.roll_afresh(act, request, seat))
    return act.put(request)


def call_for(act: Act, subject: str, characters: list[Character]) -> Request:
    """A call that the rules make by themselves, at no difficulty. It follows dice, so no limit may refuse it."""
    attempt = Attempt(subject)
    called = tuple(
        Seat(each.who, attempt, seats.target_of(act.table, each.who, attempt), each.npc) for each in characters
    )
    request = Call(act.new_id(), act.caller.user, act.caller.channel, called)
    act.card = request.id
    _announce(act, request)
    return act.put(request)


def _seats(act: Act, ask: Ask, called: list[Character], visibility: Visibility) -> tuple[Seat, ...]:
    made = []
    for character in called:
        typed = attempts.attempt_for(act, ask, act.table.roller(character.id))
        seat = seats.seat_for(act, character.who, typed, hidden=visibility == "hidden")
        made.append(replace(seat, state="out", stopped=Stop(phrases.UNTRAINED)) if seats.is_barred(seat) else seat)
    # A whole call is one "next roll", from the moment that the table sees it.
    for seat in made if visibility != "blind" else ():
        difficulty.use_up(act, seat.setting)
    return tuple(made)


def _announce(act: Act, request: Request) -> None:
    about = tuple(seat.who for seat in request.seats)
    seats.announce(act, request, events.Called(subject(request), about=about, note=request.note))


def subject(request: Request) -> str:
    """What was called. Where each has their own specialisation, the skill that they share."""
    subjects = {seat.target.subject and seat.attempt.subject for seat in request.seats}
    return subjects.pop() if len(subjects) == 1 else min(subjects).partition(" (")[0]


def settle(act: Act, request: Call) -> Call:
    """Take back a consequence that a changed result no longer has, and begin an extended test's next round."""
    for seat in request.seats:
        if effects.on(request, seat.who) and not act.game.conditions.consequence(seat.result):
            request = effects.take_back(act, request, seat.who)
    rolling = [seat for seat in request.seats if seat.state == "done"]
    if request.successes < request.needed and rolling and not request.waiting and not request.closed:
        again = tuple(replace(seat, state="waiting") if seat.state == "done" else seat for seat in request.seats)
        return replace(request, seats=again, round=request.round + 1)
    return request


def consequences_on_offer(request: Request, game: Ruleset) -> dict[int, tuple[str, int]]:
    """What the GM may still add to whose pool, by seat."""
    rolled = {index: seat for index, seat in enumerate(request.seats) if seat.roll and seat.who.character}
    return {
        index: consequence
        for index, seat in rolled.items()
        if (consequence := game.conditions.consequence(seat.result)) and not effects.on(request, seat.who)
    }


async def apply_consequences(act: Act, id_: int) -> Request:
    act.require_gm(Message("Only a GM can give these."))
    request = await requests.find(act, id_)
    consequences = consequences_on_offer(request, act.game)
    if not consequences:
        raise Refusal("Nobody on this card has any more coming.")
    for index, (pool, amount) in consequences.items():
        request = effects.add(act, request, request.seats[index].who, pool, amount)
    return act.put(request)
