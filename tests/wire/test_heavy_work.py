"""The real bot with its real worker."""

import asyncio
import io
import json

import psutil
from openpyxl import Workbook

from standin.world import File
from tests.table.sheets import KURT
from tests.wire.table import playing


def workbook():
    made, packed = Workbook(), io.BytesIO()
    for row in (["Name", "WS", "BS", "S", "T", "Ag", "Int", "WP", "Fel"], ["Ghoul", *[30] * 8]):
        made.active.append(row)
    made.save(packed)
    return packed.getvalue()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_heavy_libraries_stay_in_a_worker_that_a_killed_bot_takes_with_it(tmp_path, sqlite_path):
    sqlite_path.rename(tmp_path / "bot.db")  # Migrating would load markupsafe too, which here stands for Jinja.

    async def shown(command, **options):
        interaction = table.slash(table.gm, command, **options)
        return await discord.until(lambda: [each for each in interaction.messages if each.embeds])

    async with playing(tmp_path, [KURT], deadline=15) as (discord, bot, table):
        await table.slash(table.players[0], "test", skill="gossip")
        await shown("log show", text="77")
        assert await table.tests()
        assert bot.children == []

        assert "Ghoul" in (await shown("npc import", file=File("cast.xlsx", workbook())))[0].text
        unusual = File("cast.json", json.dumps(KURT | {"name": "Łucja"}, ensure_ascii=False).encode("utf-16"))
        assert "Łucja" in (await shown("npc import", file=unusual))[0].text
        assert (await shown("log export", format="html"))[0].files[0].data.lower().startswith(b"<!doctype html")
        assert (await shown("stats"))[0].files[0].data.startswith(b"\x89PNG")
        [worker] = bot.children

        def libraries(process):
            return {
                name for name in ("matplotlib", "markupsafe") for each in process.memory_maps() if name in each.path
            }

        assert libraries(worker) == {"matplotlib", "markupsafe"}
        assert libraries(psutil.Process(bot.pid)) == set()
        assert not [file for file in worker.open_files() if "bot.db" in file.path]
        await bot.kill()
        async with asyncio.timeout(30):
            while not has_ended(worker):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
