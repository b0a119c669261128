"""`python -m standin.launch MODULE:FUNCTION [ARGUMENT...]` runs a bot against the stand-in at STANDIN_URL."""

import os
import pkgutil
import sys

import discord
import discord.gateway
import discord.http
import yarl


def point_at(address: str) -> None:
    url = yarl.URL(address)
    if url != yarl.URL.build(scheme="http", host="127.0.0.1", port=url.port):
        sys.exit(f"STANDIN_URL must be http://127.0.0.1:PORT, not {address!r}.")
    discord.http.Route.BASE = f"{url.origin()}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = url.with_scheme("ws").with_path("/")
    discord.Asset.BASE = str(url.origin())

    async def identify_at_once(self: discord.Client, shard_id: int | None, *, initial: bool = False) -> None:
        """The stand-in does not limit IDENTIFYs, so discord.py need not wait 5 s between them."""

    discord.Client.before_identify_hook = identify_at_once


def report_ready(pipe: int) -> None:
    """Write to the pipe when discord.py is first ready, which nothing on the wire shows."""
    handle_ready = discord.Client._handle_ready
    reported = False

    def report(client: discord.Client) -> None:
        nonlocal reported
        handle_ready(client)
        if not reported:
            reported = True
            os.write(pipe, b"!")

    discord.Client._handle_ready = report


def main() -> object:
    point_at(os.environ.get("STANDIN_URL", ""))
    if pipe := os.environ.get("STANDIN_READY_FD"):
        report_ready(int(pipe))
    del sys.argv[0]
    return pkgutil.resolve_name(sys.argv[0])()


if __name__ == "__main__":
    sys.exit(main())
