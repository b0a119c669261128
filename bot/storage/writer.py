"""The one writer. Whatever has queued while it was busy goes into its next transaction together."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence

from bot.storage.database import Database
from bot.storage.errors import Unavailable
from bot.storage.rows import Row
from bot.storage.statements import Write, compile_statements

Writes = Sequence[tuple[Write, Row]]
_Queued = tuple[Writes, asyncio.Future[None]]


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._statements = compile_statements(database.engine.dialect)
        self._queue: list[_Queued] = []
        self._task: asyncio.Task[None] | None = None
        self.turn = asyncio.Lock()
        """Held during a batch. Other writing takes it too, so that neither finds the database locked."""

    def commit(self, writes: Writes) -> asyncio.Future[None]:
        """Resolves once all of these writes are durable, or fails having made none."""
        done = asyncio.get_running_loop().create_future()
        self._queue.append((writes, done))
        if self._task is None:
            self._task = asyncio.create_task(self._drain())
        return done

    async def finish(self) -> None:
        while self._task:
            await self._task

    async def _drain(self) -> None:
        try:
            while self._queue:
                async with self.turn:
                    batch, self._queue = self._queue, []
                    await self._write(batch)
        finally:
            self._task = None

    async def _write(self, batch: list[_Queued]) -> None:
        failure: Exception | None = None
        try:
            await self._database.write(self._group(batch))
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, Unavailable):
                # One action is at fault, and should fail alone.
                for queued in batch:
                    await self._write([queued])
                return
            failure = error
        for _, done in batch:
            if done.cancelled():
                continue
            if failure:
                done.set_exception(failure)
            else:
                done.set_result(None)

    def _group(self, batch: list[_Queued]) -> list[tuple[str, list[Row]]]:
        grouped: dict[Write, list[Row]] = defaultdict(list)
        for writes, _ in batch:
            for write, row in writes:
                grouped[write].append(row)
        statements = [(self._statements[write], grouped[write]) for write in sorted(grouped)]
        return [(sql, list(map(arrange, rows)) if arrange else rows) for (sql, arrange), rows in statements]
