"""The demo, as `make run` starts it without a token."""

import asyncio
import sys

import aiohttp


async def test_it_starts_and_serves_its_page(tmp_path):
    demo = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", "demo", cwd=tmp_path, stdout=asyncio.subprocess.PIPE
    )
    try:
        line = (await asyncio.wait_for(demo.stdout.readline(), 60)).decode()
        assert line.startswith("The demo is at ")
        async with aiohttp.ClientSession() as session, session.get(line.split()[-1]) as page:
            assert (page.status, page.content_type) == (200, "text/html")
    finally:
        if demo.returncode is None:
            demo.terminate()
        await demo.wait()
