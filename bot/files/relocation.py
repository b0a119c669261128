"""Moving an archive's records and entries from the channels that they were made in to the one that imports them."""

from collections.abc import Collection

from msgspec.structs import replace

from bot.records.campaigns import Campaign, SetDifficulty
from bot.records.entries import Entry
from bot.records.places import ELSEWHERE, Place
from bot.storage.bulk import Piece
from bot.table.core.sight import ChannelDirectory, Sight
from bot.table.core.snapshot import MOST_LIVE
from rules.roles import Role, rewritten


class Survey:
    """Finds out, in a first pass over an archive, which channels the campaign was played in and by whom."""

    def __init__(self) -> None:
        self._places: dict[int, Place] = {}
        self._authors: set[tuple[int, int]] = set()
        self._gms: tuple[int, ...] = ()

    def take(self, piece: Piece) -> None:
        """Note a record's or an entry's channel. Channels past the memory limit are ignored, and so stay private."""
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
    """Moves what every player could see to the importing channel. Only its authors and the GMs see the rest."""

    def __init__(self, shared: Collection[int], exported_in: Collection[int], channel: int) -> None:
        self._shared, self._exported_in, self._channel = shared, exported_in, channel

    def moved(self, piece: Piece) -> Piece | None:
        """The piece as the new campaign holds it, or None if it stays behind."""
        if isinstance(piece, Place):
            return None
        if isinstance(piece, SetDifficulty):
            return replace(piece, channel=self._channel) if piece.channel in self._exported_in else None
        if isinstance(piece, Entry):  # The same as below, only quicker, for nearly every line.
            return replace(piece, channel=self._new_place(piece.channel))
        return rewritten(piece, lambda value, role: self._new_place(value) if role is Role.CHANNEL else value)

    def _new_place(self, place: int) -> int:
        return self._channel if not place or place in self._shared else ELSEWHERE
