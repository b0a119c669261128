"""WFRP's blows, in the order that a table asks about them."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from rules.combat import (
    Attack,
    Circumstances,
    Combat,
    Critical,
    Damage,
    Defence,
    Force,
    KnownSpell,
    Manoeuvre,
    Stance,
    Strike,
    Weapon,
)
from rules.dice import Dice, KeptDice
from rules.errors import Refusal
from rules.language import Message, Name, Plural, Value, any_of
from rules.numbers import signed
from rules.sheet import Sheet
from rules.targets import Attempt, Result, Roller, Target, Term
from rules.wfrp2e import attacks, conditions, damage, manoeuvres, spells, weapons
from rules.wfrp2e.lookups import LOOKUPS
from rules.wfrp2e.pools import FATE, FORTUNE, INSANITY, WOUNDS
from rules.wfrp2e.profile import ARMOUR_POINTS, score

_ONCE_ONLY = ("Charge", attacks.AIMED, attacks.FEINTED, attacks.STUN, attacks.DISARM, attacks.GRAPPLE)
_FATAL_FROM = 9
_GRAVE_FROM = 6
"""The lowest critical effect that a Fate Point is offered for."""
_HINTS = {
    "All-out": Message("+20, and no parry or dodge until the next turn"),
    "Guarded": Message("−10, and +10 to parry and dodge until the next turn"),
    attacks.FEINT: Message("Opposed Weapon Skill; if won, no parry or dodge"),
    attacks.STUN: Message("Stuns instead of wounding"),
    attacks.DISARM: Message("Opposed Agility instead of damage"),
    attacks.GRAPPLE: Message("Unarmed; holds instead of wounding"),
}


class WfrpCombat(Combat):
    health, extra_defence, saving = WOUNDS, FORTUNE, FATE
    critical_cost = (INSANITY, 1)
    lookups = LOOKUPS
    protecting = ("T", *ARMOUR_POINTS.values())
    used_up = attacks.USED
    unloaded = conditions.UNLOADED
    stances = {
        conditions.DEFENSIVE: Stance(conditions.DEFENSIVE, takes_the_turn=True),
        conditions.PARRYING: Stance(conditions.PARRYING),
        "Reload": Stance(ends=conditions.UNLOADED, takes_the_turn=True),
        "Stand up": Stance(ends=conditions.PRONE),
        "Pick up a weapon": Stance(ends=conditions.DISARMED),
    }
    healing_skill = "Heal"
    second_test = "ulrics fury"
    actions, situations = tuple(attacks.ACTIONS), tuple(attacks.SITUATIONS)
    locations = tuple(damage.LOCATIONS.values())

    def __init__(self, judge: Callable[[Target, int], Result]) -> None:
        self._judge = judge

    def initiative(self, sheet: Sheet, dice: Dice) -> tuple[int, int]:
        agility = score(sheet, "Ag")
        return agility + dice.roll(10), agility

    def carried(self, sheet: Sheet) -> Sequence[str]:
        return list(filter(weapons.read, weapons.carried(replace(sheet, weapons=sheet.weapons or ("Hand Weapon",)))))

    def weapons(self, sheet: Sheet) -> Sequence[str]:
        return list(dict.fromkeys([*filter(weapons.read, weapons.carried(sheet)), *weapons.LISTED]))

    def declare(self, sheet: Sheet, weapon: str, usual: str, action: str, situations: Sequence[str]) -> Attack:
        return attacks.declare(sheet, self._in_hand(sheet, weapon, usual), action, situations)

    def _in_hand(self, sheet: Sheet, weapon: str, usual: str) -> Weapon:
        # Nearly everyone in the Old World has a hand weapon, whether or not a short sheet says so.
        known = [each for each in (usual, *(sheet.weapons or ["Hand Weapon"])) if weapons.read(each)]
        if not weapon and not known:
            raise Refusal("{who}'s sheet lists no known weapon. Name one with weapon:.", who=sheet.name)
        return weapons.find(sheet, weapon or known[0])

    def actions_for(self, sheet: Sheet, weapon: str) -> Mapping[str, Value]:
        swift = Plural("{count} attack", "{count} attacks", sheet.numbers.get("A", 1))
        hints: dict[str, Value] = {**_HINTS, attacks.SWIFT: swift}
        offered = attacks.on_offer(sheet, self._in_hand(sheet, "", weapon))
        return {name: hints.get(name) or (signed(bonus) if bonus else "") for name, bonus in offered.items()}

    def blows(self, sheet: Sheet, attack: Attack) -> int:
        return max(1, sheet.numbers.get("A", 1)) if attack.action == attacks.SWIFT else 1

    def reloading(self, sheet: Sheet, attack: Attack) -> int:
        return weapons.reloading(sheet, attack.weapon)

    def opening(self, attack: Attack, force: Force, defender: Roller, dice: KeptDice) -> Manoeuvre | None:
        if attack.action != attacks.FEINT:
            return None
        return manoeuvres.play(attack.action, force.test, defender, dice, self._judge)

    def instead_of_damage(self, attack: Attack, force: Force, defender: Roller, dice: KeptDice) -> Manoeuvre | None:
        if attack.action not in (attacks.STUN, attacks.DISARM, attacks.GRAPPLE):
            return None
        return manoeuvres.play(attack.action, force.test, defender, dice, self._judge)

    def is_grave(self, critical: Critical) -> bool:
        return critical.effect >= _GRAVE_FROM

    def is_fatal(self, critical: Critical) -> bool:
        return critical.effect >= _FATAL_FROM

    def spells(self, sheet: Sheet) -> Sequence[KnownSpell]:
        return spells.spellbook(sheet).spells if sheet.numbers.get("Mag") else ()

    def backlash_table(self, table: str) -> Value:
        return "" if table == "wrath" else Message("Tzeentch's Curse: see page 142")

    def check_victim(self, sheet: Sheet) -> None:
        if missing := [Name(key) for key in ("T", "W") if key not in sheet.numbers]:
            raise Refusal(
                "{who} has no {numbers} yet. A GM can add that with /char edit.",
                who=sheet.name,
                numbers=any_of(missing),
            )

    def disguised(self, attack: Attack) -> Attack:
        return replace(attack, weapon=weapons.without_figures(attack.weapon))

    def repeated(self, attack: Attack) -> Attack:
        situations = tuple(each for each in attack.situations if each != attacks.UNAWARE)
        action = "" if attack.action in _ONCE_ONLY else attack.action
        return Attack(attack.weapon, action, situations, attack.location * (attacks.CALLED_SHOT in situations))

    def aimed_at(self, attack: Attack, location: str) -> Attack:
        situations = tuple(dict.fromkeys((*attack.situations, attacks.CALLED_SHOT)))
        return replace(attack, situations=situations, location=location)

    def target(self, attacker: Roller, defender: Roller, attack: Attack) -> Target:
        return attacks.attack_target(attacker, defender, attack)

    def leaves(self, attack: Attack) -> str:
        return attacks.ACTIONS[attack.action or attacks.STANDARD].leaves

    def mishap(self, attack: Attack, result: Result) -> str:
        return attacks.misfire(attack.weapon, result.face)

    def force(self, attacker: Roller, defender: Roller, attack: Attack, when: Circumstances) -> Force:
        test = manoeuvres.attackers_target(attacker, defender.sheet, attack)
        return replace(damage.force(attacker, defender, attack.weapon, when), test=test)

    def location(self, hit: Result, dice: KeptDice) -> str:
        return damage.location(hit.face or dice.roll(100, "location"))

    def strike(self, attack: Attack, force: Force, hit: Result, dice: KeptDice) -> Strike:
        """On a 10, a player character's blow is tested again for Ulric's Fury."""
        if attack.weapon.damage is None:
            return Strike(Damage((), ()))
        furies: list[Result] = []

        def fury() -> bool:
            furies.append(self._judge(replace(hit.target, method="under"), dice.roll(100, "fury")))
            return bool(furies[0].success)

        return Strike(damage.roll_damage(force, dice, fury), *furies)

    def defences(self, defender: Roller, attack: Attack) -> Mapping[Defence, Attempt]:
        return {each: attacks.defence_attempt(defender, attack, each) for each in attacks.defences(defender, attack)}

    def protection(self, defender: Sheet, attack: Attack, force: Force, location: str) -> tuple[Term, ...]:
        return damage.protection(defender, attack.weapon, force, location)

    def harm(self, amount: int) -> Value:
        return Plural("{count} Wound", "{count} Wounds", amount)

    def critical(self, force: Force, excess: int, dice: KeptDice) -> Critical:
        return damage.roll_critical(force, excess, dice)

    def critical_table(self, location: str) -> Value:
        return damage.critical_table(location)

    def days_to_heal(self, health_left: int) -> int:
        return 1 if health_left > damage.HEAVILY_WOUNDED else 7

    def critical_lookup(self, location: str) -> str:
        return f"{location.split()[-1]} critical"

    def healed(self, healer: Sheet, health_left: int, dice: KeptDice) -> int:
        return damage.roll_healing(healer, health_left, dice)
