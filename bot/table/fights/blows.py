"""An attack from its die onwards: hit, defence, Wounds, critical."""

from msgspec.structs import replace

from bot.records.characters import Character, Habits
from bot.records.entries import Difference, Event, Roll
from bot.records.requests import Blow, Request, Seat
from bot.table.characters import conditions, finding, pools
from bot.table.core.acts import Act
from bot.table.core.snapshot import Table
from bot.table.rolls import effects, seats
from rules.errors import Refusal
from rules.targets import Attempt, Result, Target
from rules.wfrp2e import attacks, damage
from rules.wfrp2e.attacks import Attack, Defence
from rules.wfrp2e.ruleset import FORTUNE, INSANITY, WOUNDS

ATTACKER, DEFENDER = 0, 1


def blow_of(request: Request) -> Blow:
    assert request.blow
    return request.blow


def aimed(act: Act, id_: int, attacker: Seat, foe: Character, attack: Attack) -> Request:
    defender = Seat(foe.who, Attempt(""), Target("", (), 100, method="fails"), foe.npc, "out")
    return Request(id_, "attack", act.caller.user, act.caller.channel, (attacker, defender), blow=Blow(attack))


def _with(request: Request, **changes: object) -> Request:
    return replace(request, blow=replace(blow_of(request), **changes))


def is_built_on(table: Table, request: Request) -> bool:
    """Whether Fate has been burnt for this blow, or its victim's Wounds have changed again since."""
    blow = request.blow
    if not blow or not blow.wounds:
        return False
    victim = request.seats[DEFENDER].who.character
    struck_again = table.status(victim).last_blow != request.id
    return blow.fate_burnt or struck_again or pools.left(table, victim, WOUNDS) != blow.wounds[1]


def defences(table: Table, request: Request) -> dict[Defence, bool]:
    """Those still open to the defender, each with whether it would cost a Fortune Point."""
    who = request.seats[DEFENDER].who
    defender = table.roller(who.character)
    can_buy = not finding.is_npc(table, who) and pools.left(table, who.character, FORTUNE, apparent=True) > 0
    used = defender.conditions if table.fight else ()
    costs = {each: attacks.USED[each] in used for each in attacks.defences(defender, blow_of(request).attack)}
    return {defence: costly for defence, costly in costs.items() if can_buy or not costly}


def settle(act: Act, request: Request) -> Request:
    """Safe to repeat: what has been rolled is kept, and Wounds are taken or given back to match the results."""
    attack, defender = request.seats[ATTACKER].result, request.seats[DEFENDER]
    if not attack.success or attacks.misfire(blow_of(request).attack.weapon, attack.face):
        return _spare(act, request.with_seat(DEFENDER, replace(defender, state="out")))
    if not blow_of(request).damage:
        request = _roll_damage(act, request, attack)
    if not blow_of(request).defence:
        request = _standing_order(act, request)
    if not blow_of(request).defence:
        return request.with_seat(DEFENDER, replace(defender, state="waiting"))
    if request.seats[DEFENDER].result.success:
        return _spare(act, request)
    return request if blow_of(request).wounds else _land(act, request)


def _roll_damage(act: Act, request: Request, attack: Result) -> Request:
    seat, table = request.seats[ATTACKER], act.table
    furies: list[Result] = []

    def fury() -> bool:
        if finding.is_npc(table, seat.who) or blow_of(request).attack.weapon.magic:
            return False
        furies.append(act.game.roll(replace(attack.target, method="under"), act.dice))
        seats.record(act, request, seat, Roll(0, seat.who, furies[0], table.scene, note="Ulric's Fury"))
        return bool(furies[0].success)

    where = damage.location(attack.face or act.dice.roll(100))
    rollers = [table.roller(each.who.character) for each in request.seats]
    tired = bool(table.fight and table.fight.round > 1)
    dealt = damage.roll_damage(rollers[0], rollers[1], blow_of(request).attack.weapon, act.dice, tired=tired, fury=fury)
    differences = (Difference(where, "", str(dealt.total)),)
    act.log(
        Event(
            "attack",
            tuple(each.who for each in request.seats),
            blow_of(request).attack.weapon.name,
            differences,
        )
    )
    return _with(request, location=where, damage=dealt, fury=furies[0] if furies else None)


def _standing_order(act: Act, request: Request) -> Request:
    """An order never spends Fortune. With its own defence used up it tries the other, then takes the blow."""
    open_ = defences(act.table, request)
    order = (act.table.get(Habits, request.seats[DEFENDER].who.character) or Habits(0)).order
    if order == "ask" and open_:
        return request
    free = sorted((each for each, costly in open_.items() if not costly), key=lambda each: each != order)
    return defend(act, request, free[0] if free and order != "take" else None)


def defend(act: Act, request: Request, defence: Defence | None) -> Request:
    seat, table = request.seats[DEFENDER], act.table
    if not defence:
        return _with(request.with_seat(DEFENDER, replace(seat, state="done")), defence="take")
    attempt = attacks.defence_attempt(table.roller(seat.who.character), blow_of(request).attack, defence)
    try:
        seat = seats.seat_for(act, seat.who, attempt)
        seat = seats.roll(act, replace(request, note="Parry" * (defence == "parry")), seat, None)
    except Refusal:
        # The GM has forbidden it. A standing order gets here after the attack's dice, which have to stand.
        return defend(act, request, None)
    if table.fight:
        conditions.add(act, seat.who.character, attacks.USED[defence])
    return _with(request.with_seat(DEFENDER, seat), defence=defence)


def _land(act: Act, request: Request) -> Request:
    blow, who = blow_of(request), request.seats[DEFENDER].who
    victim, attacker = (
        act.table.get(Character, who.character),
        act.table.roller(request.seats[ATTACKER].who.character),
    )
    if not victim or not blow.damage:
        return request
    protection = damage.protection(attacker.sheet, victim.sheet, blow.attack.weapon, blow.location)
    harm = max(0, blow.damage.total + sum(term.value for term in protection))
    before = act.table.pools(victim)[WOUNDS]
    request = effects.add(act, request, who, WOUNDS, -harm, "damage")
    pools.save_status(act, replace(act.table.status(victim.id), last_blow=request.id))
    critical = (
        damage.roll_critical(attacker.sheet, blow.attack.weapon, harm - before, act.dice) if harm > before else None
    )
    if critical:
        difference = Difference(blow.location, f"+{critical.value}", str(critical.effect))
        act.log(Event("critical", (who,), differences=(difference,)), finding.audience_for(victim))
        request = request if victim.npc else effects.add(act, request, who, INSANITY, 1)
    return _with(request, protection=protection, wounds=(before, max(0, before - harm)), critical=critical)


def _spare(act: Act, request: Request) -> Request:
    return _with(
        effects.take_back(act, request, request.seats[DEFENDER].who),
        protection=(),
        wounds=None,
        critical=None,
    )
