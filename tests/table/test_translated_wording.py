"""Words that a language orders, spaces or chooses in its own way."""

import json

import pytest

from bot.words import roll_words
from rules.chaos.names import in_english
from rules.games import GAMES
from rules.language import speaking, understand
from rules.targets import Term
from rules.wfrp2e import weapons
from tests.table.play import boxes


@pytest.mark.parametrize(("language", "example"), [("en", "3 gc 5 s"), ("pl", "3 zk 5 s"), ("fr", "3 co 5 pa")])
def test_an_example_of_money_is_in_the_readers_coins(language, example):
    coinage = GAMES["wfrp2e"].layout.coinage
    with speaking(language):
        assert coinage.example() == example
    assert coinage.read(example) == 3 * 240 + 5 * 12


@pytest.mark.parametrize(("language", "word"), [("en", "Engineer"), ("pl", "mechaniczna"), ("fr", "armes mécaniques")])
def test_a_weapon_group_is_not_called_after_the_career(language, word):
    with speaking(language):
        assert word in roll_words.label(Term("unfamiliar", 15, "Ballistic Skill", 30, "Engineer"))


async def test_a_polish_turn_card_names_the_pool_before_its_numbers(wfrp):
    await wfrp.gm("/campaign settings language:pl")
    await wfrp.gm("/fight start order:Kurt, Hilda")
    words = wfrp.public()[-1].text.split()
    assert "/" in words[words.index("Żywotność") + 1]


@pytest.mark.parametrize("text", ["Croc runique (BF+2, Percutante)", "Runiczny Kieł (S+2, druzgocący)"])
def test_a_weapons_own_figures_are_read_with_the_languages_strength_bonus(text):
    weapon = weapons.read(text)
    assert (weapon.damage, weapon.strength, weapon.qualities) == (2, True, ("Impact",))


@pytest.mark.parametrize("fortitude", ["Force d’âme", "Force d'âme"])
def test_the_chaos_form_reads_stats_and_resists_as_cards_show_them(fortitude):
    understand("fr")
    assert in_english(f"Force 4, {fortitude} 7") == "Strength 4, Fortitude 7"
    assert in_english("Résistance à la déconcentration 40") == "Resist Concentration Loss 40"


@pytest.mark.parametrize("language", ["pl", "fr"])
async def test_the_chaos_forms_own_examples_make_the_same_sheet_as_in_english(chaos, language):
    async def sheet_from_the_examples(name):
        form = await chaos.dirk("/char create")
        preview = await chaos.dirk.submit(form, boxes(form, "placeholder") | {"Name": name})
        await chaos.dirk.tap(preview, preview.buttons[0])
        [data] = (await (await chaos.dirk(f"/char export name:{name}")).files()).values()
        return json.loads(data) | {"name": ""}

    english = await sheet_from_the_examples("Ada")
    chaos.bot.everyone_speaks = language
    assert await sheet_from_the_examples("Bob") == english
    assert "extended" in str(english["skills"])
