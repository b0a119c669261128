"""Where a blow lands and what it does."""

from bisect import bisect_left
from collections.abc import Callable

from rules.combat import Critical, Damage, Weapon
from rules.dice import Dice
from rules.sheet import Sheet
from rules.targets import Roller, Term, named
from rules.wfrp2e.conditions import FRENZIED, HELPLESS
from rules.wfrp2e.profile import ARMOUR_POINTS, score

LOCATIONS = {15: "head", 35: "right arm", 55: "left arm", 80: "body", 90: "right leg", 100: "left leg"}
_COVERED_BY = {"head": "head", "arm": "arms", "body": "body", "leg": "legs"}
# A row for each ten of the d100, a column for each Critical Value.
_CRITICAL_EFFECTS = (
    (5, 7, 9, 10, 10, 10, 10, 10, 10, 10),
    (5, 6, 8, 9, 10, 10, 10, 10, 10, 10),
    (4, 6, 8, 9, 9, 10, 10, 10, 10, 10),
    (4, 5, 7, 8, 9, 9, 10, 10, 10, 10),
    (3, 5, 7, 8, 8, 9, 9, 10, 10, 10),
    (3, 4, 6, 7, 8, 8, 9, 9, 10, 10),
    (2, 4, 6, 7, 7, 8, 8, 9, 9, 10),
    (2, 3, 5, 6, 7, 7, 8, 8, 9, 9),
    (1, 3, 5, 6, 6, 7, 7, 8, 8, 9),
    (1, 2, 4, 5, 6, 6, 7, 7, 8, 8),
)
HEAVILY_WOUNDED = 3


def location(face: int) -> str:
    """The attack die read backwards: 37 is 73."""
    backwards = face % 10 * 10 + face // 10 % 10 or 100
    limits = list(LOCATIONS)
    return LOCATIONS[limits[bisect_left(limits, backwards)]]


def roll_damage(
    attacker: Roller, defender: Roller, weapon: Weapon, dice: Dice, *, tired: bool, fury: Callable[[], bool]
) -> Damage:
    """`fury` makes the second attack test, and is called only on a 10."""
    if weapon.damage is None:
        return Damage((), ())
    impact = "Impact" in weapon.qualities and not (tired and "Tiring" in weapon.qualities)
    kept, dropped = sorted((dice.roll(10), dice.roll(10) if impact else 0), reverse=True)
    thrown = [kept]
    if kept == 10 and fury():
        while thrown[-1] == 10:
            thrown.append(dice.roll(10))
    if HELPLESS in defender.conditions and not weapon.missile:
        thrown.append(dice.roll(10))

    sheet = attacker.sheet
    mighty = "Mighty Missile" if weapon.magic else "Mighty Shot" if weapon.missile else "Strike Mighty Blow"
    terms = [
        named("Strength Bonus", score(sheet, "SB") if weapon.strength else 0),
        named("Frenzy", int(weapon.strength and FRENZIED in attacker.conditions)),
        Term("weapon", weapon.damage),
        named(mighty, int(mighty in sheet.talents and not weapon.unarmed)),
        named("Street Fighting", int(weapon.unarmed and "Street Fighting" in sheet.talents)),
    ]
    return Damage(tuple(thrown), tuple(term for term in terms if term.value), dropped)


def protection(attacker: Sheet, defender: Sheet, weapon: Weapon, where: str) -> tuple[Term, ...]:
    """What comes off the damage at this location."""
    armour = defender.numbers.get(ARMOUR_POINTS[_COVERED_BY[where.split()[-1]]], 0)
    terms = [named("Toughness Bonus", -score(defender, "TB"))]
    if armour:
        terms.append(Term("doubled armour", -2 * armour) if weapon.unarmed else Term("armour", -armour))
    piercing = {
        "Armour Piercing": "Armour Piercing" in weapon.qualities,
        "Sure Shot": weapon.missile and not weapon.magic and "Sure Shot" in attacker.talents,
    }
    return (*terms, *[named(label, 1) for label, applies in piercing.items() if applies][:armour])


def roll_critical(attacker: Sheet, weapon: Weapon, excess: int, dice: Dice) -> Critical:
    raising = {
        "Strike to Injure": "Strike to Injure" in attacker.talents,
        "Precise": "Precise" in weapon.qualities,
    }
    bonuses = tuple(label for label, applies in raising.items() if applies)
    value, face = min(10, excess + len(bonuses)), dice.roll(100)
    return Critical(value, face, _CRITICAL_EFFECTS[(face - 1) // 10][value - 1], bonuses)


def roll_healing(healer: Sheet, wounds_left: int, dice: Dice) -> int:
    if wounds_left > HEAVILY_WOUNDED:
        return dice.roll(10)
    return 2 if "Surgery" in healer.talents else 1
