"""One socket's unsent messages."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

AsgiMessage = dict[str, Any]


class Outbox:
    """Sends in order from a task of its own, so a client that stops reading holds up nobody else."""

    def __init__(self, send: Callable[[Any], Awaitable[None]]) -> None:
        self.is_closed = False
        self._unsent: deque[AsgiMessage] = deque()
        self._send = send
        self._wake_up: asyncio.Future[None] | None = None
        self._writer: asyncio.Task[None] | None = None

    def put(self, message: AsgiMessage) -> None:
        if not self.is_closed:
            self._unsent.append(message)
            if self._writer is None:
                self._writer = asyncio.create_task(self._write())
            elif self._wake_up and not self._wake_up.done():
                self._wake_up.set_result(None)

    def drop_backlog(self, limit: int) -> bool:
        """Forget the queued messages if there are that many, and say so."""
        if len(self._unsent) < limit or self.is_closed:
            return False
        self._unsent.clear()
        return True

    def close(self, code: int) -> None:
        """Close the socket once the queued messages have gone. Later messages are ignored."""
        self.put({"type": "websocket.close", "code": int(code)})
        self.is_closed = True

    def discard(self) -> None:
        """The socket is gone, so stop sending."""
        self.is_closed = True
        if self._writer:
            self._writer.cancel()
            self._writer = None  # Its traceback refers back to us, which only a full collection would undo.

    async def _write(self) -> None:
        """Runs until the socket is gone. Waking one task costs less than starting one for each message."""
        loop = asyncio.get_running_loop()
        try:
            while True:
                while self._unsent:
                    await self._send(self._unsent.popleft())
                self._wake_up = loop.create_future()
                await self._wake_up
        except Exception:
            # The socket closed while we were sending. Daphne and uvicorn raise different exceptions for that.
            self.is_closed = True
