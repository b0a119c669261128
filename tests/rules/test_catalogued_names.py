"""The names that cards show in Polish and French, against the spellings that sheets are read by."""

from collections import Counter

import pytest

from bot.words import sheet_words
from rules.chaos import names as chaos
from rules.dice import SystemDice
from rules.games import GAMES
from rules.language import speaking, term
from rules.names import fold
from rules.sheet import Item, Sheet
from rules.wfrp2e import armour, attacks, careers, creation, races, spells, talent_names, weapons
from rules.wfrp2e.profile import COLUMNS
from rules.wfrp2e.skills import SKILLS, SPECIALISED, split
from rules.wfrp2e.spellings import SPELLINGS
from rules.wfrp2e.talents import TALENTS

WFRP = GAMES["wfrp2e"]
SPELLS = {name: row for lore in spells.LORES.values() for name, row in lore.spells.items()}


@pytest.fixture(params=["pl", "fr"])
def language(request):
    with speaking(request.param):
        yield request.param


def unread(shown, spellings):
    """Each name that is shown as none of its spellings."""
    return {name: shown(name) for name, row in spellings.items() if row and fold(shown(name)) not in map(fold, row)}


@pytest.mark.parametrize("kind", ["talents", "weapons", "qualities", "armour", "locations"])
def test_a_name_is_shown_as_one_of_its_spellings(language, kind):
    assert unread(term, {name: row.get(language) for name, row in getattr(SPELLINGS, kind).items()}) == {}


def test_a_kind_in_brackets_is_shown_as_one_of_its_spellings(language):
    tables = SPELLINGS.specialisations | {talent_names.WEAPON_GROUP: SPELLINGS.groups}
    spellings = {
        f"{group} ({kind})": row.get(language) for group, table in tables.items() for kind, row in table.items()
    }
    assert unread(lambda name: split(term(name))[1], spellings) == {}
    assert [name for name in spellings if split(term(name))[0] != term(split(name)[0])] == []


@pytest.mark.parametrize("table", [SKILLS, careers.LISTED, SPELLS], ids=["skills", "careers", "spells"])
def test_a_name_is_the_games_own_or_else_stays_english(language, table):
    assert unread(term, {name: [row.translations.get(language, name)] for name, row in table.items()}) == {}


def test_the_profile_has_the_games_own_headings(language):
    assert unread(term, {key: [each.abbreviations[language]] for key, each in COLUMNS.items()}) == {}
    assert unread(term, {each.name: [each.translations[language]] for each in COLUMNS.values()}) == {}


def test_a_race_is_shown_as_it_is_read(language):
    assert [races.RACE_NAMES.exact(term(race), language) for race in races.RACES] == [[race] for race in races.RACES]


def test_a_lore_still_gives_its_spells_as_it_is_shown(language):
    def given(talent):
        return spells.spellbook(Sheet(WFRP.key, "Greta", talents=(talent,))).spells

    for lore in filter(lambda name: split(name)[1], spells.LORES):
        [read] = talent_names.meaning(term(lore), language).names
        assert given(read) == given(lore) != (), lore


KINDS = {
    "tests": [*SKILLS, *SPECIALISED, *(column.name for column in COLUMNS.values())],
    "headings": COLUMNS,
    "talents": TALENTS,
    "careers": careers.LISTED,
    "spells": SPELLS,
    "weapons and armour": [*weapons.LISTED, *armour.NAMES],
    "attacks": [*attacks.ACTIONS, *attacks.SITUATIONS],
    "Chaos Fantasy's tests": [*chaos.KNOWN_SKILLS, *chaos.STATS, *chaos.RESISTS],
    **{f"talents of {skill}": talents for skill, talents in chaos.KNOWN_SKILLS.items()},
    **{f"conditions of {key}": game.conditions.known for key, game in GAMES.items()},
    **{f"difficulties of {key}": game.difficulties.by_name for key, game in GAMES.items()},
}


def test_no_two_things_of_one_kind_share_a_name(language):
    for kind, names in KINDS.items():
        shown = Counter(fold(term(name)) for name in set(names))
        assert [name for name, count in shown.items() if count > 1] == [], kind


def test_whatever_a_rolled_character_carries_has_a_polish_name():
    same_in_polish = {"Instrument", "Rapier"}
    for career in careers.LISTED:
        sheet = creation.sheet(creation.roll("Greta", "Human", career, SystemDice(), "en"))
        names = {*sheet.weapons, *(item.name for item in sheet.items), *WFRP.equipment.worn(sheet)}
        with speaking("pl"):
            assert {name for name in names if term(name) == name} <= same_in_polish, career


def test_a_sheets_details_are_translated_but_for_the_users_own_words():
    details = {
        "race": "Dwarf",
        "career": "Eel Catcher",
        "armour": "Light Armour (leather jack); Lucky  Socks",
        "spells": "Magic Dart, Drop, Eel Call (7)",
        "notes": "Dagger",
    }
    sheet = Sheet(WFRP.key, "Borri", details=details, items=(Item("Jewellery worth 31 gc"), Item("Torches", 2)))
    assert sheet_words.details(sheet).items() >= details.items()
    with speaking("pl"):
        assert sheet_words.details(sheet) == {
            "race": "Krasnolud",
            "career": "Eel Catcher",
            "armour": "Lekki pancerz (skórzana kurta); Lucky  Socks",
            "trappings": "Biżuteria o wartości 31 zk, Pochodnie ×2",
            "spells": "Magiczne żądło, Drop, Eel Call (7)",
            "notes": "Dagger",
        }
