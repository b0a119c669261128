"""A blow from its die onwards: hit, defence, damage, Wounds, critical. All of it is worked out in `settle`."""

import math
from typing import TypeVar

from msgspec.structs import replace

from bot.records import events
from bot.records.assaults import Assault, Blow, Outcome
from bot.records.characters import Character, Habits, HealthStep, Mark
from bot.records.entries import Audience, Roll
from bot.records.requests import Effect, Request, Seat
from bot.table.characters import finding, marks, pools
from bot.table.core import secrecy
from bot.table.core.acts import Act
from bot.table.core.snapshot import Table
from bot.table.fights.game import combat_of
from bot.table.rolls import effects, rolling, seats
from bot.table.rolls.effects import Told
from rules.combat import Attack, Circumstances, Defence
from rules.dice import KeptDice
from rules.errors import Refusal
from rules.targets import Attempt, Roller, Target

A = TypeVar("A", bound=Assault)
MOST = 12
"""The blows on one card. A menu has room for each one's two seats."""


def aimed(act: Act, id_: int, attacker: Character, foe: Character, attack: Attack) -> tuple[Blow, Seat]:
    """A new blow, and its defender's seat, which has nothing to answer until it hits."""
    table, combat = act.table, combat_of(act.table)
    if foe.id == attacker.id:
        raise Refusal("{who} cannot attack {who}. Name someone else with target:.", who=foe.name)
    combat.check_victim(foe.sheet)
    when = Circumstances(not attacker.npc, table.fight.round if table.fight else 1)
    force = combat.force(table.roller(attacker.id), table.roller(foe.id), attack, when)
    seat = Seat(foe.who, Attempt(""), Target("", (), act.game.sides, method="fails"), foe.npc, "out")
    met_in = table.roller(foe.id).conditions
    return Blow(id_, attack, force, round_began=table.scene.round_began, met_in=met_in), seat


def _defender(table: Table, assault: Assault, index: int) -> Roller:
    """The defender as the blow found them."""
    return replace(table.roller(assault.defender(index).who.character), conditions=assault.blows[index].met_in)


def _others_met(table: Table, blow: Blow, character: int, defence: Defence) -> list[Mark]:
    """The marks of the other blows in this one's round that the character has met with this defence."""
    if not table.fight:
        return []
    ends = table.scene.round_began if blow.id < table.scene.round_began else math.inf
    used = (each for each in table.status(character).marks if each.condition == combat_of(table).used_up[defence])
    return [each for each in used if blow.round_began < each.since < ends and each.since != blow.id]


def habits(table: Table, character: int) -> Habits:
    """How a character fights unless told otherwise. A copy has its original's habits until it has its own."""
    found = table.get(Character, character)
    inherited = table.get(Habits, found.original) if found else None
    return table.get(Habits, character) or replace(inherited or Habits(0), id=character)


def is_built_on(table: Table, assault: Assault, index: int) -> bool:
    """Whether a point has been burnt to survive this blow, or its victim's health has changed again since."""
    blow, victim = assault.blows[index], assault.defender(index).who.character
    if not blow.outcome.wounds:
        return False
    steps = pools.history(table, victim)
    if blow.fate_burnt or (steps and steps[-1].source != blow.id):
        return True
    return pools.left(table, victim, combat_of(table).health) != blow.outcome.wounds[1]


def defences(table: Table, assault: Assault, index: int) -> dict[Defence, bool]:
    """Those still open to the defender, each with whether it has been used this round and would have to be bought."""
    who, combat = assault.defender(index).who, combat_of(table)
    blow = assault.blows[index]
    can_buy = not finding.is_npc(table, who) and pools.left(table, who.character, combat.extra_defence, apparent=True)
    able = combat.defences(_defender(table, assault, index), blow.attack)
    costs = {each: bool(_others_met(table, blow, who.character, each)) for each in able}
    return {defence: costly for defence, costly in costs.items() if can_buy or not costly}


def defender_seat(act: Act, assault: Assault, index: int, defence: Defence) -> Seat:
    """The seat from which a defence would be rolled now."""
    who = assault.defender(index).who
    open_ = combat_of(act.table).defences(_defender(act.table, assault, index), assault.blows[index].attack)
    return seats.seat_for(act, who, open_[defence])


def defend(act: Act, assault: A, index: int, defence: Defence | None, *, by_hand: bool = False) -> A:
    """Roll a defence or, with None, take the blow."""
    blow, seat = assault.blows[index], assault.defender(index)
    if not defence:
        return assault.with_blow(index, replace(blow, defence="take"), replace(seat, state="done"))
    # A parry is a test of the same skill as an attack, so the log has to say which it was.
    purpose = "parry" * (defence == "parry")
    if seat.kept and seat.kept.purpose == purpose:  # It was rolled before a correction, and its die is kept.
        seat = rolling.play(act, assault, replace(seat, state="done"))
        return assault.with_blow(index, replace(blow, defence=defence), seat)
    try:
        seat = defender_seat(act, assault, index, defence)
    except Refusal:
        if by_hand:
            raise
        # The GM has forbidden it. A standing order gets here after the attack's die, which has to stand.
        return defend(act, assault, index, None)
    seat = rolling.roll(act, assault, seats.taken_up(act, seat) if by_hand else seat, None, purpose=purpose)
    return assault.with_blow(index, replace(blow, defence=defence), seat)


def settle(act: Act, assault: A, index: int) -> A:
    """Work out all that follows from one blow. If it has landed before, `health.replay` has wound that back."""
    combat, told = combat_of(act.table), _entries(act, assault, index)
    hit = assault.attacker(index).result
    hits = bool(hit.success) and not combat.mishap(assault.blows[index].attack, hit)
    assault = _met(act, assault, index) if hits else _missed(act, assault, index)
    blow, defender = assault.blows[index], assault.defender(index)
    dice, victim = KeptDice(act.dice, blow.dice), act.table.get(Character, defender.who.character)
    outcome = Outcome(blow.attack.location or combat.location(hit, dice)) if hits else Outcome()
    if hits and victim and defender.state == "done":
        if defender.kept and defender.kept.rerolled_at:
            struck = _struck(act, assault, index, victim, outcome.location, dice)
            defender = rolling.reconsider(act, assault, defender, futile=struck.is_harmless)
            dice = KeptDice(act.dice, dice.faces)
        if not defender.result.success:
            outcome = _land(act, assault, index, victim, outcome.location, dice)
    blow = _with_costs(act, assault.id, replace(blow, dice=dice.faces), outcome, defender)
    assault = assault.with_blow(index, blow, defender)
    effects.retell(act, told, _entries(act, assault, index))
    return assault


def _is_extra(table: Table, blow: Blow, character: int, defence: Defence) -> bool:
    """Whether the round's one free use of this defence has gone to another blow."""
    others = _others_met(table, blow, character, defence)
    return any(not each.bought_on or (blow.bought and each.since < blow.id) for each in others)


def _is_still_theirs(table: Table, blow: Blow, character: int, defence: Defence) -> bool:
    """Whether a defence that was chosen before a correction is free, or was to be paid for and still can be."""
    if not _is_extra(table, blow, character, defence):
        return True
    return blow.bought and pools.can_pay(table, character, combat_of(table).extra_defence, 1, blow.id)


def _missed(act: Act, assault: A, index: int) -> A:
    seat = assault.defender(index)
    seat = rolling.withdraw(act, assault, seat) if seat.roll else seat
    return assault.with_seat(2 * index + 1, replace(seat, state="out"))


def _met(act: Act, assault: A, index: int) -> A:
    """The defender's part in a blow that hits: as they chose before, by their standing order, or still to choose."""
    blow, seat, table = assault.blows[index], assault.defender(index), act.table
    if seat.stopped or seat.roll:
        return assault
    if blow.defence == "take":
        return defend(act, assault, index, None)
    if blow.defence and _is_still_theirs(table, blow, seat.who.character, blow.defence):
        return defend(act, assault, index, blow.defence)
    assault = assault.with_blow(index, replace(blow, defence="", bought=False), replace(seat, state="waiting"))
    open_, order = defences(table, assault, index), habits(table, seat.who.character).order
    if order == "ask" and open_:
        return assault
    free = sorted((each for each, costly in open_.items() if not costly), key=lambda each: each != order)
    return defend(act, assault, index, free[0] if free and order != "take" else None)


def _struck(act: Act, assault: Assault, index: int, victim: Character, location: str, dice: KeptDice) -> Outcome:
    """What a blow does if nothing stops it, short of changing anything."""
    combat, blow = combat_of(act.table), assault.blows[index]
    strike = combat.strike(blow.attack, blow.force, assault.attacker(index).result, dice)
    # Armour that was put on or taken off since does not change a blow that has landed there.
    landed = blow.outcome.protection if blow.outcome.location == location else ()
    protection = landed or combat.protection(victim.sheet, blow.attack, blow.force, location)
    return Outcome(location, strike.damage, strike.second_test, protection)


def _land(act: Act, assault: Assault, index: int, victim: Character, location: str, dice: KeptDice) -> Outcome:
    combat, blow = combat_of(act.table), assault.blows[index]
    outcome = _struck(act, assault, index, victim, location, dice)
    before, after = pools.change_health(act, victim, -outcome.harm, HealthStep(blow.id, 0, 0, assault.id))
    critical = combat.critical(blow.force, outcome.harm - before, dice) if outcome.harm > before else None
    return replace(outcome, wounds=(before, after), critical=critical)


def _with_costs(act: Act, card: int, blow: Blow, outcome: Outcome, defender: Seat) -> Blow:
    """The blow with its new outcome, and with the points and the conditions that follow from that for its defender."""
    table, combat, who, former = act.table, combat_of(act.table), defender.who, blow.outcome
    wanted, conditions = [], []
    if defender.roll and blow.defence in ("parry", "dodge"):
        defence: Defence = "parry" if blow.defence == "parry" else "dodge"
        # Once its round's marks are gone, nothing shows that a bought defence could have been free.
        is_marked = any(each.bought_on and each.since == blow.id for each in table.status(who.character).marks)
        stays_paid = not is_marked and any(each.spent_on == defence for each in former.effects)
        if blow.bought and (stays_paid or _is_extra(table, blow, who.character, defence)):
            wanted.append(Effect(who, combat.extra_defence, -1, 0, spent_on=defence))
        conditions += [combat.used_up[defence]] * bool(table.fight and table.fight.id < blow.id)
    if outcome.critical and combat.critical_cost and not finding.is_npc(table, who):
        wanted.append(Effect(who, *combat.critical_cost, 0))
    if outcome.critical and blow.fate_burnt:
        if any(each.spent_on == "survival" for each in former.effects) or pools.left(
            table, who.character, combat.saving
        ):
            wanted.append(Effect(who, combat.saving, -1, 0, spent_on="survival"))
        else:
            blow = replace(blow, fate_burnt=False)
    for condition in set(former.conditions).difference(conditions):
        marks.take_back(act, who.character, condition, blow.id)
    for condition in set(conditions).difference(former.conditions):
        marks.add(act, who.character, replace(marks.made(act, condition, blow.id), bought_on=card * blow.bought))
    made = effects.reconcile(act, blow.id, former.effects, wanted)
    return replace(blow, outcome=replace(outcome, effects=made, conditions=tuple(conditions)))


def with_choice(act: Act, assault: A, index: int, blow: Blow) -> A:
    """Replace a blow with one that lands the same, and work out again what it costs its defender."""
    told = _entries(act, assault, index)
    assault = assault.with_blow(index, _with_costs(act, assault.id, blow, blow.outcome, assault.defender(index)))
    effects.retell(act, told, _entries(act, assault, index))
    return assault


async def reprice_defences(act: Act, character: int) -> None:
    """Charge or refund a character's bought defences, since a correction can free or take the round's free one."""
    for mark in [each for each in act.table.status(character).marks if each.bought_on]:
        assault = await act.fetch(Request, mark.bought_on)
        for index, blow in enumerate(assault.blows) if isinstance(assault, Assault) else ():
            if blow.id == mark.since and isinstance(assault, Assault):
                with act.on(assault.id, assault.channel):
                    act.put(with_choice(act, assault, index, blow))


def _entries(act: Act, assault: Assault, index: int) -> list[Told]:
    """What the log says of a blow's outcome."""
    blow, attacker, victim = assault.blows[index], assault.attacker(index), assault.defender(index).who
    outcome, combat, told = blow.outcome, combat_of(act.table), []
    of_the_victim = Audience.GMS if finding.is_npc(act.table, victim) else Audience.PUBLIC
    if outcome.second_test:
        scene, game = act.table.scene.number, act.game.key
        second = Roll(0, attacker.who, outcome.second_test, scene, game=game, purpose=combat.second_test)
        told.append(Told(second, secrecy.audience_of(assault, attacker)))
    if outcome.damage:
        hit = events.Hit(blow.attack.weapon.name, outcome.location, outcome.damage.total, about=(attacker.who, victim))
        told.append(Told(hit, Audience.PUBLIC))
    if outcome.wounds and len(set(outcome.wounds)) > 1:
        told.append(Told(events.Wounded(combat.health, *outcome.wounds, about=(victim,)), of_the_victim))
    if critical := outcome.critical:
        suffered = events.CriticalSuffered(outcome.location, critical.value, critical.effect, about=(victim,))
        told.append(Told(suffered, of_the_victim))
    return told + effects.entries_of(act.table, assault, outcome.effects)
