"""Files that take longer to upload than Discord waits for a first response."""

import gzip

import pytest
import pytest_asyncio

from tests.table.sheets import KURT
from tests.wire.table import Table, files_of

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(loop_scope="module")
async def table(shared):
    table = await Table(shared, [KURT]).begin()
    await table.slash(table.players[0], "test", skill="swim")
    return table


async def slowly(table, ask):
    """The one file that `ask` is sent privately, over a slow line."""
    discord = table.discord
    discord.deadline, discord.upload_time = 1, 1.1
    await (asked := ask())
    [file] = await discord.until(lambda: files_of(asked))
    assert not any(message.files for message in table.public())
    return file.data


async def test_a_campaigns_archive_arrives(table):
    assert b"Kurt" in gzip.decompress(await slowly(table, lambda: table.slash(table.gm, "campaign export")))


async def test_a_players_own_data_arrives(table):
    [player] = table.players
    card = (await table.slash(player, "privacy")).message
    assert b"Kurt" in await slowly(table, lambda: table.discord.tap(player, card, "Export"))


async def test_the_chart_of_stats_arrives(table):
    await table.slash(table.gm, "stats")  # Starting the worker takes longer than the deadline in these tests.
    assert (await slowly(table, lambda: table.slash(table.gm, "stats"))).startswith(b"\x89PNG")
