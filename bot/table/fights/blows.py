"""A blow from its die onwards: hit, defence, damage, Wounds, critical. All of it is worked out in `settle`."""

from itertools import takewhile

from msgspec.structs import replace

from bot.records import events
from bot.records.assaults import Assault, Blow, Hazard, Outcome
from bot.records.characters import Character, HealthStep
from bot.records.entries import Audience, Roll
from bot.records.requests import Request, Seat
from bot.table.characters import finding, pools
from bot.table.core import secrecy
from bot.table.core.acts import Act
from bot.table.core.snapshot import Table
from bot.table.fights import blow_costs, defences
from bot.table.fights.defences import A
from bot.table.fights.game import combat_of
from bot.table.rolls import effects, rolling
from bot.table.rolls.effects import Told
from rules.combat import Attack, Circumstances, Strike
from rules.dice import KeptDice
from rules.errors import Refusal
from rules.targets import Attempt, Result, Target

MOST = 12
"""The blows on one card. A menu has room for each one's two seats."""


def aimed(act: Act, id_: int, attacker: Character, foe: Character, attack: Attack) -> tuple[Blow, Seat]:
    """A new blow, and its defender's seat, which has nothing to answer until it hits."""
    table, combat = act.table, combat_of(act.table)
    if foe.id == attacker.id:
        raise Refusal("{who} cannot attack {who}. Name someone else with target:.", who=foe.name)
    combat.check_victim(foe.sheet)
    when = Circumstances(not attacker.npc, table.fight.round if table.fight else 1)
    try:
        force = combat.force(table.roller(attacker.id), table.roller(foe.id), attack, when)
    except Refusal:
        if act.gm or not foe.npc or not attack.action:
            raise
        raise Refusal("That cannot be tried on {who} as things stand. Ask the GM.", who=foe.name) from None
    seat = Seat(foe.who, Attempt(""), Target("", (), act.game.sides, method="fails"), foe.npc, "out")
    return Blow(id_, attack, force, round_began=table.scene.round_began, met_in=table.roller(foe.id).conditions), seat


def is_built_on(table: Table, assault: Assault, index: int) -> bool:
    """Whether its victim has burnt a point to survive this card, or something else has since changed their health."""
    blow, victim = assault.blows[index], assault.defender(index).who.character
    if not blow.outcome.wounds:
        return False
    steps = pools.history(table, victim)
    burnt = (each.fate_burnt for at, each in enumerate(assault.blows) if assault.defender(at).who.character == victim)
    later = takewhile(lambda step: step.source != blow.id, reversed(steps))
    if any(burnt) or any(step.card != assault.id for step in later):
        return True
    return pools.left(table, victim, combat_of(table).health) != (steps[-1].after if steps else blow.outcome.wounds[1])


def settle(act: Act, assault: A, index: int) -> A:
    """Work out all that follows from one blow. If it has landed before, `health.replay` has wound that back."""
    combat, told, blow = combat_of(act.table), _entries(act, assault, index), assault.blows[index]
    hit, dice, outcome = assault.attacker(index).result, KeptDice(act.dice, blow.dice), Outcome()
    victim = act.table.get(Character, assault.defender(index).who.character)
    if not hit.success or combat.mishap(blow.attack, hit):
        assault = defences.withdraw(act, assault, index)
    elif victim:
        location = blow.attack.location or combat.location(hit, dice)
        opening = combat.opening(blow.attack, blow.force, defences.defender(act.table, assault, index), dice)
        if opening and opening.won:
            assault = defences.withdraw(act, assault, index)
        else:
            assault = defences.meet(act, assault, index)
        outcome = Outcome(location, manoeuvre=opening)
        if assault.defender(index).state == "done" or (opening and opening.won):
            assault, outcome = _unless_defended(act, assault, index, victim, outcome, dice)
    blow = replace(assault.blows[index], dice=dice.faces)
    if victim and not blow.met_with and assault.defender(index).state != "waiting":
        blow = replace(blow, met_with={key: victim.sheet.numbers.get(key, 0) for key in combat.protecting})
    return _with_outcome(act, assault, index, blow, outcome, told)


def _unless_defended(
    act: Act, assault: A, index: int, victim: Character, hit: Outcome, dice: KeptDice
) -> tuple[A, Outcome]:
    """Land a blow that has been answered, if the answer did not stop it."""
    defender, struck = assault.defender(index), None
    if defender.roll and defender.kept and defender.kept.rerolled_at:
        struck = _struck(act, assault, index, victim, hit, dice)
        defender = rolling.reconsider(act, assault, defender, futile=struck.is_harmless)
        assault = assault.with_seat(2 * index + 1, defender)
    if defender.result.success:
        return assault, hit
    outcome, blow = struck or _struck(act, assault, index, victim, hit, dice), assault.blows[index]
    if not outcome.damage:
        return assault, outcome
    before, after = pools.change_health(act, victim, -outcome.harm, HealthStep(blow.id, 0, 0, assault.id))
    critical = combat_of(act.table).critical(blow.force, outcome.harm - before, dice) if outcome.harm > before else None
    return assault, replace(outcome, wounds=(before, after), critical=critical)


def _struck(act: Act, assault: Assault, index: int, victim: Character, hit: Outcome, dice: KeptDice) -> Outcome:
    """What a blow does if nothing stops it, short of changing anything."""
    combat, blow, defender = combat_of(act.table), assault.blows[index], defences.defender(act.table, assault, index)
    if manoeuvre := combat.instead_of_damage(blow.attack, blow.force, defender, dice):
        return replace(hit, manoeuvre=manoeuvre)
    if isinstance(assault, Hazard):
        hit, strike = replace(hit, throw=assault.throws[index]), Strike(assault.damage(index))
    else:
        strike = combat.strike(blow.attack, blow.force, assault.attacker(index).result, dice)
    # A blow from format 1 has no `met_with`, but has the protection of the location where it landed.
    landed = blow.outcome.protection if blow.outcome.location == hit.location else ()
    sheet = replace(victim.sheet, numbers=victim.sheet.numbers | blow.met_with)
    protection = landed or combat.protection(sheet, blow.attack, blow.force, hit.location)
    return replace(hit, damage=strike.damage, second_test=strike.second_test, protection=protection)


def with_choice(act: Act, assault: A, index: int, blow: Blow) -> A:
    """Replace a blow with one that lands the same, and work out again what it costs its defender."""
    return _with_outcome(act, assault, index, blow, blow.outcome, _entries(act, assault, index))


def at_the_same_victim(assault: Assault, index: int) -> list[int]:
    """The indexes of a card's other blows at this one's defender."""
    victim = assault.defender(index).who
    return [at for at in range(len(assault.blows)) if at != index and assault.defender(at).who.is_(victim)]


def _with_outcome(act: Act, assault: A, index: int, blow: Blow, outcome: Outcome, told: list[Told]) -> A:
    spared = any(assault.blows[at].is_survived for at in at_the_same_victim(assault, index))
    blow = blow_costs.settle(act, assault.id, blow, outcome, assault.defender(index), spared=spared)
    assault = assault.with_blow(index, blow)
    effects.retell(act, told, _entries(act, assault, index))
    return assault


async def reprice_defences(act: Act, character: int) -> None:
    """Charge or refund a character's bought defences, since a correction can free or take the round's free one."""
    for mark in [each for each in act.table.status(character).marks if each.bought_on]:
        if isinstance(assault := await act.fetch(Request, mark.bought_on), Assault):
            index = [blow.id for blow in assault.blows].index(mark.since)
            with act.on(assault.id, assault.channel):
                act.put(with_choice(act, assault, index, assault.blows[index]))


def _entries(act: Act, assault: Assault, index: int) -> list[Told]:
    """What the log says of a blow's outcome."""
    blow, attacker, defender = assault.blows[index], assault.attacker(index), assault.defender(index)
    outcome, combat, victim, told = blow.outcome, combat_of(act.table), defender.who, []
    of_the_victim = Audience.GMS if finding.is_npc(act.table, victim) else Audience.PUBLIC

    def test(seat: Seat, result: Result, purpose: str) -> Told:
        made = Roll(0, seat.who, result, act.table.scene.number, game=act.game.key, purpose=purpose)
        return Told(made, secrecy.audience_of(assault, seat))

    if manoeuvre := outcome.manoeuvre:
        told += [test(defender if each.by_defender else attacker, each.result, "manoeuvre") for each in manoeuvre.tests]
        made = events.Manoeuvred(manoeuvre.verdict, manoeuvre.rounds, about=(attacker.who, victim))
        told.append(Told(made, Audience.PUBLIC))
    if outcome.second_test:
        told.append(test(attacker, outcome.second_test, combat.second_test))
    if outcome.throw:
        harmed = events.Harmed(outcome.throw, outcome.location, about=(victim,), note=assault.note)
        told.append(Told(harmed, Audience.PUBLIC))
    elif outcome.damage:
        hit = events.Hit(blow.attack.weapon.name, outcome.location, outcome.damage.total, about=(attacker.who, victim))
        told.append(Told(hit, Audience.PUBLIC))
    if outcome.wounds and len(set(outcome.wounds)) > 1:
        told.append(Told(events.Wounded(combat.health, *outcome.wounds, about=(victim,)), of_the_victim))
    if critical := outcome.critical:
        suffered = events.CriticalSuffered(outcome.location, critical.value, critical.effect, about=(victim,))
        told.append(Told(suffered, of_the_victim))
    return told + effects.entries_of(act.table, assault, outcome.effects)
