"""Moving an archive's records and entries from the channels that they were made in to the one that imports them."""

from collections.abc import Collection

from msgspec.structs import replace

from bot.records.actions import AnyRecord, Change
from bot.records.campaigns import Campaign, SetDifficulty
from bot.records.characters import Appearance
from bot.records.entries import Entry
from bot.records.places import ELSEWHERE, Place
from bot.records.requests import Fight, Request
from bot.table.core.sight import ChannelDirectory, Sight
from bot.table.core.snapshot import MOST_LIVE

Piece = AnyRecord | Change | Entry


class Survey:
    """Learns from a first reading of an archive where its table sat."""

    def __init__(self) -> None:
        self._places: dict[int, Place] = {}
        self._authors: set[tuple[int, int]] = set()
        self._gms: tuple[int, ...] = ()

    def take(self, piece: Piece) -> None:
        """What comes past the limit on memory is not looked at, and so counts as private."""
        if isinstance(piece, Entry) and len(self._authors) < MOST_LIVE:
            self._authors.add((piece.channel, piece.user))
        elif isinstance(piece, Place) and len(self._places) < MOST_LIVE:
            self._places[piece.id] = piece
            self._authors.add((piece.id, 0))
        elif isinstance(piece, Campaign):
            self._gms = piece.gms

    def shared(self, directory: ChannelDirectory) -> set[int]:
        """The places that the whole table could see."""
        apart = Sight(self._places, directory).apart_from_the_table(self._authors, self._gms)
        return {place for place, _ in self._authors} - apart


class Relocation:
    """What the whole table could see moves to the new channel. The rest stays with its authors and the GMs."""

    def __init__(self, shared: Collection[int], exported_in: Collection[int], channel: int) -> None:
        self._shared, self._exported_in, self._channel = shared, exported_in, channel
        self._private_cards: set[int] = set()

    def moved(self, piece: Piece) -> Piece | None:
        """The piece as the new campaign holds it, or None if it stays behind."""
        match piece:
            case Place():
                return None
            case SetDifficulty():
                return replace(piece, channel=self._channel) if piece.channel in self._exported_in else None
            case Appearance():
                known = not piece.places or any(place in self._shared for place in piece.places)
                return replace(piece, places=() if known else (ELSEWHERE,))
            case Request() | Fight():
                if piece.channel not in self._shared:
                    self._private_cards.add(piece.id)
                return replace(piece, channel=ELSEWHERE if piece.id in self._private_cards else self._channel)
            case Entry():
                private = piece.channel not in self._shared if piece.channel else piece.card in self._private_cards
                return replace(piece, channel=ELSEWHERE if private else self._channel)
        return piece
