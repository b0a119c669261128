"""Sheets that were once misread, from the folder that REPORTED_SHEETS names. The project does not hold them."""

import os
from pathlib import Path

import pytest

from bot.files.sheets import read_file
from rules.errors import Refusal
from rules.games import GAMES

FOLDER = os.environ.get("REPORTED_SHEETS", "")
pytestmark = pytest.mark.skipif(not FOLDER, reason="REPORTED_SHEETS is not set")


def read(filename):
    return read_file((Path(FOLDER) / filename).read_bytes(), filename, GAMES["wfrp2e"])


def sheet(filename):
    (reading,) = read(filename)
    return reading.sheet


def groups(*names):
    return [f"Specialist Weapon Group ({name})" for name in names]


@pytest.mark.parametrize(
    ("filename", "numbers"),
    [
        ("armour-without-points.txt", {"AP Head": 0, "AP Body": 3, "AP Arms": 1, "AP Legs": 0}),
        ("armour-number-first.txt", {"AP Head": 2, "AP Body": 3, "AP Arms": 1, "AP Legs": 0}),
        ("number-with-remark.txt", {"WS": 41, "BS": 30, "S": 37, "T": 33}),
        ("advance-row-with-marks.txt", {"WS": 40, "S": 37, "Int": 41, "W": 13}),
        ("homemade-headings-and-rows.txt", {"WS": 28, "Fel": 31, "M": 5, "FP": 2}),
        ("advance-rows.csv", {"WS": 40, "W": 13}),
    ],
)
def test_numbers(filename, numbers):
    assert {key: sheet(filename).numbers.get(key, 0) for key in numbers} == numbers


@pytest.mark.parametrize(
    ("filename", "skills", "talents"),
    [
        ("foreign-talent-inert.txt", [], groups("Fencing")),
        ("talent-shorthand-inert.txt", [], groups("Flail")),
        ("remark-becomes-skill.txt", ["Academic Knowledge (Law)", "Haggle"], []),
        ("skill-with-description.txt", ["Haggle", "Swim"], []),
        ("list-broken-by-blank-line.txt", [], ["Luck", *groups("Flail", "Parrying"), "Strike to Stun"]),
        ("label-variant.txt", [], ["Night Vision", "Sixth Sense"]),
        ("label-twice.txt", ["Follow Trail", "Swim"], ["Keen Senses", "Night Vision"]),
        ("ticked-skills.csv", ["Gossip", "Ride"], []),
    ],
)
def test_skills_and_talents(filename, skills, talents):
    assert (list(sheet(filename).skills), list(sheet(filename).talents)) == (skills, talents)


@pytest.mark.parametrize("filename", ["weapons-joined-by-and.txt", "unknown-weapon-unflagged.txt"])
def test_a_dagger_and_a_bow(filename):
    dagger, bow = sheet(filename).weapons
    assert "dagger" in dagger.lower() or "knife" in dagger.lower()
    assert "bow" in bow.lower()


def test_names():
    assert sheet("name-overridden.txt").name == "Osric"
    with pytest.raises(Refusal, match="no name"):
        read("name-from-fragment.txt")


def test_a_bad_mastery_costs_one_skill():
    (reading,) = read("mastery-30-refuses-all.txt")
    assert "Swim" in reading.sheet.skills
    assert any("Intimidate" in str(warning) for warning in reading.warnings)


def test_a_table_with_no_heading_for_its_names():
    sheets = [reading.sheet for reading in read("table-blank-name-heading.md")]
    assert [(each.name, each.numbers["WS"], each.numbers["W"]) for each in sheets] == [
        ("Ada", 33, 10),
        ("Bruno", 47, 14),
    ]
