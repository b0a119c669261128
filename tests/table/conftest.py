import pytest

from tests.table.play import Play
from tests.table.sheets import JOE, MARA, seat_the_wfrp_party


@pytest.fixture
async def play(database_url, no_errors_logged):
    """An empty server."""
    async with Play(database_url) as play:
        yield play


@pytest.fixture
async def wfrp(play):
    """Anna plays Kurt, Ben plays Hilda and Cora plays Rurik. Dirk only watches."""
    await seat_the_wfrp_party(play)
    return play


@pytest.fixture
async def chaos(play):
    """Anna plays Joe and Ben plays Mara."""
    await play.gm("/campaign create name:The Dig system:chaos")
    for player, sheet in ((play.anna, JOE), (play.ben, MARA)):
        await player.brings(sheet)
    return play
