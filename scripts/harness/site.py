"""The real launcher, on a free loopback port with a throwaway data folder.

with Site(workers=2) as site:
    ...  # site.url answers
"""

import atexit
import contextlib
import functools
import shutil
import signal
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

import psutil

from blackjack_site import folders
from harness import processes
from harness.processes import free_port, wait_for
from harness.servers import PostgresServer, RedisServer, require_redis

__all__ = ["ROOT", "PostgresServer", "RedisServer", "Site", "free_port", "wait_for"]

ROOT = Path(__file__).resolve().parents[2]
MANAGE = (sys.executable, str(ROOT / "manage.py"))
READY = "Ctrl-C stops it."

_CREATE_ADMIN = """
import sys
from django.contrib.auth.models import User
name, password = sys.stdin.read().split("\\n")
user, _ = User.objects.update_or_create(username=name, defaults={"is_staff": True, "is_superuser": True})
user.set_password(password)
user.save()
"""
_PREPARE = "from blackjack_site.launcher import database; database.prepare(); import blackjack_site.asgi"


class Site:
    """A site started by `blackjack serve`. Starting it again reuses its port and data folder.

    `env` may set REDIS_URL, DATABASE_URL or any other setting. When Redis is not installed, `start` raises
    `MissingProgram`, unless `allow_embedded_redis` says that the stand-in, which saves nothing, will do.

    A first start spends most of its time on migrations, the admin's password and static files. So a site
    begins with a copy of those, unless it is given a `data_dir`, a DATABASE_URL or another `command`.
    """

    def __init__(
        self,
        *,
        workers: int = 1,
        server: str = "daphne",
        env: Mapping[str, str] | None = None,
        rate_limits: bool = False,
        allow_embedded_redis: bool = False,
        data_dir: Path | None = None,
        flags: Sequence[str] = (),
        command: Sequence[str] = MANAGE,
    ) -> None:
        self._scratch = Path(tempfile.mkdtemp(prefix="blackjack-site-")).resolve()
        self.data_dir = data_dir or self._scratch / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {
            **processes.clean_environment(),
            "BLACKJACK_DATA_DIR": str(self.data_dir),
            "BLACKJACK_RATE_LIMITS": "on" if rate_limits else "off",
            **(env or {}),
        }
        self._allow_embedded_redis = allow_embedded_redis
        self._command = command
        self._starts_prepared = not (data_dir or self.env.get("DATABASE_URL")) and command == MANAGE
        self._flags = ["--port", str(self.port), "--workers", str(workers), "--server", server, *flags]
        self._log_path = self._scratch / "log"
        self._final_log = ""
        self._process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.stop()
        self._final_log = self.log
        shutil.rmtree(self._scratch)

    @property
    def redis_url(self) -> str:
        return self.env.get("REDIS_URL") or folders.redis_url(self.data_dir.resolve())

    @property
    def log(self) -> str:
        """Everything printed so far, across restarts."""
        return self._log_path.read_text(errors="replace") if self._log_path.exists() else self._final_log

    @property
    def pid(self) -> int:
        """The launcher's process id."""
        assert self._process, "The site is not running."
        return self._process.pid

    @property
    def worker_pids(self) -> list[int]:
        return self._children_named("blackjack_site.serving.worker")

    @property
    def redis_pid(self) -> int | None:
        """None if the site uses REDIS_URL, or if its Redis has died and has not been restarted yet."""
        found = self._children_named("redis-server", "valkey-server", "embedded_redis")
        return found[0] if found else None

    def start(self) -> None:
        names_its_redis = self.env.get("REDIS_URL") or self.env.get("BLACKJACK_REDIS_SERVER")
        if not (names_its_redis or self._allow_embedded_redis):
            require_redis()
        if self._starts_prepared and not self.data_dir.exists():
            self.data_dir.mkdir(mode=0o700)
            shutil.copy(_prepared_folder() / "db.sqlite3", self.data_dir)
            shutil.copytree(_prepared_folder() / "static", self.data_dir / "static")
        starts = self.log.count(READY)
        with self._log_path.open("ab") as log:
            process = self._process = subprocess.Popen(
                [*self._command, "serve", *self._flags],
                env=self.env,
                cwd=self._scratch,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        wait_for(lambda: process.poll() is not None or self.log.count(READY) > starts, "the site", 150)
        if process.poll() is not None:
            raise RuntimeError(f"The site did not start:\n{self.log}")

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int | None:
        """Signals the launcher alone, waits until all it started is gone, and returns its exit status."""
        if not self._process:
            return None
        everyone = processes.family(self.pid)
        status = self.signal_launcher(how)
        processes.wait_until_gone(everyone)
        return status

    def signal_launcher(self, how: signal.Signals) -> int:
        """Like `stop`, but does not wait for the launcher's child processes to end."""
        assert self._process, "The site is not running."
        self._process.send_signal(how)
        status = self._process.wait(60)
        self._process = None
        return status

    def kill(self) -> None:
        """kill -9 of the launcher, the workers and its Redis, with no chance for any to react."""
        processes.signal_all(processes.family(self.pid), signal.SIGSTOP)
        processes.signal_all(processes.family(self.pid)[1:], signal.SIGKILL)
        self.stop(signal.SIGKILL)

    def restart(self) -> None:
        self.stop()
        self.start()

    def is_healthy(self) -> bool:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            direct.open(f"{self.url}/healthz", timeout=10).close()
        except OSError:
            return False
        return True

    def wait_until_healthy(self) -> None:
        wait_for(self.is_healthy, "/healthz")

    def manage(
        self, *arguments: str, check: bool = True, stdin: str = ""
    ) -> subprocess.CompletedProcess[str]:
        """Runs a management command with this site's settings."""
        result = subprocess.run(
            [*self._command, *arguments],
            env=self.env,
            cwd=self._scratch,
            input=stdin,
            capture_output=True,
            text=True,
            check=False,
        )
        if check and result.returncode:
            raise RuntimeError(f"{' '.join(arguments)} failed:\n{result.stdout}{result.stderr}")
        return result

    def create_admin(self, name: str = "operator", password: str = "a long test password") -> tuple[str, str]:
        """Makes or resets a superuser, and returns the name and password."""
        self.manage("shell", "--no-imports", "--command", _CREATE_ADMIN, stdin=f"{name}\n{password}")
        return name, password

    def _children_named(self, *names: str) -> list[int]:
        found = []
        for child in psutil.Process(self.pid).children():
            with contextlib.suppress(psutil.NoSuchProcess):
                if any(name in " ".join(child.cmdline()) for name in names):
                    found.append(child.pid)
        return sorted(found)


@functools.cache
def _prepared_folder() -> Path:
    site = Site()
    atexit.register(site.close)
    site.manage("shell", "--no-imports", "--command", _PREPARE)
    return site.data_dir
