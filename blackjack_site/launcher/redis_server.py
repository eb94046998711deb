"""Finds or starts Redis: REDIS_URL, else an installed server, else a stand-in that keeps nothing."""

import contextlib
import os
import shutil
import stat
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import redis
from django.conf import settings
from redis.backoff import NoBackoff
from redis.retry import Retry

from blackjack_site import folders, locks
from blackjack_site.errors import SetupError, first_line
from blackjack_site.launcher import children
from tables.live.redis_access import probe

EMBEDDED = "embedded"
START_PATIENCE_SECONDS = 120
REPAIR_SCRIPT = Path(__file__).with_name("repair_redis.sh")


@dataclass(frozen=True)
class RunningRedis:
    description: str
    child: children.Child | None = None


def connect() -> redis.Redis:
    return redis.Redis.from_url(
        settings.REDIS_URL, socket_connect_timeout=2, socket_timeout=5, retry=Retry(NoBackoff(), 0)
    )


def why_unreachable() -> str | None:
    try:
        with connect() as client:
            client.ping()
    except redis.RedisError as error:
        return first_line(error)
    return None


@contextlib.contextmanager
def running() -> Iterator[RunningRedis]:
    if settings.REDIS_IS_EXTERNAL:
        yield _external()
        return
    folder: Path = settings.DATA_DIR / "redis"
    socket_path = folders.redis_socket(settings.DATA_DIR)
    command, description = _choose(folder, socket_path)
    _make_private(folder)
    _make_private(socket_path.parent)
    in_use = f"Another server is using {settings.DATA_DIR}. Stop it, or set BLACKJACK_DATA_DIR."
    # Redis inherits the second lock, so the Redis of a killed launcher finishes writing before ours reads.
    with (
        locks.claim(folder / "owner.lock", in_use),
        locks.claim(folder / "files.lock", in_use, wait_seconds=15) as files_lock,
    ):
        child = children.Child("Redis", command, inherit=[files_lock.fileno()])
        try:
            _wait_until_ready(child, folder)
            yield RunningRedis(description, child)
        finally:
            children.stop([child])


def _external() -> RunningRedis:
    url = urlsplit(settings.REDIS_URL)
    address = f"{url.scheme}://{url.netloc.rpartition('@')[2]}{url.path}"
    if reason := why_unreachable():
        raise SetupError(f"Cannot reach Redis at {address} (REDIS_URL): {reason}")
    try:
        with connect() as client:
            client.execute_command(*probe.COMMAND)
    except redis.RedisError as error:
        raise SetupError(f"Cannot use Redis at {address} (REDIS_URL): {probe.explain(error)}") from None
    return RunningRedis(f"{address} (REDIS_URL){_durability_warning()}")


def _durability_warning() -> str:
    try:
        with connect() as client:
            config = client.config_get("append*") | client.config_get("aof-load-truncated")
    except redis.RedisError:
        return ""  # Hosted services often forbid CONFIG.
    if (config.get("appendonly"), config.get("appendfsync")) != ("yes", "always"):
        return ". Without `appendonly yes` and `appendfsync always`, a crash of Redis can lose recent play."
    if config.get("aof-load-truncated") == "yes":
        return ". Without `aof-load-truncated no`, a power cut can damage a table: see docs/durability.md."
    return ""


def _choose(folder: Path, socket_path: Path) -> tuple[list[str], str]:
    wanted = settings.REDIS_SERVER
    program = (
        shutil.which(wanted) if wanted else shutil.which("redis-server") or shutil.which("valkey-server")
    )
    if wanted == EMBEDDED or not (wanted or program):
        return children.python_module("blackjack_site.launcher.embedded_redis", str(socket_path)), (
            "an embedded stand-in, so a restart voids the round in play (stacks are kept). "
            "For the real one: `sudo apt install redis-server` or `brew install redis`."
        )
    if not program:
        raise SetupError(f"BLACKJACK_REDIS_SERVER must be a program or `{EMBEDDED}`, not {wanted!r}.")
    options = {
        "port": "0",
        "unixsocket": str(socket_path),
        "unixsocketperm": "600",
        "dir": str(folder),
        "logfile": "log",
        "loglevel": "warning",
        "save": "",
        "appendonly": "yes",
        "appendfsync": "always",
        "latency-monitor-threshold": "50",
        "aof-load-truncated": "no",
    }
    arguments = [part for name, value in options.items() for part in (f"--{name}", value)]
    repair = ["/bin/sh", str(REPAIR_SCRIPT), _checker_for(program), str(folder)]
    return [*repair, program, *arguments], f"{program}, saving every action"


def _checker_for(program: str) -> str:
    """The one installed beside the server is of the same version."""
    name = "valkey-check-aof" if "valkey" in Path(program).name else "redis-check-aof"
    return shutil.which(name, path=Path(program).parent) or name


def _make_private(folder: Path) -> None:
    folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    if not stat.S_ISDIR(status.st_mode) or status.st_uid != os.getuid():
        raise SetupError(f"{folder} must be a folder that belongs to this user.")
    folder.chmod(0o700)


def _wait_until_ready(child: children.Child, folder: Path) -> None:
    deadline = time.monotonic() + START_PATIENCE_SECONDS
    while why_unreachable():
        if not child.is_running or time.monotonic() > deadline:
            raise SetupError(f"Redis did not start. See the lines above and {folder / 'log'}.")
        time.sleep(0.05)
