"""The log's search, its files, its charts and its dice, for readers of each language."""

import json
import re
from datetime import UTC, datetime

import discord
import pytest

from bot.table.log import text_search
from bot.ui.log import log_cards
from rules.dice import SystemDice, throw
from rules.language import day, dice_notation, say, speaking, term
from rules.names import fold
from tests.table import test_evenings
from tests.table.campaigns.test_archives import exported as archive
from tests.table.log.test_log import numbers

LANGUAGES = ("en", "pl", "fr")


@pytest.fixture
def read_in(monkeypatch):
    """Sets everyone's Discord language, which the simulator has no setting for."""

    def choose(language):
        locale = discord.Locale("en-US" if language == "en" else language)
        monkeypatch.setattr(discord.Interaction, "locale", property(lambda _: locale, lambda *_: None))

    return choose


def entries(page):
    return [re.sub(r"^<t:\d+:R> | \[↗\].*$", "", line) for line in page.markdown.splitlines() if line.startswith("<t:")]


async def search(person, text, **filters):
    return entries(await person("/log show", text=text, **filters))


async def file_of(answer):
    [data] = (await answer.files()).values()
    return data


@pytest.mark.parametrize("language", LANGUAGES)
async def test_a_search_finds_pools_skills_and_dice_as_they_are_shown(wfrp, read_in, language):
    await wfrp.anna("/char adjust wounds amount:-1")
    await wfrp.gm("/gm xp 100 who:Kurt")
    await wfrp.anna("/roll 2d10", 3, 4)
    await wfrp.anna("/test haggle", 5)
    read_in(language)
    latest = entries(await wfrp.anna("/log show"))[-4:]
    with speaking(language):
        words = [term("Wounds"), term("XP"), dice_notation("2d10"), term("Haggle")]
    for word, line in zip(words, latest, strict=True):
        assert await search(wfrp.anna, word) == await search(wfrp.anna, fold(word).upper()) == [line]
    assert await search(wfrp.anna, "2d10") == [latest[2]]


@pytest.mark.parametrize("language", LANGUAGES)
async def test_every_line_of_an_evening_is_found_by_all_of_its_words(play, read_in, language):
    await test_evenings.test_a_wfrp_evening(play)
    await play.anna("/log note Żółć for @ben 🎲")
    read_in(language)
    for kind in ("test", "note"):
        lines = entries(await play.gm("/log show", kind=kind))
        assert lines
        for line in lines:
            assert line in await search(play.gm, fold(line)[:100], kind=kind)
    assert await search(play.gm, "zolc") == await search(play.gm, "🎲") == lines[-1:]


async def test_a_name_is_found_wherever_an_entry_has_it_and_no_other_event_is_worded(wfrp, monkeypatch):
    await wfrp.anna("/char item name:Zeppelin")
    await wfrp.gm("/gm undo")
    await wfrp.gm("/gm condition condition:Zeppelinsick who:Kurt")
    await wfrp.anna("/char edit what:notes value:Owns a Żeppelin")
    await wfrp.gm("/gm xp 100")
    await wfrp.anna("/roll 2d10", 3, 4)
    expected = [line for line in entries(await wfrp.anna("/log show")) if "zeppelin" in fold(line)]
    worded, wording = [], log_cards.wording
    monkeypatch.setattr(log_cards, "wording", lambda *given: worded.append(given[-1].kind) or wording(*given))
    assert await search(wfrp.anna, "zeppelin") == expected
    assert len(expected) == 4
    assert set(worded) - {"campaign"} == {"adjust", "undo", "condition", "edit"}


@pytest.mark.parametrize("language", LANGUAGES)
async def test_a_search_matches_nothing_that_is_kept_from_its_reader(wfrp, read_in, language):
    await wfrp.gm("/gm call gossip who:Kurt diff:very easy visibility:hidden")
    await wfrp.anna.tap(wfrp.public()[-1], "Roll", 12)
    await wfrp.gm("/log note Zeppelin secret:true")
    await wfrp.gm("/npc add Mutant WS 31 W 47")
    await wfrp.gm("/char adjust wounds amount:-1 as:Mutant")
    read_in(language)
    for secret in ("63", "zeppelin", "47", "46"):
        assert await search(wfrp.gm, secret)
        assert await search(wfrp.anna, secret) == []
    assert await search(wfrp.anna, "Kurt 12")


async def test_a_search_that_runs_out_of_time_goes_on_with_the_next_page(play, monkeypatch):
    for step in range(9):
        await play.anna(f"/log note Step {step} {'x77' * (step in (1, 7))}")
    monkeypatch.setattr(text_search, "PATIENCE", 0)
    monkeypatch.setattr(text_search, "BATCH", 2)
    page = await play.anna("/log show text:x77")
    assert "the search got as far as" in page
    for button, expected in (("Older", [7, 1]), ("Newer", [1, 7])):
        pages = [numbers(page)]
        while button in page.enabled:
            pages.append(numbers(await play.anna.tap(page, button)))
        assert [step for each in pages for step in each] == expected
        assert [] in pages


@pytest.mark.parametrize("language", LANGUAGES[1:])
async def test_files_for_scripts_are_the_same_in_every_language(wfrp, read_in, language):
    await wfrp.anna("/test haggle", 5)
    await wfrp.anna("/roll 2d10<=9", 3, 4)
    privacy = await wfrp.anna("/privacy")
    [download] = [label for label in privacy.buttons if not label.startswith("Erase")]

    async def files():
        commands = ("/log export format:jsonl", "/log export format:csv", "/char export")
        made = [await file_of(await wfrp.anna(command)) for command in commands]
        return [*made, await file_of(await wfrp.anna.tap(privacy, download)), await archive(wfrp.gm)]

    english = await files()
    read_in(language)
    assert await files() == english
    assert "Haggle" in [json.loads(line).get("skill") for line in english[0].splitlines()]


@pytest.mark.parametrize("language", LANGUAGES[1:])
@pytest.mark.parametrize("format_", ["html", "md"])
async def test_a_chronicle_is_in_its_readers_language(wfrp, read_in, language, format_):
    await wfrp.gm("/session start")
    await wfrp.anna("/test haggle", 5)
    dated = datetime.fromisoformat((await wfrp.anna.export())[-1]["time"]).astimezone(UTC).date()
    read_in(language)
    text = (await file_of(await wfrp.anna(f"/log export format:{format_}"))).decode()
    with speaking(language):
        for words in (term("Haggle"), day(dated), say("Session {number}", number=1)):
            assert fold(words) in fold(text)
    assert not re.search("Haggle|Success|campaign|target|Fellowship", text)
    assert (f'<html lang="{language}">' in text) == (format_ == "html")


@pytest.mark.filterwarnings("error:Glyph")
@pytest.mark.parametrize("language", LANGUAGES[1:])
async def test_charts_are_drawn_in_their_readers_language_with_no_glyph_missing(wfrp, read_in, language):
    await wfrp.anna("/test haggle", 5)
    odds = await wfrp.anna("/odds gossip against:Rurik")

    async def charts():
        return [await file_of(await wfrp.anna("/stats")), await file_of(await wfrp.anna.tap(odds, "Chart"))]

    english = await charts()
    read_in(language)
    assert not set(await charts()) & set(english)


async def test_polish_dice_are_shown_and_suggested_with_a_k(wfrp, read_in):
    await wfrp.anna("/roll 2d10+4 save:axe", 3, 4)
    read_in("pl")
    assert "2k10 + 4" in await wfrp.anna("/log show kind:dice")
    suggested = await wfrp.anna.suggest("roll", "dice")
    assert len(suggested) == 2
    assert all("2k10" in label for label in suggested)


@pytest.mark.parametrize(
    ("english", "polish"),
    [("d100", "k100"), ("4d6dl1 + 1d4", "4k6dl1 + 1k4"), ("4d6d1", "4k6d1"), ("6x3d6kh2", "6x3k6kh2"), ("4dF", "4kF")],
)
def test_polish_dice_are_the_same_roll_when_typed_back(english, polish):
    with speaking("pl"):
        assert dice_notation(english) == polish
    assert throw(polish, SystemDice())[0].notation == throw(english, SystemDice())[0].notation
