"""Settings, from .env files as people save them."""

import os

import pytest

from bot.config import BadSetting, Settings, read_settings

SAVED = """\
# Hasło jest w sejfie
export DISCORD_TOKEN="a.b"  # From the Bot page
DATABASE_URL='postgresql://me:pa$s#1@host/game'
SHARD_COUNT = 02
SHARD_IDS=[0, 01]
log_level=DEBUG
HEALTH_PORT=" "
another program's line
"""


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {})
    return tmp_path / ".env"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
def test_a_file_reads_the_same_however_it_was_saved(file, encoding):
    file.write_text(SAVED, encoding, newline="\r\n")
    assert read_settings() == Settings(
        discord_token="a.b",
        database_url="postgresql://me:pa$s#1@host/game",
        shard_count=2,
        shard_ids=[0, 1],
        log_level="debug",
    )


@pytest.mark.parametrize("line", ['DATABASE_URL="postgresql://me:hunter2@host/game', "DATABASE_URL: hunter2"])
def test_a_broken_line_is_not_taken_for_the_default(file, line):
    file.write_text(f"LOG_LEVEL=info\n{line}\n")
    with pytest.raises(BadSetting, match=r"^DATABASE_URL cannot be read") as refused:
        read_settings()
    assert "hunter2" not in str(refused.value)
    os.environ["DATABASE_URL"] = "sqlite:///game.db"
    assert read_settings().database_url == "sqlite:///game.db"


def test_a_virtual_environment_of_that_name_is_no_file_of_settings(file):
    file.mkdir()
    assert read_settings() == Settings()
