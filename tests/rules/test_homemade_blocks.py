"""Stat blocks that people lay out in their own way."""

import pytest

from rules.errors import Refusal
from rules.wfrp2e.layout import WfrpLayout

LAYOUT = WfrpLayout()
MAIN, SECONDARY = "WS BS S T Ag Int WP Fel", "A W SB TB M Mag IP FP"
STARTING, CURRENT = "31 24 33 38 27 30 34 26", "36 24 33 48 27 30 39 26"
PROFILE = f"{MAIN}\n{CURRENT}"
NUMBERS = dict(zip(MAIN.split(), map(int, CURRENT.split()), strict=True))


def read(text):
    (reading,) = LAYOUT.read(text)
    return reading


@pytest.mark.parametrize(
    "numbers",
    [
        "WS: 36 (Warrior Born)\nBS: 24\nS: 33",
        "WS 36 (base 31, +5 bought), BS 24, S 33 (SB 3)",
        "WS: 36 - with a talent\nBS: 24\nS: 33 // weak",
        "WS 36% [trained by the watch]\nBS 24\nS 33",
        "WS 36 after training\nBS 24\nS 33",
        "WS 36 - rusty\nBS 24\nS 33",
        "WS BS S T\n36 (rusty) 24 33 48",
        "- **WS:** 36 *(rusty)*\n- **BS:** 24\n- **S:** 33",
        "WS 36, BS 24, S 33 - all rolled",
        "WS: 36\nBS: 24, one eye\nS: 33",
    ],
)
def test_a_remark_beside_a_number_costs_only_the_remark(numbers):
    reading = read(f"Wiebke\n{numbers}")
    assert reading.sheet.name == "Wiebke"
    assert reading.sheet.numbers.items() >= {"WS": 36, "BS": 24, "S": 33}.items()
    assert reading.warnings


@pytest.mark.parametrize("value", ["31 (now 36)", "31 or 36", "31 -> 36", "31 (36 currently)", "31 + 5 talent"])
def test_a_remark_with_another_value_is_refused(value):
    with pytest.raises(Refusal):
        read(f"Wiebke\nWS: {value}\nBS: 24")


@pytest.mark.parametrize(
    "top",
    [
        "Favourite weapon: sling",
        "Trusty Weapons: sling",
        "An old miller with a limp",
        "She sells eels.",
        "## Combat",
        "Short, bald, missing two teeth",
        "52 years old\n\nUsual armour: none",
    ],
)
def test_a_description_or_part_of_a_label_is_not_a_name(top):
    with pytest.raises(Refusal, match="no name"):
        read(f"{top}\n{PROFILE}")
    for between in ("\n", "\n\n"):
        assert read(between.join(["Wiebke", top, PROFILE])).sheet.name == "Wiebke"


@pytest.mark.parametrize(
    ("top", "name"),
    [
        ("**Wiebke**", "Wiebke"),
        ("## __Wiebke Dorn__", "Wiebke Dorn"),
        ("Name: *Wiebke*", "Wiebke"),
        ("**Name: Wiebke**", "Wiebke"),
        ("***Wiebke***, Human Miller", "Wiebke"),
        ("Wiebke\n\nThin and pale\n", "Wiebke"),
        ("Wiebke\n\nAppearance\nThin\n", "Wiebke"),
        ("The Mill\n\nGiant rat", "Giant rat"),
        ("Wiebke Career: Miller", "Wiebke"),
        ("A goblin", "A goblin"),
    ],
)
def test_names(top, name):
    assert read(f"{top}\n{PROFILE}").sheet.name == name


@pytest.mark.parametrize(
    "talents",
    [
        "Talents: Savvy,\n\nStrike to Injure",
        "Talents: Savvy, Strike to\n\nInjure",
        "Talents: Savvy, Strike\n\nto Injure",
        "Talents: Savvy\n\nStrike to Injure",
        "Talents:\n- Savvy\n\n- Strike to Injure",
        "Talents: Savvy\nTalents: Strike to Injure",
        "Talents: Savvy\nSkills: Row\n\nTalents: Strike to Injure",
        "Racial talents: Savvy\nCareer talents: Strike to Injure",
        "List of talents\n* savvy\n* strike_to_injure",
        "== Talents ==\nSavvy\nStrike to Injure",
        "[Talents]\n**Savvy**, *Strike to Injure*",
        "Talents & Traits (2): Savvy, Strike to Injure",
        "TALENTS - Savvy, Strike to Injure",
        "Talents known:\n[x] Savvy\n[ ] Suave\n[x] Strike to Injure",
        "Talents\n1. Savvy\n2. Strike to Injure",
    ],
)
def test_a_list_however_it_is_labelled_or_broken(talents):
    readings = LAYOUT.read(f"Wiebke\n{PROFILE}\n{talents}\n\nTorben\n{PROFILE}\n\n{talents}")
    assert [reading.sheet.name for reading in readings] == ["Wiebke", "Torben"]
    for reading in readings:
        assert reading.sheet.talents == ("Savvy", "Strike to Injure")
        assert reading.warnings == ()


def test_brackets_across_an_empty_line():
    sheet = read(f"Wiebke\n{PROFILE}\nSkills: Trade\n\n(Miller,\n\nCook), Row").sheet
    assert list(sheet.skills) == ["Row", "Trade (Cook)", "Trade (Miller)"]


@pytest.mark.parametrize(
    "rows",
    [
        f"{STARTING}\n5* - - 10** - - 5* -\n{CURRENT}",
        f"{STARTING}\n5 0 0 10 0 0 5 0\n{CURRENT}",
        f"{STARTING}\n10x 5 - 10xx - - 15x -\n{CURRENT}",
        f"{STARTING}\n+5✓ - - +10✓✓ - - +5✓ -\n{CURRENT}",
        f"{STARTING}\n+5 ✓ - - +10 ✓✓ - - +5 ✓ -\n{CURRENT}",
        f"{STARTING}\n5 10 5\n{CURRENT}",
        f"Final: {CURRENT}",
        f"| Her scores | {CURRENT.replace(' ', ' | ')} |",
        f"Rolled {STARTING}\nBought 5 - - 10 - - 5 -\nTotal {CURRENT}",
        f"Starting {STARTING}\nNow {CURRENT}",
    ],
)
def test_the_current_row_counts(rows):
    assert read(f"Wiebke\n{MAIN}\n{rows}").sheet.numbers == NUMBERS


@pytest.mark.parametrize(
    "rows",
    [
        f"{CURRENT}\n5 - - 10 - - 5 -\n{STARTING}",
        f"{STARTING}\n5 - - 10 - - 5 -",
        f"Anna {STARTING}\nBert {CURRENT}",
        "Advances 5 0 0 10 0 0 5 0",
        "Bought 5 0 0 10 0 0 5 0",
    ],
)
def test_rows_that_do_not_show_the_current_numbers_are_refused(rows):
    with pytest.raises(Refusal):
        read(f"Wiebke\n{MAIN}\n{rows}")


@pytest.mark.parametrize(
    "table",
    [
        "Att Wnd SB TB Mov Mag IP Fate\n1 12 3 4 5 0 0 2",
        "A Wds SB TB Mv Mag Ins FP\n1 12 3 4 5 0 0 2",
        f"{SECONDARY} Luck\n1 12 3 4 5 0 0 2 7",
        f"{SECONDARY} see overleaf\n1 12 3 4 5 0 0 2",
    ],
)
def test_homemade_headings(table):
    sheet = read(f"Wiebke\nWS BS Str Tou Agi Int WP Fel\n{CURRENT}\n{table}").sheet
    assert sheet.numbers == NUMBERS | {"A": 1, "W": 12, "M": 5, "Mag": 0, "IP": 0, "FP": 2}


@pytest.mark.parametrize("line", ["Tall and thin", "Very old", "Big but slow", "Wysoki i chudy", "Très maigre"])
def test_a_short_description_is_not_a_name(line):
    with pytest.raises(Refusal, match="no name"):
        read(f"{line}\n{PROFILE}")
    assert read(f"Osric\n\n{line}\n{PROFILE}").sheet.name == "Osric"


@pytest.mark.parametrize("name", ["Giant rat", "Hans and Greta", "Man at arms", "Very"])
def test_a_name_may_have_small_words(name):
    assert read(f"{name}\n{PROFILE}").sheet.name == name
