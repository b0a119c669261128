"""Settings, from the environment or a .env file."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, SecretStr, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.storage.database import ALL_SHARDS, Shards


def _numbers(text: object) -> object:
    return list(dict.fromkeys(text.strip("[] ").replace(",", " ").split())) if isinstance(text, str) else text


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore", str_strip_whitespace=True
    )

    discord_token: SecretStr = SecretStr("")
    database_url: str = Field(default="sqlite:///data/rollwright.db", repr=False)
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode, BeforeValidator(_numbers)] = None
    log_level: Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)] = "info"
    log_format: Annotated[Literal["auto", "json", "text"], BeforeValidator(str.lower)] = "auto"
    health_port: int | None = Field(default=None, ge=1, le=65535)

    storage_quota_mb: int = Field(default=250, ge=1)
    sheet_files_per_hour: int = Field(default=300, ge=1)
    campaign_imports_per_hour: int = Field(default=60, ge=1)
    exports_per_hour: int = Field(default=120, ge=1)
    charts_per_hour: int = Field(default=300, ge=1)
    erasures_per_hour: int = Field(default=20, ge=1)

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids and not all(0 <= shard < (self.shard_count or 0) for shard in self.shard_ids):
            raise ValueError("SHARD_IDS needs SHARD_COUNT, and each id has to be from 0 to one less than it")
        return self

    @property
    def shards(self) -> Shards:
        return Shards(self.shard_count, tuple(self.shard_ids)) if self.shard_count and self.shard_ids else ALL_SHARDS
