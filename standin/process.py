"""A bot in a process of its own, connected to the stand-in."""

import asyncio
import contextlib
import os
import signal
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

import psutil

from standin.server import StandIn
from standin.world import snowflake

_CHECKOUT = Path(__file__).resolve().parent.parent
_PATIENCE = 60


class FailedToStart(Exception):
    """The bot exited or hung before it was ready. The message holds its output."""


class BotProcess:
    """Runs the product unless given another entry point. It can be started again after it has ended.

    The bot works in `directory`, which holds its output and, unless `env` sets DATABASE_URL, its database.
    """

    def __init__(
        self,
        discord: StandIn,
        directory: Path,
        target: str = "bot.cli:main",
        arguments: Sequence[str] = ("run",),
        *,
        env: Mapping[str, str] | None = None,
        python: str = sys.executable,
    ) -> None:
        self._discord, self._directory = discord, directory
        self._command = (python, "-m", "standin.launch", target, *arguments)
        self._process: asyncio.subprocess.Process | None = None
        self.database = directory / "bot.db"
        self.env = {
            **{name: value for name, value in os.environ.items() if not name.startswith("SHARD_")},
            "PYTHONPATH": str(_CHECKOUT),
            "PYTHONUNBUFFERED": "1",
            "PYTHONDONTWRITEBYTECODE": "",  # An installed bot does not compile itself at every start.
            "STANDIN_URL": discord.url,
            "DISCORD_TOKEN": discord.token,
            "DATABASE_URL": f"sqlite+aiosqlite:///{self.database}",
            **(env or {}),
        }

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.kill()

    async def start(self) -> float:
        """Return, with the seconds it took, once every shard is ready and there are commands to use."""
        # A file, unlike a pipe, needs no reader and cannot block a bot that logs heavily.
        self._log = self._directory / f"output-{snowflake()}.log"
        ready, report = os.pipe()
        began = time.perf_counter()
        try:
            with self._log.open("wb") as log, os.fdopen(report, "wb"):
                self._process = await asyncio.create_subprocess_exec(
                    *self._command,
                    cwd=self._directory,
                    env=self.env | {"STANDIN_READY_FD": str(report)},
                    pass_fds=[report],
                    stdin=asyncio.subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                )
            # The read gives nothing if the bot exits first.
            if not await asyncio.wait_for(asyncio.to_thread(os.read, ready, 1), _PATIENCE):
                raise FailedToStart(f"The bot exited with {await self.wait()}:\n{self.output}")
            await self._discord.until(lambda: self._discord.commands)
        except BaseException as error:
            await self.kill()
            if isinstance(error, TimeoutError):
                raise FailedToStart(f"The bot was not ready in {_PATIENCE} s:\n{self.output}") from None
            raise
        finally:
            os.close(ready)
        return time.perf_counter() - began

    async def stop(self) -> int:
        """Send SIGTERM, and return the exit code."""
        return await self._end(signal.SIGTERM)

    async def kill(self) -> None:
        if self._process:
            await self._end(signal.SIGKILL)

    async def wait(self) -> int:
        return await asyncio.wait_for(self._process.wait(), _PATIENCE)

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def exit_code(self) -> int | None:
        return self._process.returncode

    @property
    def output(self) -> str:
        """Standard output and error since the latest start."""
        return self._log.read_text(errors="replace")

    @property
    def rss(self) -> int:
        """Resident memory, in bytes."""
        return psutil.Process(self.pid).memory_info().rss

    @property
    def is_busy(self) -> bool:
        """Whether any of its threads is at work at this instant. Only Linux tells."""
        states = (each.read_text().rpartition(") ")[2][0] for each in Path(f"/proc/{self.pid}/task").glob("*/stat"))
        try:
            return any(state in "RD" for state in states)
        except OSError:  # A thread has just ended.
            return True

    @property
    def cpu_seconds(self) -> float:
        times = psutil.Process(self.pid).cpu_times()
        return times.user + times.system

    @property
    def children(self) -> list[psutil.Process]:
        """The processes that it has started, such as its worker."""
        return psutil.Process(self.pid).children(recursive=True)

    @property
    def whole_rss(self) -> int:
        """Resident memory with that of its children, in bytes. Pages that they share count once for each."""
        total = self.rss
        for child in self.children:
            with contextlib.suppress(psutil.NoSuchProcess):
                total += child.memory_info().rss
        return total

    async def _end(self, how: signal.Signals) -> int:
        with contextlib.suppress(ProcessLookupError):
            self._process.send_signal(how)
        return await self.wait()
