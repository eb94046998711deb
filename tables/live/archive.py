"""What the database knows of a table, for checking its live state or waking it."""

import asyncio
import time

from django.db import connection, transaction

from tables.engine.records import Checkpoint
from tables.live.database import DatabaseThread
from tables.live.errors import OUTAGES, NoSuchTable
from tables.models import Table

PATIENCE_SECONDS = 0.75
RETRY_SECONDS = 5


class Archive:
    def __init__(self, thread: DatabaseThread) -> None:
        self._thread = thread
        self._retry_at = 0.0

    @property
    def seems_up(self) -> bool:
        return time.monotonic() >= self._retry_at

    async def recorded_version(self, code: str) -> int | None:
        """None while the database is down, so that play goes on without waiting for it."""
        if not self.seems_up:
            return None
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await self._thread.run(_recorded_version, code)
        except OUTAGES:
            self._retry_at = time.monotonic() + RETRY_SECONDS
            return None

    async def checkpoint(self, code: str) -> Checkpoint:
        return await self._thread.run(_checkpoint, code)

    async def is_reachable(self) -> bool:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self._thread.run(lambda: connection.ensure_connection())  # noqa: PLW0108 (per thread)
        except OUTAGES:
            return False
        return True


def _recorded_version(code: str) -> int:
    versions = list(Table.objects.filter(code=code).values_list("recorded_version", flat=True))
    if not versions:
        raise NoSuchTable
    return versions[0]


def _checkpoint(code: str) -> Checkpoint:
    # The lock waits out a batch that a recorder took from Redis just before Redis lost it.
    with transaction.atomic():
        table = Table.objects.select_for_update().filter(code=code).first()
    if table is None:
        raise NoSuchTable
    return table.checkpoint
