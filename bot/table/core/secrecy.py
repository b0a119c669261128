"""Who learns what. `storage.log` applies the same audiences to whole entries."""

from bot.records.entries import Audience, Entry, Viewer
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


def is_veiled(entry: Entry, viewer: Viewer) -> bool:
    """Whether the viewer gets this entry without its numbers."""
    return entry.audience == Audience.VEILED and not entry.revealed and not viewer.gm


def is_open(entry: Entry) -> bool:
    """Whether the channel may hear of this entry."""
    return entry.audience <= Audience.VEILED or entry.revealed
