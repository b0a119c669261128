"""Attacks, damage and casting."""

from collections import Counter

import pytest

from rules.combat import Attack, Circumstances
from rules.dice import KeptDice
from rules.games import GAMES
from rules.sheet import Sheet, Skill
from rules.targets import Result, Roller, Target
from rules.wfrp2e import attacks, damage, magic, weapons
from tests.dice import ScriptedDice

NUMBERS = {"WS": 40, "BS": 30, "S": 45, "T": 35, "Ag": 30, "Mag": 4}


def someone(*talents, carrying=(), conditions=(), **numbers):
    numbers = NUMBERS | {key.replace("_", " "): value for key, value in numbers.items()}
    return Roller(Sheet("wfrp2e", "A", numbers, {"Dodge Blow": Skill()}, talents, carrying), conditions)


def test_locations_read_the_die_backwards():
    assert [damage.location(face) for face in (37, 5, 100, 10, 51, 61)] == [
        "body", "left arm", "left leg", "head", "head", "right arm",
    ]  # fmt: skip
    spread = Counter(map(damage.location, range(1, 101)))
    assert spread == {"head": 15, "right arm": 20, "left arm": 20, "body": 25, "right leg": 10, "left leg": 10}


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("Hand Weapon (Club)", (0, True, False, ())),
        ("Great Weapon (Axe)", (0, True, False, ("Impact", "Slow"))),
        ("Crossbow Pistol with 10 bolts", (2, False, True, ())),
        ("Best Rapier", (-1, True, False, ("Fast", "Best"))),
        ("Halberd (Fast)", (0, True, False, ("Fast",))),
        ("Runefang (SB+2, Impact)", (2, True, False, ("Impact",))),
        ("Dart (missile, damage 2)", (2, False, True, ())),
        ("Two-handed Sword", (0, True, False, ("Impact", "Slow"))),
    ],
)
def test_weapons_as_sheets_write_them(text, figures):
    weapon = weapons.read(text)
    assert (weapon.damage, weapon.strength, weapon.missile, weapon.qualities) == figures


@pytest.mark.parametrize(
    ("attacker", "defender", "weapon", "action", "situations", "value"),
    [
        (someone(), someone(), "Flail", "", [], 20),
        (someone("Specialist Weapon Group (Flail)"), someone(), "Flail", "charge", ["outnumbering 3"], 70),
        (someone("Sharpshooter"), someone(), "Bow", "aim", ["long range"], 30),
        (someone(), someone(carrying=("Shield",)), "Bow", "", ["unaware"], 60),
        (someone("Ambidextrous"), someone(), "Poor Dagger", "", ["off hand"], 35),
        (someone("Street Fighting"), someone(conditions=("Stunned",)), "Unarmed", "guarded", [], 60),
        (someone("Grudge-born Fury", conditions=("Frenzied",)), someone(), "Axe", "", ["greenskin"], 35),
    ],
)
def test_attack_targets(attacker, defender, weapon, action, situations, value):
    attack = attacks.declare(attacker.sheet, weapons.read(weapon), action, situations)
    assert attacks.attack_target(attacker, defender, attack).value == value


def force(weapon, attacker=None, defender=None, round_=1):
    return damage.force(attacker or someone(), defender or someone(), weapons.read(weapon), Circumstances(True, round_))


def dealt(weapon, *faces, fury=True, **circumstances):
    dice = ScriptedDice(*faces)
    rolled = damage.roll_damage(force(weapon, **circumstances), KeptDice(dice, {}), lambda: fury)
    assert not dice.faces
    return rolled.total


def test_the_books_ulrics_fury_comes_to_32():
    assert dealt("Hand Weapon", 10, 10, 8) == 32
    assert dealt("Hand Weapon", 10, fury=False) == 14


def test_damage():
    assert dealt("Flail", 2, 7) == 12
    assert dealt("Flail", 2, round_=2) == 7
    assert dealt("Crossbow", 5, attacker=someone("Mighty Shot", "Strike Mighty Blow")) == 10
    assert dealt("Dagger", 1, 6, defender=someone(conditions=("Helpless",))) == 8


def test_a_net_rolls_no_damage():
    hit = Result(Target("Ballistic Skill", (), 100), 1, True)
    strike = GAMES["wfrp2e"].combat.strike(Attack(weapons.read("Net")), force("Net"), hit, KeptDice(ScriptedDice(), {}))
    assert strike.damage.total == 0


def test_protection():
    def soaked(weapon, where, *talents):
        armoured = someone(AP_Body=3, AP_Arms=1).sheet
        terms = damage.protection(armoured, weapons.read(weapon), force(weapon, someone(*talents)), where)
        return -sum(term.value for term in terms)

    assert [soaked("Axe", where) for where in ("body", "left arm", "head")] == [6, 4, 3]
    assert soaked("Unarmed", "body") == soaked("Fists", "body") == 9
    assert [soaked("Longbow", where, "Sure Shot") for where in ("body", "right arm", "left leg")] == [4, 3, 3]


def test_criticals():
    def critical(excess, face, *talents):
        made = damage.roll_critical(force("Axe", someone(*talents)), excess, KeptDice(ScriptedDice(face), {}))
        return made.value, made.effect

    assert [critical(1, 10), critical(1, 11), critical(2, 100), critical(40, 70)] == [(1, 5), (1, 5), (2, 2), (10, 10)]
    assert critical(2, 11, "Strike to Injure") == (3, 8)


def cast(caster, count, *faces, **options):
    options = {"ingredient": 0, "divine": False, "dark": False} | options
    return magic.cast(caster.sheet, 14, count, ScriptedDice(*faces), **options)


def test_the_books_casting_example():
    assert cast(someone(), 2, 5, 7, ingredient=2).success
    assert not cast(someone(), 2, 5, 7, ingredient=1).success


def test_armour_hinders_casting():
    assert [cast(someone(AP_Body=points), 1, 9).total for points in (0, 1, 3, 5)] == [9, 8, 6, 4]
    assert cast(someone("Armoured Casting", carrying=("Shield",), AP_Body=3), 1, 9).total == 8


def test_each_matching_set_is_a_curse():
    def curses(*faces, **options):
        return [each.table for each in cast(someone(), 4, *faces, 1, 1, **options).backlash]

    assert curses(2, 2, 5, 5) == ["minor curse", "minor curse"]
    assert curses(2, 2, 2, 5) == ["major curse"]
    assert curses(2, 2, 2, 2) == ["catastrophic curse"]
    assert curses(2, 2, 5, 5, divine=True) == ["wrath"]


def test_an_extra_die_counts_only_for_the_curse():
    dark = cast(someone(), 2, 3, 9, 3, 50, dark=True)
    assert (dark.total, len(dark.backlash)) == (12, 1)
    hedge = cast(someone("Hedge Magic"), 1, 4, 9)
    assert (hedge.total, hedge.uncounted) == (4, 9)
