import asyncio
import gc
import logging
import os
import shutil
import uuid

import pytest
from hypothesis import settings
from sqlalchemy import make_url
from sqlalchemy.ext.asyncio import create_async_engine

from bot.background import process, worker
from bot.host.serving import YOUNG_OBJECTS
from bot.storage.store import Store

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

POSTGRES = os.environ.get("TEST_POSTGRES_URL")
"""A cluster in which the tests may create databases. With it set, `database_url` is on PostgreSQL."""


class NoProcess:
    """Stands in for the worker's process, which takes a second to start. Jobs and outcomes are still pickled."""

    is_alive = True
    exchange = staticmethod(process.answer)

    def kill(self):
        pass

    close = kill


@pytest.fixture(scope="session", autouse=True)
def worker_process():
    """Puts `NoProcess` in place of the worker's real process, and gives the class of the real one."""
    with pytest.MonkeyPatch.context() as patch:
        real = worker.Process
        patch.setattr(worker, "Process", NoProcess)
        yield real


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """More than there are cores, since many tests wait for a disk, a timer or a bot's process."""
    return min(2 * os.cpu_count() + 1, 12)


def pytest_collection_finish():
    """As the bot does once it has started, spare the collector all that has been loaded."""
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Migrating once and copying the file is much quicker than migrating for each test."""
    path = tmp_path_factory.mktemp("empty") / "empty.db"

    async def create():
        await (await Store.open(f"sqlite:///{path}")).close()

    asyncio.run(create())
    return path


@pytest.fixture
def sqlite_path(empty_database, tmp_path):
    return shutil.copy(empty_database, tmp_path / "rollwright.db")


@pytest.fixture
async def new_postgres_database():
    """Makes empty databases, and drops them afterwards."""
    if not POSTGRES:
        pytest.skip("TEST_POSTGRES_URL is not set")
    url = make_url(POSTGRES).set(drivername="postgresql+asyncpg")
    engine, names = create_async_engine(url, isolation_level="AUTOCOMMIT"), []

    async def create():
        names.append(f"test_{uuid.uuid4().hex}")
        await connection.exec_driver_sql(f"CREATE DATABASE {names[-1]}")
        return url.set(database=names[-1]).render_as_string(hide_password=False)

    async with engine.connect() as connection:
        yield create
        for name in names:
            await connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    await engine.dispose()


@pytest.fixture
async def postgres_url(new_postgres_database):
    return await new_postgres_database()


@pytest.fixture
def database_url(request):
    return (
        request.getfixturevalue("postgres_url") if POSTGRES else f"sqlite:///{request.getfixturevalue('sqlite_path')}"
    )


@pytest.fixture
def no_errors_logged(caplog):
    yield
    logged = [record for phase in ("setup", "call") for record in caplog.get_records(phase)]
    assert [record.getMessage() for record in logged if record.levelno >= logging.ERROR] == []
