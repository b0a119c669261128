"""A card is a promise: a die is judged only against a target that its player has been shown."""

from contextlib import suppress

from msgspec.structs import replace

from bot.records.remarks import TargetChanged
from bot.records.requests import Call, Contest, Q, Request, Seat
from bot.table.core.acts import Act
from bot.table.rolls import difficulty, rolling, seats
from rules.errors import Refusal
from rules.targets import Target


def _chance(target: Target) -> tuple[object, ...]:
    return target.value, target.method, target.naturals


def reseated(request: Q, index: int, seat: Seat) -> Q:
    """Replace a seat. If its player now has another target, the Roll buttons drawn so far no longer roll it."""
    shown = request.seats[index]
    if _chance(seat.target) == _chance(shown.target) or (seat.veiled and not request.private):
        return request.with_seat(index, seat)
    edition = request.edition + 1
    return replace(request.with_seat(index, replace(seat, shown_from=edition)), edition=edition)


def brought_up_to_date(act: Act, request: Q, indexes: list[int]) -> Q:
    """Work these seats' targets out again from the sheets. All but a call also take the difficulty now in force."""
    others = [each for each in request.waiting if each not in indexes] if isinstance(request, Contest) else []
    for index in indexes:
        request = _up_to_date(act, request, index)
    for index in others:  # Both sides take a difficulty for the next roll together.
        with suppress(Refusal):
            request = _up_to_date(act, request, index)
    return difficulty.claim(act, request) if isinstance(request, Contest) else request


def _up_to_date(act: Act, request: Q, index: int) -> Q:
    seat = request.seats[index]
    if isinstance(request, Call):
        try:
            seat = seats.with_attempt(act.table, seat, seat.attempt)
        except Refusal as refusal:
            return request.with_seat(index, rolling.stopped(seat, seats.stop_for(act.table, seat, refusal)))
    else:
        seat = seats.rebound(act, seat)
    changed = reseated(request, index, seat)
    seat = changed.seats[index]
    if changed.edition > request.edition and TargetChanged() not in seat.remarks:
        return changed.with_seat(index, replace(seat, remarks=(*seat.remarks, TargetChanged())))
    return changed


def is_news(request: Request, indexes: list[int], edition: int) -> bool:
    """Whether this edition of the card has been undone, or did not show the target that one of these seats has."""
    return edition > request.edition or any(request.seats[index].shown_from > edition for index in indexes)
