"""A loopback way to the tests' PostgreSQL server, which fails as a network or a restart would."""

import asyncio
import inspect
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import make_url


async def until(condition):
    async with asyncio.timeout(30):
        while not (await result if inspect.isawaitable(result := condition()) else result):  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@dataclass
class _Link:
    client: asyncio.StreamWriter
    server: asyncio.StreamWriter
    silent: bool = False
    """Nothing passes either way, not even the news that one end has closed."""

    def cut(self):
        self.client.close()
        self.server.close()


class Relay:
    def __init__(self, url):
        self.direct = url
        self.up = True
        self.refused = 0
        self.lose_answer_to_commit = ""
        """What happens, once, in place of the answer: the connection is "cut", or goes "silent"."""
        self._links, self._tasks = [], []

    async def __aenter__(self):
        self._listening = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        port = self._listening.sockets[0].getsockname()[1]
        url = make_url(self.direct).set(host="127.0.0.1", port=port, query={"sslmode": "disable"})
        self.url = url.render_as_string(hide_password=False)
        return self

    async def __aexit__(self, *error):
        self._listening.close()
        self.go_down()
        await asyncio.gather(*self._tasks)

    def go_down(self):
        self.up = False
        for link in self._links:
            link.cut()

    def silence(self):
        """Only the connections that are open now."""
        for link in self._links:
            link.silent = True

    async def _serve(self, from_client, client):
        self._tasks.append(asyncio.current_task())
        url = make_url(self.direct)
        if folder := url.query.get("host"):
            from_server, server = await asyncio.open_unix_connection(f"{folder}/.s.PGSQL.{url.port or 5432}")
        else:
            from_server, server = await asyncio.open_connection(url.host, url.port or 5432)
        self._links.append(link := _Link(client, server))
        if not self.up:
            self.refused += 1
            link.cut()
        await asyncio.gather(self._pass(link, from_client, server), self._pass(link, from_server, client))

    async def _pass(self, link, source, sink):
        with suppress(ConnectionError):
            while data := await source.read(2**16):
                # The server's answer is the name of the command, in a message of the kind C.
                if sink is link.client and self.lose_answer_to_commit and b"C\0\0\0\x0bCOMMIT\0" in data:
                    how, self.lose_answer_to_commit = self.lose_answer_to_commit, ""
                    if how == "cut":
                        break
                    link.silent = True
                if not link.silent:
                    sink.write(data)
        if not link.silent:
            link.cut()
