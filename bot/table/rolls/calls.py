"""/gm call: one test for one character or many, perhaps hidden, blind, extended or due by a time."""

from msgspec.structs import replace

from bot.records import events
from bot.records.characters import Character
from bot.records.entries import Audience
from bot.records.requests import Call, Deadline, Effect, Request, Seat, Visibility
from bot.table.characters import finding, pools
from bot.table.core.acts import THE_CLOCK, Act
from bot.table.core.snapshot import Table
from bot.table.options import attempts, due
from bot.table.options.typed_options import Ask, one_of
from bot.table.rolls import difficulty, effects, requests, rolling, seats
from bot.table.rolls.effects import Told
from rules import phrases
from rules.errors import Refusal
from rules.language import Message, Name
from rules.parts import Threshold
from rules.targets import Attempt, Barred, Stop, Target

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
    if request.needed and any(seat.target.method == "total" for seat in request.seats):
        raise Refusal(
            "{subject} gives a total for you to judge, so it has no successes to count. "
            "Leave successes out, or call for a skill or a Resist.",
            subject=Name(subject(request)),
        )
    # A whole call is one "next roll", from the moment that the table sees it.
    request = difficulty.claim(act, request)
    requests.admit(act, request)
    _announce(act, request)
    if ends := request.due:
        request = replace(request, round_lasts=ends - act.caller.now if request.needed else 0)
        act.put(Deadline(request.id, due.reminder(act.caller.now, ends)))
    unattended = visibility == "blind" or (request.due and request.overdue == "roll")
    if unattended and any(seats.lacks_stat(act.game, seat) for seat in request.seats):
        raise Refusal("This call may be rolled with nobody there to pick its stat. Name it with stat:.")
    for index in request.waiting:
        seat = request.seats[index]
        needs_no_tap = visibility == "public" and seat.target.method == "passes" and not request.needed
        if (visibility == "blind" or needs_no_tap) and not seats.missing_number(act.table, seat):
            seat = seats.taken_up(act, seat) if visibility == "blind" else seat
            request = request.with_seat(index, rolling.roll_as_shown(act, request, seat))
    return act.put(request)


def call_for(act: Act, subject: str, characters: list[Character]) -> Request:
    """A call that the rules make by themselves, at no difficulty. It follows dice, so no limit may refuse it."""
    called = []
    for character in characters:
        who, attempt = character.who, Attempt(subject)
        try:
            called.append(Seat(who, attempt, seats.target_of(act.table, who, attempt), character.npc))
        except Barred as barred:
            called.append(_left_out(act, character, attempt, barred.stop, hidden=False))
    request = Call(act.new_id(), act.caller.user, act.caller.channel, tuple(called))
    act.card = request.id
    _announce(act, request)
    return act.put(request)


def _seats(act: Act, ask: Ask, called: list[Character], visibility: Visibility) -> tuple[Seat, ...]:
    """Whoever cannot try is left out with the reason. If that is everyone, the call is refused."""
    made, refusals, hidden = [], [], visibility == "hidden"
    for character in called:
        typed = attempts.attempt_for(act, ask, act.table.roller(character.id))
        try:
            seat = seats.seat_for(act, character.who, typed, hidden=hidden, unseen=visibility == "blind")
        except Barred as barred:
            refusals.append(barred)
            seat = _left_out(act, character, typed, barred.stop, hidden=hidden)
            if barred.stop.reason == phrases.LACKS_NUMBER:  # They may yet fill it in, and roll at this difficulty.
                attempt, remarks, setting = attempts.bind(
                    act, typed, character.id, by_gm=True, takes_next=visibility != "blind"
                )
                seat = replace(seat, attempt=attempt, remarks=remarks, setting=setting)
        made.append(replace(seat, state="out", stopped=Stop(phrases.UNTRAINED)) if seats.is_barred(seat) else seat)
    if len(refusals) == len(called):
        raise refusals[0]
    return tuple(made)


def _left_out(act: Act, character: Character, attempt: Attempt, why: Stop, *, hidden: bool) -> Seat:
    target = Target(attempt.subject * (not attempt.subject.isdecimal()), (), act.game.sides, method="fails")
    # What an NPC's sheet lacks is as secret as the rest of it.
    stop = Stop(phrases.REFUSED) if character.npc else why
    return Seat(character.who, attempt, target, hidden or character.npc, "out", stopped=stop)


def _announce(act: Act, request: Request) -> None:
    about = tuple(seat.who for seat in request.seats)
    seats.announce(act, request, events.Called(subject(request), about=about, note=request.note))


def subject(request: Request) -> str:
    """What was called. Where each has their own specialisation, the skill that they share."""
    subjects = {seat.target.subject and seat.attempt.subject for seat in request.seats}
    return subjects.pop() if len(subjects) == 1 else min(subjects).partition(" (")[0]


def settle(act: Act, request: Call) -> Call:
    """Give or take back consequences as the results now stand, and begin an extended test's next round."""
    chosen = {seat.who.character for seat in request.seats if seat.bears_consequence}
    if chosen := chosen | {each.who.character for each in request.effects}:
        wanted = [each for each in _consequences(act.table, request) if each.who.character in chosen]
        request = _with_effects(act, request, wanted)
    done = any(seat.state == "done" for seat in request.seats)
    if request.successes < request.needed and done and not request.waiting and not request.closed:
        again = tuple(replace(seat, state="waiting") if seat.state == "done" else seat for seat in request.seats)
        return replace(_with_more_time(act, request), seats=again, round=request.round + 1)
    return request


def _with_more_time(act: Act, request: Call) -> Call:
    """Give the next round its own deadline, unless nobody answered the last: the bot does not play on by itself."""
    done = ((seat, act.table.get(Character, seat.who.character)) for seat in request.seats if seat.state == "done")
    # Only the seat of someone's character says that a deadline has rolled it.
    was_answered = any(each and each.owner and seat.rolled_by != "deadline" for seat, each in done)
    if not request.round_lasts or (act.caller.user == THE_CLOCK and not was_answered):
        return request
    ends = act.caller.now + request.round_lasts
    act.put(Deadline(request.id, due.reminder(act.caller.now, ends)))
    return replace(request, due=ends)


def threshold_of(table: Table, request: Request) -> Threshold | None:
    """The rule that made this call, if a pool that had risen too high did."""
    if not isinstance(request, Call) or not request.threshold:
        return None
    return table.game.conditions.threshold(table.roller(request.seats[0].who.character).sheet)


def _consequences(table: Table, request: Request) -> list[Effect]:
    rolled = [seat for seat in request.seats if seat.roll and seat.who.character]
    if rule := threshold_of(table, request):
        return [Effect(seat.who, rule.pool, -rule.relief, 0) for seat in rolled if not seat.result.success]
    found = [(seat.who, table.game.conditions.consequence(seat.result)) for seat in rolled]
    return [Effect(who, *each, 0, request.visibility == "blind") for who, each in found if each]


def consequences_on_offer(table: Table, request: Call) -> list[Effect]:
    """What the GM may still add to whose pool. A failure at a threshold has none once the pool is back below it."""
    rule = threshold_of(table, request)
    if rule and pools.left(table, request.seats[0].who.character, rule.pool) < rule.level:
        return []
    given = {each.who.character for each in request.effects}
    return [each for each in _consequences(table, request) if each.who.character not in given]


def _with_effects(act: Act, request: Call, wanted: list[Effect]) -> Call:
    made = effects.reconcile(act, request.id, request.effects, wanted)
    effects.retell(act, *(_entries(act.table, request, each) for each in (request.effects, made)))
    return replace(request, effects=made)


def _entries(table: Table, request: Call, made: tuple[Effect, ...]) -> list[Told]:
    told = effects.entries_of(table, request, made)
    if rule := threshold_of(table, request):
        told += [Told(events.Afflicted(rule.affliction, about=(each.who,)), Audience.PUBLIC) for each in made]
    return told


async def apply_consequences(act: Act, id_: int) -> Request:
    """Add to their pools what the results of a call have earned, such as Insanity."""
    act.require_gm(Message("Only a GM can give these."))
    request = await requests.find_as(act, Call, id_)
    if not (consequences := consequences_on_offer(act.table, request)):
        raise Refusal("Nobody on this card has any more coming.")
    for index, seat in enumerate(request.seats):
        if any(each.who == seat.who for each in consequences):
            request = request.with_seat(index, replace(seat, bears_consequence=True))
    return act.put(_with_effects(act, request, [*request.effects, *consequences]))
