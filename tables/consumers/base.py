"""What the lobby's and the tables' sockets share: admission, and sending without waiting."""

import asyncio
import logging
from collections import Counter, deque
from contextlib import suppress
from enum import IntEnum
from typing import Any, ClassVar

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from tables import limits
from tables.consumers.handshake import Visitor, visitor_of
from tables.engine.refusal import Refusal
from tables.live import runtime
from tables.live.errors import OUTAGES, NoSuchTable, RateLimited

logger = logging.getLogger(__name__)

CLOSING_SECONDS = 5


class CloseCode(IntEnum):
    NO_PLAYER = 4401
    NO_TABLE = 4404
    UNRESPONSIVE = 4408
    TOO_MANY = 4429
    UNAVAILABLE = 4503


class SiteConsumer(AsyncWebsocketConsumer):
    visitor: Visitor
    _open_by_address: ClassVar[Counter[str]] = Counter()

    def __init__(self) -> None:
        super().__init__()
        self.live = runtime.start()
        self.closing = False
        self._outbox: deque[Any] = deque()
        self._writer: asyncio.Task[None] | None = None
        self._last_call: asyncio.Timeout | None = None

    async def enter(self) -> None:
        """The socket is open. Raise a `Refusal` to close it with the matching code."""

    def exit(self) -> None:
        """The socket is gone. Unlike `disconnect`, this also runs when the server cancels the consumer."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # The stock loop costs a task and a thread hop per message, and a channel per socket. We need none.
        self.scope, self.base_send = scope, send
        await receive()
        visitor = visitor_of(scope)
        if visitor is None:
            await self.close()
            return
        self.visitor = visitor
        self._open_by_address[visitor.address] += 1
        try:
            await self.accept()
            with suppress(TimeoutError):
                async with asyncio.timeout(None) as self._last_call:
                    await self._admit()
                    await self._read(receive)
        finally:
            self.closing = True
            self.exit()
            self._open_by_address[visitor.address] -= 1
            if not self._open_by_address[visitor.address]:
                del self._open_by_address[visitor.address]
            if self._writer:
                self._writer.cancel()

    def post(self, text: str) -> None:
        """Queue a message. A client that does not read then stalls only its own writer."""
        if len(self._outbox) >= limits.UNSENT_MESSAGES:
            self._outbox.clear()
            self.hang_up(CloseCode.UNRESPONSIVE)
        self._queue({"type": "websocket.send", "text": text})

    def hang_up(self, code: CloseCode) -> None:
        """A client that does not read never hears of it, so the consumer ends soon either way."""
        if self._last_call and not self.closing:
            self._last_call.reschedule(self.live.loop.time() + CLOSING_SECONDS)
        self._queue({"type": "websocket.close", "code": int(code)})
        self.closing = True

    async def _read(self, receive: Any) -> None:
        while (message := await receive())["type"] == "websocket.receive":
            if not self.closing:
                await self.receive(message.get("text"))

    async def _admit(self) -> None:
        try:
            if (
                settings.RATE_LIMITS
                and self._open_by_address[self.visitor.address] > limits.SOCKETS_PER_ADDRESS
            ):
                raise RateLimited
            async with self.live.door:
                await self.live.quotas.charge(limits.CONNECTS_PER_ADDRESS, self.visitor.address)
                await self.enter()
        except NoSuchTable:
            self.hang_up(CloseCode.NO_TABLE)
        except RateLimited:
            self.hang_up(CloseCode.TOO_MANY)
        except (Refusal, *OUTAGES):
            self.hang_up(CloseCode.UNAVAILABLE)
        except Exception:
            logger.exception("Could not open a socket on %s", self.scope["path"])
            self.hang_up(CloseCode.UNAVAILABLE)

    def _queue(self, message: dict[str, Any]) -> None:
        if not self.closing:
            self._outbox.append(message)
            if self._writer is None:
                self._writer = asyncio.create_task(self._write())

    async def _write(self) -> None:
        try:
            while self._outbox:
                await self.base_send(self._outbox.popleft())
        except Exception:
            # Each server has its own exception for a socket that closed under us.
            self.closing = True
        self._writer = None
