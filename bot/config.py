"""Settings, from the environment or a .env file."""

import io
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, get_origin

import msgspec
from dotenv import dotenv_values
from msgspec import Meta, Struct

from bot.files.encodings import decode
from bot.storage.database import ALL_SHARDS, Shards

Positive = Annotated[int, Meta(ge=1)]


class BadSetting(Exception):
    """The message is one line for the host."""


class Settings(Struct, frozen=True, kw_only=True):
    """Each field is set by the variable of the same name, in capitals or not."""

    discord_token: str = ""
    database_url: str = "sqlite:///data/rollwright.db"
    shard_count: Positive | None = None
    shard_ids: list[int] | None = None
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    log_format: Literal["auto", "json", "text"] = "auto"
    health_port: Annotated[int, Meta(ge=1, le=65535)] | None = None

    storage_quota_mb: Positive = 250
    sheet_files_per_hour: Positive = 300
    campaign_imports_per_hour: Positive = 60
    exports_per_hour: Positive = 120
    charts_per_hour: Positive = 300
    erasures_per_hour: Positive = 20

    def __post_init__(self) -> None:
        if self.shard_ids and not all(0 <= shard < (self.shard_count or 0) for shard in self.shard_ids):
            raise BadSetting("SHARD_IDS needs SHARD_COUNT, and each id has to be from 0 to one less than it.")

    def __repr__(self) -> str:
        """Shows no value, since the token and the database's password are among them."""
        return "Settings(…)"

    @property
    def shards(self) -> Shards:
        return Shards(self.shard_count, tuple(self.shard_ids)) if self.shard_count and self.shard_ids else ALL_SHARDS


def read_settings() -> Settings:
    """The settings in the environment, or else in the working folder's .env. An empty one counts as left out."""
    file = Path(".env")
    text = decode(file.read_bytes())[0] if file.exists() and not file.is_dir() else ""
    in_file = {name.lower(): value for name, value in dotenv_values(stream=io.StringIO(text, newline=None)).items()}
    given, values = _filled_in(in_file) | _filled_in(os.environ), {}
    for field in msgspec.structs.fields(Settings):
        if field.name in given:
            values[field.name] = _value(field.name, given[field.name], field.type)
        # dotenv skips a line that it cannot parse, and the default in its place could be the wrong database.
        elif field.name not in in_file and re.search(rf"(?im)^[ \t]*(export +)?{field.name}\b", text):
            raise BadSetting(f"{field.name.upper()} cannot be read from .env. Write NAME=value, and close every quote.")
    return Settings(**values)


def _filled_in(variables: Mapping[str, str | None]) -> dict[str, str]:
    return {name.lower(): text.strip() for name, text in variables.items() if text and text.strip()}


def _value(name: str, text: str, kind: Any) -> Any:
    if kind is str:
        return text
    try:
        if name == "shard_ids":
            return list(dict.fromkeys(map(int, text.strip("[] ").replace(",", " ").split())))
        return msgspec.convert(text.lower() if get_origin(kind) is Literal else int(text), kind)
    except (ValueError, msgspec.ValidationError):
        raise BadSetting(f"{name.upper()} is not valid: it has to be {_wanted(kind)}.") from None


def _wanted(kind: Any) -> str:
    """What a setting of this type can be, in words."""
    described = msgspec.inspect.type_info(kind)
    match described.types[0] if isinstance(described, msgspec.inspect.UnionType) else described:
        case msgspec.inspect.LiteralType(values=values):
            return f"one of {', '.join(map(str, values))}"
        case msgspec.inspect.IntType(ge=least, le=most):
            return f"a whole number from {least} {f'to {most}' if most else 'up'}"
    return "whole numbers with commas between them"
