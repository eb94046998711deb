import asyncio
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import connections

MAX_REQUESTS_AT_ONCE = 16


class PageHandler(ASGIHandler):
    """Django gives each request a thread, and so a database connection. This bounds them and closes them."""

    def __init__(self) -> None:
        super().__init__()
        self._turns = asyncio.Semaphore(MAX_REQUESTS_AT_ONCE)

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        async with self._turns:
            try:
                await super().handle(scope, receive, send)
            finally:
                await sync_to_async(connections.close_all)()
