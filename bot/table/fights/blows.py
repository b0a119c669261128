"""An attack from its die onwards: hit, defence, Wounds, critical."""

from msgspec.structs import replace

from bot.records import events
from bot.records.characters import Character, Habits
from bot.records.entries import Roll
from bot.records.requests import Blow, Request, Seat
from bot.table.characters import conditions, finding, pools
from bot.table.core.acts import Act
from bot.table.core.snapshot import Table
from bot.table.fights.game import combat_of
from bot.table.rolls import effects, seats
from rules.combat import Attack, Circumstances, Defence
from rules.errors import Refusal
from rules.targets import Attempt, Target

ATTACKER, DEFENDER = 0, 1


def aimed(act: Act, id_: int, attacker: Seat, foe: Character, attack: Attack) -> Blow:
    """A new attack, whose defender has nothing to answer until it hits."""
    defender = Seat(foe.who, Attempt(""), Target("", (), act.game.sides, method="fails"), foe.npc, "out")
    return Blow(id_, act.caller.user, act.caller.channel, (attacker, defender), attack=attack)


def is_built_on(table: Table, request: Request) -> bool:
    """Whether a point has been burnt to survive this blow, or its victim's health has changed again since."""
    if not isinstance(request, Blow) or not request.wounds:
        return False
    victim = request.seats[DEFENDER].who.character
    struck_again = table.status(victim).last_blow != request.id
    return request.fate_burnt or struck_again or pools.left(table, victim, combat_of(table).health) != request.wounds[1]


def defences(table: Table, blow: Blow) -> dict[Defence, bool]:
    """Those still open to the defender, each with whether it has been used this round and would have to be bought."""
    who, combat = blow.seats[DEFENDER].who, combat_of(table)
    defender = table.roller(who.character)
    can_buy = (
        not finding.is_npc(table, who) and pools.left(table, who.character, combat.extra_defence, apparent=True) > 0
    )
    used = defender.conditions if table.fight else ()
    costs = {each: condition in used for each, (_, condition) in combat.defences(defender, blow.attack).items()}
    return {defence: costly for defence, costly in costs.items() if can_buy or not costly}


def settle(act: Act, blow: Blow) -> Blow:
    """Draw the consequences. It is safe to repeat: dice are kept, and health is taken or given back to match them."""
    attack, defender = blow.seats[ATTACKER].result, blow.seats[DEFENDER]
    if not attack.success or combat_of(act.table).mishap(blow.attack, attack):
        return _spare(act, blow.with_seat(DEFENDER, replace(defender, state="out")))
    if not blow.damage:
        blow = _strike(act, blow)
    if not blow.defence:
        blow = _standing_order(act, blow)
    if not blow.defence:
        return blow.with_seat(DEFENDER, replace(defender, state="waiting"))
    if blow.seats[DEFENDER].result.success:
        return _spare(act, blow)
    return blow if blow.wounds else _land(act, blow)


def _strike(act: Act, blow: Blow) -> Blow:
    table, seat = act.table, blow.seats[ATTACKER]
    attacker, defender = (table.roller(each.who.character) for each in blow.seats)
    when = Circumstances(not finding.is_npc(table, seat.who), table.fight.round if table.fight else 1)
    strike = combat_of(table).strike(attacker, defender, blow.attack, seat.result, act.dice, when)
    if strike.second_test:
        seats.record(act, blow, seat, Roll(0, seat.who, strike.second_test, table.scene, purpose=strike.purpose))
    about = tuple(each.who for each in blow.seats)
    act.log(events.Hit(blow.attack.weapon.name, strike.location, strike.damage.total, about=about))
    return replace(blow, location=strike.location, damage=strike.damage, second_test=strike.second_test)


def _standing_order(act: Act, blow: Blow) -> Blow:
    """Apply the defender's standing order: the chosen defence if it is free, else the other, else take the blow."""
    open_ = defences(act.table, blow)
    order = (act.table.get(Habits, blow.seats[DEFENDER].who.character) or Habits(0)).order
    if order == "ask" and open_:
        return blow
    free = sorted((each for each, costly in open_.items() if not costly), key=lambda each: each != order)
    return defend(act, blow, free[0] if free and order != "take" else None)


def defend(act: Act, blow: Blow, defence: Defence | None) -> Blow:
    """Roll a defence or, with None, take the blow."""
    seat, table = blow.seats[DEFENDER], act.table
    if not defence:
        return replace(blow.with_seat(DEFENDER, replace(seat, state="done")), defence="take")
    attempt, used = combat_of(table).defences(table.roller(seat.who.character), blow.attack)[defence]
    try:
        # A parry is a test of the same skill as an attack, so the log has to say which it was.
        seat = seats.roll(
            act, blow, seats.seat_for(act, seat.who, attempt), None, purpose="parry" * (defence == "parry")
        )
    except Refusal:
        # The GM has forbidden it. A standing order gets here after the attack's dice, which have to stand.
        return defend(act, blow, None)
    if table.fight:
        conditions.add(act, seat.who.character, used)
    return replace(blow.with_seat(DEFENDER, seat), defence=defence)


def _land(act: Act, blow: Blow) -> Blow:
    combat, who = combat_of(act.table), blow.seats[DEFENDER].who
    victim, attacker = act.table.get(Character, who.character), act.table.roller(blow.seats[ATTACKER].who.character)
    if not victim or not blow.damage:
        return blow
    protection = combat.protection(attacker.sheet, victim.sheet, blow.attack, blow.location)
    harm = max(0, blow.damage.total + sum(term.value for term in protection))
    before = act.table.pools(victim)[combat.health]
    blow = effects.add(act, blow, who, combat.health, -harm, events.Wounded)
    pools.save_status(act, replace(act.table.status(victim.id), last_blow=blow.id))
    critical = combat.critical(attacker.sheet, blow.attack, harm - before, act.dice) if harm > before else None
    if critical:
        event = events.CriticalSuffered(blow.location, critical.value, critical.effect, about=(who,))
        act.log(event, finding.audience_for(victim))
        if combat.critical_cost and not victim.npc:
            blow = effects.add(act, blow, who, *combat.critical_cost)
    return replace(blow, protection=protection, wounds=(before, max(0, before - harm)), critical=critical)


def _spare(act: Act, blow: Blow) -> Blow:
    return replace(effects.take_back(act, blow, blow.seats[DEFENDER].who), protection=(), wounds=None, critical=None)
