"""Reading a game's data files."""

from importlib.resources import files
from typing import TypeVar

import msgspec

T = TypeVar("T")


def load(package: str, name: str, shape: type[T]) -> T:
    return msgspec.toml.decode((files(package) / "data" / name).read_bytes(), type=shape)
