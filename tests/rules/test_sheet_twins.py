"""A sheet in another language plays exactly as its English twin does."""

from random import Random

import pytest
from msgspec.structs import replace

from rules.combat import Attack, Circumstances
from rules.dice import KeptDice
from rules.errors import Refusal
from rules.games import GAMES
from rules.targets import Attempt, Roller
from rules.wfrp2e import armour, attacks, damage, weapons
from rules.wfrp2e.profile import COLUMNS, MAIN
from rules.wfrp2e.skills import SKILLS, SPECIALISED
from rules.wfrp2e.spellings import SPELLINGS
from tests.dice import ScriptedDice

GAME = GAMES["wfrp2e"]
LABELS = {
    "en": ("Skills", "Talents", "Weapons", "Armour"),
    "pl": ("Umiejętności", "Zdolności", "Uzbrojenie", "Zbroja"),
    "fr": ("Compétences", "Talents", "Armes", "Armure"),
}


def pairs(table, language):
    return [(name, each) for name, row in table.items() for each in row.get(language, ())]


def twins(random, language):
    """One random character, read from an English stat block and from one in this language."""
    skills = [(name, skill.translations[language]) for name, skill in SKILLS.items() if not skill.specialisations]
    skills += [
        (f"{group} ({name})", f"{skill.translations[language]} ({other})")
        for group, skill in SKILLS.items()
        for name, other in pairs(SPELLINGS.specialisations.get(group, {}), language)
    ]
    skills = list(dict(skills).items())  # One spelling of each.
    masteries = random.choices(["", " +10", " +20"], k=15)
    [group] = SPELLINGS.talents["Specialist Weapon Group"][language]
    groups = [(f"SWG ({name})", f"{group} ({other})") for name, other in pairs(SPELLINGS.groups, language)]
    lists = [
        [(one + up, other + up) for (one, other), up in zip(random.sample(skills, 15), masteries, strict=True)],
        random.sample(pairs(SPELLINGS.talents, language), 20) + random.sample(groups, 4),
        random.sample(pairs(SPELLINGS.weapons, language), 8),
        random.sample(pairs(SPELLINGS.armour, language), 3),
    ]
    numbers = " ".join(str(random.randint(20, 60)) for _ in MAIN)
    for side, each in enumerate(("en", language)):
        lines = ["Twin", " ".join(COLUMNS[key].abbreviations.get(each, key) for key in MAIN), numbers]
        for label, listed in zip(LABELS[each], lists, strict=True):
            lines.append(f"{label}: {', '.join(pair[side] for pair in listed)}")
        (reading,) = GAME.layout.read("\n".join(lines))
        assert reading.warnings == ()
        yield reading.sheet


def target(sheet, skill):
    try:
        return GAME.target(Roller(sheet), Attempt(skill, talents=sheet.talents))
    except Refusal as refusal:
        return str(refusal)


def blows(sheet):
    """Each weapon's target and damage, and what the character's own armour would stop of it."""
    roller = Roller(sheet)
    for text in sheet.weapons:
        weapon = replace(weapons.find(sheet, text), name="")
        yield attacks.attack_target(roller, roller, Attack(weapon)).value
        yield (force := damage.force(roller, roller, weapon, Circumstances(True, 1)))
        yield damage.roll_damage(force, KeptDice(ScriptedDice(4, 7), {}), fury=bool)
        yield [damage.protection(sheet, weapon, force, where) for where in damage.LOCATIONS.values()]


@pytest.mark.parametrize("language", ["pl", "fr"])
def test_twins_have_the_same_targets_and_blows(language):
    for seed in range(60):
        english, other = twins(Random(seed), language)
        assert (english.skills, english.talents) == (other.skills, other.talents), seed
        for skill in (*SKILLS, *SPECIALISED):
            assert target(english, skill) == target(other, skill), (seed, skill)
        assert list(blows(english)) == list(blows(other)), seed
        assert armour.worn(other.details["armour"]).unknown == ()
