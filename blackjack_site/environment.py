"""Reads environment variables, and refuses a bad value by name. An empty variable counts as unset."""

import ipaddress
import os
import re
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from redis.connection import parse_url

from blackjack_site.errors import SetupError

Network = ipaddress.IPv4Network | ipaddress.IPv6Network

_SWITCHES = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}
_HOST = re.compile(r"[a-z0-9._-]+|\[[0-9a-f:.]+\]")
_DEFAULT_PORTS = {"http": 80, "https": 443}


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def switch(name: str, *, default: bool) -> bool:
    value = text(name)
    if value and value.lower() not in _SWITCHES:
        raise SetupError(f"{name} must be on or off, not {value!r}.")
    return _SWITCHES.get(value.lower(), default)


def seconds(name: str, default: int) -> int:
    value = text(name, str(default))
    if not re.fullmatch(r"[1-9][0-9]{0,8}", value):
        raise SetupError(f"{name} must be a whole number of seconds from 1 to 999999999, not {value!r}.")
    return int(value)


def days(name: str) -> int | None:
    value = text(name)
    if value and not re.fullmatch(r"[1-9][0-9]{0,4}", value):
        raise SetupError(f"{name} must be a whole number of days from 1 to 99999, not {value!r}.")
    return int(value) if value else None


def log_level(name: str) -> str:
    value = text(name, "info")
    if value.lower() not in {"debug", "info", "warning", "error"}:
        raise SetupError(f"{name} must be debug, info, warning or error, not {value!r}.")
    return value.upper()


def origin(name: str) -> str:
    """An address as a browser writes it in `Origin`: lower case, with no path and no default port."""
    value = text(name)
    if not value:
        return ""
    refusal = SetupError(f"{name} must be an address with no path, like https://example.com, not {value!r}.")
    try:
        url = urlsplit(value)
        host, port = host_of(value), url.port
    except ValueError:
        raise refusal from None
    extras = url.path.strip("/") or url.query or url.fragment or url.username
    if url.scheme not in _DEFAULT_PORTS or not _HOST.fullmatch(host) or extras:
        raise refusal
    suffix = "" if port in {None, _DEFAULT_PORTS[url.scheme]} else f":{port}"
    return f"{url.scheme}://{host}{suffix}"


def host_of(url: str) -> str:
    host = urlsplit(url).hostname or ""
    return f"[{host}]" if ":" in host else host.encode("idna").decode()


def hosts(name: str) -> list[str]:
    values = _items(text(name).lower())
    for value in values:
        if value != "*" and not _HOST.fullmatch(value):
            raise SetupError(f"{name} must list host names with no scheme or port, not {value!r}.")
    return values


def networks(name: str, default: str) -> list[Network]:
    value = text(name, default)
    try:
        return [ipaddress.ip_network(item, strict=False) for item in _items(value) if item != "none"]
    except ValueError:
        raise SetupError(f"{name} must list addresses or networks like 10.0.0.0/8, not {value!r}.") from None


def secret(name: str, min_length: int) -> str:
    value = text(name)
    if value and len(value) < min_length:
        raise SetupError(f"{name} must be at least {min_length} characters long.")
    return value


# The two URLs below may hold passwords, so their refusals do not repeat them.


def redis_url(name: str) -> str:
    value = text(name)
    if value:
        try:
            parse_url(value)
        except ValueError:
            raise SetupError(
                f"{name} must look like redis://host:6379/0 or unix:///path/to/socket."
            ) from None
    return value


def database(name: str) -> dict[str, Any] | None:
    value = text(name)
    if not value:
        return None
    refusal = SetupError(f"{name} must look like postgres://user:password@host/name or sqlite:////path/file.")
    try:
        config = dict(dj_database_url.parse(value))
    except ValueError:
        raise refusal from None
    supported = config["ENGINE"] in {"django.db.backends.postgresql", "django.db.backends.sqlite3"}
    if not supported or config["NAME"] in {"", ":memory:"}:
        raise refusal
    return config


def _items(value: str) -> list[str]:
    return value.replace(",", " ").split()
