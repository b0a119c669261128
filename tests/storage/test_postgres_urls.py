"""PostgreSQL URLs as hosting services hand them out."""

import ssl
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest
from sqlalchemy import text

from bot.storage.errors import Unusable
from bot.storage.postgres_urls import read_url
from bot.storage.store import Store

URL = "postgres://me:hunter2@db.example/game"


@pytest.fixture(autouse=True)
def no_mode_in_the_environment(monkeypatch):
    monkeypatch.delenv("PGSSLMODE", raising=False)


def passed(url):
    return dict(parse_qsl(urlsplit(read_url(url).dsn).query))


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("postgresql://me:a%40b/c+d#e?f@db:6543/my%20game", {"password": "a@b/c+d#e?f", "dbname": "my game"}),
        ("postgresql+asyncpg://me@server:hunter2@db/game", {"user": "me@server", "host": "db"}),
        ("postgresql://me@a:6432,[::1],c:1/game", {"host": "a,[::1],c", "port": "6432,5432,1"}),
        ("postgresql://me@/game?host=a:1&host=b:2", {"host": "a:1,b:2"}),
        ("postgresql://me@localhost:1/game?host=/run/db", {"host": "/run/db", "port": "1"}),
        (f"{URL}?ssl=true&schema=play", {"sslmode": "require", "search_path": "play"}),
        (f"{URL}?sslmode=verify-full&ssl=true", {"sslmode": "verify-full"}),
        (f"{URL}?channel_binding=require", {"sslmode": "require"}),
        (f"{URL}?channel_binding=require&sslmode=verify-full", {"sslmode": "verify-full"}),
    ],
)
def test_what_the_driver_is_given(url, expected):
    assert passed(url).items() >= expected.items()


def test_the_systems_root_certificates_come_with_a_check_of_the_name(monkeypatch):
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: SimpleNamespace(cafile=__file__))
    assert passed(f"{URL}?sslrootcert=system").items() >= {"sslrootcert": __file__, "sslmode": "verify-full"}.items()


@pytest.mark.parametrize(
    ("query", "warned"),
    [
        ("sslmode=require&channel_binding=prefer&keepalives=1", []),
        ("sslmode=require&channel_binding=require", ["channel_binding"]),
        ("require_auth=scram-sha-256", ["require_auth"]),
        (f"sslrootcert={__file__}", ["sslrootcert"]),
        (f"sslrootcert={__file__}&sslmode=verify-ca", []),
    ],
    ids=range(5),
)
def test_a_security_setting_that_is_not_followed_is_warned_of(query, warned):
    assert [warning.split()[0] for warning in read_url(f"{URL}?{query}").warnings] == warned


@pytest.mark.parametrize(
    ("url", "said"),
    [
        ("postgres://me:hunter2/game", "should look like"),
        ("postgres://me:a@hunter2@db/game", "write @ as %40"),
        ("postgres://me:a@b/hunter2@db/game", "write @ as %40"),
        ("postgres://me:a@b?hunter2@db/game", "write @ as %40"),
        (f"{URL}?password=a&hunter2", "should look like"),
        ("postgres://me:hunter2@db:99999/game", "up to 65535"),
        (f"{URL}?host=db:99999", "up to 65535"),
        (f"{URL}?sslmod=require", "does not know: sslmod"),
        (f"{URL}?pgbouncer=true", "Use the direct URL"),
        (f"{URL}?connect_timeout=soon", "whole number"),
        (f"{URL}?gssencmode=require", "cannot provide"),
        (f"{URL}?sslmode=verify-full&sslrootcert=missing.crt", "sslrootcert in DATABASE_URL names cannot be read"),
        (f"{URL}?sslmode=require&sslrootcert=system", "needs sslmode=verify-full"),
        (f"{URL}?sslmode=disable&channel_binding=require", "needs TLS"),
    ],
)
def test_one_that_cannot_be_followed_is_explained_without_its_password(url, said):
    with pytest.raises(Unusable, match=said) as refused:
        read_url(url)
    assert "hunter2" not in str(refused.value)


async def test_the_server_gets_the_settings_that_are_for_it(postgres_url):
    more = "application_name=dice&options=-c%20work_mem%3D5MB&connect_timeout=30&keepalives_idle=5&schema=public"
    store = await Store.open(f"{postgres_url}{'&' if '?' in postgres_url else '?'}{more}")
    try:
        found = await store.query(text("SELECT current_setting('application_name'), current_setting('work_mem')"))
    finally:
        await store.close()
    assert found == [("dice", "5MB")]


async def test_a_pooler_that_shares_one_backend_between_connections_is_refused(postgres_url, monkeypatch):
    async def same_backend(connection, query, **options):
        assert "pg_backend_pid" in query
        return 1

    monkeypatch.setattr("asyncpg.Connection.fetchval", same_backend)
    with pytest.raises(Unusable, match="pooler in transaction mode"):
        await Store.open(postgres_url)
