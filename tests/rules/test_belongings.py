"""Sums, lists of trappings, and what wearing and wielding do to a sheet."""

import random
import re

import msgspec
import pytest
from msgspec.structs import replace

from rules import belongings
from rules.errors import Refusal
from rules.games import GAMES
from rules.merging import merged, rewritten_twice
from rules.sheet import Item, Sheet
from rules.sheet_reading import trappings
from rules.sheet_reading.vocabulary import HINTS

WFRP, CHAOS = GAMES["wfrp2e"], GAMES["chaos"]
COINS = WFRP.layout.coinage


def sheet(profile=None, **texts):
    return WFRP.layout.load({"system": "wfrp2e", "name": "Kurt", "profile": profile or {"W": 9}, **texts}).sheet


def points(of):
    return tuple(of.numbers[f"AP {part}"] for part in ("Head", "Arms", "Body", "Legs"))


@pytest.mark.parametrize(
    ("text", "pennies"),
    [
        ("3gc 5s", 780),
        ("3gc5s2p", 782),
        ("1,250 gc", 300_000),
        ("2 gold crowns and 3 brass pennies", 483),
        ("GC: 1, SS: 2, BP: 3", 267),
        ("2 zk 3 szylingi i 5 pensów", 521),
        ("5 złotych koron", 1200),
        ("1 couronne d’or, 2 pistoles et 3 sous", 267),
        *((text, None) for text in ("12", "gc", "", "1.5 gc", "-3 gc", "3 silver crowns", "2d10 gc", "3 gc owed")),
    ],
)
def test_sums(text, pennies):
    assert COINS.read(text) == pennies


def test_every_coin_that_marks_a_line_as_money_has_a_worth():
    assert all(map(COINS.worth, HINTS["coins"]))


def test_a_list_becomes_items_and_a_purse():
    text = "- Rope (10 yards, hemp)\n3 Torches; Arrows x20, rope (10 yards, hemp), 5 gc, 2 pens, Tent."
    kurt = sheet(trappings=text, money="30 s, owes Ben 2 gc")
    assert kurt.items == (
        *(Item("Rope (10 yards, hemp)", 2), Item("Torches", 3), Item("Arrows", 20), Item("pens", 2), Item("Tent")),
    )
    assert (kurt.money, WFRP.layout.dump(kurt)["money"]) == (1560, "6 gc 10 s, owes Ben 2 gc")
    assert "not counted" in str(*WFRP.layout.without_effect(kurt))


def test_a_draft_takes_a_starting_kit_as_text():
    draft = WFRP.layout.draft(Sheet("wfrp2e", "Kurt"))
    draft.set_detail("trappings", "Cloak, 2 Blankets, 3 gc")
    draft.set_detail("money", "12 gc")
    assert draft.finish().sheet == Sheet("wfrp2e", "Kurt", items=(Item("Cloak"), Item("Blankets", 2)), money=3600)


def test_an_edit_counts_what_it_adds_and_removes():
    kurt = WFRP.layout.edit(
        sheet(trappings="3 Torches, 2 Ropes"), "trappings", "+Torch, 5 s, -2 torches, rope", "en"
    ).sheet
    assert (kurt.items, kurt.money) == ((Item("Torches", 2),), 60)


WORDS = ["rope", "Żelazo", "épée", "and", "of", "3", "20", "x", "x2", "1,000", "(4)", "🎲", "none", "999999"]
MARKS = [*'()[],;.\n"-•+', ", ", ", ", "- ", *[" "] * 12]


def words(text):
    return set(re.findall(r"[^\W\d]{2,}|🎲", text.casefold()))


@pytest.mark.parametrize("game", [WFRP, CHAOS], ids=["wfrp", "chaos"])
@pytest.mark.parametrize("seed", range(10))
def test_an_upgrade_loses_no_word_and_its_export_reads_back(game, seed):
    chance = random.Random(seed)
    for _ in range(50):
        pieces = [f"{chance.choice(WORDS)} {chance.choice(MARKS)}" for _ in range(chance.choice([2, 5, 20, 200]))]
        text = f"lamp, {''.join(pieces)}"[:1000]
        old = {"system": game.key, "name": "Kurt", "details": {"trappings": text}}
        new = msgspec.convert(belongings.itemised(old), Sheet)
        game.layout.check(new)
        assert words(" ".join(item.name for item in new.items)) == words(text)
        assert game.layout.load(game.layout.dump(new)).sheet == new


def test_the_most_items_that_an_old_sheet_could_name_still_fit():
    text = ",".join(chr(0x4E00 + n) for n in range(500))
    new = msgspec.convert(belongings.itemised({"system": "wfrp2e", "name": "K", "details": {"trappings": text}}), Sheet)
    assert len(WFRP.layout.edit(new, "trappings", "+Rope", "en").sheet.items) == 501


def test_an_item_that_looks_like_money_or_a_count_stays_an_item():
    items = (Item("gold", 2), Item("10 foot pole"), Item("x Rope", 2))
    found = trappings.read({"trappings": trappings.written(items, COINS)}, COINS)
    assert (found.items, found.money) == (items, 0)


@pytest.mark.parametrize(
    ("armour", "piece", "left"),
    [
        ("Mail Shirt, Leather Jack", "mail", (0, 1, 1, 0)),
        ("Medium Armour (Mail Shirt, Leather Jack)", "Leather Jack", (0, 0, 2, 0)),
        ("Leather Jack and Leggings", "jack", (0, 0, 0, 1)),
        ("Leather Jack, AP 2", "jack", (0, 0, 0, 0)),
        ("Full Plate", "plate", (0, 0, 0, 0)),
    ],
)
def test_one_piece_comes_off(armour, piece, left):
    assert points(belongings.stow(WFRP, sheet(armour=armour), piece)) == left


def test_a_helmet_goes_over_a_suit_that_is_named_by_its_weight():
    assert points(belongings.equip(WFRP, sheet(armour="Light Armour", trappings="Helmet"), "helm", None)) == (
        3,
        1,
        1,
        1,
    )


def test_stated_points_stay_beneath_armour():
    clad = belongings.equip(WFRP, sheet({"AP Body": 3}, trappings="Leather Jack"), "jack", None)
    assert (points(clad), points(belongings.stow(WFRP, clad, "jack"))) == ((0, 1, 4, 0), (0, 0, 3, 0))


def test_points_stated_as_the_armour_stay_beneath_a_piece():
    clad = belongings.equip(WFRP, sheet(armour="Head 1, Body 2", trappings="Helmet"), "Helmet", None)
    assert (points(clad), points(belongings.stow(WFRP, clad, "Helmet"))) == ((3, 0, 2, 0), (1, 0, 2, 0))


def test_claws_cannot_be_put_down():
    with pytest.raises(Refusal, match="not wearing or wielding"):
        belongings.stow(WFRP, sheet(weapons=["Claws"]), "Claws")


def test_a_merge_keeps_what_was_gained_and_notices_an_emptied_purse():
    before = sheet(trappings="Rope", money="2 gc")
    after, current = sheet(trappings="Rope, Oil", money="2 gc"), sheet(trappings="Rope, Tent", money="1 gc")
    assert merged(before, after, current) == sheet(trappings="Rope, Oil, Tent", money="1 gc")
    assert rewritten_twice(before, replace(before, money=5), replace(before, money=0))


@pytest.mark.parametrize("text", ["10 ft pole", "50 gc owed by Ben", "1000 gc in coin or trade goods"])
def test_a_measure_is_not_a_count(text):
    assert trappings.read_item(text) == Item(text)
