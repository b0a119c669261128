"""What the released bot stored in format 1, beside what it showed of it, opens whole and plays on."""

import asyncio
import gzip
import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.records.characters import Character
from bot.records.fights import Fight
from bot.records.requests import Request
from bot.storage import rows, schema
from bot.storage.store import Store
from bot.table.core.acts import Caller
from bot.ui.delivery import showing
from bot.ui.rolls import request_cards
from tests.storage import released
from tests.storage.released import FORMATS, KNOWN, USERS
from tests.storage.replaying import Scene, person, replay
from tests.table.play import plain


def query(path, sql, *values):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(sql, values).fetchall()


async def upgraded(path):
    await (await Store.open(f"sqlite:///{path}")).close()
    return path


@pytest.fixture
def old(tmp_path):
    return shutil.copy(FORMATS / "1.db", tmp_path)


@pytest.fixture(scope="module")
def migrated(tmp_path_factory):
    return asyncio.run(upgraded(shutil.copy(FORMATS / "1.db", tmp_path_factory.mktemp("migrated"))))


@pytest.fixture
async def table(migrated, tmp_path):
    async with Scene(shutil.copy(migrated, tmp_path), KNOWN["elapsed"]) as play:
        yield play


async def visit_of(gm):
    return await gm.play.bot.tables.visit(Caller(gm.id, "gm", gm.play.guild.id, (gm.channel.id,), 0))


async def exported_sheets(gm):
    found = {}
    for each in (await visit_of(gm)).table.all(Character).values():
        [data] = (await (await gm("/char export", name=each.name)).files()).values()
        found[each.name] = json.loads(data)
        found[each.name].pop("xp", None)  # Format 1 did not export it.
    return found


def expected_sheets(known):
    """The sheets as format 1 exported them, but Kurt's leather jack now covers what his stated points did not."""
    sheets = {name: each["export"] for name, each in known["characters"].items()}
    if kurt := sheets.get("Kurt"):
        sheets["Kurt"] = kurt | {"profile": {"AP Head": 0, "AP Arms": 1, "AP Legs": 0} | kurt["profile"]}
    return sheets


MEANT = {
    # Kurt's leather jack covers his arm.
    "Kurt takes 6 (Toughness Bonus −3): 12 → 6": "Kurt takes 5 (Toughness Bonus −3, Armour −1): 12 → 7",
    # He gained the Mastery after he had committed to this contest, and a side that has committed is fixed.
    "20 against 73 · Success, 5 degrees": "20 against 63 · Success, 4 degrees",
    # That was said of a character who then did not roll.
    "\nCorrected by the GM: bandages": "",
    "Trappings added": "Trappings: yes",
    # The advice now names a skill of the character.
    "Try /test stealth stat:agility diff:-3": "Try /test Stealth",
}
OF_SHEETS = ("save", "cancel", "retype", "draft", "sheet", "delete", "claim", "cast", "disband")
"""The verbs whose answers hold few facts but their words."""


def as_now(text):
    """What format 1 showed, with the differences that are meant."""
    for old, new in MEANT.items():
        text = text.replace(old, new)
    return text


async def drawn(gm, kind, id_, *, for_gm=False):
    visit = await visit_of(gm)
    record = await visit.fetch(kind, id_)
    card = request_cards.draw(visit.table, record, gm=True) if for_gm else showing.public_card(visit.table, record)
    parts = [card.author, card.title, card.text, *map("\n".join, card.fields), card.footer]
    return released.Text(plain("\n".join(filter(None, parts))))


async def test_no_row_is_lost_and_each_one_reads(old):
    await upgraded(old)
    for name in ("servers", "campaigns", "actions", "posts", "entries"):
        assert query(old, f"SELECT count(*) FROM {name}") == [(KNOWN["rows"][name],)]
    kinds = dict(query(old, "SELECT kind, count(*) FROM records GROUP BY kind"))
    of_characters = ("appearance", "habits", "lastattack")
    assert {
        kind: count for kind, count in KNOWN["records"].items() if kind not in of_characters
    }.items() <= kinds.items()
    before = FORMATS / "1.db"
    owned = (
        "SELECT campaign, kind, id FROM records WHERE kind IN (?, ?, ?) "
        "AND id {} (SELECT id FROM records WHERE kind = 'character') ORDER BY 1, 2, 3"
    )
    with closing(sqlite3.connect(f"file:{before}?immutable=1", uri=True)) as database:
        assert (
            query(old, owned.format("IN"), *of_characters)
            == database.execute(owned.format("IN"), of_characters).fetchall()
        )
    assert query(old, owned.format("NOT IN"), *of_characters) == []
    assert all(rows.read_record(data) for (data,) in query(old, "SELECT data FROM records"))
    assert all(rows.read_changes(each) for (each,) in query(old, "SELECT changes FROM actions WHERE changes NOT NULL"))


async def test_an_old_event_is_found_by_the_same_words_as_a_new_one(old):
    await upgraded(old)
    columns = ", ".join(column.name for column in rows.ENTRY_COLUMNS)
    found = query(old, f"SELECT {columns}, words FROM entries WHERE kind NOT IN ('test', 'spell')")
    assert found
    for row in found:
        as_new = dict(zip(schema.entries.c.keys(), rows.entry_row(0, rows.read_entry(row)), strict=True))
        assert set(as_new["words"].split()) <= set(row[-1].split())


async def test_sentences_become_facts_and_notes_get_their_writers(old):
    await upgraded(old)
    stored = "\n".join(
        text or ""
        for (text,) in query(
            old,
            "SELECT data FROM records WHERE kind <> 'draft' "
            "UNION SELECT content FROM entries UNION SELECT changes FROM actions",
        )
    )
    english = (
        "untrained: half|specialist|the lower|The GM set|Corrected by|Cannot try|no skill until|sheet has no|Erased "
        '|Default campaign"|Target: |Player.s own|Curse'
    )
    without_notes = re.sub(r'"note":{[^}]*}', "", stored)
    assert re.findall(english, without_notes) == []
    # Only a talent or a skill with "in" in its own name stays as text.
    assert {what.count(" in ") for what in re.findall(r'"type":"text","what":"([^"]*)"', stored)} == {2}
    assert set(re.findall(r'"text":"([^"]*)","by":0', stored)) <= {"███"}


@pytest.mark.parametrize("name", KNOWN["campaigns"])
async def test_logs_sheets_and_cards_show_what_they_did(table, name):
    known = KNOWN["campaigns"][name]
    gm = person(table, "gm", known["channel"])
    for reader, log in known["log"].items():
        released.assert_log(log, await person(table, reader, known["channel"]).export())
    assert await exported_sheets(gm) == expected_sheets(known)
    for card in known["cards"]:
        public = await drawn(gm, Fight if card["kind"] == "fight" else Request, card["id"])
        released.assert_card(as_now(card["public"]["text"]), public)
        released.assert_no_secret_is_out(card["public"]["text"], card["gm"]["text"], public)
        if card["kind"] != "fight":
            released.assert_card(as_now(card["gm"]["text"]), await drawn(gm, Request, card["id"], for_gm=True))


@pytest.mark.parametrize(
    ("pattern", "changed"),
    [(r"\d+ against", "61 against"), (r"against \d+", "against 61"), ("Success", "Failure"), (r"→ \d+", "→ 61")],
)
async def test_that_comparison_would_notice_a_change(table, pattern, changed):
    cards = [each for each in KNOWN["campaigns"]["wfrp2e"]["cards"] if re.search(pattern, each["gm"]["text"])]
    # A net does no damage, so its card no longer has any Wounds. A last attempt's outcome is not read.
    cards = [each for each in cards if not re.search("Snare|Last attempt", each["gm"]["text"])]
    assert len(cards) > 10
    for card in cards:
        today = await drawn(table.gm, Request, card["id"], for_gm=True)
        with pytest.raises(AssertionError):
            released.assert_card(re.sub(pattern, changed, as_now(card["gm"]["text"]), count=1), today)


@pytest.mark.parametrize("tap", KNOWN["taps"], ids=lambda tap: tap["name"])
async def test_a_posted_control_does_what_it_did(table, tap):
    verb = tap["custom_id"].partition(":")[0]
    if verb in ("again", "strike"):  # NPCs now defend by themselves, unless the GM asks to be asked.
        await table.gm.tap(await table.gm.tap(await table.gm("/fight show"), "GM…"), "Ask me")
    done = await replay(table, tap)
    # The die for damage now waits for the defence.
    assert table.dice.shown == tap["dice"][: 1 if verb in ("again", "strike") else None]
    assert bool(done["opens"]) == bool(tap["opens"])
    if verb == "next":  # The turn card now announces the turn.
        [turn] = re.findall(r"(Round \d+: .+) is up", tap["answer"][0]["text"])
        assert turn in table.public(table.guild.channels[tap["channel"]])[-1]
        return
    if verb == "fate":  # It now asks first.
        dirk = person(table, tap["who"], tap["channel"])
        assert "Fate" in await dirk.tap(next(each for each in dirk.sees() if "Burn it" in each.buttons), "Burn it")
        card = await drawn(table.gm, Request, int(tap["custom_id"].split(":")[2]), for_gm=False)
        released.assert_card(as_now(tap["answer"][0]["text"]), card)
        return
    # A card that format 1 sent to the channel by itself may now follow the answer.
    for old, new in zip(tap["answer"], done["answer"][: len(tap["answer"])], strict=True):
        assert new["private"] == old["private"]
        if verb not in OF_SHEETS:
            released.assert_card(as_now(old["text"]), released.Text(new["text"]))
            continue
        # A preview now says more, and keeps Fate when it is left out.
        lines = "(?m)^(?:Name|WS|Skill|Talent) .*" if verb == "retype" else ".+"
        expected, now = (re.findall(lines, released.anonymous(each)) for each in (as_now(old["text"]), new["text"]))
        assert [line for line in now if line in expected] == expected


@pytest.mark.parametrize("name", KNOWN["undos"])
async def test_undo_reaches_back_before_the_upgrade(table, name):
    known, gm = KNOWN["undos"][name], person(table, "gm", KNOWN["campaigns"][name]["channel"])
    for answer in known["answers"]:
        undone = await gm("/gm undo")
        undone = await gm.tap(undone, "Undo") if undone.private and undone.buttons else undone
        assert not undone.refuses()
        assert undone.private or "Only you and the GMs" not in answer
        released.assert_told(answer, undone.text)
    assert await exported_sheets(gm) == expected_sheets(known)


@pytest.mark.parametrize("name", ["wfrp2e", "chaos"])
async def test_an_archive_imports_whole(tmp_path, name):
    known, data = KNOWN["campaigns"][name], (FORMATS / f"1-{name}.jsonl.gz").read_bytes()
    assert json.loads(gzip.decompress(data).splitlines()[0])["format"] == 1
    async with Scene(tmp_path / "new.db", KNOWN["elapsed"]) as play:
        gm = person(play, "gm", known["channel"])
        await gm("/campaign import", file=("campaign.jsonl.gz", data))
        *log, imported = await gm.export()
        assert imported["kind"] == "campaign"
        released.assert_log(known["log"]["gm"], log, "link")
        assert await exported_sheets(gm) == expected_sheets(known)


async def test_an_erasure_that_was_cut_short_is_finished_after_the_upgrade(old):
    [(name, plan)] = [each for each in KNOWN["passing_facts"].items() if each[0].startswith("erasing")]
    plan = json.loads(plan) | {"user": USERS["cora"]}
    query(
        old, "INSERT INTO facts VALUES (?, ?)", name.replace(str(USERS["erik"]), str(USERS["cora"])), json.dumps(plan)
    )
    written = "SELECT count(*) FROM entries WHERE content LIKE '%no sheet yet%'"
    assert query(old, written) == [(2,)]
    async with Scene(old, KNOWN["elapsed"]) as play:
        await play.gm("/campaign show")
    assert query(old, written) == [(0,)]
    assert query(old, "SELECT name FROM facts WHERE name LIKE 'erasing%'") == []
