"""PostgreSQL URLs as hosting services hand them out, turned into what asyncpg takes.

asyncpg reads most of libpq's parameters from a URL, but sends the rest to the server as settings, which refuses them.
No message here quotes a parameter's value, since it could be a password.
"""

import os
import re
import ssl
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlencode

from bot.storage.errors import Unusable

_URL = re.compile(
    r"[\w+]+://(?:(?P<user>[^:/]*)(?::(?P<password>[^@]*))?@)?"
    r"(?P<hosts>[^/?@]*)(?:/(?P<dbname>[^?@]*))?(?:\?(?P<query>.*))?"
)
_HOST = re.compile(r"(?P<host>\[[^\]]+\]|[^:\[\]]*)(?::(?P<port>[0-9]*))?")
_MALFORMED = (
    "DATABASE_URL should look like postgresql://user:password@host:5432/database?name=value. "
    "In a password, write @ as %40."
)
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_FOR_ASYNCPG = {
    *("host", "port", "dbname", "database", "user", "password", "passfile", "service", "target_session_attrs"),
    *("sslmode", "sslpassword", "sslnegotiation", "ssl_min_protocol_version", "ssl_max_protocol_version", *_FILES),
    *("krbsrvname", "gsslib", "application_name", "options", "search_path"),
}
_OTHER_NAMES = {
    "ssl": "sslmode",
    "schema": "search_path",
    "fallback_application_name": "application_name",
    "timeout": "connect_timeout",
}
_OTHER_MODES = {"true": "require", "1": "require", "no-verify": "require", "false": "disable", "0": "disable"}
_TUNING = {
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count", "tcp_user_timeout"),
    *("client_encoding", "load_balance_hosts", "sslcompression", "gssdelegation"),
    *("connection_limit", "pool_timeout", "socket_timeout", "statement_cache_size", "prepared_statement_cache_size"),
    *("supa", "uselibpqcompat"),
}
"""These are for other clients. Leaving them out costs no safety."""
_UNSUPPORTED: dict[str, tuple[str, ...]] = {
    "channel_binding": ("disable", "prefer"),
    "sslcertmode": ("allow",),
    "sslsni": ("1",),
    "require_auth": (),
    "requirepeer": (),
    "sslcrldir": (),
}
"""Security settings that asyncpg lacks, each with the values that demand nothing of it."""
_MAYBE_PLAIN = ("allow", "prefer")
POOLED = (
    "DATABASE_URL leads to a pooler in transaction mode, which cannot hold Rollwright's locks. "
    "Use the direct URL, or one for session mode"
)


@dataclass(frozen=True)
class Address:
    dsn: str = field(repr=False)
    timeout: int | None
    """Seconds to wait for a connection, if the URL says."""
    warnings: list[str]
    """Each way in which the connection is less safe than the URL asks."""


def read_url(url: str) -> Address:
    """Raises `Unusable` for one that cannot be followed."""
    given = _parameters(url)
    if given.pop("pgbouncer", "false") != "false" or given.pop("pool_mode", "session") != "session":
        raise Unusable(f"{POOLED}, without pgbouncer=true or pool_mode.")
    if given.pop("gssencmode", "disable") not in ("disable", "prefer"):
        raise Unusable("DATABASE_URL has gssencmode, which Rollwright cannot provide. Use sslmode=verify-full instead.")
    ports = re.findall("[^,]+", given.get("port", "")) + re.findall(r":([0-9]+)(?:,|$)", given.get("host", ""))
    if not all(re.fullmatch("[0-9]{1,5}", port) and int(port) < 2**16 for port in ports):
        raise Unusable("A port in DATABASE_URL has to be a number up to 65535.")
    timeout = given.pop("connect_timeout", "0")
    if not re.fullmatch("[0-9]{1,9}", timeout):
        raise Unusable("connect_timeout in DATABASE_URL has to be a whole number of seconds.")
    if unknown := sorted(given.keys() - _FOR_ASYNCPG - _TUNING - _UNSUPPORTED.keys()):
        raise Unusable(
            f"DATABASE_URL has a parameter that Rollwright does not know: {unknown[0]}. Correct or remove it."
        )
    warnings = _secure(given)
    passed = {"application_name": "rollwright"} | {name: given[name] for name in given if name in _FOR_ASYNCPG}
    return Address(f"postgresql://?{urlencode(passed, errors='replace')}", int(timeout) or None, warnings)


def _parameters(url: str) -> dict[str, str]:
    """All that a URL says, under libpq's names. As there, the query overrides what comes before it."""
    parts = _URL.fullmatch(url)
    if not parts:
        raise Unusable(_MALFORMED)
    hosts = [_HOST.fullmatch(each) for each in parts["hosts"].split(",")]
    try:
        query = parse_qsl((parts["query"] or "").strip("&"), strict_parsing=True)
    except ValueError:
        raise Unusable(_MALFORMED) from None
    if not all(hosts) or not all(re.fullmatch(r"[\w.-]+", name) for name, _ in query):
        raise Unusable(_MALFORMED)
    given = {name: unquote(parts[name] or "") for name in ("user", "password", "dbname")}
    given["host"] = ",".join(unquote(each["host"]) for each in hosts if each)
    if any(ports := [each["port"] for each in hosts if each]):
        given["port"] = ",".join(port or "5432" for port in ports)
    given |= {_OTHER_NAMES[name]: value for name, value in query if name in _OTHER_NAMES}
    given |= {name: value for name, value in query if name not in _OTHER_NAMES}
    if listed := [value for name, value in query if name == "host"]:
        given["host"] = ",".join(listed)
    return {name: value for name, value in given.items() if value}


def _secure(given: dict[str, str]) -> list[str]:
    """Put the security settings into asyncpg's terms, and give a warning for each that it cannot follow."""
    mode = given.get("sslmode") or os.environ.get("PGSSLMODE", "")
    mode = _OTHER_MODES.get(mode.lower(), mode)
    if given.get("sslrootcert") == "system":
        # Anyone can get a certificate from a public authority, so only its name proves anything.
        if mode not in ("", "verify-full"):
            raise Unusable("sslrootcert=system in DATABASE_URL needs sslmode=verify-full.")
        mode, given["sslrootcert"] = "verify-full", ssl.get_default_verify_paths().cafile or ""
        if not given["sslrootcert"]:
            raise Unusable("This system has no file of root certificates. Name one with sslrootcert in DATABASE_URL.")
    if given.get("channel_binding") == "require":
        if mode == "disable":
            raise Unusable("channel_binding=require in DATABASE_URL needs TLS, which sslmode=disable turns off.")
        mode = "require" if mode in ("", *_MAYBE_PLAIN) else mode
    if mode:
        given["sslmode"] = mode
    for name in _FILES:
        if name in given and mode != "disable":
            given[name] = os.path.expanduser(given[name])  # noqa: PTH111 (Path's raises for an unknown user.)
            if not os.access(given[name], os.R_OK) or Path(given[name]).is_dir():
                raise Unusable(f"The file that {name} in DATABASE_URL names cannot be read.")

    ignored = [name for name, harmless in _UNSUPPORTED.items() if name in given and given[name] not in harmless]
    cure = "" if mode == "verify-full" else " To check who the server is, use sslmode=verify-full with sslrootcert."
    warnings = [f"{name} in DATABASE_URL is not enforced, because the driver lacks it.{cure}" for name in ignored]
    if mode in ("", *_MAYBE_PLAIN):
        unused = [name for name in ("sslrootcert", "sslcrl") if name in given]
        warnings += [f"{name} in DATABASE_URL has no effect unless sslmode requires TLS.{cure}" for name in unused]
    return warnings
