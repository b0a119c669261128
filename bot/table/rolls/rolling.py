"""One seat's test, from its dice to its logged roll. Every form of request rolls through here.

`play` works the result and its cost out from the seat's `Try`. A first roll, a reroll and a correction each change
that and call it, so none of them patches a consequence by hand.
"""

from typing import Literal

from msgspec.structs import replace

from bot.records.base import Who
from bot.records.characters import Character
from bot.records.entries import Entry, Roll
from bot.records.requests import Request, Seat, SingleTest, Try
from bot.table.characters import marks, pools
from bot.table.core import secrecy
from bot.table.core.acts import Act
from bot.table.core.snapshot import Table
from bot.table.rolls import difficulty, seats
from rules import phrases
from rules.errors import Refusal
from rules.language import Name
from rules.targets import BOOST, Result, Stop, Target

Cause = Literal["", "reroll", "correction"]


def roll_as_shown(act: Act, request: Request, seat: Seat) -> Seat:
    """Roll a waiting seat against the target on its card. If it cannot roll, record why instead of refusing."""
    if seat.who.character and not act.table.get(Character, seat.who.character):
        return replace(seat, state="out", stopped=Stop(phrases.LEFT))
    try:
        first = seats.gate_for(act.table, seat)
    except Refusal as refusal:
        return stopped(seat, seats.stop_for(act.table, seat, refusal))
    return roll(act, request, seat, first)


def stopped(seat: Seat, why: Stop) -> Seat:
    """A seat that has had its turn to roll, and could not."""
    return replace(_new_try(seat, 0, None), stopped=why)


def roll(
    act: Act,
    request: Request,
    seat: Seat,
    first: Target | None,
    face: int | None = None,
    purpose: str = "",
    foe: Who | None = None,
) -> Seat:
    """Roll what has to be passed `first`, then against the seat's target. `face` is a physical die."""
    target, boost = seat.target, seat.attempt.boost
    if boost and act.game.spending.boost and is_behind_their_back(act.table, request, seat.who):
        raise Refusal(
            "{who}'s player would see the {pool} go. Roll without it, or let them roll.",
            who=seat.who.name,
            pool=Name(act.game.spending.boost.pool),
        )
    die = _physical(target, face) if face is not None and target.rolled else None
    # A die that the GM has allowed takes the place of the untrained failure.
    replaces = seat.roll.id if seat.roll and isinstance(request, SingleTest) else 0
    seat = _new_try(seat, act.id, Try(target, boost, die, None, die is not None, purpose))
    if first:
        seat = with_gate(act, request, seat, act.game.roll(first, act.dice))
    return play(act, request, seat, replaces=replaces, foe=foe)


def _new_try(seat: Seat, began: int, kept: Try | None) -> Seat:
    if seat.attempt.boost:
        seat = replace(seat, attempt=replace(seat.attempt, boost=0), target=_unboosted(seat.target))
    seat, tries, banked = replace(seat, bears_consequence=False), seat.tries + 1, seat.successes
    return replace(
        seat, state="done", roll=None, gate=None, stopped=None, tries=tries, banked=banked, began=began, kept=kept
    )


def _unboosted(target: Target) -> Target:
    return replace(target, terms=tuple(term for term in target.terms if term.kind != BOOST))


def _physical(target: Target, face: int) -> int:
    # Real dice show 0 or 00 for their top face, except where the game reads that as the lowest.
    face = target.faces[-1] if face == 0 and target.lowest else face
    if face not in target.faces:
        raise Refusal(
            "This die shows {lowest} to {highest}, so it cannot have rolled {face}.",
            lowest=target.faces[0],
            highest=target.faces[-1],
            face=face,
        )
    return face


def with_gate(act: Act, request: Request, seat: Seat, gate: Result) -> Seat:
    """Log the test that comes before a seat's own, as a correction if it has had one."""
    made = Roll(0, seat.who, gate, act.table.scene.number, rolled_by=seat.rolled_by)
    if seat.gate:
        made = replace(made, cause="correction", replaces=seat.gate_entry)
    return replace(seat, gate=gate, gate_entry=_record(act, request, seat, made, seat.gate).id)


def latest_try(table: Table, seat: Seat) -> Try:
    """The dice and the choices behind a seat's roll."""
    if seat.kept:
        return seat.kept
    assert seat.roll
    made, spending = seat.roll, table.game.spending
    die, second = (made.result.face, None) if made.first is None else (made.first, made.result.face)
    boost = made.spent.get(spending.boost.pool, 0) if spending.boost else 0
    paid = made.spent if second is None else {**made.spent, spending.reroll: 1}
    return Try(made.result.target, boost, die, second, made.physical, made.purpose, paid)


def play(
    act: Act, request: Request, seat: Seat, cause: Cause = "", *, replaces: int = 0, foe: Who | None = None
) -> Seat:
    """Judge a seat's `Try`, log the result, and take or return points so that it has cost just what it should."""
    if seat.gate and not seat.gate.success:
        return replace(withdraw(act, request, seat), stopped=Stop(phrases.GATE_FAILED))
    kept, earlier = latest_try(act.table, seat), seat.roll
    result, kept, cost = _judged(act, seat, kept)
    rerolled = act.game.spending.reroll in cost
    if rerolled and not earlier:  # It was withdrawn and is back, so the log needs its first die again too.
        seat = play(act, request, replace(seat, kept=replace(kept, second_die=None)), replaces=replaces, foe=foe)
        return play(act, request, replace(seat, kept=replace(kept, paid=latest_try(act.table, seat).paid)), "reroll")
    spent = _pay(act, request, seat, kept, cost) if cost or kept.paid else {}
    made = Roll(
        0,
        seat.who,
        result,
        earlier.scene if earlier else act.table.scene.number,
        cause if earlier else "",
        earlier.id if earlier else replaces,
        kept.die if rerolled else None,
        kept.physical and not rerolled,
        spent,
        seat.remarks,
        request.note,
        "",
        kept.purpose,
        earlier.foe if earlier else foe,
        "" if rerolled else seat.rolled_by,
    )
    made = _record(act, request, seat, made, earlier.result if earlier else None)
    if seat.setting and not earlier and not seats.is_barred(seat):
        difficulty.use_up(act, seat.setting)
    tells_all = not earlier and kept.second_die is None and result.target is kept.target
    return replace(seat, roll=made, stopped=None, kept=None if tells_all else replace(kept, paid=cost))


def reconsider(act: Act, request: Request, seat: Seat, *, futile: bool) -> Seat:
    """Play a rerolled seat again if a correction has made its reroll futile, or no longer so."""
    if not (seat.roll and seat.kept) or seat.kept.futile == futile:
        return seat
    return play(act, request, replace(seat, kept=replace(seat.kept, futile=futile)), "correction")


def _judged(act: Act, seat: Seat, kept: Try) -> tuple[Result, Try, dict[str, int]]:
    """The result, the try with its die, and the cost. No point goes where it cannot help, unless that is a secret."""
    game, target, cost = act.game, kept.target, {}

    def buys(pool: str, amount: int) -> bool:
        helps = seats.is_in_the_dark(act.table, seat) or (target.rolled and not target.hopeless)
        return helps and pools.can_pay(act.table, seat.who.character, pool, amount - kept.paid.get(pool, 0), seat.began)

    if kept.boost and game.spending.boost:
        if buys(game.spending.boost.pool, kept.boost):
            cost[game.spending.boost.pool] = kept.boost
        else:
            target = _unboosted(target)
    if kept.die is None:
        result = game.roll(target, act.dice)
        return result, replace(kept, die=result.face), cost
    result = game.judge(target, kept.die)
    if kept.second_die is not None and not (result.success or kept.futile) and buys(game.spending.reroll, 1):
        return game.judge(target, kept.second_die), kept, cost | {game.spending.reroll: 1}
    return result, kept, cost


def _pay(act: Act, request: Request, seat: Seat, kept: Try, cost: dict[str, int]) -> dict[str, int]:
    """Take or return the difference between a cost and what has been paid. Gives that difference."""
    character = act.table.get(Character, seat.who.character)
    owed = {pool: cost.get(pool, 0) - kept.paid.get(pool, 0) for pool in {**kept.paid, **cost}}
    for pool, amount in owed.items():
        if amount and character and not pools.has_refilled(act.table, character.id, pool, seat.began):
            pools.change(act, character, pool, -amount, secretly=request.private)
    return {pool: amount for pool, amount in owed.items() if amount}


def withdraw(act: Act, request: Request, seat: Seat) -> Seat:
    """A seat whose test turns out not to have happened. It costs nothing, and its dice are kept in case it does."""
    kept = latest_try(act.table, seat)
    _pay(act, request, seat, kept, {})
    if made := seat.roll:
        act.cancel(lambda entries: _with_all_it_replaced(made.id, entries))
    return replace(seat, roll=None, kept=replace(kept, paid={}))


def _with_all_it_replaced(id_: int, entries: list[Entry]) -> list[Entry]:
    found = []
    for entry in reversed(entries):
        if entry.id == id_ and isinstance(entry.content, Roll):
            found.append(entry)
            id_ = entry.content.replaces
    return found


def _record(act: Act, request: Request, seat: Seat, made: Roll, instead_of: Result | None) -> Roll:
    """Log a roll under its own id, and let its result leave or end a condition."""
    made = replace(made, id=act.entry_id(), game=act.game.key)
    act.log(made, secrecy.audience_of(request, seat), secrecy.confidant_of(request), made.id)
    character, rules, result = seat.who.character, act.game.conditions, made.result
    if (instead_of and instead_of.success == result.success) or not act.table.get(Character, character):
        return made
    if instead_of and (former := rules.left_by(instead_of, tuple(rules.known))):
        marks.take_back(act, character, former, seat.began)
    left = rules.left_by(result, act.table.roller(character).conditions) if seat.began >= act.table.scene.began else ""
    ended = "" if instead_of else rules.ended_by(result.target.subject)
    if (left or ended) and not is_behind_their_back(act.table, request, seat.who):
        if left:
            marks.add(act, character, marks.made(act, left, seat.began, secretly=request.private))
        marks.end(act, character, ended, secretly=request.private)
    return made


def is_behind_their_back(table: Table, request: Request, who: Who) -> bool:
    """Whether a roll is kept from the character's own player, whom any mark on the sheet would tell of it."""
    if request.visibility != "secret":
        return request.private
    character = table.get(Character, who.character)
    return character is not None and character.owner not in (0, request.by)
