"""Files as people save them."""

import csv
import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from bot.files.sheets import LARGEST_FILE, MOST_SHEETS, read_file, read_text, write_sheet
from rules.errors import Refusal
from rules.games import GAMES
from rules.sheet import Skill

WFRP, CHAOS = GAMES["wfrp2e"], GAMES["chaos"]
SHEETS = Path(__file__).parents[1] / "sheets"
PARTY = (SHEETS / "party.csv").read_text(encoding="utf-8")
POLISH = (SHEETS / "polish.txt").read_text(encoding="utf-8")
ROWS = list(csv.reader(PARTY.splitlines()))
KURT = {"format": 1, "system": "wfrp2e", "name": "Kurt", "profile": {"WS": 35}, "skills": {"dodge blow": 10}}
JOE = {
    "format": 1,
    "system": "chaos",
    "name": "Joe",
    "stats": {"Intelligence": 8, "Fortitude": 5},
    "skills": {"Ancient Languages": {"level": 6, "talents": {"Cuneiform": "basic"}}},
    "resists": {"Concentration Loss": 40},
}


def sheets(data, filename="party.csv", game=None):
    return [each.sheet for each in read_file(data.encode() if isinstance(data, str) else data, filename, game)]


def delimited(rows, separator=",", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, **options).writerows(rows)
    return out.getvalue()


def workbook(*worksheets, number_format="General"):
    book = Workbook()
    for rows in worksheets:
        worksheet = book.create_sheet()
        for row in rows:
            worksheet.append([int(cell) if str(cell).isdecimal() else cell for cell in row])
        for (cell,) in worksheet.iter_rows(min_col=2, max_col=2):
            cell.number_format = number_format
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def test_the_party():
    anke, borri = sheets(PARTY)
    assert (anke.name, anke.numbers["Ag"], anke.talents) == ("Anke Möller", 41, ("Rover",))
    assert borri.skills == {"Consume Alcohol": Skill(10), "Trade (Smith)": Skill()}


SAVED = {
    "semicolons": delimited(ROWS, ";"),
    "tabs": delimited(ROWS, "\t"),
    "all quoted": delimited(ROWS, quoting=csv.QUOTE_ALL),
    "separator line": "sep=;\n" + delimited(ROWS, ";"),
    "title and gaps": delimited([["Our party"], [], ROWS[0], ROWS[1], [""] * 18, ROWS[2], ["Total", "", "75"]]),
    "capitals": delimited([[f"{cell.upper()} " for cell in ROWS[0]], *ROWS[1:]]),
    "reversed": delimited(row[::-1] for row in ROWS),
    "a character a column": delimited(zip(*ROWS, strict=True)),
    "decimals": PARTY.replace(",41,", ",41.0,").replace(",44,", ",4.4E+01,"),
    "old mac": PARTY.replace("\n", "\r"),
    "windows-1252": PARTY.encode("cp1252"),
    "byte-order mark": PARTY.encode("utf-8-sig"),
    "utf-16": delimited(ROWS, "\t").encode("utf-16"),
    "xlsx": workbook(ROWS),
    "xlsx among notes": workbook([["Meet at 8"]], [[], *(["", *row] for row in ROWS)], [["WS is weapon skill"]]),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_a_spreadsheet_however_saved(data):
    assert sheets(data) == sheets(PARTY)


@pytest.mark.parametrize(
    "text",
    [
        delimited(ROWS, "\t"),
        f"```csv\n{PARTY}```",
        "\n".join(f"| {' | '.join(row)} |" for row in [ROWS[0], [":---"] * 18, *ROWS[1:]]),
    ],
)
def test_a_pasted_spreadsheet(text):
    assert [reading.sheet for reading in read_text(text, WFRP)] == sheets(PARTY)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
def test_polish_in_any_encoding(encoding):
    (sheet,) = sheets(POLISH.replace("\n", "\r\n").encode(encoding), "polish.txt")
    assert (sheet.name, sheet.numbers["S"], sheet.numbers["W"]) == ("Żegota Wróbel", 41, 12)
    assert sheet.skills == {"Concealment": Skill(), "Gossip": Skill(), "Haggle": Skill(10)}


def test_a_stat_block_laid_out_in_cells():
    rows = [line.split(": ") if ":" in line else line.split() for line in POLISH.splitlines()]
    assert sheets(workbook(rows), "a.xlsx") == sheets(delimited(rows)) == sheets(POLISH, "a.txt")


def test_a_cell_shown_as_a_percentage():
    (sheet,) = sheets(workbook([["Name", "WS"], ["Kurt", 0.29]], number_format="0%"), "a.xlsx")
    assert sheet.numbers == {"WS": 29}


def test_what_a_spreadsheet_has_besides_is_reported():
    (reading,) = read_file(b"Name,WS,BS,Hair\nKurt,35,,red\nAsk Jo about XP\n", "a.csv", WFRP)
    assert reading.sheet.numbers == {"WS": 35}
    assert all(word in " ".join(map(str, reading.warnings)) for word in ("BS", "Hair", "Ask Jo"))


@pytest.mark.parametrize("name", ["classic.txt", "party.csv", "chaos.txt", "chaos.csv"])
def test_the_content_tells_the_game(name):
    data = (SHEETS / name).read_bytes()
    game, other = (CHAOS, WFRP) if name.startswith("chaos") else (WFRP, CHAOS)
    found = sheets(data, name)
    assert found == sheets(data, name, game)
    assert found[:1] == sheets(write_sheet(found[0]), "a.json", game)
    for refused, filename in ((data, name), (write_sheet(found[0]), "a.json")):
        with pytest.raises(Refusal, match=f"is a {game.title} sheet"):
            sheets(refused, filename, other)


@pytest.mark.parametrize(
    ("game", "text"), [(CHAOS, "Will\nStrength 5, Agility 6"), (WFRP, "Guard S 30 Perception +10")]
)
def test_a_name_or_a_skill_does_not_tell_the_game(game, text):
    assert read_text(text, game)[0].sheet.system == game.key


def test_json_of_both_games():
    kurt, joe = sheets(json.dumps([KURT, JOE]), "a.json")
    assert kurt.skills == {"Dodge Blow": Skill(10)}
    assert joe.numbers["Resist Concentration Loss"] == 40
    assert json.loads(write_sheet(joe)) == JOE


@pytest.mark.parametrize(
    ("data", "filename", "cause"),
    [
        ("", "a.txt", "nothing in it"),
        ("%PDF-1.7", "a.pdf", "Paste its text"),
        (b"PK\x03\x04 cut short", "a.xlsx", "damaged"),
        ("Kurt\nStrength 9\nAgility 8", "a.txt", "could be for"),
        (PARTY.replace(",41,", ",n/a,"), "a.csv", "Row 2: Ag is “n/a”"),
        (PARTY.replace(",41,", ",41.5,"), "a.csv", "Row 2: Ag is “41.5”"),
        (PARTY.replace('"', ""), "a.csv", "Row 2: It has 20 cells"),
        (PARTY.replace("Anke Möller", ""), "a.csv", "Row 2: The character has no name"),
        ("Name,WS,BS,S\nKurt,35,34", "a.csv", "3 cells for 4"),
        ('Name,WS,Talents\nKurt,35,"Luck\nOdo,31,Savvy', "a.csv", "row 2 is never closed"),
        ("Name,WS,WS\nKurt,35,40", "a.csv", "both 35 and 40"),
        (delimited(row[1:] for row in ROWS), "a.csv", "Name column"),
        (delimited(ROWS[:1]), "a.csv", "no character under"),
        ('{"name": "Kurt",}', "a.json", "broken at line 1"),
        ('{"system": "dnd"}', "a.json", "system"),
        ('{"profile": {"WS": 35, "WS": 53}}', "a.json", "twice"),
        ("[" * 100_000, "a.json", "nested too deeply"),
        (json.dumps(KURT | {"format": 2}), "a.json", "format “2”"),
        (json.dumps(KURT | {"name": "\ud800"}), "a.json", "U\\+D800"),
        (json.dumps(KURT | {"profile": {"WS": True}}), "a.json", "not a sheet"),
        (json.dumps(KURT | {"profile": {"WS": float("nan")}}), "a.json", "not one whole number"),
        (json.dumps(JOE | {"skills": {f"Lore {n}": 1 for n in range(151)}}), "a.json", "at most 150"),
        ("x" * (LARGEST_FILE + 1), "a.txt", "over 1 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_its_cause(data, filename, cause):
    with pytest.raises(Refusal, match=cause):
        sheets(data, filename)


@pytest.mark.parametrize(
    "many",
    [
        lambda count: "Name,WS\n" + "Kurt,35\n" * count,
        lambda count: "Kurt\nWS 35\n" * count,
        lambda count: "Kurt WS 35\n" * count,
        lambda count: json.dumps([KURT] * count),
    ],
)
def test_the_most_sheets(many):
    assert len(read_text(many(MOST_SHEETS), WFRP)) == MOST_SHEETS
    with pytest.raises(Refusal, match="more than 500"):
        read_text(many(MOST_SHEETS + 1), WFRP)


def test_a_workbook_that_unpacks_too_far_is_not_opened():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 11_000_000)
    with pytest.raises(Refusal, match=r"unpacks to more than 10 MB\. Copy what you need"):
        sheets(out.getvalue(), "a.xlsx")


def test_openpyxl_waits_for_a_workbook():
    check = "import sys, bot.files.sheets; sys.exit('openpyxl' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=SHEETS.parents[1], check=False).returncode == 0


@pytest.mark.parametrize("system", ["Chaos", " CHAOS ", "chaos."])
def test_the_game_of_a_json_sheet_however_it_is_typed(system):
    [reading] = read_text(json.dumps({"system": system, "name": "Joe", "stats": {"Agility": 6}}), GAMES["chaos"])
    assert (reading.sheet.system, reading.sheet.numbers) == ("chaos", {"Agility": 6})
