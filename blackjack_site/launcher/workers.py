"""A server process, which is replaced when it freezes as well as when it dies."""

import contextlib
import logging
import os
import socket
import time

from blackjack_site.launcher import children
from blackjack_site.serving import heartbeat, timeouts

logger = logging.getLogger(__name__)

START_PATIENCE_SECONDS = 120
# A longer gap between two checks means that the launcher was not running either, as in a suspended machine.
LONGEST_COUNTED_GAP_SECONDS = 1


class Worker(children.Child):
    def __init__(self, name: str, server: str, listener: socket.socket) -> None:
        self._beats, beating_end = os.pipe()
        for descriptor in (self._beats, beating_end):
            os.set_blocking(descriptor, False)
        self._checked_at = time.monotonic()
        self._seconds_left: float = START_PATIENCE_SECONDS
        command = children.python_module("blackjack_site.serving.worker", server, str(listener.fileno()))
        super().__init__(
            name,
            command,
            inherit=[listener.fileno(), beating_end],
            env={heartbeat.VARIABLE: str(beating_end)},
        )

    def revive(self) -> None:
        now = time.monotonic()
        self._seconds_left -= min(now - self._checked_at, LONGEST_COUNTED_GAP_SECONDS)
        self._checked_at = now
        with contextlib.suppress(BlockingIOError):
            os.read(self._beats, 1 << 16)
            self._seconds_left = timeouts.FROZEN_SECONDS
        if self.is_running and self._seconds_left < 0:
            logger.warning("%s has stopped responding and is being replaced.", self.name)
            self.kill()
        if not self.is_running:
            self._seconds_left = START_PATIENCE_SECONDS
        super().revive()
