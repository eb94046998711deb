"""Daphne's WebSocket, with a cheaper way to send and a limit on what it holds for a client."""

import logging
import struct
from typing import Any

from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet.defer import Deferred

logger = logging.getLogger(__name__)

FINAL_TEXT_FRAME = 0x81
FINAL_BINARY_FRAME = 0x82


class DirectSocket(WebSocketProtocol):  # type: ignore[misc]
    # Daphne looks a socket up twice for each message that it sends, with a hash that is written in Python.
    __hash__ = object.__hash__

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:  # noqa: N802
        """Writes to the kernel at once if nothing is queued ahead.

        Daphne's version formats a debug line and registers with the selector for every message, which costs
        much more CPU (docs/performance.md has the figures). It would also apply the size limit that is meant
        for clients' messages to the server's own.
        """
        if self.state != self.STATE_OPEN:
            return
        payload = content.encode() if isinstance(content, str) else content
        frame = _header(FINAL_BINARY_FRAME if binary else FINAL_TEXT_FRAME, len(payload)) + payload
        transport = self.transport
        if transport.connected and not unsent_bytes(transport):
            sent = transport.writeSomeData(frame)
            # If the connection is lost, this returns an exception instead of a count. The whole frame then
            # goes to `transport.write`, and Twisted handles the loss in its usual way.
            frame = frame[sent:] if isinstance(sent, int) else frame
        if frame:
            transport.write(frame)

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        """Autobahn's version first formats a debug line, in colour, whether or not it will be logged."""
        self._dataReceived(data)

    def connectionLost(self, reason: Any) -> None:  # noqa: N802
        """Also undoes a reference cycle, so that the memory is free without a full garbage collection."""
        super().connectionLost(reason)
        self.is_closed: Deferred[object] = Deferred()  # The one that has just fired holds this socket.

    def check_timeouts(self) -> None:
        """Also drops a client that has stopped reading, for which Daphne would buffer without limit."""
        if (
            unsent_bytes(self.transport) > settings.MAX_UNSENT_SOCKET_BYTES
            and self.state != self.STATE_CLOSED
        ):
            logger.warning("Dropped a socket on %s that stopped reading.", self.path.decode())
            self.dropConnection(abort=True)
        else:
            super().check_timeouts()


def unsent_bytes(transport: Any) -> int:
    """How much Twisted has buffered for a connection and not yet given to the kernel."""
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)


def _header(kind: int, length: int) -> bytes:
    """RFC 6455, section 5.2. A server's frames are not masked."""
    if length < 126:
        return struct.pack("!BB", kind, length)
    if length < 2**16:
        return struct.pack("!BBH", kind, 126, length)
    return struct.pack("!BBQ", kind, 127, length)
