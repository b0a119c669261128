"""/odds: exact chances, with nothing rolled or logged."""

from msgspec import Struct
from msgspec.structs import replace

from bot.records.base import Who
from bot.records.requests import Seat
from bot.table.characters import finding, pools
from bot.table.core.acts import Visit
from bot.table.options.typed_options import Ask
from bot.table.rolls import contests, seats, single_tests
from rules.errors import Refusal
from rules.odds import ContestOdds, Odds, contest_odds, odds
from rules.targets import Attempt, Target


class Forecast(Struct, frozen=True):
    seat: Seat
    odds: Odds
    boosted: dict[int, Odds]
    reroll: bool
    gate: tuple[str, Odds] | None
    """The test that comes first, which the other figures take as passed."""
    rival: Seat | None = None
    contest: ContestOdds | None = None
    """None when a player asks about an NPC, since the chances would give the NPC's number away."""


def forecast(visit: Visit, ask: Ask) -> Forecast:
    table, game = visit.table, visit.game
    if ask.their_skill and not ask.against:
        raise Refusal("Name the opponent with against:, or leave their_skill out.")
    own, *others = contests.sides(visit, ask) if ask.against else [single_tests.intent(visit, ask)]
    seat, rival = replace(_seat(visit, *own), veiled=False), _seat(visit, *others[0]) if others else None
    seats.require_training(table, seat)

    boosted = {
        amount: odds(game, seats.target_of(table, seat.who, replace(seat.attempt, boost=amount)))
        for amount in seats.boosts_on_offer(table, seat, apparent=False)
    }
    gate = seats.gate_for(table, seat)
    return Forecast(
        seat,
        odds(game, seat.target),
        boosted,
        not seat.target.hopeless and bool(pools.left(table, seat.who.character, game.spending.reroll)),
        (gate.subject, odds(game, gate)) if gate else None,
        rival,
        contest_odds(game, seat.target, rival.target) if rival and (visit.gm or not rival.veiled) else None,
    )


def _seat(visit: Visit, who: Who, typed: Attempt) -> Seat:
    if not visit.gm and finding.is_npc(visit.table, who):
        # Its target is not even worked out, since a refusal could tell something too.
        return Seat(who, typed, Target(typed.subject, (), 0), veiled=True)
    return seats.seat_for(visit, who, typed)
