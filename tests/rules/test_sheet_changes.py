"""Lines, forms, edits and rolled characters, and Chaos Fantasy's stat blocks."""

from pathlib import Path

import pytest

from rules.chaos.layout import ChaosLayout
from rules.errors import Refusal
from rules.sheet import DETAILS, Sheet, Skill
from rules.wfrp2e.layout import WfrpLayout

WFRP, CHAOS = WfrpLayout(), ChaosLayout()
KURT = Sheet("wfrp2e", "Kurt", {"WS": 35, "S": 34}, {"Gossip": Skill(), "Trade (Smith)": Skill()}, ("Luck",))
JOE = Sheet("chaos", "Joe", {"Intelligence": 8}, {"Ancient Languages": Skill(6, {"Cuneiform": "basic"})})


@pytest.mark.parametrize(
    ("layout", "line", "name", "numbers", "skills"),
    [
        (WFRP, "Watchman WS 31 Int 30 Perception", "Watchman", {"WS": 31, "Int": 30}, {"Perception": 0}),
        (WFRP, "Death Row Guard 2 ws 31, Row +10, w 9", "Death Row Guard 2", {"WS": 31, "W": 9}, {"Row": 10}),
        (WFRP, "Guard A Dodge Blow +10 Ag 30", "Guard A", {"Ag": 30}, {"Dodge Blow": 10}),
        (
            WFRP,
            "Sage Int 50 Academic Knowledge (Magic) +10",
            "Sage",
            {"Int": 50},
            {"Academic Knowledge (Magic)": 10},
        ),
        (WFRP, "Old Hans", "Old Hans", {}, {}),
        (WFRP, "Thug WS BS S 31 32 33", "Thug", {"WS": 31, "BS": 32, "S": 33}, {}),
        (CHAOS, "Guard Agility 6 Stealth 4", "Guard", {"Agility": 6}, {"Stealth": 4}),
        (
            CHAOS,
            "Guard Stealth 4 Lock Lore 2 Per 7",
            "Guard",
            {"Perception": 7},
            {"Stealth": 4, "Lock Lore": 2},
        ),
        (CHAOS, "Mage: Fire Magic 4, Stun 30", "Mage", {"Resist Stun": 30}, {"Fire Magic": 4}),
        (CHAOS, "Mage Int 9 Fire Magic 4", "Mage", {"Intelligence": 9}, {"Fire Magic": 4}),
    ],
)
def test_one_line(layout, line, name, numbers, skills):
    reading = layout.read_line(line)
    assert (reading.sheet.name, reading.sheet.numbers, reading.warnings) == (name, numbers, ())
    assert {key: skill.level for key, skill in reading.sheet.skills.items()} == skills


@pytest.mark.parametrize(
    ("layout", "line", "cause"),
    [
        (WFRP, "Watchman 30", "what the number"),
        (WFRP, "WS 31", "no name"),
        (WFRP, "Watchman WS 31 30", "2 numbers"),
        (CHAOS, "Guard Agility 8 (3)", "not one whole number"),
    ],
)
def test_an_uncertain_line_is_refused(layout, line, cause):
    with pytest.raises(Refusal, match=cause):
        layout.read_line(line)


def test_chaos_blocks():
    joe, renee = CHAOS.read((Path(__file__).parents[1] / "sheets/chaos.txt").read_text(encoding="utf-8"))
    assert (joe.sheet.numbers["Intelligence"], joe.sheet.numbers["Resist Concentration Loss"]) == (8, 40)
    assert joe.sheet.skills == {
        "Ancient Languages": Skill(6, {"Cuneiform": "basic"}),
        "Driving": Skill(3, {"Trucks": "extended"}),
        "Handgun": Skill(12, limit_break=True),
    }
    assert renee.sheet.numbers == {"Strength": 4, "Agility": 11, "Fortitude": 7}
    assert renee.sheet.skills == {"Lock Lore": Skill(2), "Stealth": Skill(5)}
    assert joe.warnings == renee.warnings == ()


@pytest.mark.parametrize(
    "lists",
    [
        "Skills: ancient languages: 6 (cuneiform, basic)",
        "Skills: Ancient Languages (Cuneiform) level 6",
        "Skills: Ancient Languages 6 [Basic talent: Cuneiform]",
        "Skills: Ancient Languages 6 (Cuneiform (Basic))",
        "Skills: Ancient\nLanguages (6)\nTalents: Cuneiform",
        "Talents: Cuneiform (Ancient Languages, Basic)\nSkills: Ancient Languages L6",
        "Skills\nAncient Languages\t6\nTalents:\nAncient Languages: Cuneiform",
        "Ancient Languages 6 (Cuneiform)",
    ],
)
def test_ways_to_write_a_chaos_skill(lists):
    (reading,) = CHAOS.read(f"Joe\nIntelligence 8 (+2)\n{lists}")
    assert (reading.sheet, reading.warnings) == (JOE, ())


def test_a_wrapped_skill_is_not_taken_for_a_resist():
    (reading,) = CHAOS.read("Joe\nIntelligence 8\nSkills: Driving 3, Fire\nMagic 4")
    assert (reading.sheet.numbers, reading.sheet.skills["Fire Magic"]) == ({"Intelligence": 8}, Skill(4))


@pytest.mark.parametrize(("written", "value"), [("6+2", 8), ("14 + 3", 15)])
def test_a_stat_written_as_base_and_bonus_stops_at_its_limit(written, value):
    assert CHAOS.read_line(f"Joe Strength {written}").sheet.numbers == {"Strength": value}


@pytest.mark.parametrize("layout", [WFRP, CHAOS])
def test_the_form_fits_discord_and_reads_its_own_examples(layout):
    assert len(layout.blanks) <= 5
    assert all(len(str(blank.label)) <= 45 and len(str(blank.example)) <= 100 for blank in layout.blanks)
    reading = layout.read_form({blank.key: str(blank.example) for blank in layout.blanks})
    assert reading.warnings == ()
    assert reading.sheet.numbers.items() & {("WP", 35), ("Resist Primal Nature", 35)}
    assert len(reading.sheet.skills) > 1


def test_the_keys_of_the_forms_are_those_that_posted_forms_send_back():
    assert [[blank.key for blank in layout.blanks] for layout in (WFRP, CHAOS)] == [
        ["Name", "WS BS S T Ag Int WP Fel", "Attacks Wounds Movement Magic Insanity Fate", "Skills", "Talents"],
        ["Name", "Stats", "Skills, levels and (talents)", "Resists", "Ki beyond Fortitude"],
    ]


@pytest.mark.parametrize("detail", DETAILS)
def test_a_detail_that_is_too_long_is_refused_by_name(detail):
    most = 2000 if detail in ("trappings", "money") else 1000
    with pytest.raises(Refusal, match=f"The text for {detail} is too long. Shorten it to {most:,} characters"):
        WFRP.edit(KURT, detail, "x" * (most + 1), "en")


@pytest.mark.parametrize(("main", "cause"), [("37 26 34", "3 numbers"), ("37 26 lots", "lots")])
def test_a_form_with_a_number_missing_is_refused(main, cause):
    with pytest.raises(Refusal, match=cause):
        WFRP.read_form({"Name": "Kurt", WFRP.blanks[1].key: main})


@pytest.mark.parametrize(("layout", "sheet"), [(WFRP, KURT), (CHAOS, JOE)])
def test_everything_editable_can_be_edited(layout, sheet):
    values = {"Counters": "Arrows 7", "Portrait": "https://example.org/a.png"}
    edited = [layout.edit(sheet, what, values.get(what, "7"), "en").sheet for what in layout.editable()]
    assert len({repr(each) for each in [sheet, *edited]}) == len(edited) + 1


def test_edits():
    assert WFRP.edit(KURT, "ws", "41%", "en").sheet.numbers == {"WS": 41, "S": 34}
    assert WFRP.edit(KURT, "krzepa", "41", "pl").sheet.numbers == {"WS": 35, "S": 41}
    assert WFRP.edit(KURT, "strength", "none", "en").sheet.numbers == {"WS": 35}
    assert WFRP.edit(KURT, "name", " **@everyone** 🎲 ", "en").sheet.name == "**@everyone** 🎲"
    assert WFRP.edit(KURT, "weapons", "Runefang (SB+2, Impact), Bow", "en").sheet.weapons == (
        "Runefang (SB+2, Impact)",
        "Bow",
    )


@pytest.mark.parametrize(
    ("what", "value", "cause"),
    [
        ("ws", "+5", "looks like a change"),
        ("career", "+Soldier", "looks like a change"),
        ("race", "-Elf", "looks like a change"),
        ("sb", "4", "worked out"),
        ("colour", "red", "not on a sheet"),
        ("name", "x" * 61, "too long"),
        ("name", " ", "no name"),
        ("name", "a\0b", "U\\+0000"),
        ("notes", "\ud800", "U\\+D800"),
        ("notes", "x" * 1001, "too long"),
        ("portrait", "http://example.org/a.png", "https://"),
        ("portrait", "https://example.org/" + "a" * 500, "500"),
        ("weapons", "Bow," * 21, "at most 20"),
    ],
)
def test_a_bad_edit_is_refused(what, value, cause):
    with pytest.raises(Refusal, match=cause):
        WFRP.edit(KURT, what, value, "en")


@pytest.mark.parametrize(
    ("typed", "level", "stat", "name", "skill"),
    [
        ("gosip", 10, "", "Gossip", Skill(10)),
        ("trade", 20, "", "Trade (Smith)", Skill(20)),
        ("reikspiel", None, "", "Speak Language (Reikspiel)", Skill()),
        ("Trade (Weaver)", None, "agility", "Trade (Weaver)", Skill(stat="Ag")),
        ("Rowing", 10, "t", "Rowing", Skill(10, stat="T")),
    ],
)
def test_editing_a_wfrp_skill(typed, level, stat, name, skill):
    assert WFRP.edit_skill(KURT, typed, level, stat, None, "en").sheet.skills == KURT.skills | {name: skill}


@pytest.mark.parametrize(
    ("layout", "typed", "level", "stat", "cause"),
    [
        (WFRP, "Gossip", 15, "", "a mastery is"),
        (WFRP, "Basket Weaving", 0, "", "homebrew"),
        (WFRP, "Trade (Weaver)", 0, "", "characteristic"),
        (WFRP, "Speak Language", 0, "", "specialisation"),
        (WFRP, "Gossip (dock) talk", 0, "Fel", "taken for Gossip"),
        (WFRP, "45", 0, "Ag", "target number"),
        (WFRP, "Agility", 0, "Ag", "on the profile"),
        (CHAOS, "Stealth", 11, "", "needs a Limit Break"),
        (CHAOS, "Stealth", 0, "", "1 to 10"),
        (CHAOS, "Perception", 3, "", "a stat or a Resist"),
        (CHAOS, "-7", 3, "", "target number"),
    ],
)
def test_a_bad_skill_is_refused(layout, typed, level, stat, cause):
    with pytest.raises(Refusal, match=cause):
        layout.edit_skill(KURT if layout is WFRP else JOE, typed, level, stat, None, "en")


def test_a_limit_break_is_kept_and_cannot_be_dropped_above_ten():
    sheet = CHAOS.edit_skill(JOE, "ancient languages", None, "", True, "en").sheet
    sheet = CHAOS.edit_skill(sheet, "Ancient Languages", 12, "", None, "en").sheet
    assert sheet.skills == {"Ancient Languages": Skill(12, {"Cuneiform": "basic"}, limit_break=True)}
    with pytest.raises(Refusal, match="needs a Limit Break"):
        CHAOS.edit_skill(sheet, "Ancient Languages", None, "", False, "en")


def test_talents_and_skills_come_and_go():
    sheet = WFRP.edit_talent(KURT, "specialist weapon group (Flail, Sling)", "", "").sheet
    assert WFRP.remove_talent(sheet, "sling", "").talents == ("Luck", "Specialist Weapon Group (Flail)")
    assert list(WFRP.remove_skill(KURT, "plotkowanie", "pl").skills) == ["Trade (Smith)"]
    sheet = CHAOS.edit_talent(JOE, "cuneiform", "", "ext").sheet
    assert sheet.skills["Ancient Languages"].talents == {"Cuneiform": "extended"}
    assert CHAOS.remove_talent(sheet, "cunei", "").skills == {"Ancient Languages": Skill(6)}
    assert CHAOS.remove_skill(JOE, "ancient", "en").skills == {}
    with pytest.raises(Refusal, match="no talent called"):
        WFRP.remove_talent(KURT, "Savvy", "")
