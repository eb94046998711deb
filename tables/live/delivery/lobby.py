"""Sends the list of open tables to this process's lobby sockets. One database query serves them all."""

import time
from collections.abc import Callable

from msgspec import json

from tables.live.concurrency.database_thread import DatabaseThread
from tables.models import Table

REFRESH_SECONDS = 0.25
# The message that announces a change can be lost in an outage, so the list is also reread this often.
STALE_SECONDS = 15

Listener = Callable[[str], None]


class Lobby:
    def __init__(self, thread: DatabaseThread) -> None:
        self._thread = thread
        self._sent: dict[Listener, str | None] = {}
        self._message = ""
        self._fresh_until = 0.0

    async def join(self, listener: Listener) -> None:
        self._sent[listener] = None
        await self.refresh()

    def leave(self, listener: Listener) -> None:
        self._sent.pop(listener, None)

    def note_change(self) -> None:
        self._fresh_until = 0.0

    async def refresh(self) -> None:
        if self._sent and time.monotonic() > self._fresh_until:
            self._fresh_until = time.monotonic() + STALE_SECONDS
            try:
                self._message = await self._thread.run(_read)
            except BaseException:
                self.note_change()
                raise
        for listener, sent in self._sent.items():
            if self._message and sent != self._message:
                self._sent[listener] = self._message
                listener(self._message)


def _read() -> str:
    return json.encode(
        {"type": "lobby", "tables": [table.summary() for table in Table.objects.in_lobby()]}
    ).decode()
