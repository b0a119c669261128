"""Writes the snapshot of the stored format: its tables, and the JSON of its records and entries. `make snapshot`."""

import json
from pathlib import Path
from typing import Any

import msgspec
from sqlalchemy.dialects import sqlite
from sqlalchemy.schema import CreateIndex, CreateTable

from bot.files.archives import Header, Line
from bot.records.actions import Change
from bot.records.campaigns import Server
from bot.storage.schema import REVISION, metadata

FILE = Path(__file__).parent.parent / "migrations" / "snapshots" / f"{REVISION}.json"


def types() -> dict[str, Any]:
    """The JSON Schema of each stored type. It holds every name, tag, default, role and limit."""
    _, found = msgspec.json.schema_components([Header, Line, Change, Server])
    return {name: {key: each for key, each in one.items() if key != "description"} for name, one in found.items()}


def snapshot() -> str:
    """One line for each table, index and type, so that a difference is easy to read."""
    tables = metadata.sorted_tables
    made = [*map(CreateTable, tables), *(CreateIndex(index) for table in tables for index in table.indexes)]
    parts = {
        f"sql {each.element.name}": " ".join(str(each.compile(dialect=sqlite.dialect())).split()) for each in made
    } | types()
    lines = (f"{json.dumps(name)}: {json.dumps(part, sort_keys=True)}" for name, part in sorted(parts.items()))
    return "{\n" + ",\n".join(lines) + "\n}\n"


if __name__ == "__main__":
    FILE.write_text(snapshot(), encoding="utf-8")
