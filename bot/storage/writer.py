"""The one writer. Whatever has queued while it was busy goes into its next transaction together."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from bot.storage.database import Database
from bot.storage.errors import Unavailable
from bot.storage.rows import Row
from bot.storage.statements import Write, compile_statements

Writes = Sequence[tuple[Write, Row]]


class _Queued(NamedTuple):
    writes: Writes
    durable: bool
    generation: int
    done: asyncio.Future[None]


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._statements = compile_statements(database.dialect)
        self._queue: list[_Queued] = []
        self._task: asyncio.Task[None] | None = None
        self.turn = asyncio.Lock()
        """Held during a batch. Other writing takes it too, so that neither finds the database locked."""

    def commit(self, writes: Writes, *, durable: bool = True) -> asyncio.Future[None]:
        """Resolves once all of these writes are committed. If it fails it has made none, or with `Uncertain` maybe all.

        Writes that are not `durable` need no sync: they survive a kill of the process, but maybe not a power cut.
        """
        done = asyncio.get_running_loop().create_future()
        self._queue.append(_Queued(writes, durable, self._database.generation, done))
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
                    queue, self._queue = self._queue, []
                    # What was queued before the data went stale fails, and should not take later writes with it.
                    for _, batch in groupby(queue, attrgetter("generation")):
                        await self._write(list(batch))
        finally:
            self._task = None

    async def _write(self, batch: list[_Queued]) -> None:
        failure: Exception | None = None
        try:
            self._database.check_generation(batch[0].generation)
            await self._database.write(self._group(batch), durable=any(queued.durable for queued in batch))
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, Unavailable):
                # One action is at fault, and should fail alone.
                for queued in batch:
                    await self._write([queued])
                return
            failure = error
        for *_, done in batch:
            if done.cancelled():
                continue
            if failure:
                done.set_exception(failure)
            else:
                done.set_result(None)

    def _group(self, batch: list[_Queued]) -> list[tuple[str, list[Row]]]:
        grouped: dict[Write, list[Row]] = defaultdict(list)
        for queued in batch:
            for write, row in queued.writes:
                grouped[write].append(row)
        statements = [(self._statements[write], grouped[write]) for write in sorted(grouped)]
        return [(sql, list(map(arrange, rows)) if arrange else rows) for (sql, arrange), rows in statements]
