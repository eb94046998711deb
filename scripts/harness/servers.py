"""Throwaway Redis and PostgreSQL servers on loopback, which can be stopped, killed and frozen."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import psycopg
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from blackjack_site import launcher
from harness.processes import family, free_port, signal_all, wait_for, wait_until_gone

INSTALL_POSTGRES = "PostgreSQL is not installed (`apt install postgresql` or `brew install postgresql`)."
INSTALL_REDIS = "Redis is not installed (`apt install redis-server` or `brew install redis`)."


class MissingProgram(Exception):
    """A program that a test needs is not installed. The message says how to get it.

    tests/conftest.py reports such a test as skipped, except in CI, where it fails.
    """


def find_redis() -> str | None:
    return shutil.which("redis-server") or shutil.which("valkey-server")


def require_redis() -> str:
    program = find_redis()
    if not program:
        raise MissingProgram(INSTALL_REDIS)
    return program


def find_postgres() -> Path | None:
    """The folder of PostgreSQL's programs, which Debian keeps off the PATH."""
    if initdb := shutil.which("initdb"):
        return Path(initdb).resolve().parent
    installed = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    newest = max(installed, key=lambda path: float(path.parts[-3]), default=None)
    return newest and newest.parent


class Server(ABC):
    """A server process. After `stop` or `kill`, `start` runs it again on the same port and files."""

    stop_signal = signal.SIGTERM

    def __init__(self) -> None:
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="blackjack-server-"))
        self._process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()
        shutil.rmtree(self.folder)

    @property
    def pid(self) -> int:
        assert self._process, "The server is not running."
        return self._process.pid

    def start(self) -> None:
        log = self.folder / "log"
        with log.open("ab") as output:
            process = self._process = self._spawn(stdout=output, stderr=output, cwd=self.folder)
        wait_for(lambda: process.poll() is not None or self._answers(), f"{type(self).__name__} to start")
        if process.poll() is not None:
            raise RuntimeError(f"{type(self).__name__} did not start:\n{log.read_text()}")

    def stop(self) -> None:
        if self._process:
            self.thaw()
            self._process.send_signal(self.stop_signal)
            self._process.wait()
            self._process = None

    def kill(self) -> None:
        if self._process:
            self.freeze()
            processes = family(self.pid)
            signal_all(processes, signal.SIGKILL)
            self._process.wait()
            wait_until_gone(processes)
            self._process = None

    def freeze(self) -> None:
        """Suspends the server, so that its connections stay open but get no answers, until `thaw`."""
        signal_all(family(self.pid), signal.SIGSTOP)

    def thaw(self) -> None:
        signal_all(family(self.pid), signal.SIGCONT)

    @abstractmethod
    def _spawn(self, **options: Any) -> "subprocess.Popen[bytes]": ...

    @abstractmethod
    def _answers(self) -> bool: ...


class RedisServer(Server):
    def __init__(self, *, durable: bool = True, options: Sequence[str] = ()) -> None:
        super().__init__()
        self.durable = durable
        self._options = options
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def client(self) -> redis.Redis:
        return redis.Redis.from_url(self.url, socket_timeout=5, retry=Retry(NoBackoff(), 0))

    def _spawn(self, **options: Any) -> "subprocess.Popen[bytes]":
        durability = ["--appendonly", "yes", "--appendfsync", "always"] if self.durable else []
        address = ["--bind", "127.0.0.1", "--port", str(self.port)]
        return subprocess.Popen(
            [require_redis(), *address, "--save", "", *durability, *self._options], **options
        )

    def _answers(self) -> bool:
        try:
            with self.client() as client:
                return bool(client.ping())
        except redis.RedisError:
            return False


class EmbeddedRedisServer(RedisServer):
    """The stand-in that the launcher uses when Redis is not installed. It saves nothing to disk."""

    def __init__(self) -> None:
        super().__init__(durable=False)
        self._socket_path = self.folder / "socket"
        self.url = f"unix://{self._socket_path}"

    def _spawn(self, **options: Any) -> "subprocess.Popen[bytes]":
        program = Path(launcher.__file__).with_name("embedded_redis.py")
        return subprocess.Popen([sys.executable, "-P", program, self._socket_path], **options)


class PostgresServer(Server):
    stop_signal = signal.SIGINT  # SIGTERM would wait for every client to leave.

    def __init__(self, *, durable: bool = True) -> None:
        super().__init__()
        self.durable = durable
        self.url = self._url("postgres")

    def create_database(self) -> str:
        """Returns the URL of a new, empty database."""
        name = f"blackjack_{secrets.token_hex(4)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, database: str) -> str:
        return f"postgres://postgres@127.0.0.1:{self.port}/{database}"

    def _spawn(self, **options: Any) -> "subprocess.Popen[bytes]":
        programs = find_postgres()
        if not programs:
            raise MissingProgram(INSTALL_POSTGRES)
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "postgres")
            options["user"] = "postgres"
        data = self.folder / "data"
        if not data.exists():
            flags = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
            subprocess.run([programs / "initdb", *flags, data], check=True, **options)
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        durability = [] if self.durable else ["-F"]
        return subprocess.Popen([programs / "postgres", "-D", data, *address, *durability], **options)

    def _answers(self) -> bool:
        try:
            psycopg.connect(self.url, connect_timeout=2).close()
        except psycopg.OperationalError:
            return False
        return True


class PgBouncer(Server):
    """In transaction mode, in front of `postgres`."""

    # SIGTERM may wait for clients to leave, and a test run in the background ignores SIGQUIT.
    stop_signal = signal.SIGKILL

    def __init__(self, postgres: PostgresServer) -> None:
        super().__init__()
        self._postgres = postgres
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"

    def _spawn(self, **options: Any) -> "subprocess.Popen[bytes]":
        program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
        if not program:
            raise MissingProgram("PgBouncer is not installed (`apt install pgbouncer`).")
        if os.geteuid() == 0:
            shutil.chown(self.folder, "postgres")
            options["user"] = "postgres"
        (self.folder / "ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self._postgres.port} user=postgres\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
        )
        return subprocess.Popen([program, "ini"], **options)

    def _answers(self) -> bool:
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", self.port)) == 0
