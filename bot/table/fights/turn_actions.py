"""What a fight's turn card offers whoever is up, and what its taps do."""

from collections.abc import Sequence
from itertools import cycle
from zlib import crc32

from msgspec.structs import replace

from bot.records import events
from bot.records.assaults import Assault
from bot.records.characters import Character, LastAttack, Mark, Plan
from bot.records.fights import Fight
from bot.table.characters import finding, marks
from bot.table.core.acts import Act, Visit
from bot.table.core.snapshot import Table
from bot.table.fights import attacking, blows, defences, turn_order, turns
from bot.table.fights.attacking import Swing
from bot.table.fights.game import combat_of
from rules.combat import Attack, Stance
from rules.errors import Refusal
from rules.language import Name
from rules.targets import Term


def acting(table: Table, fight: Fight) -> list[Character]:
    """Whoever is up and able. Of a band, those who have not yet attacked on their own, while there are any."""
    up = [(each, found) for each in fight.up if (found := table.get(Character, each.who.character))]
    able = [(each, found) for each, found in up if table.is_able(found.id)]
    return [found for _, found in [pair for pair in able if pair[0].acted < (pair[0].turn or 0)] or able]


def foes_of(table: Table, fight: Fight, character: Character) -> list[Character]:
    """The other side's living fighters."""
    others = (table.get(Character, each.who.character) for each in fight.fighters)
    return [each for each in others if each and each.npc != character.npc and not table.is_dead(each.id)]


def plan_of(table: Table, fight: Fight, character: Character) -> Plan:
    """What has been chosen for this turn."""
    plan = defences.habits(table, character.id).plan
    return plan if plan.turn == fight.turn else Plan(fight.turn or 0)


def last_attack(table: Table, fight: Fight, character: Character) -> LastAttack | None:
    """A character's latest attack in this fight."""
    last = table.get(LastAttack, character.id)
    return last if last and last.request > fight.id else None


def usual_foes(table: Table, fight: Fight) -> list[Character]:
    """Whom each of the `acting` would attack: their last foe, else one who attacked them, else the least beset."""
    attackers = acting(table, fight)
    foes = {each.id: each for each in foes_of(table, fight, attackers[0])} if attackers else {}
    theirs = {id_: last.foe for id_, each in foes.items() if (last := last_attack(table, fight, each))}
    chosen: list[Character] = []
    for attacker in attackers if foes else ():
        last = last_attack(table, fight, attacker)
        new = min(foes.values(), key=lambda each: (theirs.get(each.id) != attacker.id, chosen.count(each)))
        chosen.append(foes.get(last.foe, new) if last else new)
    return chosen


def digest(foes: Sequence[Character]) -> int:
    """What stands in a button for the foes that it names."""
    return crc32(repr(sorted({each.id for each in foes})).encode())


def planned(table: Table, fight: Fight, attacker: Character, foe: Character | None) -> Attack:
    """The attack that a tap would make: the last one again, with whatever has been chosen since."""
    combat, last = combat_of(table), last_attack(table, fight, attacker)
    action, weapon = plan_of(table, fight, attacker).action, defences.habits(table, attacker.id).weapon
    earlier = combat.repeated(last.attack) if last and last.attack else None
    action = action or (earlier.action if earlier else "")
    declared = combat.declare(
        attacker.sheet, "", weapon, action * (action in combat.actions_for(attacker.sheet, weapon)), ()
    )
    if last and earlier and foe and foe.id == last.foe:
        declared = replace(declared, situations=earlier.situations, location=earlier.location)
    return combat.disguised(declared) if attacker.npc else declared


def modifiers(table: Table, fight: Fight, attacker: Character, foe: Character | None) -> tuple[Term, ...]:
    """The modifier of the last attack, if this one is with the same weapon on the same foe."""
    last = last_attack(table, fight, attacker)
    return last.modifiers if last and foe and last.foe == foe.id else ()


def reloading_first(table: Table, character: Character, attack: Attack) -> str:
    """The stance that has to come before this attack, if its weapon is not loaded."""
    combat = combat_of(table)
    reloads = (name for name, each in combat.stances.items() if each.ends == combat.unloaded)
    return next(reloads, "") if unloaded(table, character, attack.weapon.name) else ""


def unloaded(table: Table, character: Character, weapon: str = "") -> Mark | None:
    """What says that a weapon, or any, has to be reloaded."""
    return next((each for each in table.marks(character.id) if each.half_actions and weapon in ("", each.weapon)), None)


def stances_for(table: Table, character: Character) -> dict[str, Stance]:
    """What a character could do instead of attacking, or first."""
    held = table.conditions(character.id)
    stances = combat_of(table).stances.items()
    return {name: each for name, each in stances if (each.ends in held if each.ends else each.gains not in held)}


def whose_turn(visit: Visit, id_: int, moment: int) -> tuple[Fight, list[Character]]:
    """The fight and the `acting`, if the turn stands as a button showed it and is the caller's to take."""
    fight = turn_order.as_shown(visit, id_)
    characters = acting(visit.table, fight)
    if moment != fight.moment:
        raise Refusal("That turn has passed already. /fight show brings up the tracker.")
    if not characters:
        raise Refusal("Whoever is up cannot act now. Tap Next, or ask the GM.")
    if not visit.controls(characters[0].who):
        raise Refusal("It is {who}'s turn. Only their player or a GM can take it.", who=characters[0].name)
    return fight, characters


def attack(act: Act, id_: int, moment: int, picked: Sequence[int], shown: int = 0) -> Assault:
    """Have all who are up attack, and pass the turn.

    Their blows go round the foes picked, or else to their usual ones, whose `digest` the button has `shown`.
    """
    fight, attackers = whose_turn(act, id_, moment)
    table, combat = act.table, combat_of(act.table)
    if not picked and shown != digest(usual_foes(table, fight)):
        raise Refusal("The foes have changed since that button was drawn. Nothing was rolled, so choose again.")
    chosen = cycle([finding.by_id(table, each) for each in picked])
    swings: list[Swing] = []
    keeps = plan_of(table, fight, attackers[0]).keeps_the_turn
    for attacker, usual in zip(attackers, usual_foes(table, fight), strict=False):
        count = combat.blows(attacker.sheet, declared := planned(table, fight, attacker, None))
        if reloading_first(table, attacker, declared) or (swings and len(swings) + count > blows.MOST):
            keeps = True  # The turn stays for the rest of the band.
            continue
        for _ in range(count):
            foe = next(chosen, usual)
            if not fight.place_of(foe.id):
                raise Refusal("{who} is not in this fight.", who=foe.name)
            swings.append(
                Swing(attacker, foe, planned(table, fight, attacker, foe), modifiers(table, fight, attacker, foe))
            )
    if not swings:
        raise Refusal("Nobody is left to attack.")
    act.take_up(act.id, fight.channel)
    assault = act.put(replace(attacking.strike(act, swings), repeated=True))
    finish(act, keeps=keeps)
    return assault


def finish(act: Act, *, keeps: bool) -> None:
    """Pass the turn after an action from its card, unless its player chose to keep it."""
    if act.table.fight and not keeps:
        turns.begin_next(act, act.table.fight)


def keep_the_turn(act: Act, id_: int, moment: int, *, keeps: bool) -> None:
    """Choose whether the next attack or spell ends the turn."""
    fight, characters = whose_turn(act, id_, moment)
    for each in characters:
        _plan(act, each, replace(plan_of(act.table, fight, each), keeps_the_turn=keeps))


def _plan(act: Act, character: Character, plan: Plan) -> None:
    act.put(replace(defences.habits(act.table, character.id), plan=plan))


def take_up_weapon(act: Act, id_: int, moment: int, place: int) -> None:
    """Change to one of the weapons carried, by its place among them. The attack is a standard one again."""
    fight, characters = whose_turn(act, id_, moment)
    for weapon in combat_of(act.table).carried(characters[0].sheet)[place : place + 1]:
        for each in characters:
            plan = replace(plan_of(act.table, fight, each), action="")
            act.put(replace(defences.habits(act.table, each.id), weapon=weapon, plan=plan))
            if last := last_attack(act.table, fight, each):
                act.put(replace(last, attack=None, modifiers=()))


def choose_action(act: Act, id_: int, moment: int, action: str) -> None:
    """Choose how the next attack is made, or take a stance at once."""
    fight, characters = whose_turn(act, id_, moment)
    if action not in combat_of(act.table).stances:
        for each in characters:
            _plan(act, each, replace(plan_of(act.table, fight, each), action=action))
        return
    able = [each for each in characters if action in stances_for(act.table, each)]
    if not able:
        raise Refusal("{action} would change nothing now.", action=Name(action))
    keeps = plan_of(act.table, fight, able[0]).keeps_the_turn
    took_the_turn = [_take_stance(act, each, combat_of(act.table).stances[action]) for each in able]
    turns.note_action(act, [each.id for each in able] if any(took_the_turn) else [])
    finish(act, keeps=keeps or not any(took_the_turn) or len(able) < len(characters))


def _take_stance(act: Act, character: Character, stance: Stance) -> bool:
    """Gives whether it took the whole turn."""
    in_hand = unloaded(act.table, character, defences.habits(act.table, character.id).weapon)
    if stance.ends == combat_of(act.table).unloaded and (mark := in_hand or unloaded(act.table, character)):
        marks.take_back(act, character.id, mark.condition, mark.since)
        if mark.half_actions > 2:
            marks.add(act, character.id, replace(mark, half_actions=mark.half_actions - 2))
        act.log(events.Reloaded(mark.weapon, mark.half_actions <= 2, about=(character.who,)))
        return mark.half_actions > 1
    if stance.gains:
        marks.add(act, character.id, marks.made(act, stance.gains, act.id))
    marks.lift(act, [character.id], lambda mark: mark.condition == stance.ends)
    marks.log_change(act, character, events.ConditionChanged(stance.gains or stance.ends, gained=bool(stance.gains)))
    return stance.takes_the_turn
