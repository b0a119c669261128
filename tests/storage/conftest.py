import pytest

from bot.storage.store import Store


@pytest.fixture
async def store(database_url):
    store = await Store.open(database_url)
    yield store
    await store.close()


@pytest.fixture
def blank_url(database_url, tmp_path):
    """A database that Rollwright has never opened."""
    return f"sqlite:///{tmp_path / 'blank.db'}" if database_url.startswith("sqlite") else database_url
