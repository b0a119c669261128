"""The worker's process, from both ends of its pipes.

It is not a `ProcessPoolExecutor`, which waits for ever if its process is killed while sending a long result, and which
leaves a helper process of 13 MB behind.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from logging.handlers import QueueHandler
from queue import SimpleQueue
from typing import IO, Any, NamedTuple, cast

from rules.errors import Refusal

_NICENESS = 10
"""It gives way to the bot, and still gets a tenth of a core that the bot keeps busy."""
_SECRETS = ("TOKEN", "PASSWORD", "DATABASE_URL")
"""How the names of the variables end that are kept from the worker, which reads strangers' files."""
# In a process group of its own, it does not hear a terminal's Ctrl+C.
if sys.platform == "win32":
    _APART: dict[str, Any] = {
        "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    }
else:
    _APART: dict[str, Any] = {"process_group": 0}
BROKEN = (EOFError, OSError, pickle.UnpicklingError)
"""What using a pipe raises once the process at its other end is gone."""

_logged: SimpleQueue[logging.LogRecord] = SimpleQueue()


class Outcome(NamedTuple):
    """What came of a job: its result or else its error, and what it logged."""

    result: Any
    error: Exception | None
    logged: list[logging.LogRecord]


class Process:
    """A fresh Python that inherits no lock or connection, and ends when its input does, as when the bot is killed."""

    def __init__(self) -> None:
        harmless = {name: value for name, value in os.environ.items() if not name.upper().endswith(_SECRETS)}
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-c", f"import {__name__} as worker; worker.serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=harmless | {"PYTHONPATH": os.pathsep.join(sys.path)},
            **_APART,
        )

    @property
    def is_alive(self) -> bool:
        return self._child.poll() is None

    def exchange(self, job: bytes) -> bytes:
        """Send a pickled job, and wait for its pickled `Outcome`."""
        _send(job, cast(IO[bytes], self._child.stdin))
        return bytes(pickle.load(cast(IO[bytes], self._child.stdout)))

    def kill(self) -> None:
        """End it, even in the middle of a job. Any thread may call this."""
        self._child.kill()

    def close(self) -> None:
        """End it, and free its pipes. Only the thread that exchanges jobs may call this."""
        with suppress(OSError), self._child:
            self.kill()


def _send(message: bytes, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


# Inside the worker


def serve() -> None:
    """Answer the jobs on standard input until it ends."""
    if sys.platform != "win32":
        with suppress(PermissionError):
            os.nice(_NICENESS)
    logging.getLogger().addHandler(QueueHandler(_logged))
    logging.captureWarnings(True)
    outcomes = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # So that nothing that a library prints is taken for an outcome.
    jobs = SimpleQueue[bytes]()
    threading.Thread(target=_until_broken, args=(lambda: jobs.put(pickle.load(sys.stdin.buffer)),)).start()
    _until_broken(lambda: _send(answer(jobs.get()), outcomes))


def _until_broken(step: Callable[[], None]) -> None:
    """Repeat a step until it fails, and then end the process, whatever its other thread is doing."""
    try:
        while True:
            step()
    finally:
        os._exit(0)


def answer(job: bytes) -> bytes:
    """Do a pickled job, and give its pickled `Outcome`."""
    try:
        return _outcome(pickle.loads(job)(), None)
    except (Refusal, MemoryError) as error:
        return _outcome(None, error)
    except Exception:
        return _outcome(None, RuntimeError(f"A job failed in the worker:\n{traceback.format_exc()}"))


def _outcome(result: object, error: Exception | None) -> bytes:
    return pickle.dumps(Outcome(result, error, [_logged.get() for _ in range(_logged.qsize())]))
