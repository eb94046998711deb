"""What the lobby's socket and the tables' sockets share: letting a client in, sending to it, and closing."""

import asyncio
import logging
from collections import Counter
from contextlib import suppress
from enum import IntEnum
from typing import Any, ClassVar

from channels.consumer import get_handler_name
from channels.exceptions import DenyConnection
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from tables import limits
from tables.consumers.handshake import Visitor, visitor_of
from tables.consumers.outbox import Outbox
from tables.engine.refusal import Refusal
from tables.live import runtime
from tables.live.errors import OUTAGES, NoSuchTable, RateLimited

logger = logging.getLogger(__name__)

CLOSING_SECONDS = 5


class CloseCode(IntEnum):
    ABNORMAL = 1006  # Never sent. `disconnect` gets it when the socket ended without a closing handshake.
    NO_PLAYER = 4401
    NO_TABLE = 4404
    UNRESPONSIVE = 4408
    TOO_MANY = 4429
    UNAVAILABLE = 4503


class SiteConsumer(AsyncWebsocketConsumer):
    """A Channels consumer whose `disconnect` runs exactly once for every socket that was accepted.

    Subclasses implement `join`, and extend `disconnect` to undo it. They send with `post` and close with
    `hang_up`, because neither of those waits for the client.
    """

    # No channel for each socket. The process has a single one: see `live/delivery/channel_layer.py`.
    channel_layer_alias = ""

    visitor: Visitor
    outbox: Outbox
    _open_by_address: ClassVar[Counter[str]] = Counter()

    def __init__(self) -> None:
        super().__init__()
        self.live = runtime.start()
        self._is_accepted = False
        self._closing_timeout = asyncio.timeout(None)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop, which calls `disconnect` only if the server reports that the socket closed.

        A consumer can also be cancelled, raise, or give up on a client that ignores `hang_up`. Without
        `disconnect` in those cases too, its player would seem to be at the table for ever.
        """
        try:
            with suppress(TimeoutError):
                async with self._closing_timeout:
                    await super().__call__(scope, receive, send)
        finally:
            if self._is_accepted:
                await self.disconnect(CloseCode.ABNORMAL)

    async def dispatch(self, message: Any) -> None:
        """As in Channels, but without switching threads before each message to close database connections.

        Consumers open none: their queries run on a `DatabaseThread`, which looks after its own connection.
        """
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        self.outbox = Outbox(self.base_send)
        visitor = visitor_of(self.scope)
        if visitor is None:
            raise DenyConnection
        self.visitor = visitor
        self._is_accepted = True
        self._open_by_address[visitor.address] += 1
        # Accept before checking anything else: a browser sees our close code only on an accepted socket.
        await self.accept()
        try:
            await self._admit()
        except NoSuchTable:
            self.hang_up(CloseCode.NO_TABLE)
        except RateLimited:
            self.hang_up(CloseCode.TOO_MANY)
        except (Refusal, *OUTAGES):
            self.hang_up(CloseCode.UNAVAILABLE)
        except Exception:
            logger.exception("Could not open a socket on %s", self.scope["path"])
            self.hang_up(CloseCode.UNAVAILABLE)

    async def join(self) -> None:
        """Start sending to a client that was let in. Raise a `Refusal` to close with the matching code."""

    async def disconnect(self, code: int) -> None:
        self.outbox.discard()
        if self._is_accepted:
            self._is_accepted = False
            self._open_by_address[self.visitor.address] -= 1
            if not self._open_by_address[self.visitor.address]:
                del self._open_by_address[self.visitor.address]

    def post(self, text: str) -> None:
        """Send a message without waiting. A client that lets too many pile up is disconnected."""
        if self.outbox.drop_backlog(limits.UNSENT_MESSAGES):
            self.hang_up(CloseCode.UNRESPONSIVE)
        self.outbox.put({"type": "websocket.send", "text": text})

    def hang_up(self, code: CloseCode) -> None:
        """Close the socket after the messages that are already queued."""
        if not self.outbox.is_closed:
            # A client that has stopped reading never answers the close, so stop waiting for it after a while.
            self._closing_timeout.reschedule(self.live.loop.time() + CLOSING_SECONDS)
            self.outbox.close(code)

    async def _admit(self) -> None:
        address = self.visitor.address
        if settings.RATE_LIMITS and self._open_by_address[address] > limits.SOCKETS_PER_ADDRESS:
            raise RateLimited
        async with self.live.admissions:
            await self.live.quotas.charge(limits.CONNECTS_PER_ADDRESS, address)
            await self.join()
