"""The stories in every language: the same dice give the same facts, and no English shows."""

import json
import re
import shutil
from datetime import date, timedelta

import discord
import pytest

from bot.client import Rollwright
from rules.language import ENGLISH, day, language_name, speaking
from rules.language.catalogues import FOLDER, languages
from rules.language.messages import NAME
from tests.table import test_campaign_story, test_evenings
from tests.table.campaigns.test_archives import exported, unpacked
from tests.table.play import Play, plain
from tests.table.replay import Recording, everything_shown
from tests.table.sheets import seat_the_wfrp_party
from tests.table.test_pseudo_language import NO_LANGUAGE, TYPED_BY_USERS
from tests.test_catalogues import command_pattern, forms, read

TYPED = f"{TYPED_BY_USERS}|Old World|Borri|dirk|Market day|A cap|The roof falls|mine|road"
WORD = re.compile(r"[^\W\d_]{2,}")
CUT_SHORT = re.compile(r"\w+…$")
ID = re.compile(r"[0-9a-f]{15,}|\b1\d{9}\b")
SETTINGS = re.compile(r'"(kind|type)": "(campaign|settings)"')
"""Finds the entries about settings, of which a replay has two more."""
INCIDENTAL = {"at", "time", "link", "language"}


async def a_career(play):
    await seat_the_wfrp_party(play)
    await test_campaign_story.live_through_a_career(play)


STORIES = [test_evenings.test_a_wfrp_evening, test_evenings.test_a_chaos_fantasy_scene]
STORIES += [test_evenings.test_a_week_by_post, a_career]


def lines_of(shown):
    yield from plain(shown.markdown).splitlines()
    for each in (each for control in shown.controls for each in (control, *control.get("options", ()))):
        yield from (each.get(key) or "" for key in ("label", "placeholder", "description"))


def english_in(lines, language):
    """The words, each with a line that has it, that are neither the catalogue's nor a user's nor part of a command."""
    entries = [each for each in read(FOLDER / f"{language}.po") if each.id]
    kept = {each.id for each in entries if each.context == NAME and each.string == each.id}
    own = [text for each in entries if each.context != NAME or each.id not in kept for text in forms(each.string)]
    with speaking(language):
        own += map(language_name, languages())
        own += [day(date(2027, 1, 1) + timedelta(days)) for days in range(0, 365, 8)]
    vocabulary = set(WORD.findall(re.sub(r"\{\w+\}", " ", command_pattern().sub(" ", " ".join(own))).lower()))
    names = "|".join([TYPED, *map(re.escape, sorted(kept, key=len, reverse=True))])
    allowed = re.compile(rf"{NO_LANGUAGE}|{command_pattern().pattern}|(?<!\w)({names})(?!\w)")
    words = {word: line for line in lines for word in WORD.findall(allowed.sub(" ", CUT_SHORT.sub("", line)))}
    return {word: line for word, line in words.items() if word.lower() not in vocabulary}


def comparable(stored):
    if isinstance(stored, dict):
        return {key: comparable(each) for key, each in stored.items() if key not in INCIDENTAL}
    return list(map(comparable, stored)) if isinstance(stored, list) else stored


async def facts(play):
    """The log as JSON Lines, and the campaign's archive, which holds every sheet."""
    stored, ids = comparable([*await play.gm.export(), *unpacked(await exported(play.gm))[1:]]), {}
    kept = [each for each in map(json.dumps, stored) if not SETTINGS.search(each)]
    # Ids come from the clock, so each is replaced by the order in which it first appears.
    return [ID.sub(lambda found: f"#{ids.setdefault(found[0], len(ids))}", each) for each in kept]


async def shown_in(language, recording, play):
    """Every line that is shown in a replay for members and a campaign of this language."""
    takes, locale = Rollwright.takes, next(each for each in discord.Locale if each.value[:2] == language)

    def with_the_locale(bot, interaction):
        interaction.locale = locale  # simcord gives every member American English.
        return takes(bot, interaction)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rollwright, "takes", with_the_locale)
        steps = recording.replay(play)
        await anext(steps)  # The campaign is created, and announced in the server's English.
        await play.gm(f"/campaign settings language:{language}")
        return {line async for _ in steps for shown in everything_shown(play)[1:] for line in lines_of(shown)}


@pytest.mark.parametrize("story", STORIES, ids=lambda story: story.__name__.removeprefix("test_"))
async def test_a_story_has_the_same_facts_and_no_english(story, empty_database, tmp_path, no_errors_logged):
    def table(language):
        return Play(f"sqlite:///{shutil.copy(empty_database, tmp_path / f'{language}.db')}")

    async with table(ENGLISH) as play:
        with pytest.MonkeyPatch.context() as patch:
            recording = Recording(play, patch)
            await story(play)
            for command in ("/log show", "/campaign show", "/char list", "/gm pending"):
                await play.gm(command)
            await play.anna("/char show")
        expected = await facts(play)

    english = {}
    for language in sorted(languages() - {ENGLISH}):
        async with table(language) as play:
            lines = await shown_in(language, recording, play)
            # Back in English, even the log's wording has to be the same.
            await play.gm(f"/campaign settings language:{ENGLISH}")
            for fact, same in zip(await facts(play), expected, strict=True):
                assert fact == same
        assert len(lines) > 50
        english |= {(language, word): line for word, line in english_in(lines, language).items()}
    assert not english, "\n".join(map(str, english.items()))
