"""Cuts off uvicorn's clients that stop sending or reading. It would keep them for ever; Daphne does not."""

import contextlib
import os
import socket
import time
from collections.abc import Iterable
from typing import Any, NamedTuple

from blackjack_site.serving import timeouts


class Wait(NamedTuple):
    """It compares equal for as long as the client makes no progress."""

    allowed_seconds: float
    progress: object = None


class StalledConnections:
    def __init__(self) -> None:
        self._waits: dict[Any, tuple[Wait, float]] = {}

    def cut_off(self, connections: Iterable[Any]) -> None:
        """Call this every few seconds with uvicorn's protocol objects."""
        now, before = time.monotonic(), self._waits
        self._waits = {}
        for connection in connections:
            if wait := _wait_of(connection):
                earlier, since = before.get(connection, (None, now))
                self._waits[connection] = (wait, since if wait == earlier else now)
        for connection, (wait, since) in self._waits.items():
            if now - since > wait.allowed_seconds:
                _reset(connection.transport)


def _wait_of(connection: Any) -> Wait | None:
    unread_bytes = connection.transport.get_write_buffer_size()
    if connection.transport.is_closing():
        return Wait(timeouts.CLOSING_SECONDS, unread_bytes)
    if unread_bytes:
        return Wait(timeouts.IDLE_HTTP_SECONDS, unread_bytes)
    if not hasattr(connection, "cycle"):  # It is a WebSocket, whose consumer minds its silence.
        return None
    request = connection.cycle
    is_answering = request and not (request.response_complete or request.more_body)
    return None if is_answering else Wait(timeouts.IDLE_HTTP_SECONDS, request)


def _reset(transport: Any) -> None:
    """Once a transport is closing, uvloop ignores `abort` and waits until all has been read."""
    if ours := transport.get_extra_info("socket"):
        with contextlib.suppress(OSError), socket.socket(fileno=os.dup(ours.fileno())) as copy:
            copy.shutdown(socket.SHUT_RDWR)
    transport.abort()
