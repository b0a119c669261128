"""WFRP's tests, rule by rule."""

import csv
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.games import GAMES
from rules.names import Ambiguous
from rules.sheet import Sheet, Skill
from rules.targets import Attempt, Roller, Untrained
from rules.wfrp2e.damage import location
from rules.wfrp2e.profile import CHARACTERISTICS, MAIN
from rules.wfrp2e.skills import SKILLS, SPECIALISED

GAME = GAMES["wfrp2e"]
NUMBERS = dict(zip(MAIN, (21, 23, 25, 27, 31, 33, 35, 37), strict=True))
NOBODY = Sheet("wfrp2e", "Nobody", NUMBERS)


def target(subject, skills=(), talents=(), numbers=NUMBERS, **attempt):
    sheet = Sheet("wfrp2e", "Kurt", numbers, {name: Skill() for name in skills}, talents)
    return GAME.target(Roller(sheet), Attempt(subject, **attempt))


def test_there_are_20_basic_and_28_advanced_skills():
    assert [sum(skill.advanced == kind for skill in SKILLS.values()) for kind in (False, True)] == [20, 28]


def test_every_skill_and_specialisation_is_found_by_its_name_and_has_a_target():
    for name in [*(name for name in SKILLS if not SKILLS[name].specialisations), *SPECIALISED, *CHARACTERISTICS]:
        assert GAME.subjects.read(name.upper(), NOBODY) == name
        assert target(name, [name]).value in NUMBERS.values()


def test_a_trade_has_its_own_characteristic():
    trades = ["Trade (Smith)", "Trade (Tailor)", "Trade (Cook)", "Trade (Merchant)"]
    assert [target(trade, trades).value for trade in trades] == [25, 31, 33, 37]
    with pytest.raises(Refusal, match="no set characteristic"):
        target("Trade (Glazier)", ["Trade (Glazier)"])


@given(st.integers(0, 100))
def test_an_untrained_basic_skill_is_half_rounded_up_before_anything_is_added(fellowship):
    made = target(
        "Haggle", talents=("Dealmaker",), numbers={"Fel": fellowship}, difficulty=GAME.difficulties.read("easy")
    )
    assert made.value == -(-fellowship // 2) + 10 + 20


def test_an_untrained_advanced_skill_cannot_be_attempted():
    for name in (name for name, skill in SKILLS.items() if skill.advanced):
        with pytest.raises(Untrained):
            target(name)


def test_the_seven_difficulties():
    names = ["very easy", "easy", "routine", "average", "challenging", "hard", "very hard"]
    assert [GAME.difficulties.read(name).value for name in names] == [30, 20, 10, 0, -10, -20, -30]


def test_no_die_passes_or_fails_by_itself():
    assert GAME.judge(target("100"), 100).success
    assert not GAME.judge(target("0"), 1).success


def test_a_specialisation_gets_its_groups_talents():
    assert (
        target("Speak Language (Breton)", ["Speak Language (Breton)"], ("Linguistics", "Seasoned Traveller")).value
        == 53
    )


def test_fear_and_terror():
    assert target("Fear", talents=("Stout-hearted",)).value == 45
    assert target("Fear", talents=("Fearless",)).method == "passes"
    assert target("Terror", talents=("Fearless",)).subject == "Fear"


@pytest.mark.parametrize(
    ("typed", "language", "meant"),
    [
        ("Navigation", "en", "Navigation"),
        ("Navigation", "fr", "Sail"),
        ("Navigation", "de", "Navigation"),
        ("Orientation", "fr", "Navigation"),
        ("Charisme", "en", "Charm"),
        ("Charisma", "de", "Fellowship"),
        ("BF", "de", "Ballistic Skill"),
        ("K", "pl", "Strength"),
        ("mocna glowa", "en", "Consume Alcohol"),
        ("Résistance à l’alcool", "en", "Consume Alcohol"),
        ("uberleben", "de", "Outdoor Survival"),
        ("targowan", "pl", "Haggle"),
        ("rzemiosło smith", "pl", "Trade (Smith)"),
        ("empire", "en", "Common Knowledge (the Empire)"),
        ("academic knowledge (herbs)", "en", "Academic Knowledge (herbs)"),
        ("sil mov", "en", "Silent Move"),
        ("percpetion", "en", "Perception"),
        ("willpower", "en", "Will Power"),
    ],
)
def test_names(typed, language, meant):
    assert GAME.subjects.read(typed, NOBODY, language) == meant


def test_difficulties_in_other_languages():
    assert [GAME.difficulties.read(name).value for name in ("bardzo trudny", "Assez difficile", "latwy")] == [
        -30,
        -10,
        20,
    ]


def test_a_group_means_the_characters_own_specialisation_if_there_is_just_one():
    one = Sheet("wfrp2e", "A", skills={"Trade (Smith)": Skill()})
    assert GAME.subjects.read("trade", one) == "Trade (Smith)"
    with pytest.raises(Ambiguous):
        GAME.subjects.read("trade", Sheet("wfrp2e", "B", skills={**one.skills, "Trade (Cook)": Skill()}))


@pytest.mark.skipif("BCDICE_CSV" not in os.environ, reason="BCDICE_CSV is not set")
def test_bcdice_agrees():
    with open(os.environ["BCDICE_CSV"], newline="") as file:  # noqa: PTH123
        cases = list(csv.DictReader(file))
    assert len(cases) == 170
    for case in cases:
        result = GAME.judge(target(case["target"]), int(case["roll"]))
        assert (result.success, result.degrees) == (case["success"] == "true", int(case["degrees"])), case
    located = [case for case in cases if case["humanoid_location"]]
    assert located
    assert [location(int(case["roll"])) for case in located] == [case["humanoid_location"] for case in located]
