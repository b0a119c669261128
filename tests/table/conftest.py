import pytest

from tests.table.play import Play
from tests.table.sheets import HILDA, JOE, KURT, MARA, RURIK


@pytest.fixture
async def play(database_url, no_errors_logged):
    """An empty server."""
    async with Play(database_url) as play:
        yield play


@pytest.fixture
async def wfrp(play):
    """Anna plays Kurt, Ben plays Hilda and Cora plays Rurik. Dirk only watches."""
    await play.gm("/campaign create name:Old World system:wfrp2e")
    for player, sheet in ((play.anna, KURT), (play.ben, HILDA), (play.cora, RURIK)):
        await player.brings(sheet)
    return play


@pytest.fixture
async def chaos(play):
    """Anna plays Joe and Ben plays Mara."""
    await play.gm("/campaign create name:The Dig system:chaos")
    for player, sheet in ((play.anna, JOE), (play.ben, MARA)):
        await player.brings(sheet)
    return play
