"""The GM's correction. It changes one term of an action, which is then played again from the same dice."""

from msgspec import Struct
from msgspec.structs import replace

from bot.records import events
from bot.records.assaults import Assault, Hazard, Spellcasting
from bot.records.remarks import Corrected, Remark, TargetChanged
from bot.records.requests import Asked, Call, Q, Request, Seat
from bot.table.characters import finding
from bot.table.core.acts import Act
from bot.table.fights import attacking, hazards
from bot.table.fights.game import combat_of
from bot.table.options import attempts
from bot.table.rolls import outcomes, promises, requests, rolling, seats
from rules.errors import Refusal
from rules.language import Message, quoted
from rules.numbers import number
from rules.targets import DIFFICULTY, MODIFIERS, Difficulty, Target, Term


class Part(Struct, frozen=True):
    """What is corrected: a seat's own test, or the one that came before it."""

    seat: int
    gate: bool = False

    def __str__(self) -> str:
        return f"{self.seat}{'g' * self.gate}"


class Correction(Struct, frozen=True):
    """The boxes of the GM's form. What is left empty stays as it is."""

    seat: str
    diff: str = ""
    mod: str = ""
    location: str = ""
    number: str = ""
    """A spell's casting number, or the damage that a GM has dealt."""
    reason: str = ""


class _Terms(Struct, frozen=True):
    """The terms that a correction replaces."""

    difficulty: Difficulty | None
    modifier: int | None

    def __bool__(self) -> bool:
        return self.difficulty is not None or self.modifier is not None

    def put_in(self, terms: tuple[Term, ...]) -> tuple[Term, ...]:
        if self.difficulty:
            terms = (*(term for term in terms if term.kind != DIFFICULTY), self.difficulty.term)
        if self.modifier is not None:
            others = (term for term in terms if term.kind not in MODIFIERS)
            terms = (*others, *attempts.modifier(self.modifier, by_gm=True))
        return terms

    def of(self, target: Target) -> Target:
        return replace(target, terms=self.put_in(target.terms))


def _has_a_target(seat: Seat) -> bool:
    """Whether a seat has a die to judge again, or a target that one would be judged against."""
    if seat.roll:
        return seat.roll.result.face is not None
    return seat.target.rolled and (seat.state in ("waiting", "ready") or bool(seat.gate and seat.kept))


def correctable(request: Request) -> list[Part]:
    """What a GM can correct. A spell's parts are its missiles, or else its caster."""
    if isinstance(request, Spellcasting):
        return [Part(2 * index) for index in range(len(request.blows) or 1)]
    found = []
    for index, seat in enumerate(request.seats):
        if _has_a_target(seat) or (isinstance(request, Assault) and index % 2 == 0):
            found.append(Part(index))
        if seat.gate and seat.gate_entry:
            found.append(Part(index, gate=True))
    return found


async def amend(act: Act, request: Request, index: int, seat: Seat, cause: rolling.Cause) -> Request:
    """Play a seat whose `Try` has changed, and then all that follows from it."""
    was_rerolled = bool(seat.roll and seat.roll.first is not None)
    seat = rolling.play(act, request, seat, cause)
    if isinstance(request, Call) and request.needed and was_rerolled != bool(seat.roll and seat.roll.first is not None):
        request = replace(request, rerolled=not was_rerolled)
    return await outcomes.replay(act, request.with_seat(index, seat), index, in_its_time=cause == "correction")


async def correct(act: Act, id_: int, asked: Correction) -> Request:
    """Give one part of a request another difficulty, modifier, location or casting number."""
    act.require_gm(Message("Only a GM can correct a roll."))
    request = await requests.find(act, id_)
    part = next((each for each in correctable(request) if str(each) == asked.seat), None)
    if part is None:
        raise Refusal("That seat has no die to judge again. Use /gm undo instead.")
    index = len(request.seats) - 1 if isinstance(request, Spellcasting) else part.seat
    seat = request.seats[index]
    terms = _read(act, asked, seat.gate.target.subject if seat.gate and part.gate else seat.attempt.subject)
    if isinstance(request, Hazard) and not (asked.location or asked.number.strip()):
        raise Refusal("Give the new damage, or a location, or both.")
    if not (terms or asked.location or asked.number.strip()):
        raise Refusal("Give a difficulty that has a number, or a modifier, or both.")
    if isinstance(request, Assault) and request.blows:
        request = _relocated(act, request, part.seat // 2, asked.location)
    if isinstance(request, Hazard) and asked.number.strip():
        request = hazards.with_amount(act, request, part.seat // 2, asked.number)
    if isinstance(request, Spellcasting):
        return await _correct_spell(act, request, terms, asked)
    if asked.reason and (part.gate or not terms):
        index = index if terms else index - index % 2
        request = _explained(act, request, index, asked.reason)
    if not terms:
        return await outcomes.replay(act, request, index, in_its_time=True)
    if seat.gate and part.gate:
        return await _correct_gate(act, request, index, terms)
    return await _correct_seat(act, request, index, terms, asked.reason)


def _read(act: Act, asked: Correction, subject: str) -> _Terms:
    difficulties = act.game.difficulties
    difficulty = (
        difficulties.on(subject, difficulties.read(asked.diff, act.caller.language)) if asked.diff.strip() else None
    )
    modifier = number(asked.mod) if asked.mod.strip() else None
    if asked.mod.strip() and modifier is None:
        raise Refusal("The modifier is a number such as -10, and {text} is not one.", text=quoted(asked.mod))
    if difficulty and difficulty.ruling:
        raise Refusal("Give a difficulty that has a number, or a modifier, or both.")
    return _Terms(difficulty, modifier)


def _relocated(act: Act, assault: Assault, index: int, text: str) -> Assault:
    victim, blow = assault.defender(index).who, assault.blows[index]
    finding.still_there(act.table, victim)
    if not text:
        return assault
    location = attacking.read_location(combat_of(act.table), text)
    seats.announce(act, assault, events.LocationChosen(location, about=(victim,)))
    return assault.with_blow(index, replace(blow, attack=replace(blow.attack, location=location)))


async def _correct_seat(act: Act, request: Request, index: int, terms: _Terms, reason: str) -> Request:
    seat = request.seats[index]
    if not _has_a_target(seat):
        raise Refusal("That seat has no die to judge again. Use /gm undo instead.")
    extras = replace(terms, difficulty=None).put_in(seat.attempt.extras)
    attempt = replace(seat.attempt, difficulty=terms.difficulty or seat.attempt.difficulty, extras=extras)
    seat = replace(seat, attempt=attempt, target=terms.of(seat.target), remarks=_remarks(act, seat, terms, reason))
    if terms.difficulty:
        seat = replace(seat, asked=Asked(terms.difficulty, True, seat.asked.boost), setting=0)
    if seat.roll or seat.kept:
        kept = rolling.latest_try(act.table, seat)
        seat = replace(seat, kept=replace(kept, target=terms.of(kept.target)))
    request = promises.reseated(request, index, seat)
    seat = request.seats[index]
    if seat.roll:
        return await amend(act, request, index, seat, "correction")
    seats.announce(act, request, events.TargetCorrected(about=(seat.who,)))
    return act.put(request.with_seat(index, seat))


def _remarks(act: Act, seat: Seat, terms: _Terms, reason: str) -> tuple[Remark, ...]:
    """What was said of the difficulty stays unless that is replaced, and a reason until there is a new one."""
    earlier = next((each for each in seat.remarks if isinstance(each, Corrected)), Corrected())
    others = (each for each in seat.remarks if not isinstance(each, Corrected | TargetChanged))
    if terms.difficulty:
        return (Corrected(act.note(reason)),)
    return (*others, Corrected(act.note(reason)) if reason else earlier)


def _explained(act: Act, request: Q, index: int, reason: str) -> Q:
    """Put on the card the reason for a correction that leaves the seat's own target alone."""
    seat = request.seats[index]
    return request.with_seat(index, replace(seat, remarks=_remarks(act, seat, _Terms(None, None), reason)))


async def _correct_gate(act: Act, request: Request, index: int, terms: _Terms) -> Request:
    seat = request.seats[index]
    assert seat.gate
    assert seat.gate.face is not None
    gate = act.game.judge(terms.of(seat.gate.target), seat.gate.face)
    has_turned, seat = gate.success != seat.gate.success, rolling.with_gate(act, request, seat, gate)
    if has_turned:
        return await amend(act, request, index, seat, "correction")
    return act.put(request.with_seat(index, seat))


async def _correct_spell(act: Act, spell: Spellcasting, terms: _Terms, asked: Correction) -> Request:
    """A difficulty is for the test before the spell, and a modifier for the casting roll itself."""
    wanted, caster = number(asked.number) if asked.number.strip() else spell.casting.number, len(spell.seats) - 1
    if wanted is None or not 1 <= wanted <= 99:
        raise Refusal("A casting number is from 1 to 99, and {text} is not one.", text=quoted(asked.number))
    sums = replace(terms, difficulty=None).put_in(spell.casting.terms)
    spell = replace(spell, casting=replace(spell.casting, number=wanted, terms=sums))
    if terms.difficulty:
        return await _correct_seat(act, spell, caster, replace(terms, modifier=None), asked.reason)
    return await outcomes.replay(act, _explained(act, spell, caster, asked.reason), caster, in_its_time=True)
