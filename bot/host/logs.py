"""The process's log: an event a line on standard error, as JSON unless a person is watching."""

import logging
import sys
from datetime import UTC, datetime
from typing import Any

from msgspec import json

from bot.config import Settings

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime"}
"""Whatever else a record has was given as `extra`."""
_HIDDEN = "[token]"


class Lines(logging.Formatter):
    def __init__(self, token: str, *, as_json: bool) -> None:
        super().__init__()
        self._token, self._as_json = token, as_json

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        facts: dict[str, Any] = {name: value for name, value in vars(record).items() if name not in _STANDARD}
        trace = self.formatException(record.exc_info) if record.exc_info else ""
        if self._as_json:
            event = {"time": time, "level": record.levelname.lower(), "logger": record.name}
            event |= {"message": record.getMessage(), **facts} | ({"error": trace} if trace else {})
            line = json.encode(event, enc_hook=str).decode()
        else:
            words = [time, record.levelname, record.name, record.getMessage(), *(f"{k}={v}" for k, v in facts.items())]
            line = f"{' '.join(words)}\n{trace}".rstrip()
        # Nothing here logs it, but a library's error might quote a request.
        return line.replace(self._token, _HIDDEN)


def set_up(settings: Settings) -> None:
    as_json = settings.log_format == "json" or (settings.log_format == "auto" and not sys.stderr.isatty())
    stream = logging.StreamHandler()
    stream.setFormatter(Lines(settings.discord_token, as_json=as_json))
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    # Below these levels the libraries log whole payloads, with users' text and interactions' tokens.
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[stream])
    logging.getLogger("discord.gateway").setLevel(max(level, logging.INFO))
    logging.getLogger("bot").setLevel(level)
    logging.captureWarnings(True)
