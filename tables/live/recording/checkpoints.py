"""What the database knows of a table, for checking its live state or waking it."""

import asyncio

from django.db import connection, transaction

from tables.engine.records import Checkpoint
from tables.live.concurrency.database_thread import DatabaseThread
from tables.live.errors import OUTAGES, NoSuchTable
from tables.models import Table

TIMEOUT_SECONDS = 1.5
WATCH_SECONDS = 1


class Checkpoints:
    def __init__(self, thread: DatabaseThread) -> None:
        self._thread = thread
        self.seems_up = True

    async def recorded_version(self, code: str) -> int | None:
        """None while the database is down, so that play goes on without waiting for it."""
        if not self.seems_up:
            return None
        jobs_done = self._thread.jobs_done
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                return await self._thread.run(_recorded_version, code)
        except OUTAGES:
            if self._thread.jobs_done > jobs_done:
                # Other queries finished meanwhile, so the database is only busy. Fail instead of skipping the
                # check, which is what stops play resuming from an old Redis snapshot.
                raise
            self.seems_up = False
            return None

    async def checkpoint(self, code: str) -> Checkpoint:
        return await self._thread.run(_checkpoint, code)

    async def is_reachable(self) -> bool:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await self._thread.run(_ping)
        except OUTAGES:
            return False
        return True

    async def watch(self) -> None:
        """Notices the database's return, so that no command has to wait to find out."""
        if not self.seems_up:
            self.seems_up = await self.is_reachable()


def _ping() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")


def _recorded_version(code: str) -> int:
    versions = list(Table.objects.filter(code=code).values_list("recorded_version", flat=True))
    if not versions:
        raise NoSuchTable
    return versions[0]


def _checkpoint(code: str) -> Checkpoint:
    # A recorder may still be writing records that it read just before Redis lost them. The lock waits for it.
    with transaction.atomic():
        table = Table.objects.select_for_update().filter(code=code).first()
    if table is None:
        raise NoSuchTable
    return table.checkpoint
