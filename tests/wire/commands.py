"""The `rollwright` command, run to its end against the stand-in."""

import asyncio
import sys
from typing import NamedTuple

from standin.process import BotProcess


class Ended(NamedTuple):
    code: int
    output: str

    @property
    def refusal(self):
        """Its one line, having failed."""
        assert self.code == 1, self.output
        [line] = self.output.splitlines()
        return line


async def rollwright(discord, directory, *arguments, typed=b"", python=sys.executable, into=None, **env):
    """Given `into`, an open file, standard output goes there and only standard error is kept."""
    process = await asyncio.create_subprocess_exec(
        *(python, "-m", "standin.launch", "bot.cli:main", *map(str, arguments)),
        cwd=directory,
        env=BotProcess(discord, directory, env=env).env,
        stdin=asyncio.subprocess.PIPE,
        stdout=into or asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE if into else asyncio.subprocess.STDOUT,
    )
    try:
        output, errors = await asyncio.wait_for(process.communicate(typed), 60)
    finally:
        if process.returncode is None:
            process.kill()
    return Ended(process.returncode, (errors if into else output).decode())
