"""Where a blow lands and what it does."""

from bisect import bisect_left
from collections.abc import Callable

from rules.combat import IGNORES_ARMOUR, IGNORES_TOUGHNESS, Circumstances, Critical, Damage, Force, Weapon
from rules.dice import KeptDice
from rules.language import Message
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
_CRITICAL_TABLES = {
    "arm": Message("Table 6-4, Arm, page 134"),
    "leg": Message("Table 6-5, Leg, page 134"),
    "head": Message("Table 6-6, Head, page 135"),
    "body": Message("Table 6-7, Body, page 135"),
}
HEAVILY_WOUNDED = 3
FURY = "Ulric's Fury"
_PIERCING, _INJURING = ("Armour Piercing", "Sure Shot"), ("Strike to Injure", "Precise")


def location(face: int) -> str:
    """The attack die read backwards: 37 is 73."""
    backwards = face % 10 * 10 + face // 10 % 10 or 100
    limits = list(LOCATIONS)
    return LOCATIONS[limits[bisect_left(limits, backwards)]]


def force(attacker: Roller, defender: Roller, weapon: Weapon, when: Circumstances) -> Force:
    """What a blow with this weapon adds to its die, and what else bears on its harm."""
    sheet, qualities = attacker.sheet, weapon.qualities
    mighty = "Mighty Missile" if weapon.magic else "Mighty Shot" if weapon.missile else "Strike Mighty Blow"
    terms = [
        named("Strength Bonus", score(sheet, "SB") if weapon.strength else 0),
        named("Frenzy", int(weapon.strength and FRENZIED in attacker.conditions)),
        Term("spell" if weapon.magic else "weapon", weapon.damage or 0),
        named(mighty, int(mighty in sheet.talents and not weapon.unarmed)),
        named("Street Fighting", int(weapon.unarmed and "Street Fighting" in sheet.talents)),
    ]
    features = {
        "Impact": "Impact" in qualities and not (when.round > 1 and "Tiring" in qualities),
        FURY: when.by_a_player and not weapon.magic,
        HELPLESS: HELPLESS in defender.conditions and not weapon.missile,
        "Armour Piercing": "Armour Piercing" in qualities,
        "Sure Shot": weapon.missile and not weapon.magic and "Sure Shot" in sheet.talents,
        "Strike to Injure": "Strike to Injure" in sheet.talents,
        "Precise": "Precise" in qualities,
    }
    return Force(tuple(term for term in terms if term.value), tuple(name for name, has in features.items() if has))


def roll_damage(force: Force, dice: KeptDice, fury: Callable[[], bool]) -> Damage:
    """`fury` makes the second attack test, and is called only on a 10."""
    first = dice.roll(10, "damage")
    kept, dropped = sorted((first, dice.roll(10, "damage") if "Impact" in force.features else 0), reverse=True)
    thrown = [kept]
    if kept == 10 and FURY in force.features and fury():
        while thrown[-1] == 10:
            thrown.append(dice.roll(10, "fury damage"))
    if HELPLESS in force.features:
        thrown.append(dice.roll(10, "helpless"))
    return Damage(tuple(thrown), force.terms, dropped)


def protection(defender: Sheet, weapon: Weapon, force: Force, where: str) -> tuple[Term, ...]:
    """What comes off the damage at this location."""
    armour = defender.numbers.get(ARMOUR_POINTS[_COVERED_BY[where.split()[-1]]], 0)
    terms = [] if IGNORES_TOUGHNESS in force.features else [named("Toughness Bonus", -score(defender, "TB"))]
    if armour and IGNORES_ARMOUR not in force.features:
        terms.append(Term("doubled armour", -2 * armour) if weapon.unarmed else Term("armour", -armour))
    return (*terms, *[named(each, 1) for each in _PIERCING if each in force.features][:armour])


def roll_critical(force: Force, excess: int, dice: KeptDice) -> Critical:
    """The critical for this much damage past the last Wound."""
    bonuses = tuple(each for each in _INJURING if each in force.features)
    value, face = min(10, excess + len(bonuses)), dice.roll(100, "critical")
    return Critical(value, face, _CRITICAL_EFFECTS[(face - 1) // 10][value - 1], bonuses)


def critical_table(where: str) -> Message:
    """The core book's table of critical effects for a location."""
    return _CRITICAL_TABLES[where.split()[-1]]


def roll_healing(healer: Sheet, wounds_left: int, dice: KeptDice) -> int:
    """The Wounds that a passed Heal test gives back."""
    if wounds_left > HEAVILY_WOUNDED:
        return dice.roll(10, "healing")
    return 2 if "Surgery" in healer.talents else 1
