"""The worker's real process. Other tests do its jobs in their own, but for those in tests/wire."""

import asyncio
import logging
import os
import pickle
import signal
import sys
import time
import warnings
from contextvars import Context
from functools import partial
from unittest.mock import patch

import psutil
import pytest

from bot.background import pacing, worker
from bot.background.pacing import SHORT, Pace
from bot.background.worker import WorkerLost
from bot.table.core.quota import Full
from rules.language import say, speaking, understand, understood


@pytest.fixture(autouse=True)
def real(worker_process, monkeypatch):
    monkeypatch.setattr(worker, "Process", worker_process)
    worker.stop()
    yield
    worker.stop()


def refuse():
    raise Full(5 * 2**20, importing=True)


def die_while_answering():
    """The bot has read the start of a long answer when the process dies."""
    pickle.dump = lambda message, pipe: (
        os.write(pipe.fileno(), b"\x80\x04B\xff\xff\x00\x00 and no more"),
        os.kill(os.getpid(), signal.SIGKILL),
    )


async def gone(pid):
    async with asyncio.timeout(30):
        while psutil.pid_exists(pid):  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def test_a_job_runs_apart_at_low_priority_and_in_its_callers_language():
    pid = await worker.run(os.getpid)
    assert pid != os.getpid()
    assert psutil.Process(pid).nice() == min(19, psutil.Process().nice() + 10)
    assert os.getpgid(pid) != os.getpgid(0)
    with speaking("pl"):
        understand("fr")
        assert await worker.run(partial(say, "Save")) == say("Save") != "Save"
        assert await worker.run(understood) == ("fr",)
    assert await worker.run(partial(say, "Save")) == "Save"


async def test_refusals_errors_and_warnings_come_back(caplog):
    with pytest.raises(Full) as refused:
        await worker.run(refuse)
    assert refused.value.message == Full(5 * 2**20, importing=True).message
    assert str(refused.value).startswith("That archive would take this server past its 5 MB")
    with pytest.raises(RuntimeError, match="ValueError: invalid literal"):
        await worker.run(partial(int, "many"))
    await worker.run(partial(print, "Not an answer", flush=True))
    await worker.run(partial(warnings.warn, "No such glyph"))
    assert [record.levelno for record in caplog.records if "No such glyph" in record.message] == [logging.WARNING]


@pytest.mark.parametrize("death", [partial(os._exit, 1), die_while_answering, partial(bytearray, 2**62)])
async def test_only_the_job_that_kills_the_worker_is_lost(death):
    lost, queued = await asyncio.gather(worker.run(death), worker.run(partial(int, "7")), return_exceptions=True)
    assert (type(lost), queued) == (WorkerLost, 7)


async def test_a_worker_that_is_killed_between_jobs_loses_only_what_it_kept():
    async with worker.keeping([3, 1]) as kept:
        assert [await worker.run(kept.job(list.pop)) for _ in range(2)] == [1, 3]
        os.kill(pid := await worker.run(os.getpid), signal.SIGKILL)
        await asyncio.to_thread(os.waitid, os.P_PID, pid, os.WEXITED | os.WNOWAIT)
        assert await worker.run(os.getpid) != pid
        with pytest.raises(WorkerLost):
            await worker.run(kept.job(len))


async def test_it_ends_when_idle_but_not_while_it_keeps_something(monkeypatch):
    monkeypatch.setattr(worker, "IDLE", 0)
    async with worker.keeping([1]) as kept:
        pid = await worker.run(os.getpid)
        await asyncio.sleep(0.01)
        assert await worker.run(kept.job(len)) == 1
    await gone(pid)
    assert await worker.run(os.getpid) != pid


async def test_stopping_does_not_wait_for_a_job():
    pid = await worker.run(os.getpid)
    endless = asyncio.create_task(worker.run(partial(time.sleep, 3600)))
    await asyncio.sleep(0.05)
    endless.cancel()
    worker.stop()
    await gone(pid)


async def test_only_long_work_is_worth_a_worker():
    pace = Pace()
    assert [await pace.do(os.getpid) == os.getpid() for _ in range(SHORT + 1)] == [True] * SHORT + [False]


async def test_a_worker_that_cannot_start_is_a_lost_one(monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(sys, "executable", "/no/such/python")
        with pytest.raises(WorkerLost):
            await worker.run(os.getpid)


async def test_the_worker_is_given_no_secrets(monkeypatch):
    names = ("DISCORD_TOKEN", "database_url", "PGPASSWORD", "POSTGRES_PASSWORD", "MPLCONFIGDIR")
    for name in names:
        monkeypatch.setenv(name, "set")
    assert [name for name in names if await worker.run(partial(os.getenv, name))] == ["MPLCONFIGDIR"]


@pytest.mark.parametrize(
    ("heard", "playing", "rests"),
    [((1,), 60, False), ((2, 1), 60, True), ((3, 2, 1, 1), 60, True), ((2, 1), 0, False)],
)
async def test_long_work_rests_only_while_another_server_is_playing(monkeypatch, heard, playing, rests):
    monkeypatch.setattr(pacing, "_last_heard", {})
    monkeypatch.setattr(pacing, "PLAYING", playing)
    for server in heard:
        pacing.hear_from(server)
    with patch.object(asyncio, "sleep") as sleep:
        await Pace(short=0).rest()
    [seconds] = sleep.await_args.args
    assert (seconds != 0) == rests


async def test_light_work_moves_to_the_worker_once_another_server_plays(monkeypatch):
    monkeypatch.setattr(pacing, "_last_heard", {})
    pace = Pace(short=0, light=True)
    pacing.hear_from(1)
    assert await pace.do(os.getpid) == os.getpid()
    Context().run(pacing.hear_from, 2)
    assert await pace.do(os.getpid) != os.getpid()
