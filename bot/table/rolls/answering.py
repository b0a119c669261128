"""Taps on a waiting card: Roll, the menus before it, and the GM's ways of moving things along."""

from contextlib import suppress

from msgspec.structs import replace

from bot.records import events
from bot.records.assaults import Assault
from bot.records.characters import Character
from bot.records.requests import Call, Contest, Request, Seat, SingleTest
from bot.table.characters import finding
from bot.table.core.acts import Act, Visit
from bot.table.core.snapshot import Table
from bot.table.rolls import calls, contests, difficulty, outcomes, promises, requests, rolling, seats, single_tests
from bot.words import roll_words
from rules import phrases
from rules.errors import Refusal
from rules.language import Message, Value, all_of
from rules.targets import Barred, Stop

ANY_SEAT = -1


class NumbersWanted(Exception):
    """A GM's tap cannot roll until they have given the numbers that `missing_numbers` names."""

    def __init__(self, missing: list[tuple[Character, str]]) -> None:
        self.missing = missing


async def roll(
    act: Act, id_: int, index: int, boost: int, round_: int, edition: int = 0, *, in_public: bool = False
) -> Request:
    """Roll, unless a target is not the one that was shown. The button was drawn for this round and edition."""
    request = await requests.find(act, id_)
    requests.require_open(request)
    if not isinstance(request, Call) and (gone := _gone(act, request)):
        return _without(act, request, gone[0])
    mine = _seats_for(act, request, index, in_public)
    if isinstance(request, Contest) and request.stalemate and round_ == request.round + 1:
        request = contests.next_round(request)
    if isinstance(request, Call):
        request = _let_back_in(act.table, request, mine)
    waiting = [each for each in mine if each in request.waiting and round_ == request.round]
    if not waiting:
        raise Refusal(_why_not(request, request.seats[mine[0]]))
    request = promises.brought_up_to_date(act, request, waiting)
    if promises.is_news(request, waiting, edition):
        return act.put(request)
    rolled_for = [each for each in (waiting[:1] if boost else waiting) if each in request.waiting]
    _require_numbers(act.table, request, rolled_for)
    for each in rolled_for:
        seat = request.seats[each]
        seats.check_ready(act.table, seat)
        request = _go(act, request, each, seats.taken_up(act, seats.choose_boost(act.table, seat, boost)))
    return outcomes.settle(act, request)


def _let_back_in(table: Table, request: Call, indexes: list[int]) -> Call:
    """Seat those who were left out for a number that their sheet has by now."""
    for index in indexes:
        seat = request.seats[index]
        if seat.state == "out" and seat.stopped and seat.stopped.reason == phrases.LACKS_NUMBER:
            with suppress(Barred):
                back = seats.with_attempt(table, replace(seat, state="waiting", stopped=None), seat.attempt)
                request = promises.reseated(request, index, back)
    return request


def missing_numbers(table: Table, request: Request, indexes: list[int]) -> list[tuple[Character, str]]:
    """The NPCs among these seats that lack a number which they need, each with its name. Copies count as one."""
    found = {}
    for seat in (request.seats[index] for index in indexes):
        if name := seats.missing_number(table, seat):
            npc = finding.still_there(table, seat.who)
            original = table.get(Character, npc.original) or npc
            found[original.id] = original, name
    return list(found.values())


def _require_numbers(table: Table, request: Request, indexes: list[int]) -> None:
    """A missing stat is refused first, since the roll could not follow the numbers without it."""
    has_stats = not any(seats.lacks_stat(table.game, request.seats[index]) for index in indexes)
    if has_stats and (missing := missing_numbers(table, request, indexes)):
        raise NumbersWanted(missing)


def _seats_for(visit: Visit, request: Request, index: int, in_public: bool) -> list[int]:
    """The indexes of the seats that this tap rolls for."""
    if index != ANY_SEAT or len(request.seats) == 1:
        who = request.seats[max(index, 0)].who
        if not visit.controls(who):
            if finding.is_npc(visit.table, who):
                raise Refusal("This roll is {who}'s. Only a GM can make it.", who=who.name)
            raise Refusal("This roll is {who}'s. Only their player or a GM can make it.", who=who.name)
        return [max(index, 0)]
    own = [each for each, seat in enumerate(request.seats) if visit.owns(seat.who)]
    if in_public and contests.awaited(visit.table, request):  # The buttons there are the other side's.
        own = [each for each in own if not contests.is_as_good_as_ready(visit.table, request, request.seats[each])]
    if own:
        return own
    if visit.gm:
        raise Refusal("None of these characters is yours. To roll for the missing, tap GM… and GM: roll the rest.")
    names = all_of([seat.who.name for seat in request.seats])
    if not finding.owned_by(visit.table, visit.caller.user):
        raise Refusal(
            "This card is for {names}. To join the game, make a character with /char create or /char import.",
            names=names,
        )
    raise Refusal("This card is for {names}, and not for a character of yours.", names=names)


def _why_not(request: Request, seat: Seat) -> Message:
    who = seat.who.name
    if seat.state == "ready":
        return Message("{who} is ready. Both dice are shown once the other side has tapped Roll.", who=who)
    if seat.state == "out":
        return Message("{who} is out of this test. {why}", who=who, why=roll_words.stop(seat.stopped, seat.who))
    if isinstance(request, Call) and request.needed and not request.waiting:
        return Message("This extended test is complete.")
    return Message("{who} has rolled already. The card shows the result.", who=who)


def _go(act: Act, request: Request, index: int, seat: Seat) -> Request:
    return request.with_seat(
        index,
        replace(seat, state="ready") if isinstance(request, Contest) else rolling.roll_as_shown(act, request, seat),
    )


def roll_missing(act: Act, request: Request) -> Request:
    """Roll for all who have not, against the targets that they were shown."""
    for index in request.waiting:
        request = _go(act, request, index, seats.taken_up(act, request.seats[index]))
    return outcomes.settle(act, request)


async def roll_the_rest(act: Act, id_: int, round_: int, edition: int = 0) -> Request:
    act.require_gm(Message("Only a GM can roll for the absent."))
    request = await requests.find(act, id_)
    if not request.waiting or round_ != request.round:
        raise Refusal("Nobody is missing any more.")
    if any(seats.lacks_stat(act.game, request.seats[index]) for index in request.waiting):
        raise Refusal("Pick the stat from the menu first.")
    current = promises.brought_up_to_date(act, request, request.waiting)
    if promises.is_news(current, request.waiting, edition):
        return act.put(current)
    _require_numbers(act.table, current, current.waiting)
    return roll_missing(act, current)


def skip_missing(act: Act, request: Request) -> Request:
    missing = [request.seats[index].who for index in request.waiting]
    for index in request.waiting:
        request = request.with_seat(
            index, replace(request.seats[index], state="out", stopped=Stop(phrases.DID_NOT_ROLL))
        )
    subject = calls.subject(request) if isinstance(request, Call) else ""
    seats.announce(act, request, events.Closed(subject, about=tuple(missing)))
    return difficulty.give_back(act, request)


def can_be_withdrawn(request: Request) -> bool:
    """Whether this is a challenge that nobody has answered yet, which its maker may close."""
    return isinstance(request, Contest) and request.round == 1 and 1 in request.waiting


async def close(act: Act, id_: int) -> Request:
    request = await requests.find(act, id_)
    if not (can_be_withdrawn(request) and request.by == act.caller.user):
        act.require_gm(Message("Only a GM can close this."))
    requests.require_open(request)
    return act.put(replace(skip_missing(act, request), closed=True))


async def pick_stat(act: Act, id_: int, stat: str) -> Request:
    """A player picks for their own character. A GM picks for all in a call, and for one side at a time otherwise."""
    request = await requests.find(act, id_)
    open_ = [index for index in request.waiting if request.seats[index].picks_stat]
    mine = [index for index in open_ if act.controls(request.seats[index].who)]
    if not mine:
        raise Refusal("You have no roll waiting for a stat on this card.")
    if isinstance(request, Call) and act.gm:  # It also holds for the untrained, should the GM go on to let them try.
        mine += [index for index in barred(request) if request.seats[index].picks_stat]
    if isinstance(request, Contest):
        mine = [
            min(
                mine,
                key=lambda index: (
                    bool(request.seats[index].attempt.stat),
                    not act.owns(request.seats[index].who),
                ),
            )
        ]
    for index in mine:
        seat = request.seats[index]
        seat = seats.with_attempt(act.table, seat, replace(seat.attempt, stat=act.game.subjects.stat(stat)))
        # Once the GM has named it for a call, it is no longer the players' choice.
        request = _chosen(act, request, index, replace(seat, picks_stat=not (act.gm and isinstance(request, Call))))
    return outcomes.settle(act, request) if isinstance(request, Contest) else act.put(request)


def _chosen(act: Act, request: Request, index: int, seat: Seat) -> Request:
    """Replace a seat after a choice from a menu. Its player knows of their own choice, but not of a GM's."""
    return request.with_seat(index, seat) if act.owns(seat.who) else promises.reseated(request, index, seat)


def talents_on_offer(table: Table, request: Request) -> dict[str, Value]:
    """What those still to roll could claim. An NPC's talents stay off the card."""
    waiting = [request.seats[index] for index in request.waiting if not isinstance(request, Assault)]
    return {
        talent: hint
        for seat in waiting
        if not finding.is_npc(table, seat.who)
        for talent, hint in table.game.talents.on_offer(table.roller(seat.who.character), seat.attempt.subject).items()
    }


async def pick_talents(act: Act, id_: int, talents: list[str]) -> Request:
    request = await requests.find(act, id_)
    waiting = [index for index in request.waiting if act.controls(request.seats[index].who)]
    claimed = set()
    for index in [each for each in waiting if act.owns(request.seats[each].who)] or waiting:
        seat = request.seats[index]
        offered = act.game.talents.on_offer(act.table.roller(seat.who.character), seat.attempt.subject)
        own = tuple(talent for talent in talents if talent in offered)[: act.game.talents.limit]
        request = _chosen(act, request, index, seats.with_attempt(act.table, seat, replace(seat.attempt, talents=own)))
        claimed |= set(own)
    if not waiting or (talents and not claimed):
        raise Refusal("No character of yours that has still to roll here has that talent.")
    return act.put(request)


def barred(request: Request) -> list[int]:
    """The untrained whom the GM could still allow to try."""
    if request.closed or isinstance(request, Assault):
        return []
    return [
        index
        for index, seat in enumerate(request.seats)
        if seats.is_barred(seat) and (not isinstance(request, Contest) or seat.state == "waiting")
    ]


async def allow(act: Act, id_: int) -> Request:
    act.require_gm(Message("Only a GM can let an untrained character try."))
    request = await requests.find(act, id_)
    allowed = barred(request)
    if not allowed:
        raise Refusal("Nobody on this card is waiting for leave to try.")
    for index in allowed:
        seat = request.seats[index]
        seat = seats.with_attempt(act.table, seat, replace(seat.attempt, allowed=True))
        request = request.with_seat(index, replace(seat, state="waiting", stopped=None))
    seats.announce(act, request, events.AllowedUntrained(about=tuple(request.seats[index].who for index in allowed)))
    return go_on(act, replace(request, ask_gm=False) if isinstance(request, SingleTest) else request)


def go_on(act: Act, request: Request) -> Request:
    """Roll whatever was waiting only for the GM's word, and not for a tap."""
    if isinstance(request, SingleTest) and _gone(act, request):
        return _without(act, request, 0)
    if not request.waiting or missing_numbers(act.table, request, request.waiting):
        return act.put(request)
    if isinstance(request, SingleTest):
        seat = request.seats[0]
        boost = seat.asked.boost
        if not single_tests.shows_target_first(act, seat, boost):
            helpful = [each for each in seats.boosts_on_offer(act.table, seat, apparent=False) if each <= (boost or 0)]
            seat = seats.choose_boost(act.table, seats.rebound(act, seat), max(helpful, default=0))
            request = request.with_seat(0, rolling.roll(act, request, seat, seats.check_ready(act.table, seat)))
    elif request.visibility == "blind":
        return roll_missing(act, request)
    return outcomes.settle(act, request)


def leave(act: Act) -> None:
    """Take deleted characters off the open cards. Any other card finds out at its next tap."""
    for request in list(act.table.all(Request).values()):
        for index in _gone(act, request):
            if not isinstance(request, Call) or index in request.waiting:
                request = _without(act, request, index)


def _gone(visit: Visit, request: Request) -> list[int]:
    characters = visit.table.all(Character)
    return [
        index for index, seat in enumerate(request.seats) if seat.who.character and seat.who.character not in characters
    ]


def _without(act: Act, request: Request, index: int) -> Request:
    if isinstance(request, Assault):
        index |= 1  # Whichever of the two has gone, the defender has no blow left to answer.
        if index not in request.waiting:
            return request
    request = request.with_seat(index, replace(request.seats[index], state="out", stopped=Stop(phrases.LEFT)))
    if isinstance(request, Call):
        return outcomes.settle(act, request)
    return act.put(
        request if isinstance(request, Assault) else difficulty.give_back(act, replace(request, closed=True))
    )
