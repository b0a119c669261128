"""Which spells a sheet holds."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.combat import KnownSpell
from rules.errors import Refusal
from rules.games import GAMES
from rules.sheet import Sheet
from rules.wfrp2e import spells

WFRP = GAMES["wfrp2e"]


def sheet(text, magic=2):
    (reading,) = WFRP.layout.read(f"Ilse\nWS 31 T 30 W 11 Mag {magic}\n{text}")
    return reading.sheet


def held(text):
    return {each.name: each for each in WFRP.combat.spells(sheet(text))}


def warnings(text, magic=2):
    return [str(each) for each in WFRP.layout.without_effect(sheet(text, magic))]


def test_every_spell_is_read_back_from_each_of_its_names():
    assert len(spells.LISTED) == sum(len(lore.spells) for lore in spells.LORES.values()) == 180
    assert set(spells.LISTED) <= set(WFRP.glossary())
    for lore in spells.LORES.values():
        for name, row in lore.spells.items():
            assert {spells.read(each) for each in (name, *row.translations.values())} == {spells.LISTED[name]}


@pytest.mark.parametrize(
    ("talent", "lore"),
    [
        *((lore, lore) for lore in spells.LORES),
        ("Magia prosta (tajemna)", "Petty Magic (Arcane)"),
        ("Magie commune (vulgaire)", "Petty Magic (Hedge)"),
        ("Magia tajemna (Tradycja Ognia)", "Arcane Lore (Fire)"),
        ("Science de la magie (Domaine de l'Ombre)", "Arcane Lore (Shadow)"),
        ("Science de la magie (Métal)", "Arcane Lore (Metal)"),
        ("Dunkle Lehre (Nekromantie)", "Dark Lore (Necromancy)"),
        ("Arcane Lore (lore of the heavens)", "Arcane Lore (Heavens)"),
        ("Divine Lore (Taal)", "Divine Lore (Taal and Rhya)"),
        ("Inspiration divine (Véréna)", "Divine Lore (Verena)"),
    ],
)
def test_a_talent_gives_its_lore(talent, lore):
    assert set(held(f"Talents: {talent}")) == set(spells.LORES[lore].spells)
    assert warnings(f"Talents: {talent}") == []


def test_lesser_magic_gives_the_spells_that_it_names():
    assert list(held("Talents: Lesser Magic (Dispel, Move), Magia powszechna (Pancerz Eteru)")) == [
        "Dispel",
        "Move",
        "Aethyric Armour",
    ]


@pytest.mark.parametrize(
    ("text", "spell"),
    [
        ("Spark (6, damage 3)", KnownSpell("Spark", 6, damage=3)),
        ("Spark (CN 6; half action; 48 yards; 0 damage; ingredient +2)", KnownSpell("Spark", 6, 2, 0)),
        ("Spark: CN 12+", KnownSpell("Spark", 12)),
        ("Iskra (PM 6, obrażenia 3)", KnownSpell("Iskra", 6, damage=3)),
        ("Étincelle (6, dégâts 3)", KnownSpell("Étincelle", 6, damage=3)),
        ("fireball", KnownSpell("Fire Ball", 12, 2, 3)),
        ("Magiczne żądło (7)", KnownSpell("Magic Dart", 7, 1, 3)),
        ("Re-animate - raises a corpse", KnownSpell("Re-animate", 8, 1)),
    ],
)
def test_what_is_listed_under_spells(text, spell):
    assert list(held(f"Spells: {text}").values()) == [spell]


def test_missiles_come_first_and_a_sheets_own_numbers_win():
    found = held("Talents: Petty Magic (Arcane)\nSpells: Glow (4), Sleep (9)")
    assert list(found)[:4] == ["Magic Dart", "Glow", "Sleep", "Glowing Light"]
    assert (len(found), found["Sleep"].number) == (7, 9)
    assert len(held("Spells: Petty Magic (Hedge)")) == 6


def test_what_cannot_be_cast_is_named():
    first, second = warnings("Spells: Sleep, Spark, Zap (damage 3)")
    assert ("“Spark” has no casting number" in first, "“Zap (damage 3)” has no" in second) == (True, True)
    assert "“Arcane Lore (Ice)” names no known lore" in str(*warnings("Talents: Arcane Lore (Ice)"))
    assert warnings("Talents: Arcane Lore (Ice)\nSpells: Frost (6)") == []
    assert "no Magic" in str(*warnings("Spells: Sleep", magic=0))
    assert not WFRP.combat.spells(sheet("Spells: Sleep", magic=0))


def test_a_typed_name_may_be_short_or_translated():
    fire = list(held("Talents: Arcane Lore (Fire)").values())
    for text in ("fireball", "Boule de feu", "ognista", "fire bal"):
        assert spells.find(fire, text, exactly=False).name == "Fire Ball"
    assert spells.find(fire, "fire bal", exactly=True) is spells.find(fire, "Sleep", exactly=False) is None
    with pytest.raises(Refusal, match="Which do you mean"):
        spells.find(fire, "fire", exactly=False)


@given(st.text('Sleep damage 06()[],;:"\n-', max_size=60) | st.text(max_size=600))
def test_any_text_under_spells_can_be_read(text):
    for spell in spells.spellbook(Sheet("wfrp2e", "Ilse", details={"spells": text})).spells:
        assert spell.name.strip()
        assert 1 <= spell.number <= 99
