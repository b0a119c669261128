"""Fitting a file of any size within Discord's upload limit."""

import gzip
import math
import shutil
from pathlib import Path

_BLOCK = 2**20


def fit(path: Path, limit: int) -> list[Path]:
    """Compress it if need be, and split it if that is not enough."""
    return [path] if path.stat().st_size <= limit else split(_compressed(path), limit)


def _compressed(path: Path) -> Path:
    packed = path.with_name(f"{path.name}.gz")
    with path.open("rb") as plain, gzip.open(packed, "wb") as file:
        shutil.copyfileobj(plain, file)
    return packed


def split(path: Path, limit: int) -> list[Path]:
    """The file itself if it fits, or else numbered parts that make it up when joined in order."""
    size = path.stat().st_size
    if size <= limit:
        return [path]
    parts = [path.with_name(f"{path.name}.{number:03}") for number in range(1, math.ceil(size / limit) + 1)]
    with path.open("rb") as whole:
        for part in parts:
            with part.open("wb") as file:
                for start in range(0, limit, _BLOCK):
                    file.write(whole.read(min(_BLOCK, limit - start)))
    return parts
