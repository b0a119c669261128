"""A campaign at one moment."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from math import inf
from operator import attrgetter
from typing import Any, TypeVar

from msgspec.structs import replace

from bot.records.actions import AnyRecord, Change, kind_of
from bot.records.base import Record
from bot.records.campaigns import MAIN_PARTY, ONLY, Campaign, Party, Scene, Server, Session
from bot.records.characters import Character, Mark, Status
from bot.records.fights import Fight
from bot.records.places import Person, Place
from bot.records.requests import Request
from rules.games import DEFAULT_GAME, GAMES
from rules.language import ENGLISH, speaking, spoken
from rules.names import Names, fold
from rules.roles import Role, fields_with, with_role
from rules.ruleset import Ruleset
from rules.sheet import Pool, Sheet
from rules.targets import LASTING, Roller, Term

R = TypeVar("R", bound=Record)
_NOTHING: Mapping[int, Any] = {}
MOST_LIVE = 50_000
"""The records that one campaign keeps in memory, whether they came from play or from an archive."""
DEFAULT_CAMPAIGN = Campaign(ONLY, "", DEFAULT_GAME)


class CharacterIndex:
    """A campaign's characters, indexed."""

    def __init__(self, characters: Collection[Character]) -> None:
        self.by_name = {fold(each.name): each for each in sorted(characters, key=attrgetter("npc"))}
        """The characters by folded name, with player characters first."""
        self.by_owner: dict[int, list[Character]] = {}
        """The player characters, with those that nobody has under 0."""
        for character in characters:
            if not character.npc:
                self.by_owner.setdefault(character.owner, []).append(character)

    @cached_property
    def names(self) -> Names:
        return Names.chosen(self.by_name)


class Table:
    """A campaign's live records. It never changes: an action makes a new one, which replaces it once committed.

    It is seen from one party's place, which decides its `scene`, `session` and `fight`.
    """

    def __init__(
        self,
        id_: int,
        records: Mapping[type, Mapping[int, Any]],
        index: CharacterIndex | None = None,
        party: int = MAIN_PARTY,
    ) -> None:
        self.id = id_
        self.party = party
        self._views: dict[int, Table] = {}
        self._records = records
        self._index = index
        self._rollers: dict[int, Roller] = {}
        self._pools: dict[int, Mapping[str, int]] = {}
        self.campaign = self.get(Campaign, ONLY) or DEFAULT_CAMPAIGN
        self.game: Ruleset = GAMES[self.campaign.system]

    def in_public(self, *, unless: bool = False) -> AbstractContextManager[None]:
        """Speak the campaign's language within a block, for words that everyone will read."""
        return nullcontext() if unless or spoken() == self.campaign.language else speaking(self.campaign.language)

    @classmethod
    def of(cls, id_: int, records: Iterable[AnyRecord] = ()) -> "Table":
        by_kind: dict[type, dict[int, AnyRecord]] = {}
        for record in sorted(records, key=lambda record: record.id):
            by_kind.setdefault(kind_of(record), {})[record.id] = record
        return cls(id_, by_kind)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle its records, and nothing that has been worked out from them."""
        return Table, (self.id, self._records, None, self.party)

    def for_wording(self) -> "Table":
        """Only what it takes to word a log entry, which is quick to send to the worker however large the cast is."""
        return Table(self.id, {kind: self._records.get(kind, {}) for kind in (Campaign, Person)})

    def all(self, kind: type[R]) -> Mapping[int, R]:
        return self._records.get(kind, _NOTHING)

    def get(self, kind: type[R], id_: int) -> R | None:
        return self._records.get(kind, _NOTHING).get(id_)

    def after(self, change: Change) -> "Table":
        kind, id_ = change.key
        records: dict[int, Record] = dict(self.all(kind))
        if change.after and change.after.live:
            records[id_] = change.after
        elif records.pop(id_, None) is None:
            return self
        return Table(self.id, {**self._records, kind: records}, None if kind is Character else self._index, self.party)

    def seen_by(self, party: int) -> "Table":
        """The same records, seen from a party's place."""
        if party != self.party and party not in self._views:
            self._views[party] = Table(self.id, self._records, self._index, party)
        return self._views.get(party, self)

    def party_in(self, *channels: int) -> int:
        """The party that plays in the first of these places to have one. A thread follows its channel."""
        if not (parties := self.all(Party)):
            return MAIN_PARTY
        by_channel = {each.channel: each.id for each in parties.values()}
        parents = [place.parent for each in channels if (place := self.get(Place, each))]
        return next((by_channel[each] for each in (*channels, *parents) if each in by_channel), MAIN_PARTY)

    def seen_from(self, *channels: int) -> "Table":
        """The same records, seen by the party that plays in these places."""
        return self.seen_by(self.party_in(*channels))

    @cached_property
    def _parties_by_member(self) -> dict[int, int]:
        return {member: each.id for each in self.all(Party).values() for member in each.members}

    def party_of(self, character: int) -> int:
        """The party that a character is a member of."""
        return self._parties_by_member.get(character, MAIN_PARTY)

    def fight_of(self, character: int) -> Fight | None:
        """The fight that a character is in."""
        return next((each for each in self.all(Fight).values() if each.place_of(character)), None)

    def time_of(self, character: int) -> Scene:
        """The time that a character lives by: their fight's, else their party's. An NPC has this place's."""
        if fight := self.fight_of(character):
            return self.scene_of(fight.party)
        found = self.get(Character, character)
        return self.scene_of(self.party_of(character)) if found and not found.npc else self.scene

    def scene_of(self, party: int) -> Scene:
        """Where a party's time stands."""
        return self.get(Scene, party) or Scene(party)

    def belonging_to(self, character: int) -> list[Record]:
        """The records that exist only for this character."""
        # Only requests come in several types, each with its own fields.
        kinds = [kind for kind in self._records if kind is Request or fields_with(kind, Role.OF_CHARACTER)]
        every = (record for kind in kinds for record in self._records[kind].values())
        return [record for record in every if character in with_role(record, Role.OF_CHARACTER)]

    @property
    def size(self) -> int:
        """The number of its records."""
        return sum(map(len, self._records.values()))

    @property
    def index(self) -> CharacterIndex:
        self._index = self._index or CharacterIndex(self.all(Character).values())
        return self._index

    @cached_property
    def scene(self) -> Scene:
        return self.scene_of(self.party)

    @cached_property
    def session(self) -> Session | None:
        return next(
            (each for each in self.all(Session).values() if each.ended is None and each.party == self.party), None
        )

    @property
    def fight(self) -> Fight | None:
        return next((each for each in self.all(Fight).values() if each.party == self.party), None)

    def status(self, character: int) -> Status:
        return self.get(Status, character) or Status(character)

    def holds(self, character: int, mark: Mark) -> bool:
        """Whether a mark's time has yet to run out."""
        if mark.lasts == "round":
            return mark.since > self.scene_of(mark.party).round_began
        if mark.lasts in ("rounds", "days"):
            return self.time_left(mark) > 0
        if mark.lasts == "turn" and (fight := self.fight_of(character)) and (fighter := fight.place_of(character)):
            return mark.since > (fighter.turn or 0)
        return True

    def time_left(self, mark: Mark) -> int:
        """The rounds or the days that a mark still lasts, if it is counted in either."""
        scene = self.scene_of(mark.party)
        return max(0, mark.until - (scene.days if mark.lasts == "days" else scene.rounds))

    def marks(self, character: int, *, apparent: bool = False) -> list[Mark]:
        """The marks that hold on a character or, if `apparent`, those that would had there been no secret rolls."""
        status = self.get(Status, character)
        if not status or not status.marks:
            return []
        ignored, known = "unseen" if apparent else "lingering", self.game.conditions.known
        held = [each for each in status.marks if each.secrecy != ignored and self.holds(character, each)]
        names = {each.condition for each in held}
        return [each for each in held if each.condition not in known or known[each.condition].gives_way_to not in names]

    def conditions(self, character: int, *, apparent: bool = False) -> tuple[str, ...]:
        """The names of the `marks`. They are sorted, since their order could tell of a secret."""
        return tuple(sorted({each.condition for each in self.marks(character, apparent=apparent)}))

    def is_dead(self, character: int, since_before: float = inf) -> bool:
        """Whether a critical or the GM has killed a character and, given an id, did so before it."""
        dead = self.game.conditions.dead
        return any(each.condition == dead and each.since < since_before for each in self.marks(character))

    def is_able(self, character: int) -> bool:
        """Whether no condition keeps a character from attacking, casting and healing."""
        return self.game.conditions.out_of_action.isdisjoint(self.conditions(character))

    def roller(self, character: int) -> Roller:
        """A character as the rules see them. An unknown id gives a roller with a blank sheet."""
        if character not in self._rollers:
            found = self.get(Character, character)
            sheet = found.sheet if found else Sheet(self.game.key, "")
            modifiers = tuple(
                Term(LASTING, each.modifier, each.condition) for each in self.marks(character) if each.modifier
            )
            self._rollers[character] = Roller(sheet, self.conditions(character), self.campaign.house_rules, modifiers)
        return self._rollers[character]

    def pool_rules(self, character: Character) -> Mapping[str, Pool]:
        return self.game.pools(character.sheet, self.status(character.id).pools)

    def pools(self, character: Character, *, apparent: bool = False) -> Mapping[str, int]:
        """What is in each pool or, if `apparent`, what would be had there been no secret rolls."""
        status = self.status(character.id)
        if character.id not in self._pools:
            rules = self.pool_rules(character).items()
            self._pools[character.id] = {
                name: _within(pool, status.pools.get(name, pool.start)) for name, pool in rules
            }
        pools = self._pools[character.id]
        if apparent and status.concealed:
            return {name: value + status.concealed.get(name, 0) for name, value in pools.items()}
        return pools


def _within(pool: Pool, value: int) -> int:
    return min(value, pool.start) if pool.capped else value


class ServerState:
    """A server and its campaigns."""

    def __init__(self, server: Server, tables: dict[int, Table], last_id: int, generation: int = 0) -> None:
        self.server = server
        self.generation = generation
        """The database's generation when this state was read."""
        self.tables = tables
        """The stored campaigns. The default campaign is not stored until its first action."""
        self.last_id = last_id
        self.ahead = 0
        """Nanoseconds by which new ids lead the clock, after a clock that was ahead has made earlier ones."""
        self.written = 0
        """Bytes written since `server.stored` was saved."""
        self.measured_at = -float("inf")

    def table_in(self, channels: Iterable[int], language: str = ENGLISH) -> Table:
        """The campaign of the innermost bound place, or else the default one, which if new has this language."""
        for channel in channels:
            if table := self.tables.get(self.server.bindings.get(channel, 0)):
                return table
        if default := self.tables.get(self.server.id):
            return default
        return Table.of(self.server.id, [replace(DEFAULT_CAMPAIGN, language=language)] if language != ENGLISH else [])

    @property
    def weight(self) -> int:
        """Its size in memory, in units of one character."""
        return 1 + sum(1 + len(table.all(Character)) for table in self.tables.values())
