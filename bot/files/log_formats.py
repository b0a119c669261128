"""The formats of a log export. Each writes a head, any number of runs of lines, and a tail."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct, json

from bot.files.log_lines import Line
from bot.records.campaigns import Session

Extension = Literal["jsonl", "csv", "md", "html"]


class Cover(Struct, frozen=True):
    campaign: str
    game: str
    secrets: bool
    sessions: Mapping[int, Session]


class Format:
    def __init__(self, cover: Cover) -> None:
        self.cover = cover

    def head(self) -> bytes:
        return b""

    def run(self, lines: Sequence[Line]) -> bytes:
        raise NotImplementedError

    def tail(self) -> bytes:
        return b""


class JsonLines(Format):
    def run(self, lines: Sequence[Line]) -> bytes:
        return json.Encoder().encode_lines(lines)


FORMATS: dict[Extension, type[Format]] = {"jsonl": JsonLines}
