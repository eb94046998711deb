"""Small database reads that play must not wait long for."""

import asyncio
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from tables.live.concurrency.database_thread import DatabaseThread
from tables.live.errors import OUTAGES, Unavailable

P = ParamSpec("P")
T = TypeVar("T")

TIMEOUT_SECONDS = 2


class QuickReads:
    def __init__(self) -> None:
        self._thread = DatabaseThread("quick reads")
        # Whether the last read worked. Polls keep it current, so a caller with a copy can skip the wait.
        self.database_seems_up = True

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                found = await self._thread.run(work, *args, **kwargs)
        except OUTAGES as error:
            self.database_seems_up = False
            raise Unavailable from error
        self.database_seems_up = True
        return found

    def close(self) -> None:
        self._thread.close()
