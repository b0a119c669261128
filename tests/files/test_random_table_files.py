"""Random tables as people paste and save them."""

import io
from datetime import date

import openpyxl
import pytest

from bot.files.random_tables import read_file, read_text
from rules.errors import Refusal

ROAD = [(1, 10, "A pedlar, tired"), (11, 40, "2d6 wolves"), (41, 100, "Rain")]


def rows(reading):
    return [(row.low, row.high, row.text) for row in reading.rows]


def warnings(reading):
    return " ".join(map(str, reading.warnings))


@pytest.mark.parametrize(
    "text",
    [
        "01-10 A pedlar, tired\n11-40 2d6 wolves\n41-00 Rain",
        "The road\nd100 Result\n\n01–10: A pedlar, tired\n\n11 — 40. 2d6 wolves\n41 to 100 - Rain\n",
        "20 things on the road\n1-10\tA pedlar, tired\n11-40\t2d6 wolves\n41+\tRain",
        "| d% | What |\n|---|---|\n| 01-10 | A pedlar, tired |\n| 11-40 | 2d6 wolves |\n| 41-00 | Rain |",
        "01-10 A pedlar, tired\n11-40\n2d6\nwolves\n41-00 Rain",
        "**01-10** A pedlar, tired\n**11-40:** 2d6 wolves\n**41-00**: Rain",
        "(01-10) A pedlar, tired\n(11-40) 2d6 wolves\n(41-00) Rain",
        "- 41-100 Rain\n- 1-10 A pedlar, tired\n- 11-40 2d6 wolves",
        'Roll,Result\n01-10,"A pedlar, tired"\n11-40,2d6 wolves\n41-00,Rain',
        "sep=;\nRoad;;\n;;\n;01-10;A pedlar, tired\n;11-40;2d6 wolves\n;41-00;Rain",
        "From;To;What\n1;10;A pedlar, tired\n11;40;2d6 wolves\n41;0;Rain",
        "A pedlar, tired;01-10\n2d6 wolves;11-40\nRain;41-00",
        "10-Jan;A pedlar, tired\nNov-40;2d6 wolves\n41-00;Rain",
        "01.paź;A pedlar, tired\nlis.40;2d6 wolves\n41-00;Rain",
        "1/10/2026;A pedlar, tired\n01.11.1940;2d6 wolves\n41-00;Rain",
    ],
)
def test_one_table_in_many_hands(text):
    for reading in (read_text(text, "Road"), read_file(text.encode("utf-16"), "road.csv", "Road")):
        assert (str(reading.dice), rows(reading)) == ("d100", ROAD)


@pytest.mark.parametrize("first", [date(2026, 1, 10), date(2026, 10, 1)])
def test_a_workbook_whose_ranges_became_dates(first):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes for the next session"])
    tab = book.create_sheet("Encounters")
    for row in (["The road"], [], [first, "A pedlar, tired"], [date(1940, 11, 1), "2d6 wolves"], ["41-00", "Rain"]):
        tab.append(row)
    book.save(data)
    reading = read_file(data.getvalue(), "road.xlsx", "Road")
    assert rows(reading) == ROAD
    assert "Dates were read as the ranges 1–10 and 11–40." in warnings(reading)
    assert "Only the tab “Encounters”" in warnings(reading)


@pytest.mark.parametrize(
    ("text", "dice", "last"),
    [
        ("2-6 Rain\n7 Fog\n8-12 Sun", "2d6", (8, 12, "Sun")),
        ("01-00 Rain", "d100", (1, 100, "Rain")),
        ("March export\nResult, Remarks\nRain\n2d6", "d2", (2, 2, "2d6")),
        ("1-9 Rain\n0 Sun", "d10", (10, 10, "Sun")),
        ("01-99 Rain\n00 Sun", "d100", (100, 100, "Sun")),
        ("00-49 Rain\n50-99 Sun", "d100−1", (50, 99, "Sun")),
        ("1. 3 wolves\n2. 1,000 crowns", "d2", (2, 2, "1,000 crowns")),
        ("1;4;wolves\n2;6;rats", "d2", (2, 2, "6, rats")),
        ("Road\nRain\n3 wolves\nSun; then fog", "d3", (3, 3, "Sun; then fog")),
        ('1 "Halt, he says\n2 Rain', "d2", (2, 2, "Rain")),
    ],
)
def test_the_numbers_decide_the_dice(text, dice, last):
    reading = read_text(text, "Road")
    assert (str(reading.dice), rows(reading)[-1]) == (dice, last)


@pytest.mark.parametrize(
    "text",
    [
        "Roll\tResult\tRoll\tResult\n1\ta\t4\td\n2\tb\t5\te\n3\tc\t6\tf",
        "1;a;;3;c;;5;e\n2;b;;4;d;;6;f",
        "1,a,5,e\n2,b,6,f\n3,c,,\n4,d,,",
    ],
)
def test_blocks_side_by_side_are_one_table(text):
    assert rows(read_text(text, "Road")) == [(number, number, letter) for number, letter in enumerate("abcdef", 1)]


def test_a_column_of_other_numbers_starts_no_block():
    assert rows(read_text("1;wolves;3;hungry\n2;rats;9;sick", "Road"))[-1] == (2, 2, "rats, 9, sick")


def test_rows_that_stop_short_are_pointed_out():
    assert "a gap at 96–100" in warnings(read_text("01-50 Rain\n51-95 Sun", "Road"))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("01-10 Rain\n15-60 Fog\n55-00 Sun", "a gap at 11–14 and an overlap at 55–60"),
        ("05-50 Rain\n51-00 Sun", "a gap at 1–4"),
        ("d100\n01-50 Rain\n51-95 Sun", "a gap at 96–100"),
        ("d6\n1-5 Rain\n6-8 Sun", "cannot be rolled at 6–8"),
        ("1-5 Rain\n10-6 Sun", "10–6 runs backwards"),
        ("1-5 Rain\n6-10", "6–10 needs a text"),
        (f"1-6 {'x' * 1001}", "1 to 1,000 characters"),
        ("1-99999 Rain", "up to 10,000"),
        ("Rain\n" * 1001, "up to 1,000 rows"),
        ("\n \n", "no rows"),
        ("Roll, Result", "no rows"),
    ],
)
def test_what_is_refused(text, told):
    with pytest.raises(Refusal, match=told):
        read_text(text, "Road")


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("1 Wolf   3 Bear\n2 Fox   4 Elk", [1, 2, 3, 4]),
        ("Roll Beast Roll Beast\n01-25 Wolf 51-75 Bear\n26-50 Fox 76-00 Elk", [25, 50, 75, 100]),
    ],
)
def test_blocks_with_only_spaces_between_are_one_table(text, numbers):
    found = [(high, text) for _, high, text in rows(read_text(text, "Beasts"))]
    assert found == list(zip(numbers, ["Wolf", "Fox", "Bear", "Elk"], strict=True))


def test_a_count_within_a_row_starts_no_block():
    found = rows(read_text("1 Ambush by 3 orcs\n2 Ambush by 4 goblins", "Road"))
    assert found == [(1, 1, "Ambush by 3 orcs"), (2, 2, "Ambush by 4 goblins")]


@pytest.mark.parametrize("texts", [["Find 4 GC", "Find 5 GC", "Find 6 GC"], ["Lose 3-4 teeth", "Lose 5-6 teeth"]])
def test_amounts_that_go_on_from_the_last_row_start_no_block(texts):
    pasted = "\n".join(f"{number} {text}" for number, text in enumerate(texts, 1))
    assert [text for _, _, text in rows(read_text(pasted, "Luck"))] == texts
