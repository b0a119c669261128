"""A user's access to a campaign: a `Visit` only reads it, and an `Act` may change it."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from msgspec import Struct

from bot.records.actions import Action, Change, Unsent, kind_of
from bot.records.base import Note, Record, Who
from bot.records.campaigns import ONLY, Campaign, Server
from bot.records.characters import Character, Departed
from bot.records.entries import Audience, Content, Entry, Viewer
from bot.records.fights import Fight
from bot.records.places import Person, Place
from bot.records.requests import Request
from bot.storage import log
from bot.storage.store import Commit, Store
from bot.table.core.sight import ChannelDirectory, Sight
from bot.table.core.snapshot import MOST_LIVE, R, ServerState, Table
from rules.dice import Dice
from rules.errors import Refusal
from rules.language import ENGLISH, Message
from rules.roles import Role, with_role
from rules.ruleset import Ruleset

THE_CLOCK = 0
"""The user id of a deadline, which acts with a GM's authority."""


Chooser = Callable[[list[Entry]], Iterable[Entry]]
"""Picks some of a card's entries."""


def _no_roles(role: int) -> bool:
    return False


class Caller(Struct, frozen=True):
    user: int
    name: str
    server: int
    """Zero in a DM or a user-installed app, where nothing is stored."""
    channels: tuple[int, ...]
    """Innermost first: thread, channel, category."""
    now: int
    interaction: int | None = None
    manages_server: bool = False
    has_role: Callable[[int], bool] = _no_roles
    language: str = ENGLISH
    directory: ChannelDirectory = ChannelDirectory()
    names: Mapping[int, str] = {}
    """The users and roles that the command names."""
    token: str | None = None
    """The interaction's token, or empty for a deadline. None means that no result is to be posted."""
    tapped: int = 0
    """The message whose button or menu was used."""
    without_bot: bool | None = None
    """Whether the server lacks the bot user. None unless the caller came through Discord."""
    server_language: str = ENGLISH
    """The language for a new campaign: the server's own, if there is a catalogue for it."""
    gone: frozenset[int] = frozenset()
    """The parties' places that no longer exist. Only commands for a whole party find that out."""

    @property
    def channel(self) -> int:
        return self.channels[0]


def _is_gm(caller: Caller, campaign: Campaign) -> bool:
    if caller.user == THE_CLOCK:
        return True
    if not campaign.gms and not campaign.gm_roles:
        return caller.manages_server
    return caller.user in campaign.gms or any(map(caller.has_role, campaign.gm_roles))


def _is_reversible(change: Change) -> bool:
    """Whether undo reverses this change. It skips preferences, unless one was deleted along with its character."""
    record = change.record
    return record.undoable or (change.after is None and record.id in with_role(record, Role.OF_CHARACTER))


class Visit:
    def __init__(self, caller: Caller, server_state: ServerState, table: Table, store: Store) -> None:
        self.caller = caller
        self.server_state = server_state
        self.table = table.seen_from(*caller.channels)
        self.store = store
        self.gm = _is_gm(caller, table.campaign)
        self._fetched: dict[tuple[type, int], Record | None] = {}

    @property
    def game(self) -> Ruleset:
        return self.table.game

    @cached_property
    def sight(self) -> Sight:
        return Sight(self.table.all(Place), self.caller.directory)

    def can_see(self, place: int) -> bool:
        """Whether the caller may know what happened in a channel or thread. Nothing is kept from a GM."""
        caller = self.caller
        return self.gm or self.sight.can_see(place, caller.channel, caller.user, caller.has_role)

    def is_as_good_as(self, place: int) -> bool:
        """Whether the same people see the caller's channel and this one."""
        return self.may_tell_of(place) and self.sight.reaches(self.caller.channel, place)

    @property
    def fight(self) -> Fight | None:
        """The fight under way, if the caller can see where it is."""
        fight = self.table.fight
        return fight if fight and self.can_see(fight.channel) else None

    def may_tell_of(self, place: int) -> bool:
        """Whether what happened in a channel or thread may be posted where the caller is."""
        return self.sight.reaches(place, self.caller.channel)

    @cached_property
    def viewer(self) -> Viewer:
        """The caller, as a reader of the log."""
        return Viewer(self.caller.user, self.gm, self._places_failing(self.can_see))

    @cached_property
    def onlookers(self) -> Viewer:
        """Everyone in the caller's channel, as a reader of the log."""
        return Viewer(shut_out=self._places_failing(self.may_tell_of))

    def _places_failing(self, test: Callable[[int], bool]) -> frozenset[int]:
        return frozenset([place for place in self.table.all(Place) if not test(place)])

    def require_gm(self, cause: Message) -> None:
        """Refuse anyone but a GM. `cause` is a whole sentence, as in "Only a GM can end a fight"."""
        if not self.gm:
            raise Refusal("{cause} /campaign show lists this campaign's GMs.", cause=cause)

    @property
    def places(self) -> tuple[int, ...]:
        """The thread, channel and category whose difficulties apply, innermost first."""
        return self.caller.channels

    def owns(self, who: Who) -> bool:
        """Whether the caller plays this character. A character without an owner belongs to the GMs."""
        character = self.table.get(Character, who.character)
        owner = character.owner if character else who.user
        return owner == self.caller.user if owner else self.gm

    def controls(self, who: Who) -> bool:
        return self.owns(who) or self.gm

    async def fetch(self, kind: type[R], id_: int) -> R | None:
        """A record, whether or not it is live."""
        if live := self.table.get(kind, id_):
            return live
        if (kind, id_) not in self._fetched:
            self._fetched[kind, id_] = await self.store.fetch(self.table.id, kind, id_)
        found = self._fetched[kind, id_]
        return found if isinstance(found, kind) else None


class Act(Visit):
    """Gathers one action's changes and entries. `table` shows them at once; nobody else sees them until the commit."""

    def __init__(self, caller: Caller, server_state: ServerState, table: Table, store: Store, dice: Dice) -> None:
        super().__init__(caller, server_state, table, store)
        self.dice = dice
        self.table_before = self.table
        self.id = self.card = self.new_id()
        """`card` is the request that this action's entries belong to."""
        self.place = caller.channel
        """The channel or thread that its entries belong to. For a tap, that is where the card was made."""
        self.unsent: Unsent | None = None
        """The public result that has yet to be posted. `commit` sets it, if the action has one."""
        self.changes: dict[tuple[type, int], Change] = {}
        self.entries: list[Entry] = []
        self.server: Server | None = None
        self.undoes: tuple[int, ...] = ()
        self.spares: tuple[tuple[Action, list[int]], ...] = ()
        """The parts of the undone actions that stand, each as a new action with the ids of its entries."""
        self.reinstates_from = 0
        """The oldest card that the undone actions concerned."""
        self.cancelling: dict[int, list[Chooser]] = {}
        """By card, what picks the entries that this action cancels."""
        self.reveals = 0
        self.moves = 0
        """A card whose earlier entries come to this action's place."""

    @property
    def places(self) -> tuple[int, ...]:
        if self.place == self.caller.channel:
            return self.caller.channels
        return self.place, (self.table.get(Place, self.place) or Place(self.place)).parent

    def new_id(self) -> int:
        """Make an id from the time in nanoseconds. Unlike a counter, it leaves no gap that betrays a secret roll."""
        server_state, now = self.server_state, time.time_ns()
        server_state.ahead = max(server_state.ahead, server_state.last_id + 1 - now)
        server_state.last_id = now + server_state.ahead
        return server_state.last_id

    def take_up(self, card: int, place: int) -> None:
        """Attach this action's entries to a card. They belong to its party, and to those who see its channel."""
        self.card, self.place = card, place
        fight = self.table.get(Fight, card)
        self.table = self.table.seen_by(fight.party) if fight else self.table.seen_from(*self.places)

    @contextmanager
    def on(self, card: int, place: int) -> Iterator[None]:
        """Like `take_up`, but only for the entries that are made within the block."""
        own = self.card, self.place
        self.take_up(card, place)
        try:
            yield
        finally:
            self.take_up(*own)

    def bring_here(self, card: int) -> None:
        """Move a card and all its entries to the caller's channel, because a GM has chosen to show it there."""
        self.card = self.moves = card
        self.place = self.caller.channel

    def entry_id(self) -> int:
        """The id for the next entry. An action's first entry shares its id."""
        return self.new_id() if self.entries else self.id

    def log(self, content: Content, audience: Audience = Audience.PUBLIC, confidant: int = 0, id_: int = 0) -> Entry:
        caller, session = self.caller, self.table.session
        entry = Entry(
            id_ or self.entry_id(),
            self.id,
            self.card,
            caller.now,
            caller.user,
            self.place,
            session.id if session else 0,
            content,
            audience,
            confidant,
        )
        self.entries.append(entry)
        return entry

    def cancel(self, choose: Chooser) -> None:
        """Mark some earlier entries of the present card as no longer holding. They are looked up at the commit."""
        self.cancelling.setdefault(self.card, []).append(choose)

    async def cancelled(self) -> list[int]:
        """The ids of the entries that `cancel` asked for. No entry is offered to two choosers."""
        ids: list[int] = []
        for card, choosers in self.cancelling.items():
            standing = await log.of_card(self.store, self.table.id, card)
            for choose in choosers:
                ids += [each.id for each in choose([each for each in standing if each.id not in ids])]
        return ids

    def note(self, text: str) -> Note | None:
        """A note or a reason that the caller has written, unless it is empty."""
        return Note(text, self.caller.user) if text else None

    def put(self, record: R) -> R:
        """Store a new record, or a new version of one."""
        self._change(kind_of(record), record.id, record)
        return record

    def drop(self, record: Record) -> None:
        """Delete a record. A character takes with it all that exists only for it."""
        self._fetched.setdefault((kind_of(record), record.id), record)
        self._change(kind_of(record), record.id, None)
        if isinstance(record, Character):
            for each in self.table.belonging_to(record.id):
                self.drop(each)
            if record.owner:
                self.put(Departed(record.id, record.sheet, record.owner))

    def _change(self, kind: type, id_: int, after: Any) -> None:
        earlier = self.changes.pop((kind, id_), None)
        before: Any = earlier.before if earlier else self.table.get(kind, id_) or self._fetched.get((kind, id_))
        if before != after:
            self.changes[kind, id_] = Change(before, after)
        current = earlier.after if earlier else before
        if current or after:
            self.table = self.table.after(Change(current, after))
        self._fetched[kind, id_] = after

    def commit(self) -> Commit | None:
        """What to store, if anything."""
        if not self.caller.server or not (self.changes or self.entries or self.server or self.moves):
            return None
        self._note_who_and_where()
        is_new = self.table.id not in self.server_state.tables
        if is_new and self.table.id == self.caller.server and (campaign := self.table.get(Campaign, ONLY)):
            self.changes[Campaign, ONLY] = Change(None, campaign)  # So that it keeps the language it began with.
        if self.changes and self.table.size > max(MOST_LIVE, self.table_before.size):
            raise Refusal("This campaign holds as much as one can. Close old cards, or delete characters.")
        if self.caller.token is not None and self._has_public_result():
            self.unsent = Unsent(self.id, self.table.id, self.card, self.caller.token, self.caller.tapped)
        changes = self.changes.values()
        # Undo finds an action by its entries, so one that has none needs no record of what it changed.
        reversible = tuple(filter(_is_reversible, changes)) if self.entries and not self.undoes else ()
        return Commit(
            self.table.id,
            Action(self.id, reversible),
            self.caller.interaction,
            changes,
            self.entries,
            self.server,
            self.caller.server if is_new else 0,
            self.undoes,
            self.reveals,
            self.unsent,
            (self.moves, self.place) if self.moves else None,
            reinstates_from=self.reinstates_from,
            spares=self.spares,
        )

    def _note_who_and_where(self) -> None:
        caller, table = self.caller, self.table
        if caller.name and self.entries:
            for id_, name in {**caller.names, caller.user: caller.name}.items():
                if (known := table.get(Person, id_)) is None or known.name != name:
                    self.put(Person(id_, name))
        id_ = caller.channel if self.place == caller.channel else 0
        while id_:
            place = caller.directory.place(id_) or Place(id_)
            if caller.user and place != table.get(Place, id_):
                self.put(place)
            id_ = place.parent

    def _has_public_result(self) -> bool:
        if any(entry.is_open and entry.content.announced for entry in self.entries):
            return True
        change = self.changes.get((Request, self.card))
        return bool(change and change.before and isinstance(change.after, Request) and not change.after.private)
