"""A sheet's own counters, and the pools that a Chaos Fantasy sheet can state."""

import pytest

from rules.errors import Refusal
from rules.games import GAMES
from rules.sheet import Counter

WFRP, CHAOS = GAMES["wfrp2e"], GAMES["chaos"]
both_games = pytest.mark.parametrize("game", [WFRP, CHAOS], ids=["wfrp", "chaos"])
PACKED = {"Arrows": Counter(20), "Rations": Counter(3, 7)}


def read(game, lines=""):
    [reading] = game.layout.read(f"Greta\nStrength 9, Agility 8\n{lines}")
    return reading


@both_games
@pytest.mark.parametrize(
    "text",
    [
        "Counters: Arrows 20, Rations 3/7",
        "Counters: 20 Arrows; Rations: 3 / 7",
        "Counters: Arrows x20\nRations: 3/7",
        "Counters\n- Arrows 20\n- Rations 3/7",
    ],
)
def test_counters_in_a_stat_block(game, text):
    reading = read(game, text)
    assert (reading.sheet.counters, reading.warnings) == (PACKED, ())


@both_games
def test_counters_in_a_line_a_spreadsheet_and_json(game):
    layout, listed = game.layout, "Arrows 20, Rations 3/7"
    sheet = layout.read_line(f"Greta Strength 9 Counters: {listed}").sheet
    assert sheet.counters == PACKED
    assert layout.read_rows([["Name", "Strength", "Counters"], ["Greta", "9", listed]])[0].sheet == sheet
    assert layout.dump(sheet)["counters"] == {"Arrows": 20, "Rations": "3/7"}
    assert layout.load(layout.dump(sheet)).sheet == sheet


@both_games
@pytest.mark.parametrize("item", ["Rope", "Oil 8/7", "Oil 0/0", "Oil -1", "Oil 1000000", "arrows 3", "Experience 3"])
def test_a_doubtful_counter_is_left_out_with_a_warning(game, item):
    reading = read(game, f"Counters: Arrows 20, {item}")
    assert (reading.sheet.counters, len(reading.warnings)) == ({"Arrows": Counter(20)}, 1)


@both_games
def test_no_counter_takes_the_name_of_one_of_the_games_pools(game):
    sheet = read(game, "Stamina 5, Mana 3" * (game is CHAOS)).sheet
    for name in game.pools(sheet, {}):
        for spelling in (name.upper(), f"{name} Points"):
            with pytest.raises(Refusal, match="The game keeps"):
                game.layout.edit(sheet, "counters", f"+{spelling} 3", "en")


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("+Oil 2, Torches 0/4", PACKED | {"Oil": Counter(2), "Torches": Counter(0, 4)}),
        ("-arrow", {"Rations": Counter(3, 7)}),
        ("+arrows 12/24", PACKED | {"Arrows": Counter(12, 24)}),
        ("Mana 2", {"Mana": Counter(2)}),
        ("none", {}),
        ("+Arrows 5", "/char adjust"),
        ("-Rations 1", "/char adjust"),
        ("-Oil", "not in that list"),
        ("+Oil", "like Arrows 20"),
        ("+" + ", ".join(f"Vial {letter} 1" for letter in "ABCDEFGHIJKLMNOPQRS"), "at most 20 counters"),
    ],
)
def test_editing_counters(value, expected):
    sheet = read(WFRP, "Counters: Arrows 20, Rations 3/7").sheet
    if isinstance(expected, str):
        with pytest.raises(Refusal, match=expected):
            WFRP.layout.edit(sheet, "counters", value, "en")
    else:
        assert WFRP.layout.edit(sheet, "counters", value, "en").sheet.counters == expected


@pytest.mark.parametrize(
    ("text", "expected", "warnings"),
    [
        ("", {"Chakra": 4}, 0),
        ("Stamina 6", {"Hitpoints": 18, "Chakra": 4}, 0),
        ("Stamina 6, HP 25, Chakra 0, Mana 9", {"Hitpoints": 25, "Mana": 9}, 0),
        ("Skills:\n- Stealth 4\nHitpoints: 15\n**Mana:** 9", {"Hitpoints": 15, "Chakra": 4, "Mana": 9}, 0),
        ("Hit Points: 12/15", {"Hitpoints": 15, "Chakra": 4}, 1),
        ("Mana: not yet", {"Chakra": 4}, 1),
        ("Skills: Mana Control 3, Stealth 4", {"Chakra": 4}, 0),
    ],
)
def test_hitpoints_chakra_and_mana(text, expected, warnings):
    reading = read(CHAOS, text)
    starts = {name: pool.start for name, pool in CHAOS.pools(reading.sheet, {}).items() if pool.capped}
    assert (starts, len(reading.warnings)) == (expected, warnings)


def test_mana_in_a_name_and_in_a_spreadsheet():
    sheet = CHAOS.layout.read_line("Mana Wraith Agility 6 HP: 30 Stealth 4").sheet
    assert (sheet.name, sheet.numbers) == ("Mana Wraith", {"Agility": 6, "Hitpoints": 30})
    [reading] = CHAOS.layout.read_rows([["Name", "Agility", "Mana"], ["Greta", "6", "9"]])
    assert (reading.sheet.numbers, reading.warnings) == ({"Agility": 6, "Mana": 9}, ())
