"""WFRP stat blocks in the layouts that people paste."""

from pathlib import Path

import pytest

from rules.errors import Refusal
from rules.sheet import Skill
from rules.wfrp2e.layout import WfrpLayout

LAYOUT = WfrpLayout()
SHEETS = Path(__file__).parents[1] / "sheets"
MAIN, VALUES = "WS BS S T Ag Int WP Fel", "37 26 34 49 32 27 35 29"
SECONDARY, MORE = "A W SB TB M Mag IP FP", "1 13 3 4 5 0 6 2"
PAIRS = list(zip(f"{MAIN} {SECONDARY}".split(), f"{VALUES} {MORE}".split(), strict=True))
NUMBERS = {key: int(value) for key, value in PAIRS if key not in ("SB", "TB")}
PROFILE = f"{MAIN}\n{VALUES}\n{SECONDARY}\n{MORE}"
STARTING, ADVANCES = "32 26 34 39 32 27 35 29", "+5% - - +10% - - - -"


def read(text):
    (reading,) = LAYOUT.read(text)
    return reading


def piped(row):
    return f"| {' | '.join(row.split())} |"


PROFILES = {
    "plain": PROFILE,
    "percent signs": PROFILE.replace(VALUES, VALUES.replace(" ", "% ") + " %"),
    "captions": f"Main Profile\n{MAIN}\n{VALUES}\nSecondary Profile\n{SECONDARY}\n{MORE}",
    "captions only": f"Main Profile\n{VALUES}\nSecondary Profile\n{MORE}",
    "tabs": PROFILE.replace(" ", "\t"),
    "double spaced": PROFILE.replace("\n", "\n\n"),
    "capitals": PROFILE.upper(),
    "lower case": PROFILE.lower(),
    "one wide table": f"{MAIN} {SECONDARY}\n{VALUES} {MORE}",
    "headings first": f"{MAIN}\n{SECONDARY}\n{VALUES}\n{MORE}",
    "headings last": f"Main Profile\n{VALUES}\n{MAIN}\nSecondary Profile\n{MORE}\n{SECONDARY}",
    "split heading": f"WS BS S T Ag\nInt WP Fel\n{VALUES}\n{SECONDARY}\n{MORE}",
    "moved heading": f"WS BS S T Ag Int\n{VALUES}\nWP Fel\n{SECONDARY}\n{MORE}",
    "wrapped values": f"{MAIN}\n37 26 34 49 32\n27 35 29\n{SECONDARY}\n{MORE}",
    "no secondary heading": f"{MAIN}\n{VALUES}\n{MORE}",
    "a cell a line": PROFILE.replace(" ", "\n"),
    "pipes": "\n".join([piped(MAIN), "|:--:|---|", piped(VALUES), "", piped(SECONDARY), "|---|", piped(MORE)]),
    "pairs": ", ".join(f"{key} {value}" for key, value in PAIRS),
    "pairs without spaces": " ".join(f"{key}{value}" for key, value in PAIRS),
    "a value a line": "\n".join(f"{key}: {value}" for key, value in PAIRS),
    "dashed": "\n".join(f"{key} - {value}" for key, value in PAIRS),
    "bold bullets": "\n".join(f"- **{key}:** {value}" for key, value in PAIRS),
    "full names": "Weapon Skill (WS): 37\nBallistic Skill (BS): 26\nStrength (S): 34\nToughness (T): 49\n"
    "Agility (Ag): 32\nIntelligence (Int): 27\nWillpower (Wp): 35\nFellowship (Fel): 29\nAttacks: 1\n"
    "Wounds: 13\nStrength Bonus: 3\nMovement: 5\nMagic: 0\nInsanity Points: 6\nFate Points: 2",
    "a dash for nought": PROFILE.replace(" 0 ", " — "),
    "three rows": f"{MAIN}\n{STARTING}\n{ADVANCES}\n{VALUES}\n{SECONDARY}\n{MORE}",
    "three rows with gaps": f"{MAIN}\n{STARTING}\n+5 +10\n{VALUES}\n{SECONDARY}\n{MORE}",
    "reversed": f"{MAIN}\nCurrent {VALUES}\nAdvance {ADVANCES}\nStarting {STARTING}\n{SECONDARY}\n{MORE}",
    "polish": f"WW US K Odp Zr Int SW Ogd\n{VALUES}\nA Żyw S Wt Sz Mag PO PP\n{MORE}",
    "french": f"CC CT F E Ag Int FM Soc\n{VALUES}\nA B BF BE M Mag PF PD\n{MORE}",
    "german": f"KG BF ST WI GE IN WK CH\n{VALUES}\nATT LEB STB WIB BEW MAG WAP SCHIP\n{MORE}",
}


@pytest.mark.parametrize("profile", PROFILES.values(), ids=PROFILES)
@pytest.mark.parametrize("between", ["\n", "\n\n", "\n---\n"])
def test_every_layout_gives_the_same_numbers(profile, between):
    names = ["Greta Holz", "Will", "Guard 2"]
    readings = LAYOUT.read(between.join(f"{name}\n{profile}\nSkills: Gossip +10, Row" for name in names))
    assert [reading.sheet.name for reading in readings] == names
    for reading in readings:
        assert reading.sheet.numbers == NUMBERS
        assert reading.sheet.skills == {"Gossip": Skill(10), "Row": Skill()}
        assert reading.warnings == ()


@pytest.mark.parametrize(
    ("profile", "cause"),
    [
        (f"{MAIN}\n37 26 34 49 32 27 35", "7 numbers"),
        (f"{MAIN}\n{VALUES} 112", "9 numbers"),
        (f"{MAIN}\n37 26 34 49 32 27 35\n{SECONDARY}\n{MORE} 7", "numbers for|out of order|goes from"),
        (f"{MAIN}\n{STARTING}\n{VALUES}", "goes from"),
        (f"{MAIN}\n{STARTING}\n{ADVANCES}", "advance"),
        (f"{MAIN}\n{VALUES}\n{STARTING}\n{VALUES}", "24 numbers"),
        (f"{MAIN}\n{VALUES}\n{ADVANCES}\n{STARTING}", "24 numbers"),
        (f"{MAIN}\n{STARTING}\n{ADVANCES}\n37 - - 49 - - - -", "dash"),
        (f"{MAIN}\n{VALUES}\n1 13 4 3 5 0 6 2", "out of order"),
        (PROFILE.replace("37", "3O"), "not one whole number"),
        (PROFILE.replace("13", "10/13"), "not one whole number"),
        (PROFILE.replace("37", "37.5"), "not one whole number"),
        (PROFILE.replace("37", "370"), "goes from 0 to 100"),
        (PROFILE.replace("37", "32 (+5)"), "not one whole number"),
        (f"{PROFILE}\nWounds: 9", "both 13 and 9"),
        (f"{PROFILE}\n{PROFILE.replace('37', '41')}", "both 37 and 41"),
        ("WS 30 K 41 S 4", "another language"),
        ("WS 30\nThug\nBS 40", "starts another character"),
        (VALUES, "no headings"),
        (f"{MAIN}\n{STARTING}\nNow {VALUES}", "what the numbers in"),
        (f"{PROFILE}\nNotes: Frenzy\ngives her\nStrength 44.", "both 34 and 44"),
        (f"{PROFILE}\nSkills: Gossip\n\nThug\nSkills: Row", "more than once"),
        ("I saw a 10 foot pole in 2512.", "no stat block"),
    ],
)
def test_what_is_uncertain_is_refused(profile, cause):
    with pytest.raises(Refusal, match=cause):
        LAYOUT.read(f"Greta\n{profile}")


def test_the_classic_block_reads_the_same_on_one_line():
    text = (SHEETS / "classic.txt").read_text(encoding="utf-8")
    sheet = read(text).sheet
    assert read(" ".join(text.split())).sheet == sheet
    assert (sheet.name, sheet.numbers["WP"], sheet.numbers["AP Body"]) == ("Greta Holz", 35, 1)
    assert sheet.skills["Gossip"].level == 10
    assert {"Common Knowledge (the Empire)", "Speak Language (Breton)"} < set(sheet.skills)
    assert sheet.weapons == ("Hand Weapon (Club)",)
    assert (sheet.details["race"], sheet.details["career"]) == ("Human", "Watchman")


def test_three_rows_count_the_last():
    sheet = read((SHEETS / "three-rows.txt").read_text(encoding="utf-8")).sheet
    assert (sheet.name, sheet.details["career"]) == ("Odo Brandt", "Sergeant (Ex-Soldier)")
    assert [sheet.numbers[key] for key in ("WS", "A", "W", "IP")] == [46, 2, 14, 1]
    assert sheet.skills == {"Command": Skill(), "Dodge Blow": Skill(10), "Perception": Skill(20)}
    assert sheet.talents[1:] == ("Specialist Weapon Group (Parrying)", "Specialist Weapon Group (Two-handed)")


def test_a_career_is_not_a_character():
    with pytest.raises(Refusal, match="advance scheme"):
        LAYOUT.read((SHEETS / "career-not-a-character.txt").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("text", "skills"),
    [
        ("Dodge\nBlow, Gossip\n+10%, Row.", {"Dodge Blow": 0, "Gossip": 10, "Row": 0}),
        ("\nCharm\nAnimal Care +10\nRow", {"Charm": 0, "Animal Care": 10, "Row": 0}),
        ("\n• Charm\n• Row (+20)", {"Charm": 0, "Row": 20}),
        ("Academic Knowledge\n(Magic); read/write", {"Academic Knowledge (Magic)": 0, "Read/Write": 0}),
        (
            "Speak Language (Breton +10%, tilean)",
            {"Speak Language (Breton)": 10, "Speak Language (Tilean)": 0},
        ),
        ("Secret Language (Thieves’ Tongue)", {"Secret Language (Thieves' Tongue)": 0}),
        ("Common Knowledge (Empire) (+10), Gossip (Fel)", {"Common Knowledge (the Empire)": 10, "Gossip": 0}),
        ("Charm Animal +10 Row Dodge Blow", {"Charm Animal": 10, "Row": 0, "Dodge Blow": 0}),
        ("None", {}),
    ],
)
def test_lists_of_skills(text, skills):
    reading = read(f"Greta\n{PROFILE}\nSkills: {text}\nTalents: Resistance to\nMagic, cool-headed")
    assert {name: skill.level for name, skill in reading.sheet.skills.items()} == skills
    assert reading.sheet.talents == ("Resistance to Magic", "Coolheaded")
    assert reading.warnings == ()


@pytest.mark.parametrize(
    "item",
    ["Ride or Swim +10", "Trade (any two)", "Trade (Cook or Farmer)", "Trade", "Basket Weaving", "Stealth"],
)
def test_what_is_not_one_skill_is_left_out_with_a_warning(item):
    reading = read(f"Greta\n{PROFILE}\nSkills: Row, {item}")
    assert list(reading.sheet.skills) == ["Row"]
    (warning,) = reading.warnings
    assert item in str(warning)


def test_a_characteristic_makes_a_skill_homebrew():
    sheet = read(f"Greta\n{PROFILE}\nSkills: Juggling (Ag) +10, Trade (Weaver) [Agility], Intimidate (Fel)").sheet
    assert sheet.skills == {
        "Juggling": Skill(10, stat="Ag"),
        "Trade (Weaver)": Skill(stat="Ag"),
        "Intimidate": Skill(stat="Fel"),
    }


def test_the_headings_tell_the_language_of_the_skills():
    assert list(read(f"Luc\n{PROFILES['french']}\nCompétences : Navigation").sheet.skills) == ["Sail"]
    assert list(read(f"Luc\n{PROFILE}\nSkills: Navigation").sheet.skills) == ["Navigation"]


@pytest.mark.parametrize("cell", ["5(8)", "5 (8)"])
def test_the_first_of_two_values_in_a_cell_counts(cell):
    reading = read(f"Harpy\n{PROFILE.replace(' 5 ', f' {cell} ')}")
    assert reading.sheet.numbers == NUMBERS
    assert cell in str(reading.warnings[0])


def test_a_bonus_that_disagrees_is_pointed_out():
    reading = read(f"Greta\n{PROFILE.replace('13 3', '13 5')}")
    assert reading.sheet.numbers == NUMBERS
    assert "SB is given as 5" in str(reading.warnings[0])


def test_numbers_in_prose_stay_prose():
    rules = "When frenzied, treat as Strength 44, Will Power 45.\nNatural Weapons: claws."
    reading = read(f"My NPCs\n\n## Greta\n\nShe keeps a 10 foot pole by the gate.\n\n{PROFILE}\nSpecial Rules: {rules}")
    assert (reading.sheet.name, reading.sheet.numbers) == ("Greta", NUMBERS)
    assert reading.sheet.details == {"notes": rules}
    assert len(reading.warnings) == 2


def test_skills_before_the_profile_stay_with_their_character():
    first, second = LAYOUT.read(f"Greta\nSkills: Row\n{PROFILE}\n\nOdo\nSkills: Swim\n{PROFILE}")
    assert (list(first.sheet.skills), list(second.sheet.skills)) == (["Row"], ["Swim"])


def test_the_name_is_the_line_above_the_career():
    sheet = read(f"Odo Brandt\nCareer: Thief\n\nA quiet man\n{PROFILE}").sheet
    assert (sheet.name, sheet.details) == ("Odo Brandt", {"career": "Thief"})


def test_a_character_a_line():
    watchman, thug = LAYOUT.read("Watchman WS 31 Int 30 Perception\nThug 2 S 40 Dodge Blow +10")
    assert (watchman.sheet.numbers, watchman.sheet.skills) == ({"WS": 31, "Int": 30}, {"Perception": Skill()})
    assert (thug.sheet.name, thug.sheet.skills) == ("Thug 2", {"Dodge Blow": Skill(10)})


@pytest.mark.parametrize("line", ["Combat Stats", "## Game Statistics", "Cechy postaci", "Dwarf Miner"])
def test_a_line_about_the_character_does_not_displace_the_name(line):
    assert read(f"Hilde\n\n{line}\n{PROFILE}").sheet.name == "Hilde"


def test_a_document_is_not_its_first_character():
    assert read(f"My NPCs\n\nDwarf Miner\n{PROFILE}").sheet.name == "Dwarf Miner"
