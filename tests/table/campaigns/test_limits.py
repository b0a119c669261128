"""Rates, the storage quota, and previews that expire."""

import json

import pytest

from bot.records.characters import UNSAVED_DAYS
from bot.storage import usage
from bot.table.core.rates import HOUR, SERVER_SHARE
from tests.table.campaigns.test_archives import exported, load
from tests.table.play import Play
from tests.table.sheets import KURT
from tests.table.sheets import wfrp as sheet
from tests.table.stored import rows

SHEET = ("kurt.json", json.dumps(KURT).encode())


async def erase(person):
    return await person.tap(await person.tap(await person("/privacy"), "Erase"), "Erase my data")


COSTLY = {
    "sheet_files_per_hour": lambda person: person("/char import", file=SHEET),
    "campaign_imports_per_hour": lambda person: load(person, b""),
    "exports_per_hour": lambda person: person("/log export format:csv"),
    "charts_per_hour": lambda person: person("/stats"),
    "erasures_per_hour": erase,
}


@pytest.mark.parametrize("setting", COSTLY)
async def test_each_costly_command_has_a_rate_for_a_user_and_for_a_server(database_url, no_errors_logged, setting):
    async with Play(database_url, **{setting: 1}) as play:
        ask, people = COSTLY[setting], [play.join(f"host{n}", manages=True) for n in range(SERVER_SHARE + 1)]
        assert "limited" not in await ask(people[0])
        assert "One user is limited to 1" in await ask(people[0])
        for person in people[1:-1]:
            assert "limited" not in await ask(person)
        assert f"One server is limited to {SERVER_SHARE}" in await ask(people[-1])
        await play.env.advance_time(HOUR)
        assert "limited" not in await ask(people[0])


async def test_previews_and_unread_forms_expire(wfrp):
    preview = await wfrp.dirk("/char import", file=("odo.json", json.dumps(sheet("Odo")).encode()))
    await wfrp.dirk.submit(await wfrp.dirk("/char import"), {"text": "unreadable scribbles"})

    async def kept():
        return sorted({row[1] for row in (await rows(wfrp.bot.tables.store))["records"]} & {"draft", "unread"})

    await wfrp.env.advance_time(UNSAVED_DAYS * 24 * HOUR - 60)
    assert await kept() == ["draft", "unread"]
    await wfrp.env.advance_time(120)
    assert await kept() == []
    assert f"over {UNSAVED_DAYS} days old" in await wfrp.dirk.tap(preview, "Save")


async def test_a_server_at_its_quota_can_still_read_export_and_delete(database_url, no_errors_logged):
    party = json.dumps([sheet(f"Extra {n}", more={"notes": "x" * 1000}) for n in range(150)]).encode()
    async with Play(database_url, storage_quota_mb=1) as play:
        await play.gm("/campaign create name:Old system:wfrp2e")
        await play.anna.brings(KURT)
        previews = []
        while "used up" not in (answer := await play.gm("/npc import", file=("party.json", party))):
            previews.append(answer)
            assert len(previews) < 10
            await play.restart()
        assert 2**20 <= await usage.of_server(play.bot.tables.store, play.guild.id) < 1.3 * 2**20
        assert "used up its 1 MB" in await play.anna("/test gossip")

        elsewhere = play.env.create_guild("Elsewhere")
        assert "Success" in await play.join("ben", guild=elsewhere, channel=elsewhere.create_text_channel("inn"))(
            "/test 45", 1
        )
        assert "Kurt" in await play.anna("/log show")
        assert await play.anna.export()
        assert await exported(play.gm)
        assert "Cancelled" in await play.gm.tap(previews[0], "Cancel")
        assert "was deleted" in await play.anna.tap(await play.anna("/char delete"), "Delete")
        await play.gm.tap(await play.gm("/campaign delete"), "Delete")
        assert "Success" in await play.anna("/test 45", 1)


async def test_what_is_only_rewritten_does_not_fill_the_quota(database_url, no_errors_logged):
    party = json.dumps([sheet(f"Extra {n}", more={"notes": "x" * 1000}) for n in range(150)]).encode()
    async with Play(database_url, storage_quota_mb=1) as play:
        for _ in range(8):
            assert "Cancelled" in await play.gm.tap(await play.gm("/npc import", file=("party.json", party)), "Cancel")
