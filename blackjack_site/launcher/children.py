"""Child processes that are started again when they die, and that never outlive the launcher."""

import contextlib
import logging
import os
import shlex
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from blackjack_site import folders

logger = logging.getLogger(__name__)

# The child replaces the shell and leads a process group of its own. A second shell stays behind, reading
# a pipe that only the launcher holds. When that closes, even by kill -9, it ends the group.
# The command travels in a variable so that the second shell does not look like the child in `ps`.
_TETHER = '{ (read -r _ <&3; kill 0) >/dev/null 2>&1 & } 3<&0; eval "exec $TETHERED" </dev/null'

STOP_PATIENCE_SECONDS = 10
SHORT_LIFE_SECONDS = 5
MAX_RESTART_DELAY_SECONDS = 5


def python_module(name: str, *arguments: str) -> list[str]:
    # -P keeps Python from importing some other `tables` package in the working directory.
    return [sys.executable, "-P", "-m", name, *arguments]


def _python_path() -> str:
    checkout = "" if folders.IS_INSTALLED else str(folders.ASSETS)
    return os.pathsep.join(filter(None, [checkout, os.environ.get("PYTHONPATH")]))


class Child:
    def __init__(
        self,
        name: str,
        command: Sequence[str],
        inherit: Sequence[int] = (),
        env: Mapping[str, str] | None = None,
        log: Path | None = None,
    ) -> None:
        """Its output goes to `log`, or else where the launcher's does."""
        self.name = name
        self._inherit = inherit
        line = shlex.join(command) + (f" >>{shlex.quote(str(log))} 2>&1" if log else "")
        self._env = {**os.environ, **(env or {}), "TETHERED": line, "PYTHONPATH": _python_path()}
        self._restart_at: float | None = None
        self._short_lives = 0
        self._start()

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def revive(self) -> None:
        """Call this often. The first restart is immediate; a child that keeps dying waits longer."""
        if self.is_running:
            return
        now = time.monotonic()
        if self._restart_at is None:
            self._cut_tether()
            self._short_lives = self._short_lives + 1 if now - self._started_at < SHORT_LIFE_SECONDS else 0
            self._restart_at = now + min(max(self._short_lives - 1, 0) / 2, MAX_RESTART_DELAY_SECONDS)
            logger.warning(
                "%s (process %d) ended with status %d. Starting it again.",
                self.name,
                self._process.pid,
                self._process.returncode,
            )
        if now >= self._restart_at:
            self._restart_at = None
            self._start()

    def ask_to_stop(self) -> None:
        self._process.terminate()
        self._process.send_signal(signal.SIGCONT)

    def wait_until_stopped(self, deadline: float) -> None:
        try:
            self._process.wait(max(deadline - time.monotonic(), 0))
        except subprocess.TimeoutExpired:
            logger.warning("%s did not stop in time and was killed.", self.name)
            self.kill()
        self._cut_tether()

    def kill(self) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def _start(self) -> None:
        self._started_at = time.monotonic()
        self._process = subprocess.Popen(
            ["/bin/sh", "-c", _TETHER],
            env=self._env,
            stdin=subprocess.PIPE,
            pass_fds=self._inherit,
            start_new_session=True,
        )

    def _cut_tether(self) -> None:
        if self._process.stdin:
            self._process.stdin.close()


def stop(children: Sequence[Child]) -> None:
    deadline = time.monotonic() + STOP_PATIENCE_SECONDS
    for child in children:
        child.ask_to_stop()
    for child in children:
        child.wait_until_stopped(deadline)
