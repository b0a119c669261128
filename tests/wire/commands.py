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


async def rollwright(discord, directory, *arguments, typed=b"", python=sys.executable, **env):
    process = await asyncio.create_subprocess_exec(
        *(python, "-m", "standin.launch", "bot.cli:main", *map(str, arguments)),
        cwd=directory,
        env=BotProcess(discord, directory, env=env).env,
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        output, _ = await asyncio.wait_for(process.communicate(typed), 60)
    finally:
        if process.returncode is None:
            process.kill()
    return Ended(process.returncode, output.decode())
