"""Spreadsheets that people lay out in their own way, and files whose encoding is not certain."""

import io

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from bot.files.sheets import read_file, read_text
from rules.errors import Refusal
from rules.games import GAMES

WFRP = GAMES["wfrp2e"]
HEADINGS = "Name,WS,BS,S,T"
ONE = f"{HEADINGS}\nWiebke Dorn,36,24,33,48"
TWO = f"{ONE}\nTorben,29,40,31,30"
NUMBERS = {"WS": 36, "BS": 24, "S": 33, "T": 48}


def read(data, filename="party.csv"):
    return read_file(data.encode() if isinstance(data, str) else data, filename, WFRP)


def workbook(**tabs):
    book = Workbook()
    book.remove(book.active)
    for title, text in tabs.items():
        worksheet = book.create_sheet(title.replace("_", " "))
        for line in text.splitlines():
            worksheet.append([int(cell) if cell.isdecimal() else cell or None for cell in line.split(",")])
    return book


def read_book(book):
    out = io.BytesIO()
    book.save(out)
    return read(out.getvalue(), "party.xlsx")


def skills(reading):
    return {name: skill.level for name, skill in reading.sheet.skills.items()}


def warnings(readings):
    return [str(warning) for reading in readings for warning in reading.warnings]


@pytest.mark.parametrize(
    "text",
    [
        TWO.removeprefix("Name"),
        TWO.replace("Name", "Who"),
        "| | **WS** | BS | S | T |\n|-|-|-|-|-|\n| **Wiebke Dorn** | 36 | 24 | 33 | 48 |\n|Torben|29|40|31|30|",
        "| | Wiebke Dorn | Torben |\n|-|-|-|\n|WS|36|29|\n|BS|24|40|\n|S|33|31|\n|T|48|30|",
        "\tWS\tBS\nWiebke Dorn\t36\t24\nTorben\t29\t40\n\n\tS\tT\nWiebke Dorn\t33\t48\nTorben\t31\t30",
        ",Wiebke Dorn,Torben\nWS,36,29\nBS,24,40\nS,33,31\nT,48,30",
    ],
)
def test_names_under_no_heading(text):
    expected = [each.sheet for each in read(TWO)]
    assert [each.sheet for each in read(text)] == [each.sheet for each in read_text(text, WFRP)] == expected


def test_a_caption_under_no_heading_is_not_a_name():
    (reading,) = read_text("Wiebke\n| | WS | BS | S | T |\n| Current | 36 | 24 | 33 | 48 |", WFRP)
    assert (reading.sheet.name, reading.sheet.numbers) == ("Wiebke", NUMBERS)


@pytest.mark.parametrize(
    "rows",
    [
        f"{HEADINGS}\nWiebke,31,24,33,38\nAdvance,+5,,,+10\nTotal,36,24,33,48",
        f"{HEADINGS}\nWiebke,31,24,33,38\nAdvances,5,,,10\nCurrent,36,,,48",
        f"{HEADINGS}\nWiebke,,,,\nStarting,31,24,33,38\nAdvances,5,0,0,10\nCurrent,36,24,33,48",
        f"{HEADINGS}\nWiebke (starting),31,24,33,38\nWiebke (current),36,24,33,48",
        f"{HEADINGS}\nWiebke,31,24,33,38\nWiebke - advances,5,0,0,10\nWiebke current,36,24,33,48",
        f"{HEADINGS}\nWiebke,31,24,33,38\nUpgrades,5,0,0,10\nCurrent,36,24,33,48",
        f"{HEADINGS}\nWiebke,31,24,33,38\n,5,0,0,10\n,36,24,33,48",
        "Name,Row,WS,BS,S,T\nWiebke,Base,31,24,33,38\n,Advance,5,0,0,10\n,Current,36,24,33,48",
        "Name,Wiebke,,\n,Starting,Advance,Current\nWS,31,5,36\nBS,24,,24\nS,33,,33\nT,38,10,48",
    ],
)
def test_rows_of_advances_belong_to_the_character_above(rows):
    (reading,) = read(rows)
    assert (reading.sheet.name, reading.sheet.numbers) == ("Wiebke", NUMBERS)


@pytest.mark.parametrize("rows", ["Advances,5,0,0,0", "Advances,5,0,0,0\nCurrent,,24,33,48"])
def test_advances_without_a_current_number_are_refused(rows):
    with pytest.raises(Refusal, match="current"):
        read(f"{ONE}\n{rows}")


@pytest.mark.parametrize("profile", [ONE, "Name,Wiebke\nWS,36\nBS,24\nS,33\nT,48", "Wiebke\nWS,BS,S,T\n36,24,33,48"])
@pytest.mark.parametrize(
    ("table", "mastery"),
    [
        ("Skill,Trained?\nCharm,no\nRow,yes\nSearch,Yes", 0),
        ("Skills,\nCharm,\nRow,✓\nSearch,✓", 0),
        ("Basic Skills,Char,Taken,+10%,+20%\nCharm,Fel,FALSE,FALSE,FALSE\nRow,S,TRUE,,\nSearch,Int,x,x,x", 20),
        ("Skill,Taken,Mastery\nCharm,0,0\nRow,1,0\n\nSearch,1,10", 10),
        ("Taken,Skill\n,Charm\nx,Row\nx,Search", 0),
    ],
)
def test_only_ticked_skills_are_trained(profile, table, mastery):
    text = f"{profile}\n\n{table}"
    pasted = read_text(text.replace(",", "\t"), WFRP)
    for (reading,) in (read(text), pasted, read_book(workbook(A=text)), read_book(workbook(A=profile, B=table))):
        assert (reading.sheet.numbers, skills(reading)) == (NUMBERS, {"Row": 0, "Search": mastery})
        assert reading.warnings == ()


def test_a_checklist_beside_the_profile():
    (reading,) = read("Name,Wiebke,,Skill,Taken\nWS,36,,Row,x\nBS,24,,Charm,\nS,33,,Search,x\nT,48,,,")
    assert (reading.sheet.numbers, skills(reading)) == (NUMBERS, {"Row": 0, "Search": 0})


def test_a_doubtful_tick_costs_that_skill():
    (reading,) = read(f"{ONE}\n\nSkill,Taken\nCharm,maybe\nRow,x")
    assert skills(reading) == {"Row": 0}
    assert "Charm" in warnings([reading])[0]


def test_a_column_for_each_skill():
    wiebke, torben = read("Name,WS,Row,Search\nWiebke,36,x,\nTorben,29,no,+10")
    assert (skills(wiebke), skills(torben)) == ({"Row": 0}, {"Search": 10})


@pytest.mark.parametrize(
    "tabs",
    [
        {"Skills": "Name,Skill,Mastery\nWiebke Dorn,Row,0\nTorben,Search,10"},
        {"Skills": "Name,Skill,Mastery\nWiebke Dorn,Row,\nTorben,Search,10"},
        {"Lists": "Character,Skills\nWiebke,Row\nTorben,Search +10"},
        {"Skills": "Skill,Wiebke Dorn,Torben\nRow,x,\nSearch,,+10\nCharm,,"},
        {"Skills": ",Wiebke Dorn,Torben\nRow,x,\nSearch,,+10\nCharm,,"},
        {"Skills": "Name,Row,Search\nWiebke,x,\nTorben,,+10"},
        {"Wiebke_skills": "Row", "Torben": "Skill,Mastery\nSearch,10"},
    ],
)
def test_skills_on_a_tab_of_their_own(tabs):
    readings = read_book(workbook(Party=TWO, **tabs))
    assert list(map(skills, readings)) == [{"Row": 0}, {"Search": 10}]
    assert warnings(readings) == []


def test_a_tab_that_is_nobodys_is_named():
    readings = read_book(workbook(Party=TWO, Training="Skills\nRow"))
    assert list(map(skills, readings)) == [{}, {}]
    (warning,) = warnings(readings)
    assert "Training" in warning


def test_what_is_hidden_is_not_imported():
    book = workbook(Party=TWO, Secret=f"{HEADINGS}\nAssassin,60,60,40,40")
    book["Party"].row_dimensions[3].hidden = True
    book["Party"].column_dimensions.group("C", "D", hidden=True)
    book["Secret"].sheet_state = "hidden"
    (reading,) = read_book(book)
    assert reading.sheet.numbers == {"WS": 36, "T": 48}
    assert "hidden" in warnings([reading])[0]
    assert "Hidden worksheets were left out: “Secret”." in warnings([reading])


def test_only_cells_with_values_count_towards_the_limit():
    book, bold = workbook(**{f"Tab{n}": ONE.replace("Dorn", str(n)) for n in range(8)}), Font(bold=True)
    for worksheet in book:
        for row in range(1, 1001):
            worksheet.cell(row, 30).font = bold
    assert len(read_book(book)) == 8
    book["Tab0"].cell(300_000, 1).value = "x"
    with pytest.raises(Refusal, match="more than 200,000 cells"):
        read_book(book)


def test_a_column_is_warned_of_once():
    found = warnings(read("Name,WS,Mag,Hair\nWiebke,36,,red\nTorben,29,,grey\nUlla,30,,fair"))
    assert len(found) == 2
    assert "3 rows" in found[0]


@pytest.mark.parametrize(("name", "encoding"), [("Irène", "cp1252"), ("Čeněk", "cp1250")])
def test_bytes_with_two_readings_are_pointed_out(name, encoding):
    text = TWO.replace("Torben", name)
    (warning,) = warnings(read(text.encode(encoding)))
    assert name in warning
    assert "UTF-8" in warning
    assert warnings(read(text)) == []


def test_bytes_with_one_reading_are_not():
    readings = read(TWO.replace("Torben", "Jürgen").encode("cp1252"))
    assert (readings[1].sheet.name, warnings(readings)) == ("Jürgen", [])


@pytest.mark.parametrize(
    ("middle", "last"), [("Gains", "In play"), ("Rozwinięcia", "Aktualnie"), ("Career", "Current stats")]
)
def test_rows_that_add_up_are_one_character(middle, last):
    (reading,) = read(f"{HEADINGS}\nWiebke,31,24,33,38\n{middle},5,0,,10\n{last},36,24,33,48")
    assert (reading.sheet.name, reading.sheet.numbers) == ("Wiebke", NUMBERS)


@pytest.mark.parametrize(
    "text",
    [
        "  WS BS S T\nWiebke Dorn 36 24 33 48\nTorben 29 40 31 30",
        "Name WS BS S T\nWiebke Dorn 36 24 33 48\nTorben 29 40 31 30",
        "| Stat | Wiebke Dorn | Torben |\n| WS | 36 | 29 |\n| BS | 24 | 40 |\n| S | 33 | 31 |\n| T | 48 | 30 |",
    ],
)
def test_pasted_tables(text):
    first, second = (reading.sheet for reading in read_text(text, WFRP))
    assert (first.name, first.numbers, second.name) == ("Wiebke Dorn", NUMBERS, "Torben")


def test_tables_of_described_items():
    (reading,) = read(
        "Name;Wiebke\nWS;36\nBS;24\n\nSkill;Taken\nRow;VRAI\nSwim;FAUX\n\nTalent;Description\nLuck;One more\n\n"
        "Weapon;Damage;Range\nBow;3;24/48\nFang;SB+1;\n\n"
        "Armour;Location;AP\nMail Shirt;Body;2\nLeather Jack;Body, Arms;1"
    )
    sheet = reading.sheet
    assert (list(sheet.skills), sheet.talents, sheet.weapons) == (["Row"], ("Luck",), ("Bow", "Fang (SB+1)"))
    assert (sheet.numbers["AP Body"], sheet.numbers["AP Arms"], reading.warnings) == (3, 1, ())


def test_a_spaced_row_with_a_number_too_many_is_refused():
    with pytest.raises(Refusal):
        read_text("WS BS S T\nWiebke 36 24 33 48 12\nTorben 29 40 31 30", WFRP)
