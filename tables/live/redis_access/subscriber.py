"""This process's one connection for published frames, with one subscription per table."""

import asyncio
import time
from collections.abc import Callable

from redis.asyncio.connection import AbstractConnection

from tables.live.redis_access import keys
from tables.live.redis_access.connections import TIMEOUT_SECONDS, open_connection

PING_SECONDS = 2
SILENCE_SECONDS = 8
_CODE_START = len(keys.table(""))


class Subscriber:
    """A dropped connection loses its subscriptions and misses frames. `on_connect` must make up for both."""

    def __init__(self, on_message: Callable[[str, bytes], None], on_connect: Callable[[], None]) -> None:
        self._on_message = on_message
        self._on_connect = on_connect
        self._connection: AbstractConnection | None = None
        self._connected = asyncio.Event()
        self._confirmed: dict[str, asyncio.Event] = {}
        self._heard_at = 0.0

    @property
    def is_connected(self) -> bool:
        return self._connected.is_set()

    async def subscribe(self, code: str) -> None:
        """Returns once Redis has confirmed, so that no later commit's frame can be missed."""
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await self._connected.wait()
            confirmed = self._confirmed.setdefault(code, asyncio.Event())
            if not confirmed.is_set():
                await self._send("SUBSCRIBE", keys.table(code))
                await confirmed.wait()

    async def unsubscribe(self, code: str) -> None:
        if self._confirmed.pop(code, None):
            await self._send("UNSUBSCRIBE", keys.table(code))

    async def listen(self) -> None:
        """Runs until the connection fails."""
        connection = await open_connection()
        try:
            # Nothing is published here. `claim.lua` counts its listeners to see when a worker dies.
            await connection.send_command("SUBSCRIBE", keys.WORKERS)
            self._connection, self._heard_at = connection, time.monotonic()
            self._connected.set()
            self._on_connect()
            while connection.is_connected:
                self._receive(await connection.read_response())
        finally:
            self._connected.clear()
            self._connection, self._confirmed = None, {}
            await connection.disconnect(nowait=True)

    async def check_connection(self) -> None:
        """Ping Redis, and reconnect if it has stopped answering. A dead connection gives no other sign."""
        if self._connection and time.monotonic() - self._heard_at > SILENCE_SECONDS:
            await self._connection.disconnect(nowait=True)
        elif self._connection:
            await self._send("PING")

    async def _send(self, *command: str) -> None:
        # redis-py would reconnect without telling us, and the new connection would have no subscriptions.
        if self._connection is None or not self._connection.is_connected:
            raise ConnectionError("the subscriber is not connected")
        await self._connection.send_command(*command)

    def _receive(self, reply: object) -> None:
        self._heard_at = time.monotonic()
        match reply:
            case [b"message", bytes(channel), bytes(message)]:
                self._on_message(channel[_CODE_START:].decode(), message)
            case [b"subscribe", bytes(channel), _]:
                if confirmed := self._confirmed.get(channel[_CODE_START:].decode()):
                    confirmed.set()
