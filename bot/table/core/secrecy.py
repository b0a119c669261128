"""Who may see a request's rolls. `storage.log` applies the same audiences to whole entries."""

from bot.records.entries import Audience
from bot.records.requests import Request, Seat


def audience_of(request: Request, seat: Seat | None = None) -> Audience:
    if request.visibility == "blind":
        return Audience.GMS
    if request.visibility == "secret":
        return Audience.SECRET
    veiled = seat.veiled if seat else request.visibility == "hidden"
    return Audience.VEILED if veiled else Audience.PUBLIC


def confidant_of(request: Request) -> int:
    return request.by if request.visibility == "secret" else 0
