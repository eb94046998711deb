"""One connection to Redis that all commits share. Each is sent at once, and answers come back in order.

It exists for speed: redis-py's pool, with its locks and timers, takes a seventh of an action's CPU.
"""

import asyncio
import time
from collections import deque

import hiredis
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ResponseError

from tables.live.redis_access.connections import open_connection

# If a caller times out and Redis has answered nothing for this long, the connection is replaced.
SILENCE_SECONDS = 1


class CommitConnection:
    """Callers must set their own timeout. A command is never retried, because it may have taken effect."""

    def __init__(self) -> None:
        self._connecting = asyncio.Lock()
        self._connection: AbstractConnection | None = None
        self._reader: asyncio.Task[None] | None = None
        self._waiting: deque[asyncio.Future[object]] = deque()
        self._heard_at = 0.0

    async def call(self, *command: bytes | str | int) -> object:
        connection = self._connection or await self._connect()
        if not connection.is_connected:
            # redis-py would reconnect without telling us, and answers would then go to the wrong callers.
            raise ConnectionError("the connection to Redis is closing")
        packed = hiredis.pack_command(command)  # type: ignore[arg-type]  # its stub allows only one item
        answer, sent_at = asyncio.get_running_loop().create_future(), time.monotonic()
        self._waiting.append(answer)
        try:
            await connection.send_packed_command(packed, check_health=False)
            return await answer
        except asyncio.CancelledError:
            if (
                self._heard_at < sent_at < time.monotonic() - SILENCE_SECONDS
                and self._connection is connection
            ):
                self._abandon()
            raise
        finally:
            answer.cancel()

    async def close(self) -> None:
        if self._reader:
            self._abandon()
            await asyncio.wait([self._reader])

    async def _connect(self) -> AbstractConnection:
        async with self._connecting:
            if self._connection is None:
                await self.close()
                self._connection = await open_connection()
                self._reader = asyncio.create_task(self._read(self._connection))
            return self._connection

    def _abandon(self) -> None:
        if self._connection and self._reader:
            self._reader.cancel()

    async def _read(self, connection: AbstractConnection) -> None:
        try:
            while True:
                try:
                    reply = await connection.read_response()
                except ResponseError as error:
                    reply = error
                self._heard_at = time.monotonic()
                _settle(self._waiting.popleft(), reply)
        except Exception:
            return  # The `finally` clause gives every waiting caller an error.
        finally:
            self._connection = None
            while self._waiting:
                _settle(self._waiting.popleft(), ConnectionError("the connection to Redis was lost"))
            await connection.disconnect(nowait=True)


def _settle(answer: asyncio.Future[object], reply: object) -> None:
    if answer.done():
        return
    if isinstance(reply, Exception):
        answer.set_exception(reply)
    else:
        answer.set_result(reply)
