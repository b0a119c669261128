"""What the rules act on is resolved when it is entered, however it is entered."""

import pytest

from rules.errors import Refusal
from rules.games import GAMES
from rules.sheet import Sheet, Skill
from rules.wfrp2e import weapons
from rules.wfrp2e.profile import ARMOUR_POINTS
from rules.wfrp2e.stored import resolved
from tests.rules.test_sheet_properties import CHAOS, WFRP, check_round_trips

GROUP = "Specialist Weapon Group"


def read(lines, profile="WS 41 BS 33 S 30 W 11"):
    (reading,) = WFRP.read(f"Ilse\n{profile}\n{lines}")
    check_round_trips(WFRP, reading.sheet)
    return reading


def points(sheet):
    """Head, arms, body and legs."""
    return [sheet.numbers.get(key) for key in ARMOUR_POINTS.values()]


@pytest.mark.parametrize(
    ("text", "talents", "warns"),
    [
        ("Coups puissants, Nachtsicht", ["Strike Mighty Blow", "Night Vision"], False),
        ("Broń specjalna (palna i parująca)", [f"{GROUP} (Gunpowder)", f"{GROUP} (Parrying)"], False),
        ("SWG: two handed, SWG (Rapier)", [f"{GROUP} (Two-handed)", f"{GROUP} (Fencing)"], False),
        ("Maîtrise (armes de jet)", [f"{GROUP} (Throwing)"], False),
        ("Magia prosta (kapłańska), Arcane Lore - Fire", ["Petty Magic (Divine)", "Arcane Lore (Fire)"], False),
        ("Luck and Sturdy", ["Luck", "Sturdy"], False),
        ("Dealmakr", ["Dealmaker"], True),
        ("Mighty Shot (+1 damage)", ["Mighty Shot"], True),
        ("Iron Stomach", ["Iron Stomach"], False),
        ("Strike Mighty Blow: +1 damage, Luck x2", ["Strike Mighty Blow", "Luck"], True),
        ("SWG Flail, Fencing", [f"{GROUP} (Flail)", f"{GROUP} (Fencing)"], True),
        ("Maîtrise des fléaux", [f"{GROUP} (Flail)"], False),
    ],
)
def test_talents(text, talents, warns):
    reading = read(f"Talents: {text}")
    assert (list(reading.sheet.talents), bool(reading.warnings)) == (talents, warns)
    assert list(WFRP.edit_talent(read("").sheet, text, "", "").sheet.talents) == talents


@pytest.mark.parametrize(
    ("text", "damages"),
    [
        ("mace & sling", [0, 3]),
        ("Bow and 12 arrows and a dirk", [3, -3]),
        ("Sword of Fire and Ice", [0]),
        ("kusza z bełtami, miecz i tarcza", [4, 0, -2]),
        ("Best Rapeir", [-1]),
        ("Arc Hammer", [0]),
        ("Rusty axe\nOld bow, Sling", [0, 3, 3]),
        ("axe w/ shield", [0, -2]),
        ("axe | bow • sling", [0, 3, 3]),
        ("axe\nbow", [0, 3]),
        ("dagger / shortbow, spear plus a sling", [-3, 3, 0, 3]),
        ("sword with a shield, staff with a hammer head", [0, -2, -2]),
        ("Shield. Longbow with 10 arrows", [-2, 3]),
        ("Throwing Axe/Hammer, cross bow, dwa sztylety", [-2, 4, -3]),
    ],
)
def test_weapons(text, damages):
    sheet = read(f"Weapons: {text}").sheet
    assert [weapons.read(each).damage for each in sheet.weapons] == damages
    assert WFRP.edit(read("").sheet, "weapons", text, "en").sheet == sheet


@pytest.mark.parametrize(
    ("text", "group"),
    [
        ("Sword (two-handed)", "Two-handed"),
        ("Old axe (Great Weapon, Best)", "Two-handed"),
        ("Sword (SB+1, two-handed)", "Two-handed"),
        ("Hammer (throwing)", "Throwing"),
        ("Bow (long)", "Longbow"),
        ("topór (dwuręczny)", "Two-handed"),
        ("Hand Weapon (flail)", ""),
    ],
)
def test_brackets_say_which_weapon_it_is(text, group):
    (weapon,) = read(f"Weapons: {text}").sheet.weapons
    assert weapons.read(weapon).group == group


def test_a_french_lance_is_a_spear():
    assert read("Armes: lance", "CC 41 CT 33 F 30").sheet.weapons == ("Spear",)
    assert read("Weapons: Lance").sheet.weapons == ("Lance",)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Armour: Heavy Armour (Full Plate Armor)", [5, 5, 5, 5]),
        ("Armour: Light Armour (Leather Jerkin and Skullcap)", [1, 0, 1, 0]),
        ("Armour: medium", [3, 3, 3, 3]),
        ("Armour: chainmail coat over full leather, helmet (plate)", [3, 1, 3, 3]),
        ("Armour: Mail Armour (Mail Coif)", [2, 0, 0, 0]),
        ("Armour: Leather Jack, Leather Jerkin", [0, 1, 1, 0]),
        ("Zbroja: skórzany hełm, kolczuga z rękawami", [1, 2, 2, 2]),
        ("Armour: Brestplate", [0, 0, 2, 0]),
        ("Armour: Leather Jack (Body: 2)", [0, 1, 2, 0]),
        ("Armour: Full Mail\nArmour Points: Head 0", [0, 3, 3, 3]),
        ("Armour Points: 1 on arms and legs, 4 body", [None, 1, 4, 1]),
        ("Armour Points: Left Arm 1, Right Arm 2", [None] * 4),
        ("Armour: none", [None] * 4),
        ("Armour: leather jack, AP 2", [0, 2, 2, 0]),
        ("Armour: full leather, no helmet", [1, 1, 1, 1]),
        ("Armour: Full Plate (without helmet)", [3, 5, 5, 5]),
        ("Armour: Full Plate except arms and legs", [5, 0, 5, 0]),
        ("Armour: Leather Jack (Body 1, Arms 1), Mail Shirt (2 body)", [0, 1, 3, 0]),
        ("Armour: Leather Jack and Leggings", [0, 1, 1, 1]),
        ("Armour: plate over chainmail over leather", [5, 5, 5, 5]),
        ("Zbroja: kurta skórzana, hełm skórzany", [1, 1, 1, 0]),
        ("Armour: jack (leather), mail coat (sleeved), helm (leather)", [1, 3, 3, 2]),
        ("Armour: shirt of mail", [0, 0, 2, 0]),
        ("Armure : veste de cuir\nPA : 2 partout", [2, 2, 2, 2]),
        ("Pancerz: średni", [3, 3, 3, 3]),
        ("Weapons & Armour: sword, mail shirt", [0, 0, 2, 0]),
        ("Armour Points: Body 3, all others 1", [1, 1, 3, 1]),
        ("Armour Points: 2 head, body 3, none on legs", [2, None, 3, 0]),
        ("Armour Points: Head-2 Arms-1 Body-3 Legs-0", [2, 1, 3, 0]),
        ("Armour Points: Head Body Arms Legs\n2 3 1 0", [2, 1, 3, 0]),
        ("AP: H2 A1 B3 L0", [2, 1, 3, 0]),
    ],
)
def test_armour_points(text, expected):
    assert points(read(text).sheet) == expected


def test_points_follow_edited_armour():
    sheet = read("Armour: Leather Jack").sheet
    assert points(WFRP.edit(sheet, "armour", "+Helmet", "en").sheet) == [2, 1, 1, 0]
    assert points(WFRP.edit(sheet, "armour", "-jack", "en").sheet) == [None] * 4
    (edited,) = WFRP.read(WFRP.write(sheet).replace("Leather Jack", "Mail Coat"))
    assert points(edited.sheet) == [0, 0, 2, 2]


@pytest.mark.parametrize(
    ("text", "skills", "talents"),
    [
        ("Skills: Trade (Cook, from the army), Row", ["Row", "Trade (Cook)"], ()),
        ("Skills: Speak Language (Breton, Arabyan)", ["Speak Language (Arabyan)", "Speak Language (Breton)"], ()),
        ("\nRow (S) – Can ride, swim, and sail too.\nGossip: Knows everyone.", ["Gossip", "Row"], ()),
        ("Skills: Row - badly, Trade: Smith", ["Row", "Trade (Smith)"], ()),
        ("Skills: Orientation, Row\nTalents: Gossip +10", ["Gossip", "Row"], ("Orientation",)),
        ("Skills: Speak Language (Breton, native)", ["Speak Language (Breton)"], ()),
        ("Umiejętności: nauka (prawo, z profesji)", ["Academic Knowledge (Law)"], ()),
        ("Skills:\nRow (S) Grew up on a barge\n- Dodge Blow +10 (Ag) - quick", ["Dodge Blow", "Row"], ()),
        ("Talents:\nLuck: one more point, each day\nSixth Sense = feels danger", [], ("Luck", "Sixth Sense")),
        ("Trappings: rope\n\nSwim, Row", ["Row", "Swim"], ()),
        ("\nLuck – One more point.", [], ("Luck",)),
        ("## Talents\nLuck\n## Friends\nOdo", [], ("Luck",)),
        ("Skills: Swim, Perception (+10, Row", ["Row", "Swim"], ()),
    ],
)
def test_skills_among_other_words(text, skills, talents):
    sheet = read(text).sheet
    assert (list(sheet.skills), sheet.talents) == (skills, talents)


@pytest.mark.parametrize(
    ("layout", "line", "cause"),
    [
        (WFRP, "Guard WS 31 Row, Gossip 45", "a mastery is"),
        (WFRP, "Guard WS 31 Row, Gossip (20%)", "may be a total"),
        (WFRP, "Guard WS 31 Row, Row +10", "twice"),
        (CHAOS, "Guard Agility 6 Stealth 4 5", "not certain"),
        (CHAOS, "Guard Agility 6 Stealth 16 Law 2", "Limit Break"),
        (CHAOS, "Guard Agility 6 Law 2, Stealth +2", "not a level"),
    ],
)
def test_a_doubtful_item_costs_only_itself(layout, line, cause):
    reading = layout.read_line(line)
    assert len(reading.sheet.skills) == len(reading.warnings) == 1
    assert cause in str(reading.warnings[0])


def test_what_has_no_effect_is_listed_and_a_weapon_can_count_as_another():
    sheet = read("Talents: Luck, Knack, SWG (Siege)\nWeapons: Stinger, axe\nArmour: furs", "WS 41 S 30").sheet
    assert len(WFRP.without_effect(sheet)) == 5
    assert WFRP.unknown_weapons(sheet) == ["Stinger"]
    assert len(WFRP.weapon_kinds) <= 25
    for kind in WFRP.weapon_kinds:
        counted = WFRP.count_as(sheet, "Stinger", kind)
        assert weapons.find(counted, "stinger").damage == weapons.LISTED[kind].damage
        check_round_trips(WFRP, counted)
    assert not WFRP.without_effect(read("Talents: Flier\nArmour: Full Plate (best quality)").sheet)


@pytest.mark.parametrize(("game", "profile"), [("wfrp2e", "WS 41 S 30"), ("chaos", "Agility 6, Strength 4")])
def test_money_xp_and_spells_are_kept(game, profile):
    layout = GAMES[game].layout
    (reading,) = layout.read(f"Ilse\n{profile}\nXP: 1,250\nMoney: 3 gc, 4 s\nSpells: Drop, Sleep")
    sheet = reading.sheet
    assert (layout.dump(sheet)["money"], reading.warnings) == ("3 gc 4 s" if sheet.money else "3 gc, 4 s", ())
    assert sheet.details["spells"] == "Drop, Sleep"
    assert sheet.numbers["XP"] == 1250
    check_round_trips(layout, sheet)
    assert layout.edit(sheet, "experience", "40", "en").sheet.numbers["XP"] == 40


def test_xp_starts_its_pool_or_goes_to_the_notes():
    assert GAMES["wfrp2e"].pools(read("XP: 75").sheet, {})["XP"].start == 75
    assert read("XP: 75/900").sheet.details == {"notes": "XP 75/900"}


def test_edits_take_lists():
    sheet = WFRP.edit_skill(read("").sheet, "Row, gossip +10, Trade (kowalstwo)", None, "", None, "en").sheet
    assert sheet.skills == {"Gossip": Skill(10), "Row": Skill(), "Trade (Smith)": Skill()}
    assert list(WFRP.remove_skill(sheet, "row, trade", "en").skills) == ["Gossip"]
    with pytest.raises(Refusal, match="a mastery is"):
        WFRP.edit_skill(sheet, "Swim, Ride +30", None, "", None, "en")
    joe = CHAOS.edit_skill(Sheet("chaos", "Joe"), "Stealth 4, Law", None, "", None, "en").sheet
    assert joe.skills == {"Law": Skill(1), "Stealth": Skill(4)}


def test_a_profile_talent_moves_its_number_only_in_play():
    sheet = read("Talents: Marksman").sheet
    grown = WFRP.edit_talent(sheet, "Hardy, Urodzony wojownik, marksman, Suave", "", "").sheet
    assert grown.numbers == {"WS": 46, "BS": 33, "S": 30, "W": 12}
    assert WFRP.remove_talent(grown, "Twardziel, warrior, Suave", "") == sheet


def test_items_come_and_go():
    sheet = read("Trappings: Rope, Tent\nWeapons: Dagger, Bow").sheet
    assert WFRP.dump(WFRP.edit(sheet, "trappings", "+Lamp, Oil, -rope", "en").sheet)["trappings"] == "Tent, Lamp, Oil"
    assert WFRP.edit(sheet, "weapons", "-sztylet, +kusza", "en").sheet.weapons == ("Bow", "Crossbow")
    with pytest.raises(Refusal, match="not in that list"):
        WFRP.edit(sheet, "trappings", "-Mule", "en")


def test_one_line_takes_everything():
    reading = WFRP.read_line("Gor WS 40 SB 3 TB 4 AP 1 W 12 Spear Horns (SB-1) Rover Dodge Blow +10, weapons: maul")
    sheet = reading.sheet
    assert (sheet.numbers["S"], sheet.numbers["T"], points(sheet), reading.warnings) == (30, 40, [1] * 4, ())
    assert (sheet.weapons, sheet.talents) == (("Spear", "Horns (SB-1)", "maul"), ("Rover",))
    assert sheet.skills == {"Dodge Blow": Skill(10)}


def test_natural_weapons_arm_the_unarmed():
    assert weapons.find(read("Talents: Natural Weapons").sheet, "unarmed").damage == 0


def test_a_stored_sheet_gains_effects_and_loses_nothing():
    old = {
        "numbers": {"AP Body": 4},
        "skills": {"Trade (kowalstwo)": {"level": 10, "stat": "S"}},
        "talents": ["Twardziel", "SWG Sling", "Luck (a charm)", "Hardi"],
        "weapons": ["axe and proca"],
        "details": {"armour": "Full Leather"},
    }
    assert resolved(old) == old | {
        "numbers": {"AP Head": 1, "AP Arms": 1, "AP Body": 4, "AP Legs": 1},
        "skills": {"Trade (Smith)": {"level": 10}},
        "talents": ["Hardy", f"{GROUP} (Sling)", "Luck", "Luck (a charm)", "Hardi"],
        "weapons": ["axe", "proca"],
    }


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("AP=2 sword", [2] * 4),
        ("armour 1, sword", [1] * 4),
        ("PZ 1 miecz", [1] * 4),
        ("PA 1 arme à une main", [1] * 4),
        ("AP 1 body, sword", [None, None, 1, None]),
        ("AP head 1 body 3 sword", [1, None, 3, None]),
        ("leather jack rusty sword", [0, 1, 1, 0]),
    ],
)
def test_armour_in_one_line(rest, expected):
    reading = WFRP.read_line(f"Guard WS 31 W 11 {rest}")
    assert (points(reading.sheet), reading.warnings) == (expected, ())
    assert [weapons.read(each).damage for each in reading.sheet.weapons] == [0]


def test_a_weapon_in_one_line_swallows_nothing():
    sheet = WFRP.read_line("Guard WS 31 Perception Luck rusty sword, 5 gc").sheet
    assert (list(sheet.skills), sheet.talents, sheet.weapons) == (["Perception"], ("Luck",), ("rusty sword",))
    assert sheet.money == 5 * 240


def test_armour_that_has_no_effect_is_named():
    assert "Mail Shirt" in str(*read("Trappings: rope, mail shirt").warnings)
    assert not read("Trappings: rope, mail shirt\nArmour: none").warnings
    assert "chainmail" in str(*WFRP.without_effect(read("Armour: chainmail over leather jack").sheet))


def test_lists_go_on_after_an_empty_line_and_sums_need_no_label():
    sheet = read("Weapons: Axe\n\nBow, Sling\nSpells: Drop\n\nSleep (CN 6)\n\n12 gc, 4 s\nEXP 300").sheet
    assert (sheet.weapons, sheet.numbers["XP"]) == (("Axe", "Bow", "Sling"), 300)
    assert (sheet.money, sheet.details) == (12 * 240 + 4 * 12, {"spells": "Drop\nSleep (CN 6)"})


def test_spent_xp_is_not_there_to_spend():
    sheet = read("Spent XP: 900\nCurrent XP: 50").sheet
    assert (sheet.numbers["XP"], sheet.details) == (50, {"notes": "XP Spent: 900"})


def test_pd_is_xp_in_polish_and_fate_in_french():
    assert read("Zdolności: szczęście\nPD: 300", "WW 41 US 33").sheet.numbers == {"WS": 41, "BS": 33, "XP": 300}
    assert read("PD: 50/900", "WW 41 US 33").sheet.details == {"notes": "XP 50/900"}
    assert read("PD: 3", "CC 41 CT 33").sheet.numbers == {"WS": 41, "BS": 33, "FP": 3}


def test_a_number_may_show_its_sum():
    assert read("", "WS 41 (36+5)\nBS 30").sheet.numbers == {"WS": 41, "BS": 30}
    with pytest.raises(Refusal, match="not one whole number"):
        read("", "WS 41 (36+10)\nBS 30")


@pytest.mark.parametrize("rest", ["bow 5 gc", "bow and 5 gc", "Perception bow 4 gc 20 s"])
def test_coins_after_a_weapon_in_one_line_go_in_the_purse(rest):
    reading = WFRP.read_line(f"Bandit WS 30 {rest}")
    assert (reading.sheet.weapons, reading.sheet.money, reading.warnings) == (("bow",), 5 * 240, ())


@pytest.mark.parametrize("listed", ["bow 5 gc", "bow, 5 gc"])
def test_coins_among_the_weapons_are_left_out_with_a_warning(listed):
    reading = read(f"Weapons: {listed}")
    assert (reading.sheet.weapons, reading.sheet.money) == (("bow",), 0)
    assert ["“5 gc”" in str(each) for each in reading.warnings] == [True]


def test_a_helmet_makes_up_for_the_one_that_a_suit_lacks():
    sheet, equipment = read("Armour: Full Plate (no helmet)").sheet, GAMES["wfrp2e"].equipment
    assert (points(sheet), points(equipment.put_on(sheet, "Helmet"))) == ([3, 5, 5, 5], [5, 5, 5, 5])
