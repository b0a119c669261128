"""How a defender may meet a blow, and what that costs. One parry and one dodge a round are free."""

import math
from contextlib import suppress
from typing import TypeVar

from msgspec.structs import replace

from bot.records.assaults import Assault, Blow
from bot.records.characters import Character, Habits, Mark
from bot.records.requests import Seat
from bot.table.characters import finding, pools
from bot.table.core.acts import Act
from bot.table.core.snapshot import Table
from bot.table.fights.game import combat_of
from bot.table.rolls import rolling, seats
from rules.combat import Defence
from rules.errors import Refusal
from rules.targets import Roller

A = TypeVar("A", bound=Assault)


def habits(table: Table, character: int) -> Habits:
    """How a character fights unless told otherwise. A copy has its original's habits until it has its own."""
    found = table.get(Character, character)
    inherited = table.get(Habits, found.original) if found else None
    return table.get(Habits, character) or replace(inherited or Habits(0), id=character)


def defender(table: Table, assault: Assault, index: int) -> Roller:
    """The defender as the blow found them."""
    return replace(table.roller(assault.defender(index).who.character), conditions=assault.blows[index].met_in)


def _others_met(table: Table, blow: Blow, character: int, defence: Defence) -> list[Mark]:
    """The marks of the other blows in this one's round that the character has met with this defence."""
    if not table.fight:
        return []
    ends = table.scene.round_began if blow.id < table.scene.round_began else math.inf
    used = (each for each in table.status(character).marks if each.condition == combat_of(table).used_up[defence])
    return [each for each in used if blow.round_began < each.since < ends and each.since != blow.id]


def is_extra(table: Table, blow: Blow, character: int, defence: Defence) -> bool:
    """Whether the round's one free use of this defence has gone to another blow."""
    others = _others_met(table, blow, character, defence)
    return any(not each.bought_on or (blow.bought and each.since < blow.id) for each in others)


def on_offer(table: Table, assault: Assault, index: int) -> dict[Defence, bool]:
    """Those still open to the defender, each with whether it has been used this round and would have to be bought."""
    who, combat, blow = assault.defender(index).who, combat_of(table), assault.blows[index]
    can_buy = not finding.is_npc(table, who) and pools.left(table, who.character, combat.extra_defence, apparent=True)
    able = combat.defences(defender(table, assault, index), blow.attack)
    costs = {each: bool(_others_met(table, blow, who.character, each)) for each in able}
    return {defence: costly for defence, costly in costs.items() if can_buy or not costly}


def seat_for(act: Act, assault: Assault, index: int, defence: Defence) -> Seat:
    """The seat from which a defence would be rolled now."""
    open_ = combat_of(act.table).defences(defender(act.table, assault, index), assault.blows[index].attack)
    return seats.seat_for(act, assault.defender(index).who, open_[defence])


def defend(act: Act, assault: A, index: int, defence: Defence | None, *, by_hand: bool = False) -> A:
    """Roll a defence or, with None, take the blow."""
    blow, seat = assault.blows[index], assault.defender(index)
    if not defence:
        return assault.with_blow(index, replace(blow, defence="take"), replace(seat, state="done"))
    # A parry is a test of the same skill as an attack, so the log has to say which it was.
    purpose = "parry" * (defence == "parry")
    if seat.kept and seat.kept.purpose == purpose:  # It was rolled before a correction, and its die is kept.
        seat = rolling.play(act, assault, replace(seat, state="done"))
    else:
        seat = seat_for(act, assault, index, defence)
        seat = rolling.roll(act, assault, seats.taken_up(act, seat) if by_hand else seat, None, purpose=purpose)
    return assault.with_blow(index, replace(blow, defence=defence), seat)


def meet(act: Act, assault: A, index: int) -> A:
    """The defender's part in a blow that hits: as they chose before, by their standing order, or still to choose."""
    blow, seat, table = assault.blows[index], assault.defender(index), act.table
    if seat.stopped or seat.roll:
        return assault
    if blow.defence == "take":
        return defend(act, assault, index, None)
    if blow.defence and _is_still_theirs(table, blow, seat.who.character, blow.defence):
        return defend(act, assault, index, blow.defence)
    assault = assault.with_blow(index, replace(blow, defence="", bought=False), replace(seat, state="waiting"))
    open_, order = on_offer(table, assault, index), habits(table, seat.who.character).order
    by_itself = finding.is_npc(table, seat.who) and not (table.fight and table.fight.asks_gm)
    if open_ and (order == "ask" or not (order or by_itself)):
        return assault
    chances = _chances(act, assault, index, [each for each, costly in open_.items() if not costly and order != "take"])
    return defend(act, assault, index, max(chances, key=lambda each: (each == order, chances[each]), default=None))


def _chances(act: Act, assault: Assault, index: int, free: list[Defence]) -> dict[Defence, int]:
    """The target of each of these defences, apart from any that the GM has forbidden."""
    found = {}
    for defence in free:
        with suppress(Refusal):
            found[defence] = seat_for(act, assault, index, defence).target.value
    return found


def _is_still_theirs(table: Table, blow: Blow, character: int, defence: Defence) -> bool:
    """Whether a defence that was chosen before a correction is free, or was to be paid for and still can be."""
    if not is_extra(table, blow, character, defence):
        return True
    return blow.bought and pools.can_pay(table, character, combat_of(table).extra_defence, 1, blow.id)


def withdraw(act: Act, assault: A, index: int) -> A:
    """The defender's part in a blow that turns out to need no defence."""
    seat = assault.defender(index)
    seat = rolling.withdraw(act, assault, seat) if seat.roll else seat
    return assault.with_seat(2 * index + 1, replace(seat, state="out"))
