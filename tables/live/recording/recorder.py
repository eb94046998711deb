"""Moves records from Redis to the database, in order. Each leaves Redis only after the database has it."""

import asyncio

from redis.asyncio import Redis

from tables.live.concurrency.database_thread import DatabaseThread
from tables.live.delivery import channel_layer
from tables.live.recording import batches
from tables.live.redis_access import inspection, keys
from tables.live.redis_access.connections import new_thread_client, script

POLL_SECONDS = 0.3
BUSY_RECORDS = 10
BUSY_WAIT_SECONDS = 0.7
BATCH_RECORDS = 250
LEASE_MS = 1500
_KEYS = [keys.RECORDS, keys.QUEUED, keys.RECORDER]


class Recorder:
    def __init__(self, worker: str, redis: Redis, thread: DatabaseThread) -> None:
        self._worker = worker
        self._redis = redis
        self._thread = thread
        # A batch may outlast the event loop when the server stops, so its thread has a client of its own.
        self._thread_redis = new_thread_client()
        self._lease = script(redis, "lease_records")
        self._acknowledge = script(redis, "acknowledge")
        self._last_batch_records = 0

    async def record_batch(self) -> bool:
        """True if the batch was full, so that more is likely waiting."""
        self._last_batch_records = 0
        if not await self._lease(_KEYS, [self._worker, LEASE_MS]):
            return False
        entries = await self._read("-", "+")
        if not entries:
            return False
        last, self._last_batch_records = entries[-1].id, len(entries)

        def still_queued() -> bool:
            return bool(self._thread_redis.xrange(keys.RECORDS, last, last))

        lobby_changed = await self._thread.run(batches.write, entries, still_queued)
        if await self._read(last, last):
            await self._acknowledge(_KEYS, [part for entry in entries for part in (entry.id, entry.code)])
        if lobby_changed:
            await channel_layer.announce_lobby_change()
        return len(entries) == BATCH_RECORDS

    async def keep_up(self) -> bool:
        """As `record_batch`, but a busy site waits for larger batches, which cost less for each record."""
        is_full = await self.record_batch()
        if not is_full and self._last_batch_records >= BUSY_RECORDS:
            await asyncio.sleep(BUSY_WAIT_SECONDS)
        return is_full

    def close(self) -> None:
        self._thread_redis.close()

    async def _read(self, first: str, last: str) -> list[inspection.EncodedRecord]:
        return await inspection.queued_records(self._redis, first, last, BATCH_RECORDS)
