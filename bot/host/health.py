"""/health and Prometheus's /metrics, on loopback. Only imported when HEALTH_PORT is set."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import discord
from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.exposition import generate_latest

from bot.client import Rollwright
from bot.storage.errors import Unavailable

_SECONDS = (0.005, 0.025, 0.1, 0.25, 0.5, 1, 2, 3, 10)
"""The bot defers at 2, and Discord gives up at 3."""
_PATIENCE = 3


class _Tally(logging.Handler):
    def __init__(self, counter: Counter) -> None:
        super().__init__(logging.WARNING)
        self._counter = counter
        for level in ("warning", "error"):
            counter.labels(level)

    def emit(self, record: logging.LogRecord) -> None:
        self._counter.labels(record.levelname.lower()).inc()


class _Gauges:
    def __init__(self, bot: Rollwright) -> None:
        self._bot = bot
        self._registry = CollectorRegistry()
        ProcessCollector(registry=self._registry)
        ours: dict[str, Any] = {"namespace": "rollwright", "registry": self._registry}
        taken = Histogram("interaction_seconds", "Time to deal with an interaction", ["kind"], buckets=_SECONDS, **ours)
        self._taken = {kind: taken.labels(kind.name) for kind in discord.InteractionType if kind.name != "ping"}
        self._up = Gauge("up", "Whether each part works", ["part"], **ours)
        self._latency = Gauge("gateway_latency_seconds", "The latest heartbeat's round trip", ["shard"], **ours)
        Gauge("servers", "Servers on this process's shards", **ours).set_function(lambda: len(bot.guilds))
        self.tally = _Tally(Counter("log_events", "Warnings and errors logged", ["level"], **ours))

    def watch(self, interaction: discord.Interaction[Any], task: asyncio.Task[Any]) -> None:
        began, taken = time.perf_counter(), self._taken[interaction.type]
        task.add_done_callback(lambda _: taken.observe(time.perf_counter() - began))

    async def _parts(self) -> dict[str, bool]:
        bot = self._bot
        connected = bot.is_ready() and not any(shard.is_closed() for shard in bot.shards.values())
        try:
            await asyncio.wait_for(bot.tables.store.fact("health"), _PATIENCE)
        except (Unavailable, TimeoutError):
            return {"discord": connected, "database": False}
        return {"discord": connected, "database": True}

    async def health(self, request: web.Request) -> web.Response:
        parts = await self._parts()
        return web.json_response(parts, status=200 if all(parts.values()) else 503)

    async def metrics(self, request: web.Request) -> web.Response:
        for part, up in (await self._parts()).items():
            self._up.labels(part).set(up)
        for shard, seconds in self._bot.latencies:
            self._latency.labels(shard).set(seconds)
        return web.Response(body=generate_latest(self._registry), headers={"Content-Type": CONTENT_TYPE_LATEST})


@asynccontextmanager
async def endpoint(bot: Rollwright, port: int) -> AsyncIterator[None]:
    gauges, application = _Gauges(bot), web.Application()
    application.add_routes([web.get("/health", gauges.health), web.get("/metrics", gauges.metrics)])
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
    await runner.setup()
    bot.watch = gauges.watch
    logging.root.addHandler(gauges.tally)
    try:
        await web.TCPSite(runner, "127.0.0.1", port).start()
        yield
    finally:
        logging.root.removeHandler(gauges.tally)
        await runner.cleanup()
