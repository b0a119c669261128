"""Applying a preview's changes to a sheet that has changed since."""

from msgspec.structs import replace

from rules.merging import merged
from rules.sheet import Sheet, Skill

BEFORE = Sheet("chaos", "Joe", {"Agility": 4, "Strength": 5}, {"Stealth": Skill(3), "Driving": Skill(1)}, ("Luck",))


def test_each_side_keeps_what_only_it_changed():
    after = replace(BEFORE, numbers={"Agility": 6, "Strength": 5}, skills={"Stealth": Skill(4)}, talents=())
    skills = {"Stealth": Skill(3, {"Shadows": "basic"}), "Driving": Skill(1), "Tracking": Skill(2)}
    current = replace(BEFORE, name="Jo", numbers={"Agility": 4}, skills=skills, talents=("Luck", "Hardy"))
    skills = {"Stealth": Skill(4, {"Shadows": "basic"}), "Tracking": Skill(2)}
    assert merged(BEFORE, after, current) == Sheet("chaos", "Jo", {"Agility": 6}, skills, ("Hardy",))


def test_the_preview_wins_where_both_changed_one_thing():
    after, current = (replace(BEFORE, numbers={"Agility": each}) for each in (0, 9))
    assert merged(BEFORE, after, current).numbers == {"Agility": 0}
