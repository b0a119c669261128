"""A database made by each format, beside what it was known to hold, opens whole and plays on."""

import json
import shutil
from pathlib import Path

import pytest
from sqlalchemy import func, select

from bot.storage import log, rows
from bot.storage.schema import actions, metadata, records
from bot.storage.store import Store
from bot.table.core.acts import Caller
from bot.table.core.tables import Tables
from bot.table.log import undo
from bot.table.rolls import answering
from bot.ui.core.controls import Tap
from bot.ui.delivery import showing
from bot.words import wording
from tests.dice import ScriptedDice

FORMATS = Path(__file__).with_name("formats")


@pytest.fixture(params=[path.stem for path in sorted(FORMATS.glob("*.db"))])
async def opened(request, tmp_path):
    store = await Store.open(f"sqlite:///{shutil.copy(FORMATS / f'{request.param}.db', tmp_path)}")
    yield store, json.loads((FORMATS / f"{request.param}.json").read_bytes())
    await store.close()


def the_gm(known):
    return Caller(known["gm"], "GM", known["server"], (known["channel"],), now=0)


async def test_every_row_is_there_and_reads(opened):
    store, known = opened
    for name, count in known["rows"].items():
        since_added = [records.c.kind != "place"] if name == "records" else []
        assert await store.query(select(func.count()).select_from(metadata.tables[name]).where(*since_added)) == [
            (count,)
        ]
    assert all(rows.read_record(row.data) for row in await store.query(select(records.c.data)))
    changes = await store.query(select(actions.c.changes).where(actions.c.changes.is_not(None)))
    assert all(rows.read_changes(row.changes) for row in changes)

    visit = await Tables(store, ScriptedDice()).visit(the_gm(known))
    entries = [entry async for some in log.stream(store, visit.table.id, visit.viewer) for entry, _ in some]
    assert [wording.sentence(each, visit.game, visit.viewer, str) for each in entries] == known["log"]


async def test_a_posted_button_and_undo_still_work(opened):
    store, known = opened
    tables, tap = Tables(store, ScriptedDice(5)), Tap.read(known["roll_button"])
    async with tables.act(the_gm(known), tap.campaign) as act:
        request = await answering.roll(act, tap.row, 0, tap.number(1), tap.number(2))
    assert "**Kurt**: **05** against **17**" in showing.public_card(act.table, request).text
    for _ in range(3):
        async with tables.act(the_gm(known)) as act:
            undone = await undo.undo(act)
    assert undone.entries[0].kind == "edit"
    assert act.table.index.by_name["kurt"].sheet.numbers["Mag"] == 0
