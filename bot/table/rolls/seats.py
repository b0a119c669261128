"""One seat's test, from its target to its logged roll. Every form of request rolls through here."""

from msgspec.structs import replace

from bot.records import events
from bot.records.base import Who
from bot.records.characters import Character
from bot.records.entries import Roll
from bot.records.remarks import TargetChanged
from bot.records.requests import Asked, Request, Seat, SingleTest
from bot.table.characters import finding, pools
from bot.table.core import secrecy
from bot.table.core.acts import Act, Visit
from bot.table.core.snapshot import Table
from bot.table.options import attempts
from bot.table.rolls import difficulty
from rules import phrases
from rules.boosts import helpful_boosts
from rules.errors import Refusal
from rules.games import BOOST
from rules.language import Name, any_of
from rules.ruleset import Ruleset
from rules.targets import Attempt, Barred, Result, Stop, Target, Untrained


def target_of(table: Table, who: Who, attempt: Attempt) -> Target:
    """The target for an attempt. A character who may not try untrained gets one that fails without a roll."""
    try:
        return table.game.target(table.roller(who.character), attempt)
    except Untrained:
        return Target(attempt.subject, (), table.game.sides, method="fails", trained=False)


def seat_for(visit: Visit, who: Who, typed: Attempt, *, boost: int | None = None, hidden: bool = False) -> Seat:
    """A seat under whatever difficulty the GM has set for it."""
    table, asked = visit.table, Asked(typed.difficulty, visit.gm, boost)
    attempt, remarks, setting = attempts.bind(visit, typed, who.character, by_gm=visit.gm)
    veiled, picks_stat = hidden or finding.is_npc(table, who), table.game.subjects.needs_stat(attempt)
    return Seat(who, attempt, target_of(table, who, attempt), veiled, "waiting", picks_stat, remarks, asked, setting)


def rebound(visit: Visit, seat: Seat) -> Seat:
    """Work out a waiting seat's target again, applying any difficulty that the GM has set since."""
    typed = replace(seat.attempt, difficulty=seat.asked.difficulty)
    attempt, remarks, setting = attempts.bind(visit, typed, seat.who.character, by_gm=seat.asked.by_gm)
    remarks = remarks if setting or seat.setting else tuple(each for each in seat.remarks if each != TargetChanged())
    return replace(with_attempt(visit.table, seat, attempt), remarks=remarks, setting=setting)


def with_attempt(table: Table, seat: Seat, attempt: Attempt) -> Seat:
    return replace(seat, attempt=attempt, target=target_of(table, seat.who, attempt))


def is_barred(seat: Seat) -> bool:
    """Whether only the GM's leave stands between this seat and a die."""
    return seat.target.method == "fails" and not seat.target.trained


def lacks_stat(game: Ruleset, seat: Seat) -> bool:
    return seat.target.rolled and game.subjects.needs_stat(seat.attempt)


def boosts_on_offer(table: Table, seat: Seat, *, apparent: bool) -> list[int]:
    """A veiled seat is offered every amount, since which of them would help gives its target away."""
    boost = table.game.spending.boost
    if not boost or not seat.who.character:
        return []
    if seat.veiled:
        return list(range(1, boost.limit + 1))
    available = pools.left(table, seat.who.character, boost.pool, apparent=apparent)
    return (
        helpful_boosts(table.game, table.roller(seat.who.character), seat.attempt, available)
        if seat.target.rolled
        else []
    )


def choose_boost(table: Table, seat: Seat, amount: int) -> Seat:
    """Take up to `amount`, but none that would add nothing."""
    if not amount:
        return seat
    boost, name = table.game.spending.boost, seat.who.name
    if not boost:
        raise Refusal(
            "Nothing is spent before a roll in {game}. Leave {option} out.",
            game=Name(table.game.title),
            option=BOOST.option,
        )
    if not 0 < amount <= boost.limit:
        raise Refusal("A roll takes from 0 to {most} {pool}.", most=boost.limit, pool=Name(boost.pool))
    available = pools.left(table, seat.who.character, boost.pool)
    if amount > available:
        raise Refusal(
            "{who} has {amount} {pool} left. Roll with less.", who=name, amount=available, pool=Name(boost.pool)
        )
    helpful = [each for each in boosts_on_offer(table, seat, apparent=False) if each <= amount]
    if not helpful:
        raise Refusal(
            "{amount} {pool} would not help {who}: the roll still could not pass, or it gains nothing. "
            "Nothing was spent or rolled.",
            amount=amount,
            pool=Name(boost.pool),
            who=name,
        )
    return with_attempt(table, seat, replace(seat.attempt, boost=helpful[-1]))


def check_ready(table: Table, seat: Seat) -> Target | None:
    """Refuse now what would otherwise cost a player their roll. Gives what has to be passed first."""
    if lacks_stat(table.game, seat):
        stats = any_of(list(map(Name, table.game.subjects.stats.suggest(""))), limit=12)
        raise Refusal(
            "{who}'s roll needs the stat that the GM names. Pick it first: {stats}.", who=seat.who.name, stats=stats
        )
    return gate_for(table, seat)


def gate_for(table: Table, seat: Seat) -> Target | None:
    """What has to be passed first. Refuses if a condition bars the attempt outright."""
    roller = table.roller(seat.who.character)
    first = (
        table.game.conditions.prerequisite(roller, seat.attempt.subject)
        if roller.conditions and not is_barred(seat)
        else ""
    )
    return table.game.target(roller, Attempt(first)) if first else None


def roll_afresh(act: Act, request: Request, seat: Seat) -> Seat:
    """Roll a waiting seat with its character's current sheet. If it cannot roll, record why instead of refusing."""
    table, boost, character = act.table, act.game.spending.boost, seat.who.character
    if character and not table.get(Character, character):
        return replace(seat, state="out", stopped=Stop(phrases.LEFT))
    affordable = min(seat.attempt.boost, pools.left(table, character, boost.pool)) if boost else 0
    try:
        seat = with_attempt(table, seat, replace(seat.attempt, boost=affordable))
        first = gate_for(table, seat)
    except Refusal as refusal:
        return _tried(seat, None, None, refusal.stop if isinstance(refusal, Barred) else Stop(phrases.REFUSED))
    seat = roll(act, request, seat, first)
    return with_attempt(table, seat, replace(seat.attempt, boost=0)) if affordable else seat


def roll(
    act: Act, request: Request, seat: Seat, first: Target | None, face: int | None = None, purpose: str = ""
) -> Seat:
    """Roll what has to be passed `first`, then against the seat's target. `face` is a physical die."""
    game, who, target, scene = act.game, seat.who, seat.target, act.table.scene
    if game.spending.boost and seat.attempt.boost and _is_behind_their_back(act.table, request, who):
        raise Refusal(
            "{who}'s player would see the {pool} go. Roll without it, or let them roll.",
            who=who.name,
            pool=Name(game.spending.boost.pool),
        )
    gate = game.roll(first, act.dice) if first else None
    if gate:
        record(act, request, seat, Roll(0, who, gate, scene))
        if not gate.success:
            return _tried(seat, None, gate, Stop(phrases.GATE_FAILED))

    physical = face is not None and target.rolled
    result = game.judge(target, _physical(target, face or 0)) if physical else game.roll(target, act.dice)
    spent = {}
    if game.spending.boost and seat.attempt.boost and (target.rolled or seat.veiled):
        spent[game.spending.boost.pool] = seat.attempt.boost
        character = finding.still_there(act.table, who)
        pools.change(act, character, game.spending.boost.pool, -seat.attempt.boost, secretly=request.private)
    # The going of a "next roll" difficulty would tell of a secret roll.
    if seat.setting and not request.private and not is_barred(seat):
        difficulty.use_up(act, seat.setting)
    # A die that the GM has allowed takes the place of the untrained failure.
    replaces = seat.roll.id if seat.roll and isinstance(request, SingleTest) else 0
    made = Roll(0, who, result, scene, "", replaces, None, physical, spent, seat.remarks, request.note, "", purpose)
    return _tried(seat, record(act, request, seat, made), gate)


def _tried(seat: Seat, roll: Roll | None, gate: Result | None, stopped: Stop | None = None) -> Seat:
    return replace(
        seat, state="done", roll=roll, tries=seat.tries + 1, banked=seat.successes, gate=gate, stopped=stopped
    )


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


def record(act: Act, request: Request, seat: Seat, roll: Roll, *, instead_of: Result | None = None) -> Roll:
    """Log a roll under its own id, and let its result have its effect on the character."""
    roll = replace(roll, id=act.entry_id(), game=act.game.key)
    act.log(roll, secrecy.audience_of(request, seat), secrecy.confidant_of(request), roll.id)
    if seat.who.character and not _is_behind_their_back(act.table, request, seat.who):
        status = act.table.status(seat.who.character)
        conditions = act.game.conditions.after(status.conditions, roll.result, instead_of)
        if conditions != status.conditions or status.lingering:
            apparent = status.apparent_conditions
            if not request.private:
                apparent = act.game.conditions.after(apparent, roll.result, instead_of)
            unseen = tuple(each for each in conditions if each not in apparent)
            lingering = tuple(each for each in apparent if each not in conditions)
            pools.save_status(act, replace(status, conditions=conditions, unseen=unseen, lingering=lingering))
    return roll


def _is_behind_their_back(table: Table, request: Request, who: Who) -> bool:
    """Whether a roll is kept from the character's own player, whom any mark on the sheet would tell of it."""
    if request.visibility != "secret":
        return request.private
    character = table.get(Character, who.character)
    return character is not None and character.owner not in (0, request.by)


def announce(act: Act, request: Request, event: events.AnyEvent) -> None:
    """Log something about a request, as openly as the request itself."""
    act.log(event, secrecy.audience_of(request), secrecy.confidant_of(request))
