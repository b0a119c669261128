"""Whatever a card shows can be typed back, whichever language the typist's Discord is in."""

import unicodedata
from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from bot.table.characters import conditions
from bot.table.options import due
from rules import belongings
from rules.belongings import Item
from rules.chaos import names as chaos_names
from rules.games import GAMES
from rules.language import ENGLISH, catalogues, say, say_plural, speaking, term, understand
from rules.names import Names
from rules.sheet import Sheet, Skill
from rules.wfrp2e import attacks, careers, fear, profile, races, skills, spells, talent_names, weapons
from rules.wfrp2e.talents import TALENTS
from tests.table.test_languages import locales, name  # noqa: F401

WFRP, CHAOS = GAMES["wfrp2e"], GAMES["chaos"]
BLANK = Sheet("Kurt", "wfrp2e")
LANGUAGES = sorted(catalogues.languages() - {ENGLISH})
FALSE_FRIENDS = {"navigation", "lance", "artisan"}
"""French for one thing and English for another, so the typist's language or the sheet decides."""
MONDAY = int(datetime(2027, 1, 4, 12, tzinfo=UTC).timestamp())


def listed(names):
    return names, lambda text, _: Names.of(names).find(text)


def talent(text, language):
    return "".join(talent_names.meaning(text, language).names)


def spell(text, language):
    return spells.find(list(spells.LISTED.values()), text, language, exactly=True).name


KINDS = {
    "skills": (
        [*skills.TESTABLE, *profile.CHARACTERISTICS, *fear.TESTS],
        lambda text, language: WFRP.subjects.read(text, BLANK, language),
    ),
    "chaos skills": (
        [*chaos_names.KNOWN_SKILLS, *chaos_names.STATS, *chaos_names.RESISTS],
        lambda text, language: CHAOS.subjects.read(text, Sheet("Joe", "chaos"), language),
    ),
    "talents": ([*TALENTS, *talent_names.TALENT_KINDS], talent),
    "weapons": (weapons.LISTED, lambda text, _: weapons.find(BLANK, text).name),
    "careers": (careers.CAREERS, careers.CAREER_NAMES.find),
    "races": (races.RACES, races.RACE_NAMES.find),
    "spells": (spells.LISTED, spell),
    "actions": (attacks.ACTIONS, attacks.ACTION_NAMES.find),
    "situations": (attacks.SITUATIONS, attacks.SITUATION_NAMES.find),
    "stances": listed(WFRP.combat.stances),
    "locations": listed(WFRP.combat.locations),
    **{f"{key} conditions": listed(game.conditions.known) for key, game in GAMES.items()},
    **{f"{key} sheet": listed(game.layout.editable()) for key, game in GAMES.items()},
    **{f"{key} difficulties": (game.difficulties.by_name, game.difficulties.names.find) for key, game in GAMES.items()},
}


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    understand()


def without_accents(text):
    letters = unicodedata.normalize("NFD", text.lower().replace("ł", "l").replace("œ", "oe"))
    return "".join(each for each in letters if not unicodedata.combining(each))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("campaign", LANGUAGES)
def test_every_name_that_is_shown_is_read_back(campaign, kind):
    names, read = KINDS[kind]
    with speaking(campaign):
        shown = [(text, key) for key in names for text in (term(key), without_accents(term(key)))]
    assert shown
    for client in (ENGLISH, *LANGUAGES):
        understand(client, campaign)
        misread = {text.lower() for text, key in shown if read(text, client) != key}
        assert misread <= (FALSE_FRIENDS if campaign == "fr" else set())


@pytest.mark.parametrize("language", LANGUAGES)
def test_money_and_durations_are_read_back(language):
    understand(language)
    coinage = WFRP.layout.coinage
    with speaking(language):
        assert coinage.read(coinage.shown(1000)) == 1000
        shown = {say("this scene"): ("scene", 0), say("until lifted"): ("lifted", 0)}
        for count in (1, 2, 5, 22):
            shown[say_plural("{count} round", "{count} rounds", count)] = ("rounds", count)
            shown[say_plural("{count} day", "{count} days", count)] = ("days", count)
    for text, duration in {**shown, "a day": ("days", 1), "1 w": ("days", 7)}.items():
        assert conditions.read_duration(text) == conditions.read_duration(without_accents(text)) == duration


@pytest.mark.parametrize(
    ("language", "text", "english"),
    [
        ("pl", "piątek", "friday"),
        ("pl", "w srode o 18:00 Europe/Warsaw", "wed 18:00 Europe/Warsaw"),
        ("pl", "2 dni", "2d"),
        ("pl", "za 1 dzień 12 godzin", "36h"),
        ("pl", "za godzinę", "1h"),
        ("pl", "jutro", "tomorrow"),
        ("pl", "5 marca", "5 March"),
        ("fr", "vendredi", "friday"),
        ("fr", "vendredi à 18h30 UTC+1", "fri 18:30 UTC+1"),
        ("fr", "2 jours", "2d"),
        ("fr", "dans 2 semaines", "2w"),
        ("fr", "le 5 fevrier", "5 Feb"),
        ("fr", "aujourd'hui 20h", "8h"),
    ],
)
def test_a_due_is_read_in_the_language(language, text, english):
    expected = due.read(english, MONDAY)
    understand(language)
    assert due.read(text, MONDAY) == due.read(english, MONDAY) == expected


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_chaos_talent_is_stored_under_its_english_name(language):
    understand(language)
    for skill, talents in chaos_names.KNOWN_SKILLS.items():
        sheet = Sheet("Joe", "chaos", skills={skill: Skill(2)})
        for each in talents:
            edited = CHAOS.layout.edit_talent(sheet, name(language, each), "", name(language, "extended")).sheet
            assert edited.skills[skill].talents == {each: "extended"} or name(language, each).lower() in FALSE_FRIENDS


def test_a_made_up_name_wins_over_a_translation():
    understand("pl")
    assert Names.of(["Fear"]).find("strach") == "Fear"
    assert Names.of(["Fear", "Strach"]).find("strach") == "Strach"
    assert Names.chosen(["Fear"]).find("strach") is None


def test_an_item_is_found_by_the_name_shown():
    understand("fr")
    with speaking("fr"):
        shown = term("Dagger")
    assert belongings.find(WFRP, replace(BLANK, items=(Item("Dagger"),)), shown).name == "Dagger"


async def test_an_english_table_loads_no_catalogue(wfrp, monkeypatch):
    loaded = set()
    monkeypatch.setattr(
        "rules.language.messages.catalogue", lambda language: loaded.add(language) or catalogues.catalogue(language)
    )
    assert "Gossip" in await wfrp.anna("/test gosip", 10)
    await wfrp.anna("/test qqqq")
    await wfrp.anna.suggest("test", "skill", "strach")
    await wfrp.gm("/gm condition Fever who:party lasts:2 dni")
    assert loaded == {ENGLISH}


@pytest.mark.parametrize("client", ["en-US", "pl", "fr"])
@pytest.mark.parametrize(
    ("language", "party", "days", "friday"),
    [("pl", "druzyna", "2 dni", "piątek"), ("fr", "groupe", "2 jours", "vendredi")],
)
async def test_a_table_types_what_its_cards_show(wfrp, locales, client, language, party, days, friday):  # noqa: F811
    def shown(key):
        return without_accents(name(language, key))

    async def kurt():
        return await in_english(wfrp.anna("/char show"))

    async def in_english(asking):
        locales["locale"] = "en-US"
        answer = await asking
        locales["locale"] = client
        return answer

    await wfrp.gm(f"/campaign settings language:{language}")
    locales["locale"] = client
    call = await wfrp.gm(f"/gm call {shown('Fear')} diff:{shown('Very Hard')} who:{party} due:{friday}")
    assert not call.private
    assert name(language, "Fear") in call
    assert name(language, "Very Hard") in call

    await wfrp.gm(f"/gm condition {shown('Prone')} who:{party} lasts:{days}")
    assert "Prone (2 days)" in await kurt()
    await wfrp.gm(f"/gm condition {shown('none')} who:{shown('everyone')}")
    assert "Prone" not in await kurt()

    await wfrp.anna(f"/char adjust {shown('Wounds')} amount:=10")
    await wfrp.gm(f"/gm damage amount:2k10 who:Kurt location:{shown('left arm')} armour:false toughness:false", 1, 2)
    assert (await in_english(wfrp.anna.pool("Wounds")))[0] == 7
    assert "73" in await wfrp.anna("/roll k100", 73)


async def test_a_suggestion_is_found_by_its_label_and_means_what_it_says(wfrp, locales):  # noqa: F811
    await wfrp.gm("/campaign settings language:fr")
    locales["locale"] = "fr"
    for skill in ("Fear", "Navigation", "Sail"):
        label = name("fr", skill)
        offered = await wfrp.gm.suggest("gm call", "skill", label[:4])
        assert label in await wfrp.gm(f"/gm call {offered[label]} who:Kurt")
