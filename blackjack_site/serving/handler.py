import asyncio
import contextlib
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import connections

MAX_REQUESTS_AT_ONCE = 16
HEALTH_PATH = "/healthz"


class PageHandler(ASGIHandler):
    """Django gives each request a thread, and so a database connection.

    This limits how many run at once, and closes each one's connection.
    """

    def __init__(self) -> None:
        super().__init__()
        self._turns = asyncio.Semaphore(MAX_REQUESTS_AT_ONCE)

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        # Pages that wait for a slow database must not make the whole server look dead.
        async with contextlib.nullcontext() if scope["path"] == HEALTH_PATH else self._turns:
            try:
                await super().handle(scope, receive, send)
            finally:
                await sync_to_async(connections.close_all)()
