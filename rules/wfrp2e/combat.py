"""WFRP's blows, in the order that a table asks about them."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from rules.combat import Attack, Circumstances, Combat, Critical, Defence, Strike
from rules.dice import Dice
from rules.errors import Refusal
from rules.language import Name, any_of
from rules.sheet import Sheet
from rules.targets import Attempt, Result, Roller, Target, Term
from rules.wfrp2e import attacks, damage, weapons
from rules.wfrp2e.pools import FATE, FORTUNE, INSANITY, WOUNDS
from rules.wfrp2e.profile import score

_ONCE_ONLY = ("Charge", attacks.AIMED, attacks.FEINTED)


class WfrpCombat(Combat):
    health, extra_defence, saving = WOUNDS, FORTUNE, FATE
    critical_cost = (INSANITY, 1)
    healing_skill = "Heal"
    actions, situations = tuple(attacks.ACTIONS), tuple(attacks.SITUATIONS)

    def __init__(self, judge: Callable[[Target, int], Result]) -> None:
        self._judge = judge

    def initiative(self, sheet: Sheet, dice: Dice) -> tuple[int, int]:
        agility = score(sheet, "Ag")
        return agility + dice.roll(10), agility

    def weapons(self, sheet: Sheet) -> Sequence[str]:
        return list(dict.fromkeys([*filter(weapons.read, weapons.carried(sheet)), *weapons.LISTED]))

    def declare(self, sheet: Sheet, weapon: str, usual: str, action: str, situations: Sequence[str]) -> Attack:
        # Nearly everyone in the Old World has a hand weapon, whether or not a short sheet says so.
        known = [each for each in (usual, *(sheet.weapons or ["Hand Weapon"])) if weapons.read(each)]
        if not weapon and not known:
            raise Refusal("{who}'s sheet lists no known weapon. Name one with weapon:.", who=sheet.name)
        return attacks.declare(weapons.find(sheet, weapon or known[0]), action, situations)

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
        return replace(attack, action="" if attack.action in _ONCE_ONLY else attack.action, situations=situations)

    def target(self, attacker: Roller, defender: Roller, attack: Attack) -> Target:
        if attack.weapon.strength:
            score(attacker.sheet, "SB")  # Refuses now what would otherwise come to light only after a hit.
        return attacks.attack_target(attacker, defender, attack)

    def leaves(self, attack: Attack) -> str:
        return attacks.ACTIONS[attack.action or attacks.STANDARD].leaves

    def mishap(self, attack: Attack, result: Result) -> str:
        return attacks.misfire(attack.weapon, result.face)

    def strike(
        self, attacker: Roller, defender: Roller, attack: Attack, hit: Result, dice: Dice, when: Circumstances
    ) -> Strike:
        """On a 10, a player character's blow is tested again for Ulric's Fury."""
        furies: list[Result] = []

        def fury() -> bool:
            if when.by_a_player and not attack.weapon.magic:
                furies.append(self._judge(replace(hit.target, method="under"), dice.roll(100)))
            return any(each.success for each in furies)

        where = damage.location(hit.face or dice.roll(100))
        dealt = damage.roll_damage(attacker, defender, attack.weapon, dice, tired=when.round > 1, fury=fury)
        return Strike(where, dealt, furies[0] if furies else None, "ulrics fury")

    def defences(self, defender: Roller, attack: Attack) -> Mapping[Defence, tuple[Attempt, str]]:
        return {
            each: (attacks.defence_attempt(defender, attack, each), attacks.USED[each])
            for each in attacks.defences(defender, attack)
        }

    def protection(self, attacker: Sheet, defender: Sheet, attack: Attack, location: str) -> tuple[Term, ...]:
        return damage.protection(attacker, defender, attack.weapon, location)

    def critical(self, attacker: Sheet, attack: Attack, excess: int, dice: Dice) -> Critical:
        return damage.roll_critical(attacker, attack.weapon, excess, dice)

    def healed(self, healer: Sheet, health_left: int, dice: Dice) -> int:
        return damage.roll_healing(healer, health_left, dice)
