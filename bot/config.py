"""Settings, from the environment or a .env file."""

import os
from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
from dotenv import dotenv_values
from msgspec import Meta, Struct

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
    given = _filled_in(dotenv_values(".env", encoding="utf-8-sig")) | _filled_in(os.environ)
    fields = [field for field in msgspec.structs.fields(Settings) if field.name in given]
    return Settings(**{field.name: _value(field.name, given[field.name], field.type) for field in fields})


def _filled_in(variables: Mapping[str, str | None]) -> dict[str, str]:
    return {name.lower(): text.strip() for name, text in variables.items() if text}


def _value(name: str, text: str, kind: Any) -> Any:
    written: object = text
    if name == "shard_ids":
        written = list(dict.fromkeys(text.strip("[] ").replace(",", " ").split()))
    elif name in ("log_level", "log_format"):
        written = text.lower()
    try:
        return msgspec.convert(written, kind, strict=False)
    except msgspec.ValidationError:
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
