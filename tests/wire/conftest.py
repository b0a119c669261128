import pytest
import pytest_asyncio

from standin.process import BotProcess
from standin.server import StandIn


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def module_bot(tmp_path_factory):
    async with StandIn() as discord, BotProcess(discord, tmp_path_factory.mktemp("shared")) as bot:
        yield discord, bot


@pytest.fixture
def shared(module_bot):
    """A stand-in whose bot serves the whole module, for tests that keep to servers of their own and never stop it."""
    discord, bot = module_bot
    discord.deadline, discord.upload_time = discord.patience, 0
    earlier = len(bot.output)
    yield discord
    assert "Traceback" not in bot.output[earlier:]
