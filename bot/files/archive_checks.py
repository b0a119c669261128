"""Checking an archive's records and entries, which anyone may have written, before the bot relies on them.

Decoding has checked their types. Here they have to be in range, fit together, and get through a rehearsal.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.files import log_lines
from bot.records.actions import AnyRecord, Change
from bot.records.base import Who
from bot.records.campaigns import ONLY, Campaign, Scene, Server, Session
from bot.records.characters import Character, Player, Status
from bot.records.entries import Contest, Entry, PlainDice, Roll, Viewer
from bot.records.places import Person
from bot.records.requests import Deadline, Fight, Request
from bot.storage.store import Store
from bot.table.core.acts import THE_CLOCK, Act, Caller
from bot.table.core.snapshot import MOST_LIVE, ServerState, Table
from bot.table.fights import blows, turn_order
from bot.table.fights.game import is_wfrp
from bot.table.rolls import answering, outcomes, requests, seats
from rules.dice import SystemDice
from rules.errors import Refusal
from rules.games import GAMES
from rules.names import fold
from rules.sheet import Sheet
from rules.sheet_reading.text import LONGEST_NAME
from rules.targets import Attempt, Result, Roller, Target
from rules.wfrp2e import attacks

Draw = Callable[[Table, Request | Fight], object]
"""Draws a record's cards."""

LONGEST_TEXT = 8000
"""Above all that Discord lets anyone type into one option or box."""
LAST_ID = 2**62
"""Ids are times in nanoseconds. A clock can be wrong by years, and this leaves room for all ids that follow."""

_IDS = ("id", "character", "action", "card", "replaces", "refers", "decision", "foe", "request", "setting", "last_blow")
_DISCORD_IDS = ("user", "owner", "by", "confidant", "person", "gms", "gm_roles", "channel", "home")
_NAMED_BY_DISCORD = (Player, Person)
_RANGES = {
    **dict.fromkeys(_DISCORD_IDS, range(2**63)),
    **dict.fromkeys(("at", "due", "started", "ended"), range(2**33)),
    **dict.fromkeys(_IDS, range(LAST_ID)),
}
_ANY_NUMBER = range(-(2**53), 2**53)
"""All that Discord lets anyone give as an option."""
_SEATS = {"test": (1,), "contest": (2,), "attack": (2,), "call": range(1, requests.MOST_SEATS + 1)}


class Flaw(Exception):
    """What is wrong with one line, as a clause."""


def _is_valid(sheet: Sheet) -> bool:
    """Numbers that change in play are left to their pools. Each skill has to give a target, or a reason for none."""
    game = GAMES[sheet.system]
    in_play = {pool.number for pool in game.pools(sheet, {}).values()}
    game.layout.check(replace(sheet, numbers={key: n for key, n in sheet.numbers.items() if key not in in_play}))
    for skill in sheet.skills:
        with suppress(Refusal):
            game.target(Roller(sheet), Attempt(skill))
    return bool(game.layout.dump(sheet))


def _is_whole(request: Request) -> bool:
    attack = request.blow.attack if request.blow else None
    return (
        len(request.seats) in _SEATS[request.form]
        and request.winner in (None, 0, 1)
        and (request.form == "contest" or not (request.decision or request.stalemate))
        and (request.form == "call" or not request.due)
        and (request.form == "attack") == bool(attack)
        and (not attack or (attack.action in attacks.ACTIONS and set(attack.situations) <= set(attacks.SITUATIONS)))
    )


_SOUND: dict[type, Callable[[Any], object]] = {
    Who: lambda it: 0 < len(it.name) <= 100,
    Sheet: _is_valid,
    Target: lambda it: 2 <= it.sides <= 100 and it.lowest in (0, 1) and (it.terms or not it.rolled),
    Result: lambda it: it.degrees >= 0 and (it.face is None or it.face in it.target.faces),
    Contest: lambda it: len(it.sides) == 2 and it.winner in (None, 0, 1),
    Roll: lambda it: not it.game or it.game in GAMES,
    PlainDice: lambda it: it.throws,
    Request: _is_whole,
    Fight: lambda it: len(it.fighters) <= turn_order.MOST_FIGHTERS and 0 <= it.up < max(1, len(it.fighters)),
    Session: lambda it: it.id == it.number > 0,
    Scene: lambda it: it.id == ONLY,
    Status: lambda it: min(it.pools.values(), default=0) >= 0,
    Change: lambda it: isinstance(it.record, Character) and it.key == Change(it.before or it.after, None).key,
    Campaign: lambda it: (
        it.id == ONLY
        and 0 < len(it.name.strip()) <= len(it.name) <= LONGEST_NAME
        and it.system in GAMES
        and all(abs(value) <= 100 for value in it.house_rules.values())
    ),
}


class ArchiveCheck:
    """Takes an archive's lines in order. The live records come first, since the rest are judged against them."""

    def __init__(self, campaign: int, store: Store, draw: Draw) -> None:
        self._campaign, self._store, self._draw = campaign, store, draw
        self._live: list[AnyRecord] = []
        self._table: Table | None = None
        self._last: dict[tuple[type, bool], int] = {}
        self.entries = 0
        self.last_id = 0
        """The highest id met. The campaign's new ones have to follow it."""

    def admit(self, piece: AnyRecord | Change | Entry) -> None:
        with _rehearsing("it"):
            self._check(piece, "")
            if isinstance(piece, Entry):
                self._admit_entry(piece)
            elif isinstance(piece, Change):
                self.finish()
            else:
                self._admit_record(piece)

    @property
    def table(self) -> Table:
        return self._table or self.finish()

    def finish(self) -> Table:
        """No more live records may follow."""
        if not self._table:
            self._table = Table.of(self._campaign, self._live)
            _check_together(self._table)
            for record in self._live:
                self._rehearse(record)
        return self._table

    def _check(self, value: Any, field: str) -> None:
        if isinstance(value, str):
            if len(value) > LONGEST_TEXT:
                raise Flaw(f"its {field} is too long")
        elif isinstance(value, int):
            if int(value) not in _RANGES.get(field, _ANY_NUMBER):
                raise Flaw(f"its {field} is out of range")
            if field == "id":
                self.last_id = max(self.last_id, value)
        elif isinstance(value, Struct):
            for name in value.__struct_fields__:
                if each := getattr(value, name):
                    self._check(each, "user" if name == "id" and isinstance(value, _NAMED_BY_DISCORD) else name)
            if (sound := _SOUND.get(type(value))) and not sound(value):
                raise Flaw(f"its {type(value).__name__.lower()} is not one that could come about in play")
        elif value:
            for each in (*value, *value.values()) if isinstance(value, dict) else value:
                self._check(each, field)

    def _in_order(self, kind: type, live: bool, id_: int) -> None:
        if id_ <= self._last.get((kind, live), -1):
            raise Flaw("it is repeated or out of order")
        self._last[kind, live] = id_

    def _admit_entry(self, entry: Entry) -> None:
        self._in_order(Entry, False, entry.id)
        if entry.session and not self.table.get(Session, entry.session):
            raise Flaw("its session is missing")
        log_lines.line(entry, self.table, Viewer(gm=True))
        self.entries += 1

    def _admit_record(self, record: AnyRecord) -> None:
        kind = type(record)
        self._in_order(kind, record.live, record.id)
        if hasattr(record, "user"):
            raise Flaw("it holds someone's own form")
        if not record.live:
            if self.table.get(kind, record.id):
                raise Flaw("it is repeated")
            if isinstance(record, Deadline) and (request := self.table.get(Request, record.id)) and not request.due:
                raise Flaw("it is the deadline of a card that has none")
            self._rehearse(record)
        elif self._table:
            raise Flaw("it is out of order")
        else:
            self._live.append(record)
            if len(self._live) > MOST_LIVE:
                raise Flaw(f"a campaign cannot hold more than {MOST_LIVE:,} records in play")

    def _rehearse(self, record: AnyRecord) -> None:
        """Draw its card and play it out, in an action that is thrown away."""
        if not isinstance(record, Request | Fight):
            return
        table = self.table
        with _rehearsing(f"the card {record.id}"):
            self._draw(table, record)
            if isinstance(record, Request):
                caller, server_state = Caller(THE_CLOCK, "", 0, (0,), 0), ServerState(Server(0), {}, 0)
                with suppress(Refusal):
                    self._draw(table, _play_out(Act(caller, server_state, table, self._store, SystemDice()), record))


def _play_out(act: Act, request: Request) -> Request:
    if request.blow:
        if not is_wfrp(act):
            return request  # From before the campaign changed its game.
        return blows.settle(act, blows.defend(act, request, None))
    for seat in request.seats:
        with suppress(Refusal):
            seats.target_of(act.table, seat.who, replace(seat.attempt, allowed=True))
    return answering.roll_missing(act, request) if request.waiting else outcomes.settle(act, request)


def _check_together(table: Table) -> None:
    game, cast = table.game, table.all(Character).values()
    if any(character.sheet.system != game.key for character in cast):
        raise Flaw("a character is from another game")
    if len({fold(character.name) for character in cast}) < len(cast):
        raise Flaw("two characters share a name")
    if not all(set(status.conditions) <= set(game.conditions) for status in table.all(Status).values()):
        raise Flaw("a condition is not one of the game's")
    if len(table.all(Fight)) > 1 or sum(each.ended is None for each in table.all(Session).values()) > 1:
        raise Flaw("two fights or two sessions are under way at once")


@contextmanager
def _rehearsing(what: str) -> Iterator[None]:
    """Whatever goes wrong now would otherwise go wrong in the middle of a game."""
    try:
        yield
    except Flaw:
        raise
    except Refusal as refusal:
        raise Flaw(str(refusal).partition(". ")[0].rstrip(".")) from None
    except Exception as error:
        raise Flaw(f"{what} could not have come about in play") from error
