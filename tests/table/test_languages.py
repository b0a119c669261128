"""Which language each card speaks."""

import pytest
import simcord.interactions

from rules.language import say, speaking, term
from tests.table.campaigns.test_archives import another_server, exported, load, packed, record, unpacked


def words(language, english, **values):
    with speaking(language):
        told = say(english, **values)
    assert language == "en" or told != english.format(**values)
    return told


def name(language, key):
    with speaking(language):
        return term(key)


@pytest.fixture
def locales(monkeypatch):
    """The `locale` and `guild_locale` that every interaction is sent with."""
    sent, payload = {}, simcord.interactions.base_payload

    def with_locales(*given, **named):
        record, made = payload(*given, **named)
        return record, made | sent

    monkeypatch.setattr(simcord.interactions, "base_payload", with_locales)
    return sent


async def test_public_cards_speak_the_campaigns_language_and_private_ones_the_readers(wfrp, locales):
    await wfrp.gm("/campaign settings language:pl")
    locales["locale"] = "fr"
    call = await wfrp.gm("/gm call haggle who:Kurt")
    assert name("pl", "Haggle") in call
    assert words("fr", "Only a GM can end a session.") in await wfrp.anna("/session end")
    await wfrp.anna.tap(call, words("pl", "Roll"), 10)
    assert name("pl", "Haggle") in call
    assert name("fr", "Haggle") in await wfrp.anna("/test haggle secret:true", 10)


async def test_a_reader_with_no_catalogue_gets_the_campaigns(wfrp, locales):
    await wfrp.gm("/campaign settings language:Polski")
    assert "Only a GM" in await wfrp.anna("/session end")
    locales["locale"] = "de"
    assert words("pl", "Only a GM can end a session.") in await wfrp.anna("/session end")
    assert name("pl", "Haggle") in "".join(await wfrp.anna.suggest("test", "skill", "hagg"))


async def test_the_old_log_reads_in_the_new_language(wfrp, locales):
    await wfrp.anna("/test haggle", 10)
    await wfrp.gm("/campaign settings language:french")
    locales["locale"] = "de"
    assert name("fr", "Haggle") in await wfrp.anna("/log show")
    assert (await wfrp.gm("/campaign settings language:klingon")).refuses("klingon", "en, fr")


async def test_a_new_campaign_takes_the_servers_language_and_an_old_one_keeps_its_own(wfrp, locales):
    archive = await exported(wfrp.gm)
    locales["guild_locale"] = "pl"
    assert "Haggle" in await wfrp.anna("/test haggle", 10)
    _, host = another_server(wfrp)
    assert name("pl", "Haggle") not in await host("/test 45", 10)
    locales["guild_locale"] = "fr"
    await wfrp.restart()
    assert "Language: polski" in await host("/campaign show")
    assert "français" in await host("/campaign create name:Nuln system:wfrp2e")
    await load(host, archive)
    assert "Language: English" in await host("/campaign show")


@pytest.mark.parametrize("code", ["de", "../pl"])
async def test_an_archive_in_a_language_with_no_catalogue_is_played_in_english(wfrp, code):
    await wfrp.gm("/campaign settings language:pl")
    lines = unpacked(await exported(wfrp.gm))
    record(lines, "campaign")["language"] = code
    _, host = another_server(wfrp)
    assert "Imported" in await load(host, packed(lines))
    assert "Language: English" in await host("/campaign show")
