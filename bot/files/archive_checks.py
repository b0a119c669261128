"""Checks an archive's records and entries before the bot relies on them, since anyone may have written the file.

Decoding has checked types and ranges. This checks that the records agree, and that each card can be drawn and played.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, cast

from msgspec.structs import replace

from bot.files import log_lines
from bot.records.actions import AnyRecord, kind_of
from bot.records.assaults import Assault, Hazard, Spellcasting
from bot.records.base import Who
from bot.records.campaigns import MAIN_PARTY, ONLY, Campaign, Party, Server, Session
from bot.records.characters import Character, Status
from bot.records.entries import Decision, Entry, PlainDice, Roll, Viewer
from bot.records.fights import Fight
from bot.records.random_tables import RandomTable
from bot.records.requests import Call, Contest, Deadline, Request, SingleTest
from bot.storage.store import Store
from bot.table.characters import conditions
from bot.table.core.acts import THE_CLOCK, Act, Caller
from bot.table.core.snapshot import MOST_LIVE, ServerState, Table
from bot.table.fights import blows, defences, turn_order
from bot.table.random_tables import keeping
from bot.table.rolls import answering, outcomes, requests, seats
from rules.dice import SystemDice
from rules.errors import Refusal
from rules.games import GAMES
from rules.language import Message, grouped
from rules.names import fold
from rules.roles import Role, rewritten
from rules.sheet import Sheet
from rules.sheet_reading.text import LONGEST_NAME
from rules.targets import Attempt, Result, Roller, Target

Draw = Callable[[Table, Request | Fight], object]
"""A function that draws a record's cards."""

_NO_STORE = cast(Store, None)
"""For an action that is only rehearsed. It awaits nothing, so it reads and writes nothing."""
_SEATS = {SingleTest: (1,), Contest: (2,), Call: range(1, requests.MOST_SEATS + 1)}


class Flaw(Exception):
    """What is wrong with one line of an archive, worded to follow "Line 3 of the archive cannot be used:"."""


def _is_valid(sheet: Sheet) -> bool:
    """Whether a sheet passes its game's checks, apart from numbers that change in play, and its skills work."""
    game = GAMES[sheet.system]
    in_play = {pool.number for pool in game.pools(sheet, {}).values()}
    game.layout.check(replace(sheet, numbers={key: n for key, n in sheet.numbers.items() if key not in in_play}))
    for skill in sheet.skills:
        with suppress(Refusal):
            game.target(Roller(sheet), Attempt(skill))
    return bool(game.layout.dump(sheet))


def _is_whole(request: Request) -> bool:
    return len(request.seats) in _SEATS[type(request)] and (
        not isinstance(request, Contest) or request.winner in (None, 0, 1)
    )


def _has_its_seats(assault: Assault) -> bool:
    is_spell = isinstance(assault, Spellcasting)
    return 0 < len(assault.seats) == 2 * len(assault.blows) + is_spell and len(assault.blows) <= blows.MOST


_SOUND: dict[type, Callable[[Any], object]] = {
    Who: lambda it: len(it.given) <= 100,
    Sheet: _is_valid,
    Target: lambda it: 2 <= it.sides <= 100 and it.lowest in (0, 1) and (it.terms or not it.rolled),
    Result: lambda it: it.face is None or it.face in it.target.faces,
    Decision: lambda it: len(it.about) == 2 and it.winner in (None, 0, 1),
    Roll: lambda it: not it.game or it.game in GAMES,
    PlainDice: lambda it: it.throws,
    RandomTable: keeping.is_sound,
    **dict.fromkeys(_SEATS, _is_whole),
    **dict.fromkeys((Assault, Spellcasting), _has_its_seats),
    Hazard: lambda it: _has_its_seats(it) and len(it.throws) == len(it.blows),
    Fight: lambda it: len(it.fighters) <= turn_order.MOST_FIGHTERS and (it.up or not it.fighters),
    Session: lambda it: it.id == it.number > 0,
    Campaign: lambda it: (
        it.id == ONLY
        and len(it.given) <= LONGEST_NAME
        and it.system in GAMES
        and all(abs(value) <= 100 for value in it.house_rules.values())
    ),
}
_UNSOUND: dict[type, Message] = {
    Who: Message("its character is not one that could come about in play"),
    Sheet: Message("its sheet is not one that could come about in play"),
    Target: Message("its target is not one that could come about in play"),
    Result: Message("its result is not one that could come about in play"),
    Decision: Message("its decision is not one that could come about in play"),
    Roll: Message("its roll is not one that could come about in play"),
    PlainDice: Message("its roll of plain dice is not one that could come about in play"),
    RandomTable: Message("its random table is not one that could come about in play"),
    SingleTest: Message("its test is not one that could come about in play"),
    Contest: Message("its contest is not one that could come about in play"),
    Assault: Message("its attack is not one that could come about in play"),
    Hazard: Message("its damage is not one that could come about in play"),
    Spellcasting: Message("its spell is not one that could come about in play"),
    Call: Message("its call is not one that could come about in play"),
    Fight: Message("its fight is not one that could come about in play"),
    Session: Message("its session is not one that could come about in play"),
    Campaign: Message("its campaign is not one that could come about in play"),
}


class ArchiveCheck:
    """Checks an archive's lines in order. Live records must come first, as the rest are checked against them."""

    def __init__(self, campaign: int, draw: Draw) -> None:
        self._campaign, self._draw = campaign, draw
        self._live: list[AnyRecord] = []
        self._table: Table | None = None
        self._last: dict[tuple[type, bool], int] = {}
        self.entries = 0
        self.last_id = 0
        """The highest id in the archive so far. Ids made after the import have to be higher."""

    def admit(self, piece: AnyRecord | Entry) -> None:
        with _rehearsing(Message("it could not have come about in play")):
            rewritten(piece, self._check)
            if isinstance(piece, Entry):
                self._admit_entry(piece)
            else:
                self._admit_record(piece)

    @property
    def table(self) -> Table:
        return self._table or self.finish()

    def finish(self) -> Table:
        """Check the live records together and return their table. Any later live record is refused."""
        if not self._table:
            self._table = Table.of(self._campaign, self._live)
            _check_together(self._table)
            for record in self._live:
                self._rehearse(record)
        return self._table

    def _check(self, value: Any, role: Role | None) -> Any:
        if role in (Role.ID, Role.OF_CHARACTER):
            self.last_id = max(self.last_id, value)
        elif (sound := _SOUND.get(type(value))) and not sound(value):
            raise Flaw(_UNSOUND[type(value)])
        return value

    def _in_order(self, kind: type, live: bool, id_: int) -> None:
        if id_ <= self._last.get((kind, live), -1):
            raise Flaw(Message("it is repeated or out of order"))
        self._last[kind, live] = id_

    def _admit_entry(self, entry: Entry) -> None:
        self._in_order(Entry, False, entry.id)
        if entry.session and not self.table.get(Session, entry.session):
            raise Flaw(Message("its session is missing"))
        log_lines.line(entry, self.table, Viewer(gm=True))
        self.entries += 1

    def _admit_record(self, record: AnyRecord) -> None:
        kind = kind_of(record)
        self._in_order(kind, record.live, record.id)
        if not record.archived:
            raise Flaw(Message("it holds someone's own form"))
        if not record.live:
            if self.table.get(kind, record.id):
                raise Flaw(Message("it is repeated"))
            if (
                isinstance(record, Deadline)
                and (request := self.table.get(Request, record.id))
                and not (isinstance(request, Call) and request.due)
            ):
                raise Flaw(Message("it is the deadline of a card that has none"))
            self._rehearse(record)
        elif self._table:
            raise Flaw(Message("it is out of order"))
        else:
            self._live.append(record)
            if len(self._live) > MOST_LIVE:
                raise Flaw(Message("a campaign cannot hold more than {most} records in play", most=grouped(MOST_LIVE)))

    def _rehearse(self, record: AnyRecord) -> None:
        """Draw a request's or a fight's card, and play a request to its end in an action that is never saved."""
        if not isinstance(record, Request | Fight):
            return
        table = self.table
        with _rehearsing(Message("the card {card} could not have come about in play", card=record.id)):
            self._draw(table, record)
            if isinstance(record, Request):
                caller, server_state = Caller(THE_CLOCK, "", 0, (0,), 0), ServerState(Server(0), {}, 0)
                with suppress(Refusal):
                    self._draw(table, _play_out(Act(caller, server_state, table, _NO_STORE, SystemDice()), record))


def _play_out(act: Act, request: Request) -> Request:
    if isinstance(request, Assault):
        # Without combat, it is from before the campaign changed its game.
        for index in range(len(request.blows)) if act.game.combat else ():
            answered = request if request.blows[index].defence else defences.defend(act, request, index, None)
            request = blows.settle(act, answered, index)
        return request
    for seat in request.seats:
        with suppress(Refusal):
            seats.target_of(act.table, seat.who, replace(seat.attempt, allowed=True))
    return answering.roll_missing(act, request) if request.waiting else outcomes.settle(act, request)


def _check_together(table: Table) -> None:
    game, characters = table.game, table.all(Character).values()
    if any(character.sheet.system != game.key for character in characters):
        raise Flaw(Message("a character is from another game"))
    if len({fold(character.name) for character in characters}) < len(characters):
        raise Flaw(Message("two characters share a name"))
    if any(len(mark.condition) > conditions.LONGEST_NAME for each in table.all(Status).values() for mark in each.marks):
        raise Flaw(Message("a condition's name is too long"))
    with _rehearsing(_UNSOUND[RandomTable]):
        keeping.check_together(table)
    running = [each for each in table.all(Session).values() if each.ended is None]
    for parties in ([each.party for each in table.all(Fight).values()], [each.party for each in running]):
        if len(set(parties)) < len(parties):
            raise Flaw(Message("two fights or two sessions are under way at once"))
        if not {MAIN_PARTY, *table.all(Party)}.issuperset(parties):
            raise Flaw(Message("a fight or a session belongs to a party that is missing"))


@contextmanager
def _rehearsing(otherwise: Message) -> Iterator[None]:
    """Turn any error in the block into a `Flaw`: a refusal's first sentence, or else the message `otherwise`."""
    try:
        yield
    except Flaw:
        raise
    except Refusal as refusal:
        raise Flaw(str(refusal).partition(". ")[0].rstrip(".")) from None
    except Exception as error:
        raise Flaw(otherwise) from error
