"""Casting rolls."""

from collections import Counter

from rules.combat import Backlash, Casting, Technique
from rules.dice import Dice
from rules.errors import Refusal
from rules.names import fold
from rules.sheet import Sheet
from rules.targets import Term, named
from rules.wfrp2e.profile import ARMOUR_POINTS, score
from rules.wfrp2e.weapons import has_shield

CHANNELLING = "Channelling"
_CURSES = {2: "minor curse", 3: "major curse"}
_DIVINE_TALENTS = ("divine lore", "petty magic divine")
_LIGHT, _MEDIUM = 1, 3
"""The most armour points on one location that count as light, and as medium."""


def is_divine(sheet: Sheet) -> bool:
    return any(fold(talent).startswith(_DIVINE_TALENTS) for talent in sheet.talents)


def dice_to_roll(sheet: Sheet, asked: int | None) -> int:
    magic = score(sheet, "Mag")
    if not magic:
        raise Refusal(
            "{who} has Magic 0 and cannot cast. /char advance buys Magic, and /char edit corrects it.", who=sheet.name
        )
    if asked is not None and not 1 <= asked <= magic:
        raise Refusal("{who} has Magic {magic}, and cannot roll more dice than that.", who=sheet.name, magic=magic)
    return asked or magic


def check(sheet: Sheet, technique: Technique) -> None:
    """Refuse a way of casting that this character does not have."""
    dice_to_roll(sheet, technique.dice)
    if technique.dark and "Dark Magic" not in sheet.talents:
        raise Refusal("{who} does not have the Dark Magic talent. Leave dark out.", who=sheet.name)


def channelled(sheet: Sheet) -> Term:
    """What a passed Channelling test adds to a casting roll."""
    return named(CHANNELLING, score(sheet, "Mag"))


def cast_with(sheet: Sheet, number: int, technique: Technique, dice: Dice) -> Casting:
    """Like `cast`, with the sheet deciding whatever the caster has left open."""
    divine = is_divine(sheet) if technique.divine is None else technique.divine
    count = dice_to_roll(sheet, technique.dice)
    return cast(sheet, number, count, dice, ingredient=technique.ingredient, divine=divine, dark=technique.dark)


def cast(sheet: Sheet, number: int, count: int, dice: Dice, *, ingredient: int, divine: bool, dark: bool) -> Casting:
    """Roll a spell's dice, and any backlash that they bring."""
    arcane_language = any(skill.startswith("Speak Arcane Language") for skill in sheet.skills)
    hedge = "Hedge Magic" in sheet.talents and not arcane_language and not dark
    thrown = [dice.roll(10) for _ in range(count + (dark or hedge))]
    counted = list(thrown)
    uncounted = counted.pop(thrown.index(min(thrown)) if dark else -1) if dark or hedge else 0

    terms = [Term("ingredient", ingredient), *_armour(sheet)]
    sets = [size for size in Counter(thrown).values() if size > 1]
    tables = ["wrath"] * bool(sets) if divine else [_CURSES.get(size, "catastrophic curse") for size in sets]
    backlash = tuple(Backlash(table, dice.roll(100)) for table in tables)
    return Casting(number, tuple(counted), tuple(term for term in terms if term.value), backlash, uncounted)


def _armour(sheet: Sheet) -> list[Term]:
    points = max(sheet.numbers.get(key, 0) for key in ARMOUR_POINTS.values())
    worn = 0 if not points else 1 if points <= _LIGHT else 3 if points <= _MEDIUM else 5
    shield = int(has_shield(sheet))
    relief = min(3, worn + shield) if "Armoured Casting" in sheet.talents else 0
    return [Term("armour", -worn), named("Shield", -shield), named("Armoured Casting", relief)]
