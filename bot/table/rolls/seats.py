"""One seat of a request before its die: its target, its boost, and what may stand in its way."""

from msgspec.structs import replace

from bot.records import events
from bot.records.base import Who
from bot.records.characters import Character
from bot.records.entries import RolledBy
from bot.records.remarks import TargetChanged
from bot.records.requests import Asked, Request, Seat
from bot.table.characters import finding, pools
from bot.table.core import secrecy
from bot.table.core.acts import THE_CLOCK, Act, Visit
from bot.table.core.snapshot import Table
from bot.table.options import attempts
from rules import phrases
from rules.boosts import helpful_boosts
from rules.errors import Refusal
from rules.games import BOOST
from rules.language import Message, Name, Plural, all_of, any_of
from rules.ruleset import Ruleset
from rules.targets import Attempt, Barred, Stop, Target, Untrained


def target_of(table: Table, who: Who, attempt: Attempt) -> Target:
    """The target for an attempt. A character who may not try untrained gets one that fails without a roll."""
    try:
        return table.game.target(table.roller(who.character), attempt)
    except Untrained:
        return Target(attempt.subject, (), table.game.sides, method="fails", trained=False)


def seat_for(
    visit: Visit, who: Who, typed: Attempt, *, boost: int | None = None, hidden: bool = False, unseen: bool = False
) -> Seat:
    """A seat under whatever difficulty the GM has set. One that only GMs know of is never "the next roll"."""
    table, asked = visit.table, Asked(typed.difficulty, visit.gm, boost, unseen)
    attempt, remarks, setting = attempts.bind(visit, typed, who.character, by_gm=visit.gm, takes_next=not unseen)
    veiled, picks_stat = hidden or finding.is_npc(table, who), table.game.subjects.needs_stat(attempt)
    return Seat(who, attempt, target_of(table, who, attempt), veiled, "waiting", picks_stat, remarks, asked, setting)


def stop_for(table: Table, seat: Seat, refusal: Refusal) -> Stop:
    """What a card says of a character whose attempt was refused. What an NPC's sheet lacks is a secret."""
    if not isinstance(refusal, Barred):
        return Stop(phrases.REFUSED)
    is_secret = refusal.stop.reason == phrases.LACKS_NUMBER and finding.is_npc(table, seat.who)
    return Stop(phrases.REFUSED) if is_secret else refusal.stop


def who_is_trained(table: Table, subject: str) -> Message:
    """Says who in the party has a skill that someone else may not try."""
    names = [each.name for each in finding.party(table) if subject in each.sheet.skills]
    if not names:
        return Message("Nobody in the party has it.")
    return Plural("{names} has it.", "{names} have it.", len(names), names=all_of(names, limit=6))


def require_training(table: Table, seat: Seat) -> None:
    """Refuse an attempt that the rules do not allow untrained."""
    try:
        table.game.target(table.roller(seat.who.character), seat.attempt)
    except Untrained as refusal:
        if finding.is_npc(table, seat.who):
            raise
        others = who_is_trained(table, seat.attempt.subject)
        raise Refusal("{cause} {others}", cause=refusal.message, others=others) from None


def rebound(visit: Visit, seat: Seat) -> Seat:
    """Work out a waiting seat's target again, applying any difficulty that the GM has set since."""
    asked, typed = seat.asked, replace(seat.attempt, difficulty=seat.asked.difficulty)
    attempt, remarks, setting = attempts.bind(
        visit, typed, seat.who.character, by_gm=asked.by_gm, takes_next=not asked.unseen
    )
    remarks = remarks if setting or seat.setting else seat.remarks
    return replace(with_attempt(visit.table, seat, attempt), remarks=remarks, setting=setting)


def rolled_by(visit: Visit, who: Who) -> RolledBy:
    """Who the caller is, if they are rolling in a player's place."""
    character = visit.table.get(Character, who.character)
    if not character or character.owner in (0, visit.caller.user):
        return ""
    return "deadline" if visit.caller.user == THE_CLOCK else "gm"


def taken_up(visit: Visit, seat: Seat) -> Seat:
    """A seat that the caller has chosen to roll."""
    by = rolled_by(visit, seat.who)
    if not (by or seat.rolled_by or seat.shown_from):
        return seat
    return replace(seat, rolled_by=by, remarks=tuple(each for each in seat.remarks if each != TargetChanged()))


def with_attempt(table: Table, seat: Seat, attempt: Attempt) -> Seat:
    return replace(seat, attempt=attempt, target=target_of(table, seat.who, attempt))


def is_barred(seat: Seat) -> bool:
    """Whether only the GM's leave stands between this seat and a die."""
    return seat.target.method == "fails" and not seat.target.trained


def lacks_stat(game: Ruleset, seat: Seat) -> bool:
    return seat.target.rolled and game.subjects.needs_stat(seat.attempt)


def _uncommitted(table: Table, character: int, pool: str, *, apparent: bool) -> int:
    """What is in a pool, less what is promised to opposed tests that wait for their other side."""
    ready = (seat for each in table.all(Request).values() for seat in each.seats if seat.state == "ready")
    committed = sum(seat.attempt.boost for seat in ready if seat.who.character == character)
    return max(0, pools.left(table, character, pool, apparent=apparent) - committed)


def is_in_the_dark(table: Table, seat: Seat) -> bool:
    """Whether the one who spends a seat's points does not know its target. A GM knows an NPC's."""
    return seat.veiled and not finding.is_npc(table, seat.who)


def boosts_on_offer(table: Table, seat: Seat, *, apparent: bool) -> list[int]:
    """A seat in the dark is offered every amount, since which of them would help gives its target away."""
    boost = table.game.spending.boost
    if not boost or not seat.who.character:
        return []
    if is_in_the_dark(table, seat):
        return list(range(1, boost.limit + 1))
    available = _uncommitted(table, seat.who.character, boost.pool, apparent=apparent)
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
    available = _uncommitted(table, seat.who.character, boost.pool, apparent=False)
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


def gate_for(table: Table, seat: Seat, *, apparent: bool = False) -> Target | None:
    """What has to be passed first or, if `apparent`, what would had there been no secret rolls.

    Refuses if a condition bars the attempt outright.
    """
    roller = table.roller(seat.who.character)
    if apparent:
        roller = replace(roller, conditions=table.conditions(seat.who.character, apparent=True))
    first = (
        table.game.conditions.prerequisite(roller, seat.attempt.subject)
        if roller.conditions and not is_barred(seat)
        else ""
    )
    return table.game.target(roller, Attempt(first)) if first else None


def missing_number(table: Table, seat: Seat) -> str:
    """What an NPC has to pass first, if its sheet has no number for that. The GM is asked for one."""
    if not finding.is_npc(table, seat.who):
        return ""
    try:
        gate_for(table, seat)
    except Barred as barred:
        return barred.stop.name if barred.stop.reason == phrases.LACKS_NUMBER else ""
    return ""


def announce(act: Act, request: Request, event: events.AnyEvent) -> None:
    """Log something about a request, as openly as the request itself."""
    act.log(event, secrecy.audience_of(request), secrecy.confidant_of(request))
