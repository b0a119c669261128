"""Moving an archive's records and entries from the channels that they were made in to the one that imports them."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from bot.records.campaigns import MAIN_PARTY, Campaign, Party, SetDifficulty
from bot.records.entries import Entry
from bot.records.fights import Fight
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
        self._parties: dict[int, int] = {}
        """By channel."""

    def take(self, piece: Piece) -> None:
        """Note a record's or an entry's channel. Channels past the memory limit are ignored, and so stay private."""
        if isinstance(piece, Entry) and len(self._authors) < MOST_LIVE:
            self._authors.add((piece.channel, piece.user))
        elif isinstance(piece, Place) and len(self._places) < MOST_LIVE:
            self._places[piece.id] = piece
            self._authors.add((piece.id, 0))
        elif isinstance(piece, Campaign):
            self._gms = piece.gms
        elif isinstance(piece, Party) and len(self._parties) < MOST_LIVE:
            self._parties[piece.channel] = piece.id

    def party_in(self, channels: Sequence[int]) -> int:
        """The party that played in the innermost of these places to have one."""
        return next((self._parties[each] for each in channels if each in self._parties), MAIN_PARTY)

    def shared(self, directory: ChannelDirectory) -> set[int]:
        """The places that the whole table could see."""
        apart = Sight(self._places, directory).apart_from_the_table(self._authors, self._gms)
        return {place for place, _ in self._authors} - apart


class Relocation:
    """Moves what every player could see to the importing channel. Only its authors and the GMs see the rest."""

    def __init__(self, shared: Collection[int], exported_in: Collection[int], party: int, channel: int) -> None:
        """`party` is the one that played where the archive was made."""
        self._shared, self._exported_in, self._party, self._channel = shared, exported_in, party, channel

    def moved(self, piece: Piece) -> Piece | None:
        """The piece as the new campaign holds it, or None if it stays behind."""
        if isinstance(piece, Place):
            return None
        if isinstance(piece, SetDifficulty):
            return replace(piece, channel=self._channel) if piece.channel in self._exported_in else None
        # One channel holds one party. The others wait until /session start gives each a place again.
        if isinstance(piece, Party):
            return replace(piece, channel=self._channel if piece.id == self._party else ELSEWHERE)
        if isinstance(piece, Fight) and piece.party != self._party:
            return replace(piece, channel=ELSEWHERE)
        if isinstance(piece, Entry):  # The same as below, only quicker, for nearly every line.
            return replace(piece, channel=self._new_place(piece.channel))
        return rewritten(piece, lambda value, role: self._new_place(value) if role is Role.CHANNEL else value)

    def _new_place(self, place: int) -> int:
        return self._channel if not place or place in self._shared else ELSEWHERE
