import asyncio
import contextlib
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import connections

from blackjack_site.serving import downloads
from tables.views.downloads import NO_TURN_TO_DOWNLOAD

MAX_REQUESTS_AT_ONCE = 16
HEALTH_PATH = "/healthz"


class PageHandler(ASGIHandler):
    """Django gives each request a thread, and so a database connection.

    This limits how many run at once, and closes each one's connection.
    """

    def __init__(self) -> None:
        super().__init__()
        self._turns = asyncio.Semaphore(MAX_REQUESTS_AT_ONCE)
        self._downloads = downloads.Downloads()

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        if downloads.PATH.fullmatch(scope["path"]):
            if await self._downloads.run(scope, lambda: self._answer(scope, receive, send)):
                return
            scope = {**scope, NO_TURN_TO_DOWNLOAD: True}  # The view then explains, in the visitor's language.
        # Pages that wait for a slow database must not make the whole server look dead.
        async with contextlib.nullcontext() if scope["path"] == HEALTH_PATH else self._turns:
            await self._answer(scope, receive, send)

    async def _answer(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().handle(scope, receive, send)
        finally:
            await sync_to_async(connections.close_all)()
