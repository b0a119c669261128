"""Who can see where an entry was made. What is not known to be visible counts as out of sight."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping

from bot.records.places import ELSEWHERE, Place


class ChannelDirectory:
    """What Discord says now of a server's channels. This one knows nothing, as for the host's commands."""

    def place(self, id_: int) -> Place | None:
        """A channel or thread as it is now, if that is known."""
        return None

    def can_see(self, id_: int) -> bool | None:
        """Whether the caller can see a channel or a private thread, if that is known."""
        return None

    def may_be_a_role(self, id_: int) -> bool:
        """False if the id is known to be no role's."""
        return True


class Sight:
    """A campaign's places, as Discord describes them now or else as they were when last played in."""

    def __init__(self, recorded: Mapping[int, Place], directory: ChannelDirectory) -> None:
        self._recorded, self._directory = recorded, directory
        self._places: dict[int, Place] = {}

    def _place(self, id_: int) -> Place:
        if id_ not in self._places:
            self._places[id_] = self._directory.place(id_) or self._recorded.get(id_) or Place(id_)
        return self._places[id_]

    def places(self) -> list[Place]:
        """Every recorded place and its channel, as well as each is known now, in order of id."""
        ids = {*self._recorded, *(self._place(id_).parent for id_ in self._recorded)} - {0}
        return [self._place(id_) for id_ in sorted(ids)]

    def _room(self, id_: int) -> Place:
        """The place that decides who sees this one. For a public thread, that is its channel."""
        place = self._place(id_)
        return self._place(place.parent) if place.parent and not place.private else place

    def reaches(self, place: int, here: int) -> bool:
        """Whether everyone who can see `here` can also see `place`."""
        if place == here:
            return True
        room, channel = self._room(place), self._place(self._place(here).parent or here)
        return room.id in (here, channel.id) or (room.access is not None and room.access.admits_all_of(channel.access))

    def can_see(self, place: int, here: int, user: int, has_role: Callable[[int], bool]) -> bool:
        """Whether the caller, who is in `here`, can see `place`."""
        if self.reaches(place, here):
            return True
        room = self._room(place)
        told = self._directory.can_see(room.id)
        return bool(room.access and room.access.admits(user, has_role)) if told is None else told

    def is_listed(self, place: int) -> bool:
        """Whether Discord lists a place now, which it does not if that is deleted, or is an archived thread."""
        return self._directory.place(place) is not None

    def shuts_out(self, place: int, user: int) -> bool:
        """Whether a place's permissions keep a user out whatever their roles, short of an administrator's."""
        room = self._place(self._place(place).parent or place)
        if not (access := room.access) or user in access.allowed:
            return False
        return user in access.denied or (
            access.default == "nobody" and not any(map(self._directory.may_be_a_role, access.allowed))
        )

    def is_closed_to(self, place: int, users: Collection[int]) -> bool:
        """Whether a place's channel is closed to the server at large, and lets in none of these users by name."""
        room = self._room(place)
        if room.private or not self.is_listed(room.id):
            return False
        return not room.access or (room.access.default != "everyone" and set(room.access.allowed).isdisjoint(users))

    def apart_from_the_table(self, authors: Iterable[tuple[int, int]], gms: Collection[int]) -> frozenset[int]:
        """The places that not all of the players can see. `authors` pairs each place with each user who acted there.

        The table is wherever most players have acted, and any place that lets in more people than that. Where there
        are several such, a place has to be visible from each.
        """
        players: dict[int, set[int]] = defaultdict(set)
        places = set()
        for place, user in authors:
            if place:
                places.add(place)
                players[self._room(place).id] |= {user} - {0, *gms}
        players.pop(ELSEWHERE, None)
        most = max(map(len, players.values()), default=0)
        tables = [room for room, acted in players.items() if len(acted) == most]

        tables += [room for room in players if any(self.reaches(room, table) for table in tables)]

        def is_shared(place: int) -> bool:
            room = self._room(place)
            # Where Discord does not say who can see a channel, it is enough that the same players have met there.
            met = players.get(room.id, set()) if not room.access and not room.private else set()
            return all(self.reaches(place, table) or (len(met) > 1 and met == players[table]) for table in tables)

        return frozenset(place for place in places if place == ELSEWHERE or not is_shared(place))
