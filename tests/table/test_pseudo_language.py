"""With a catalogue that has every letter of its messages widened, a narrow letter is one that bypassed it."""

import json
import re
import string

import pytest
from babel.messages import pofile
from sqlalchemy import select

from bot.storage.schema import metadata
from rules.language import catalogues
from tests.table import test_evenings
from tests.table.play import Shown

WIDE = {ord(letter): ord(letter) + 0xFEE0 for letter in string.ascii_letters}
NARROW = {wide: narrow for narrow, wide in WIDE.items()}
NO_LANGUAGE = r"<[@#&\d]+>|<t:\d+:\w>|https://\S+|:wfrp2e\b|:chaos\b"
"""Mentions, times, links and a game's key as an option."""
TYPED_BY_USERS = (
    "A Game|Kurt|Hilda|Rurik|Watchman|Joe|Mara|Tam|Guard|gm|anna|ben|cora|"
    "A new sword|He dislikes foreigners|The tablets are worn|English"
)


def widened(message):
    return re.sub(r"(\{\w+\})|[a-zA-Z]", lambda found: found[1] or found[0].translate(WIDE), message)


@pytest.fixture
def pseudo_language(tmp_path, monkeypatch):
    """It takes the place of English, and the stories read it narrowed again."""
    with catalogues.TEMPLATE.open("rb") as template:
        catalogue = pofile.read_po(template, locale="en")
    for each in filter(lambda message: message.id, catalogue):
        each.string = tuple(map(widened, each.id)) if each.pluralizable else widened(each.id)
    with (tmp_path / "en.po").open("wb") as file:
        pofile.write_po(file, catalogue)
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    markdown, controls, seen = Shown.markdown.fget, Shown.controls.fget, set()

    def words_of(shown):
        labelled = [each for control in controls(shown) for each in (control, *control.get("options", ()))]
        labels = [each.get(key) or "" for each in labelled for key in ("label", "placeholder", "description")]
        seen.update(markdown(shown).splitlines(), labels)
        return markdown(shown).translate(NARROW)

    def controls_of(shown):
        words_of(shown)
        return json.loads(json.dumps(controls(shown), ensure_ascii=False).translate(NARROW))

    monkeypatch.setattr(Shown, "markdown", property(words_of))
    monkeypatch.setattr(Shown, "controls", property(controls_of))
    catalogues.catalogue.cache_clear()
    catalogues.languages.cache_clear()
    yield seen
    catalogues.catalogue.cache_clear()
    catalogues.languages.cache_clear()


def bypassing(lines):
    rest = {line: re.sub(rf"{NO_LANGUAGE}|\b({TYPED_BY_USERS})\b", "", line.replace("\\", "")) for line in lines}
    return sorted(line for line, left in rest.items() if re.search("[a-zA-Z]", left))


@pytest.mark.parametrize("evening", ["test_a_wfrp_evening", "test_a_chaos_fantasy_scene", "test_a_week_by_post"])
async def test_an_evening_shows_only_the_catalogues_words_and_stores_none(pseudo_language, play, evening):
    await getattr(test_evenings, evening)(play)
    for command in ("/help", "/log show", "/stats", "/campaign show", "/char list", "/gm pending", "/gm undo"):
        await play.gm(command)
    for command in ("/char show", "/privacy", "/odds 40", "/roll 3+4", "/gm undo"):
        await play.anna(command)
    for person in play.people.values():
        assert all(each.markdown for each in person.sees())
    assert len(pseudo_language) > 100
    assert bypassing(pseudo_language) == []
    for table in metadata.tables.values():
        stored = str(await play.bot.tables.store.query(select(table)))
        assert stored.translate(NARROW) == stored
