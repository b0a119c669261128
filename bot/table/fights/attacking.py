"""/attack, and the taps that answer it."""

from typing import Literal

from msgspec.structs import replace

from bot.records import events
from bot.records.characters import Character, Habits, LastAttack, StandingOrder
from bot.records.requests import Blow, Request
from bot.table.characters import conditions, finding, pools
from bot.table.core.acts import Act, Visit
from bot.table.fights import blows
from bot.table.fights.blows import ATTACKER, DEFENDER
from bot.table.fights.game import combat_of
from bot.table.options import attempts
from bot.table.options.typed_options import Ask
from bot.table.rolls import requests, seats
from rules.combat import Attack
from rules.errors import Refusal
from rules.language import Message, Name
from rules.names import Ambiguous
from rules.targets import Attempt

_USED_UP = {
    "parry": Message("{who} has no parry left this round. Choose again."),
    "dodge": Message("{who} has no dodge left this round. Choose again."),
}
_NOT_THEIRS_TO_BUY = {
    "parry": Message("An extra parry takes a {pool} Point, which only {who}'s player can spend."),
    "dodge": Message("An extra dodge takes a {pool} Point, which only {who}'s player can spend."),
}


def habits(visit: Visit, character: int) -> Habits:
    return visit.table.get(Habits, character) or Habits(character)


def last_foe(visit: Visit, character: Character) -> Character | None:
    last = visit.table.get(LastAttack, character.id)
    return visit.table.get(Character, last.foe) if last else None


def in_the_fight(visit: Visit, character: Character) -> Character:
    """Refuse an NPC's own name while it is its numbered copies that are fighting."""
    fighters = [each.who for each in visit.fight.fighters] if visit.fight else []
    copies = [who.name for who in fighters if who.name.rpartition(" ")[0] == character.name]
    if character.npc and copies and not any(who.is_(character.who) for who in fighters):
        raise Ambiguous(character.name, copies)
    return character


def check_target(visit: Visit, character: Character, foe: Character) -> None:
    """Refuse a victim that cannot be hit."""
    if foe.id == character.id:
        raise Refusal("{who} cannot attack {who}. Name someone else with target:.", who=foe.name)
    combat_of(visit.table).check_victim(foe.sheet)


def attacker(visit: Visit, name: str = "") -> Character:
    """A GM attacks as the NPC whose turn it is, unless they name someone."""
    fight = visit.table.fight
    up = visit.table.get(Character, fight.fighters[fight.up].who.character) if fight and fight.fighters else None
    return up if up and not name and visit.owns(up.who) else in_the_fight(visit, finding.own(visit, name))


def attack(act: Act, ask: Ask) -> Request:
    """Make an attack. The target and the weapon default to the last used, or else the sheet's first weapon."""
    combat, character = combat_of(act.table), attacker(act, ask.as_)
    usual, sheet = habits(act, character.id), character.sheet
    foe = in_the_fight(act, finding.find(act, ask.target)) if ask.target else last_foe(act, character)
    if not foe:
        raise Refusal("Whom does {who} attack? Name them with target:.", who=character.name)
    situations = [each for each in ask.situation.split(",") if each.strip()]
    declared = combat.declare(sheet, ask.weapon, usual.weapon, ask.action, situations)
    act.put(replace(usual, weapon=declared.weapon.name))
    return _strike(act, character, foe, combat.disguised(declared) if character.npc else declared, ask.mod)


def _strike(act: Act, character: Character, foe: Character, declared: Attack, mod: int = 0) -> Blow:
    check_target(act, character, foe)
    table, combat, roller = act.table, combat_of(act.table), act.table.roller(character.id)
    own = combat.target(roller, table.roller(foe.id), declared)
    seat = seats.seat_for(act, character.who, Attempt(own.subject, extras=attempts.modifier(mod, by_gm=act.gm)))
    seat = replace(seat, target=act.game.adjusted(own, roller, seat.attempt))
    blow = blows.aimed(act, act.id, seat, foe, declared)
    requests.admit(act, blow)
    blow = blow.with_seat(ATTACKER, seats.roll(act, blow, seat, None))
    if table.fight:
        conditions.add(act, character.id, combat.leaves(declared))
    act.put(LastAttack(character.id, blow.id, foe.id))
    return act.put(blows.settle(act, blow))


async def again(act: Act, id_: int) -> Blow:
    """The same attack on the same foe. Each card gives one, so a double tap does not attack twice."""
    earlier = await requests.find_as(act, Blow, id_)
    mine, theirs = (seat.who for seat in earlier.seats)
    if not act.controls(mine):
        raise Refusal("Only {who}'s player or a GM can attack with them.", who=mine.name)
    if earlier.repeated:
        raise Refusal("This attack has been repeated already. Use the button on the newer card.")
    act.put(replace(earlier, repeated=True))
    act.take_up(act.id, act.caller.channel)
    declared = combat_of(act.table).repeated(earlier.attack)
    return _strike(act, finding.still_there(act.table, mine), finding.still_there(act.table, theirs), declared)


async def defend(act: Act, id_: int, choice: Literal["parry", "dodge", "take"], *, buying: bool) -> Blow:
    """Answer a blow. With `buying`, a point may be spent on a defence that has been used up."""
    blow = await requests.find_as(act, Blow, id_)
    who, pool = blow.seats[DEFENDER].who, combat_of(act.table).extra_defence
    if not act.controls(who):
        raise Refusal("This blow is aimed at {who}. Only their player or a GM can answer it.", who=who.name)
    if DEFENDER not in blow.waiting:
        raise Refusal("This blow has been answered already.")
    if choice == "take":
        seats.announce(act, blow, events.BlowTaken(about=(who,)))
        return act.put(blows.settle(act, blows.defend(act, blow, None)))
    costly = blows.defences(act.table, blow).get(choice)
    if costly is None or (costly and not buying):
        raise Refusal(_USED_UP[choice].of(who=who.name))
    if costly:
        if not act.owns(who) or not pools.left(act.table, who.character, pool):
            raise Refusal(_NOT_THEIRS_TO_BUY[choice].of(pool=Name(pool), who=who.name))
        _spend(act, finding.still_there(act.table, who), pool, choice)
    return act.put(blows.settle(act, blows.defend(act, blow, choice)))


def _spend(act: Act, character: Character, pool: str, on: Literal["parry", "dodge", "survival"]) -> None:
    """Spend one point from a pool. Unlike an effect, it is not given back after a reroll."""
    pools.change(act, character, pool, -1)
    act.log(events.PointSpent(pool, on, about=(character.who,)), finding.audience_for(character))


async def burn_fate(act: Act, id_: int) -> Blow:
    """Burn a point to survive a critical."""
    blow, pool = await requests.find_as(act, Blow, id_), combat_of(act.table).saving
    victim = finding.still_there(act.table, blow.seats[DEFENDER].who)
    if not act.controls(victim.who):
        raise Refusal("Only {who}'s player or a GM can burn their {pool}.", who=victim.name, pool=Name(pool))
    if not blow.critical or blow.fate_burnt or not pools.left(act.table, victim.id, pool):
        raise Refusal(
            "{who} has no critical here to burn a {pool} Point for, or no {pool} left.",
            who=victim.name,
            pool=Name(pool),
        )
    _spend(act, victim, pool, "survival")
    return act.put(replace(blow, fate_burnt=True))


def set_order(act: Act, name: str, order: StandingOrder) -> Character:
    """Set how a character meets blows without being asked."""
    combat_of(act.table, "/char defence")
    character = finding.own(act, name)
    act.put(replace(habits(act, character.id), order=order))
    return character
