"""/oppose: two sides, whose dice are rolled together once both are ready."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from msgspec.structs import replace

from bot.records import events
from bot.records.base import Who
from bot.records.characters import Character
from bot.records.entries import Decision
from bot.records.requests import Contest, Request, Seat
from bot.table.characters import finding
from bot.table.core.acts import Act, Visit
from bot.table.core.snapshot import Table
from bot.table.options import attempts
from bot.table.options.typed_options import Ask
from bot.table.rolls import difficulty, requests, rolling, seats, single_tests
from rules import phrases
from rules.errors import Refusal
from rules.language import Message, quoted
from rules.odds import contest_odds
from rules.ruleset import Ruleset
from rules.targets import Attempt, Result, Stop, Target

_MADE_UP = re.compile(r"(?:(.{1,60}?)\s+)?(\d{1,4}%?)")


_HIGHEST_LIKELY_COPY = 19


def sides(visit: Visit, ask: Ask) -> list[tuple[Who, Attempt]]:
    """Who attempts what on each side, as typed."""
    found = _sides(visit, ask)
    visit.game.subjects.check_opposable(*(attempt.subject for _, attempt in found))
    return found


def _sides(visit: Visit, ask: Ask) -> list[tuple[Who, Attempt]]:
    if ask.their_diff:
        visit.require_gm(Message("Only a GM can set the other side's difficulty."))
    who, attempt = _made_up(visit, ask.as_, Ask(ask.skill, ask.diff, ask.mod)) or single_tests.intent(visit, ask)
    named = attempt.label or ("" if attempt.subject.isdecimal() else attempt.subject)
    theirs = Ask(ask.their_skill or visit.game.subjects.opponent(named), ask.their_diff)
    if made_up := _made_up(visit, ask.against, theirs):
        return [(who, attempt), made_up]

    foe = finding.in_play(visit, finding.find(visit, ask.against))
    if foe.id == who.character:
        raise Refusal("{who} cannot oppose {who}. Name someone else with against:.", who=foe.name)
    if not theirs.skill:
        raise Refusal("A bare number has no usual opponent. Say what {who} rolls with their_skill:.", who=foe.name)
    # A rival's number and difficulty are not the challenger's to choose.
    opposing = attempts.attempt_for(visit, theirs, visit.table.roller(0 if foe.npc and not visit.gm else foe.id))
    if opposing.subject.isdecimal() or opposing.difficulty or opposing.extras or opposing.stat:
        visit.require_gm(Message("Only a GM can set the other side's number, stat or difficulty."))
    if opposing.subject == attempt.subject and visit.gm and not opposing.stat:
        opposing = replace(opposing, stat=attempt.stat)
    return [(who, attempt), (foe.who, opposing)]


def gone_copy(visit: Visit, text: str) -> Character | None:
    """The NPC in a GM's "Bandit 2", which may mean a copy that has left, or a made-up opponent with a target of 2."""
    found = _MADE_UP.fullmatch(text)
    if not visit.gm or not found or not found[1] or not found[2].isdecimal() or finding.called(visit.table, text):
        return None
    npc = finding.lookup(visit, found[1]) if int(found[2]) <= _HIGHEST_LIKELY_COPY else None
    return npc if npc and npc.npc else None


def _made_up(visit: Visit, text: str, ask: Ask) -> tuple[Who, Attempt] | None:
    """A name and a number, "Watchman 30", unless somebody is really called that."""
    found = _MADE_UP.fullmatch(text)
    if not found or finding.called(visit.table, text):
        return None
    if not visit.gm:
        raise Refusal(
            "Nobody here is called {text}, and only a GM can make up an opponent on the spot.", text=quoted(text)
        )
    if npc := gone_copy(visit, text):
        raise Refusal(
            "Nobody is called {text} now. For the NPC, write {npc}. For a made-up target, write {made_up}.",
            text=quoted(text),
            npc=npc.name,
            made_up=f"{text}%",
        )
    attempt = attempts.attempt_for(visit, replace(ask, skill=ask.skill or found[2]), visit.table.roller(0))
    label = "" if attempt.subject.isdecimal() else attempt.subject
    target = visit.game.subjects.read(found[2], visit.table.roller(0).sheet)
    return Who(found[1] or ""), replace(attempt, subject=target, label=label)


@contextmanager
def _discreetly(visit: Visit, who: Who) -> Iterator[None]:
    """Give players a vague refusal about an NPC, since the real one would reveal its sheet or its difficulty."""
    try:
        yield
    except Refusal:
        if visit.gm or not finding.is_npc(visit.table, who):
            raise
        raise Refusal("{who} cannot take part as things stand. Ask the GM to set this up.", who=who.name) from None


def oppose(act: Act, ask: Ask) -> Contest:
    made = []
    for who, typed in sides(act, ask):
        with _discreetly(act, who):
            made.append(seats.seat_for(act, who, typed))
    seats.require_training(act.table, made[0])
    if not seats.missing_number(act.table, made[0]):
        seats.gate_for(act.table, made[0])
    request = Contest(act.id, act.caller.user, act.caller.channel, tuple(made), note=act.note(ask.note), by_gm=act.gm)
    request = difficulty.claim(act, request)
    requests.admit(act, request)
    tested = made[0].target
    seats.announce(
        act, request, events.Challenged(tested.subject, tested.second, about=_whos(request), note=request.note)
    )
    return act.put(settle(act, request))


def needs_no_tap(table: Table, request: Request, seat: Seat) -> bool:
    """Whether a side rolls as soon as the other does. Until then it counts as waiting, so a GM can still boost it."""
    return isinstance(request, Contest) and request.by_gm and finding.is_npc(table, seat.who)


def is_as_good_as_ready(table: Table, request: Request, seat: Seat) -> bool:
    """Whether a waiting side needs no tap, and has its stat."""
    return seat.state == "waiting" and needs_no_tap(table, request, seat) and not seats.lacks_stat(table.game, seat)


def awaited(table: Table, request: Request) -> list[int]:
    """The waiting seats for which someone has still to tap or to choose."""
    return [index for index in request.waiting if not is_as_good_as_ready(table, request, request.seats[index])]


def _whos(request: Contest) -> tuple[Who, ...]:
    return tuple(seat.who for seat in request.seats)


def next_round(request: Contest) -> Contest:
    fresh = tuple(
        replace(seat, state="waiting", roll=None, gate=None, stopped=None, kept=None) for seat in request.seats
    )
    return replace(request, seats=fresh, round=request.round + 1, decision=0, winner=None, stalemate="", rerolls=0)


def settle(act: Act, request: Contest) -> Contest:
    states = {seat.state for seat in request.seats}
    if "out" in states:
        return difficulty.give_back(act, replace(request, closed=True))
    lacks_a_number = any(seats.missing_number(act.table, request.seats[index]) for index in request.waiting)
    if "waiting" in states and (request.closed or lacks_a_number or awaited(act.table, request)):
        return request
    if states <= {"waiting", "ready"}:
        request = _roll_both(act, request)
    # A stalemate stands through a correction that still leaves no winner.
    request = _decide(act, request, request.stalemate if _winner(act, request) is None else "")
    choice = act.table.campaign.undecided
    return _rule(act, request, choice, "automatic") if request.undecided and choice != "ask" else request


def is_out_of_reach(game: Ruleset, target: Target, rival: Result) -> bool:
    """Whether even the best die would lose to this result."""
    return game.standing(game.judge(target, target.lowest)) < game.standing(rival)


def reconsider(act: Act, request: Contest) -> Contest:
    """Let each side's reroll count only if it could have matched what the other side had by then."""
    tries = {at: seat.kept for at, seat in enumerate(request.seats) if seat.kept and seat.kept.rerolled_at}
    for index in sorted(tries, key=lambda at: tries[at].rerolled_at):
        seat, other = request.seats[index], request.seats[1 - index]
        rival, theirs = other.result, tries.get(1 - index)
        if theirs and theirs.rerolled_at > tries[index].rerolled_at and theirs.die is not None:
            rival = act.game.judge(rival.target, theirs.die)
        futile = not other.veiled and is_out_of_reach(act.game, seat.result.target, rival)
        request = request.with_seat(index, rolling.reconsider(act, request, seat, futile=futile))
    return request


def _roll_both(act: Act, request: Contest) -> Contest:
    return replace(request, seats=tuple(rolling.roll_as_shown(act, request, seat) for seat in request.seats))


def _winner(act: Act, request: Contest) -> int | None:
    ours, theirs = (act.game.standing(seat.result) for seat in request.seats)
    return None if ours == theirs else int(theirs > ours)


def _decide(act: Act, request: Contest, stalemate: Literal["", "ruled", "automatic"] = "") -> Contest:
    winner = _winner(act, request)
    entry = act.log(Decision(_whos(request), winner, bool(stalemate), request.decision))
    return replace(request, decision=entry.id, winner=winner, stalemate=stalemate)


def _rule(act: Act, request: Contest, choice: str, how: Literal["ruled", "automatic"]) -> Contest:
    while choice == "reroll" and _anyone_can_win(act, request):
        request = replace(_roll_both(act, request), rerolls=request.rerolls + 1)
        if _winner(act, request) is not None:
            return _decide(act, request)
    return _decide(act, request, how)


def _anyone_can_win(act: Act, request: Contest) -> bool:
    def target(seat: Seat) -> Target:
        return seat.result.target if seat.stopped else seat.target

    if any(seat.state == "out" for seat in request.seats):
        return False  # A deleted character rolls no more, so a tie would stand for ever.
    return contest_odds(act.game, *map(target, request.seats)).win_with_rerolls is not None


async def rule(act: Act, id_: int, choice: Literal["stalemate", "reroll"], round_: int) -> Contest:
    act.require_gm(Message("Only a GM can choose between a stalemate and a re-roll."))
    request = await requests.find_as(act, Contest, id_)
    if not request.undecided or round_ != request.round:
        raise Refusal("This round has been settled already.")
    return act.put(_rule(act, request, choice, "ruled"))


async def decline(act: Act, id_: int) -> Contest:
    request = await requests.find_as(act, Contest, id_)
    requests.require_open(request)
    challenged = request.seats[1]
    if not act.controls(challenged.who):
        raise Refusal("Only {who}'s player or a GM can decline this.", who=challenged.who.name)
    if challenged.state != "waiting":
        raise Refusal("{who} has rolled already.", who=challenged.who.name)
    seats.announce(act, request, events.Declined(about=(challenged.who,)))
    return act.put(settle(act, request.with_seat(1, replace(challenged, state="out", stopped=Stop(phrases.DECLINED)))))
