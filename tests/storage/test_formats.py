"""What the released bot stored in format 1, beside what it showed of it, opens whole and plays on."""

import gzip
import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.records.characters import Character
from bot.records.fights import Fight
from bot.records.requests import Request
from bot.storage import rows
from bot.storage.store import Store
from bot.table.core.acts import Caller
from bot.ui.delivery import showing
from bot.ui.rolls import request_cards
from tests.storage.replaying import Scene, person, replay
from tests.table.play import plain

FORMATS = Path(__file__).with_name("formats")
KNOWN = json.loads((FORMATS / "1.json").read_bytes())
USERS = KNOWN["ids"]["users"]


def query(path, sql, *values):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(sql, values).fetchall()


async def upgraded(path):
    await (await Store.open(f"sqlite:///{path}")).close()
    return path


@pytest.fixture
def old(tmp_path):
    return shutil.copy(FORMATS / "1.db", tmp_path)


@pytest.fixture
async def table(old):
    async with Scene(old, KNOWN["elapsed"]) as play:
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


ON_KURTS_ARM = ("Kurt takes 6 (Toughness Bonus −3): 12 → 6", "Kurt takes 5 (Toughness Bonus −3, Armour −1): 12 → 7")
REWORDED = {
    "Trappings added": "Trappings: yes",
    "███ is not trained": "Erased character is not trained",
    "Insanity 0 → 1\nBlind": "Insanity 0 → 1 (kept from the player until revealed)\nBlind",
}


def as_now(text):
    """Without the differences that are meant. The chief one is that users and roles now have names, not mentions."""
    for old, new in REWORDED.items():
        text = text.replace(old, new)
    return re.sub(rf"(<@&?|user )?\d{{19}}>?|@?\b({'|'.join(USERS)}|storytellers)\b", "someone", text)


def comparable(log, *ignored):
    return [{key: as_now(str(value)) for key, value in each.items() if key not in ignored} for each in log]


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
async def test_logs_sheets_and_cards_read_as_they_did(table, name):
    known = KNOWN["campaigns"][name]
    gm = person(table, "gm", known["channel"])
    for reader, log in known["log"].items():
        assert comparable(await person(table, reader, known["channel"]).export()) == comparable(log)
    assert await exported_sheets(gm) == expected_sheets(known)
    visit = await visit_of(gm)
    for card in known["cards"]:
        record = await visit.fetch(Fight if card["kind"] == "fight" else Request, card["id"])
        drawn = {"public": showing.public_card(visit.table, record)}
        if isinstance(record, Request):
            drawn["gm"] = request_cards.draw(visit.table, record, gm=True)
        for view, each in drawn.items():
            parts = [each.author, each.title, each.text, *map("\n".join, each.fields), each.footer]
            assert as_now(plain("\n".join(filter(None, parts)))) == as_now(card[view]["text"])


@pytest.mark.parametrize("tap", KNOWN["taps"], ids=lambda tap: tap["name"])
async def test_a_posted_control_does_what_it_did(table, tap):
    done = await replay(table, tap)
    assert table.dice.shown == tap["dice"]
    assert bool(done["opens"]) == bool(tap["opens"])
    # A card that format 1 sent to the channel by itself may now follow the answer.
    answers = [as_now(each["text"]) for each in done["answer"]][: len(tap["answer"])]
    expected = [as_now(each["text"]).replace(*ON_KURTS_ARM) for each in tap["answer"]]
    if tap["name"] == "send an unread form again":  # A new preview says more, and keeps Fate when it is left out.
        answers, expected = (re.findall(r"(?m)^(?:Name|WS|Skill|Talent) .*", each[0]) for each in (answers, expected))
    assert answers == expected


@pytest.mark.parametrize("name", KNOWN["undos"])
async def test_undo_reaches_back_before_the_upgrade(table, name):
    known, gm = KNOWN["undos"][name], person(table, "gm", KNOWN["campaigns"][name]["channel"])
    for answer in known["answers"]:
        undone = await gm("/gm undo")
        assert answer in (await gm.tap(undone, "Undo") if undone.private and undone.buttons else undone)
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
        assert comparable(log, "link") == comparable(known["log"]["gm"], "link")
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
