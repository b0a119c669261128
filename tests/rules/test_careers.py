"""Rolling characters into careers, and what those let them buy."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from rules.errors import Refusal
from rules.games import GAMES
from rules.progress import Career, OneOf, Progress
from rules.sheet import Item
from rules.wfrp2e import careers, creation, races, schemes
from rules.wfrp2e.careers import CAREERS, LISTED
from rules.wfrp2e.profile import MAIN, STEPS
from tests.dice import ScriptedDice, SeededDice

GAME = GAMES["wfrp2e"]
LAYOUT, ADVANCES = GAME.layout, GAME.advancement.advances
SHEETS = Path(__file__).parent.parent / "sheets"


def rolled(race, career, seed=0):
    """A recruit whose choices the dice have made."""
    dice = SeededDice(seed)
    recruit = creation.roll("Kurt", race, career, dice, "en")
    while questions := creation.questions(recruit):
        options = questions[0].options
        answer = {questions[0].number: options[dice.roll(len(options)) - 1]}
        recruit = replace(recruit, answers=recruit.answers | answer)
    return recruit


def assert_survives_export(sheet):
    loaded, [read] = LAYOUT.load(LAYOUT.dump(sheet)), LAYOUT.read(LAYOUT.write(sheet))
    assert (loaded.sheet, loaded.warnings) == (sheet, ())
    assert (read.sheet, read.warnings) == (sheet, ())


def assert_has_just(lines, held):
    """Each line is met, and nothing is held that no line gives."""
    for line in lines:
        assert sum(careers.covers(line, name) for name in held) >= line.pick
    assert all(any(careers.covers(line, name) for line in lines) for name in held)
    assert len(held) <= sum(line.pick for line in lines)


@pytest.mark.parametrize(("race", "name"), [(race, name) for name in LISTED for race in LISTED[name].first])
def test_every_starting_character_is_legal(race, name):
    table, career = races.RACES[race], CAREERS[name]
    for seed in range(3):
        recruit = rolled(race, name, seed)
        sheet, random = creation.sheet(recruit), recruit.rolled.talents
        [(free, rise)] = sheet.progress.taken.items()
        assert rise == STEPS[free] <= career.advances[free]
        bare = dict(sheet.numbers)
        for rises in ({free: rise}, *(races.PROFILE_TALENTS.get(each, {}) for each in sheet.talents)):
            bare |= {key: bare[key] - n for key, n in rises.items()}
        assert all(2 <= bare[key] - table.base[key] <= 20 for key in MAIN)
        assert (bare["A"], bare["M"], bare["Mag"], bare["IP"]) == (1, table.movement, 0, 0)
        assert bare["W"] in table.wounds
        assert bare["FP"] in table.fate

        racial = careers.lines(table.skills)
        assert_has_just(racial + career.skills, sheet.skills)
        assert sum(1 + each.level // 10 for each in sheet.skills.values()) == sum(
            line.pick for line in racial + career.skills
        )
        assert len(random) == table.random
        lines = (*careers.lines(table.talents), *career.talents, *(OneOf((each,)) for each in random))
        assert_has_just(lines, sheet.talents)
        assert {"Hand Weapon", "Dagger"} <= set(sheet.weapons)
        assert list(LAYOUT.unknown_weapons(sheet)) == []
        assert_survives_export(sheet)


@pytest.mark.parametrize("race", races.RACES)
def test_each_face_of_the_die_gives_one_first_career(race):
    highest = [LISTED[name].first[race] for name in creation.first_careers(race)]
    assert (len(set(highest)), highest[-1]) == (len(highest), 100)


@pytest.mark.parametrize("name", CAREERS)
def test_every_career_can_be_rolled_for_an_npc_and_finished_from_its_offers(name):
    assert_survives_export(creation.sheet(rolled("Human", name)))
    sheet = creation.sheet(rolled("Dwarf", "Runebearer" if name != "Runebearer" else "Miner"))
    sheet = ADVANCES.apply(sheet, ADVANCES.find(sheet, name, "en"))
    assert sheet.details["career"] == name
    while not careers.is_finished(sheet):
        offer = ADVANCES.offers(sheet)[0]
        assert ADVANCES.find(sheet, offer.name, "en") == offer
        sheet = ADVANCES.apply(sheet, offer)
    prices = {each.name: each.cost for each in ADVANCES.offers(sheet) if each.kind == "career"}
    assert {each for each, cost in prices.items() if cost == 100} == set(CAREERS[name].exits) - {name}
    assert_survives_export(sheet)


def test_a_human_has_each_profile_talent_added_once():
    dice = ScriptedDice(*[3, 4] * 8, 10, 5, 100, 96, 23, 75, 1, 2)
    sheet = creation.sheet(creation.roll("Kurt", "human", "", dice, "en"))
    assert (sheet.details["career"], sheet.talents) == ("Soldier", ("Warrior Born", "Hardy"))
    assert [sheet.numbers[key] for key in ("WS", "BS", "A", "W", "M", "FP")] == [32, 27, 1, 14, 4, 3]


def test_careers_are_known_by_their_polish_and_french_names():
    assert [rolled("Human", name).rolled.details["career"] for name in ("Podżegacz", "Batelier")] == [
        "Agitator",
        "Boatman",
    ]


def test_three_rows_give_the_advances_unless_a_talent_leaves_doubt():
    text = (SHEETS / "three-rows.txt").read_text()
    taken = {"WS": 15, "BS": 10, "S": 5, "T": 10, "Ag": 5, "WP": 10, "Fel": 5, "A": 1, "W": 3}
    assert LAYOUT.read(text)[0].sheet.progress.taken == taken
    in_doubt = text.replace("46 38", "51 38").replace("Menacing", "Warrior Born")
    assert LAYOUT.read(in_doubt)[0].sheet.progress.taken is None
    assert LAYOUT.read((SHEETS / "classic.txt").read_text())[0].sheet.progress.taken is None


def test_a_pasted_scheme_is_read_and_survives_export():
    pasted = (SHEETS / "career-not-a-character.txt").read_text()
    pasted += "\nTalents: Hardy, Eel Grip\nTrappings: 2 Nets\nCareer Exits: Flisak, Eel King"
    career = schemes.read_career("Eel Catcher", pasted.replace("Perception", "Trade (any two)"))
    assert career == Career(
        "Eel Catcher",
        {"WS": 5, "BS": 5, "T": 5, "Ag": 10, "WP": 5, "W": 2},
        (OneOf(("Row",)), OneOf(("Swim", "Sail")), OneOf(("Trade (any)",), 2)),
        (OneOf(("Hardy",)), OneOf(("Eel Grip",))),
        ("Boatman", "Eel King"),
    )
    sheet = creation.sheet(rolled("Elf", "Envoy"))
    assert_survives_export(replace(sheet, progress=Progress({}, 300, ("a, b",), ("Skills: 3",), ("WS",), career)))


@pytest.mark.parametrize("scheme", ["", "lots", "WS +7", "FP +1", "WS +5\nSkills: Eeling", "WS +5\nSkills: Row (any)"])
def test_a_scheme_that_is_not_understood_is_refused(scheme):
    with pytest.raises(Refusal):
        schemes.read_career("Eel Catcher", scheme)


@pytest.mark.parametrize(
    ("career", "item"),
    [
        ("Merchant", Item("1000 gc in coin or trade goods")),
        ("Noble Lord", Item("Jewellery worth 500 gc")),
        ("Hunter", Item("Arrows", 10)),
        ("Thief", Item("Rope (10 yards)")),
        ("Student", Item("Textbooks", 2)),
        ("Pistolier", Item("Pistol")),
        ("Assassin", Item("Throwing Dagger", 3)),
    ],
)
def test_trappings_are_counted_without_the_weapon_at_hand(career, item):
    assert item in creation.sheet(rolled("Human", career)).items


def test_a_careers_crowns_join_the_same_sum_from_the_kit():
    recruit = replace(rolled("Human", "Tradesman"), kit=("7 gc", "Cloak", "7 gc"))
    assert creation.sheet(recruit).money == 14 * 240


@pytest.mark.parametrize("race", races.RACES)
def test_only_a_halfling_is_offered_the_pony(race):
    recruit = creation.roll("Otto", race, "Messenger", SeededDice(0), "en")
    offered = [name for question in creation.questions(recruit) for name in question.options]
    has_horse = "Riding Horse with tack" in [item.name for item in creation.sheet(recruit).items]
    assert ("Pony (for Halflings)" in offered, has_horse) == (race == "Halfling", race != "Halfling")
