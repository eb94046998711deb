"""Each worker renews a lease in Redis. If one stops, the others remove its sockets from the tables."""

import logging
from collections import Counter

from redis.asyncio import Redis

from tables.engine.commands import OPERATOR, SetSockets
from tables.live.coordinator import Coordinator
from tables.live.delivery.rooms import Rooms
from tables.live.errors import NoSuchTable, Unavailable
from tables.live.redis_access import keys
from tables.live.wall_time import now_ms

logger = logging.getLogger(__name__)

RENEW_SECONDS = 2
OVERDUE_MS = 4000
LEASE_MS = 10_000


class Lease:
    def __init__(self, worker: str, redis: Redis, coordinator: Coordinator, rooms: Rooms) -> None:
        self._worker = worker
        self._redis = redis
        self._coordinator = coordinator
        self._rooms = rooms
        self._renewed_ms = 0
        self._unbroken_since_ms = 0
        self.counters: Counter[str] = Counter()

    async def renew(self) -> None:
        """Also adds this process's metrics counters to the site's totals, to save a round trip."""
        checked_ms, counted = now_ms(), self.counters.copy()
        self.counters.clear()
        pipeline = self._redis.pipeline(transaction=False)
        pipeline.zadd(keys.WORKERS, {self._worker: checked_ms + LEASE_MS})
        for name, count in counted.items():
            pipeline.hincrby(keys.COUNTERS, name, count)
        was_forgotten, *_ = await pipeline.execute()
        if self._renewed_ms and (was_forgotten or now_ms() > self._renewed_ms + LEASE_MS):
            # Redis was emptied, or another worker may have decided that we died and removed our sockets.
            self._rooms.resynchronise()
        if abs(checked_ms - self._renewed_ms) > LEASE_MS / 2:
            self._unbroken_since_ms = checked_ms
        self._renewed_ms = checked_ms

    async def clear_dead_workers(self) -> None:
        checked_ms = now_ms()
        if not self._unbroken_since_ms + LEASE_MS / 2 < checked_ms < self._renewed_ms + LEASE_MS / 2:
            # During and just after an outage every lease has run out, so give workers time to renew.
            return
        for worker in await self._redis.execute_command("ZRANGEBYSCORE", keys.WORKERS, "-inf", checked_ms):
            await self._clear_worker(worker.decode(), checked_ms)

    async def _clear_worker(self, worker: str, checked_ms: int) -> None:
        tables = keys.worker_tables(worker)
        for code in await self._redis.execute_command("SMEMBERS", tables):
            if (await self._redis.zscore(keys.WORKERS, worker) or 0) > checked_ms:
                return  # It has renewed its lease after all, and will restore its own sockets.
            if await self._clear_sockets(code.decode(), worker):
                await self._redis.srem(tables, code)
        if not await self._redis.exists(tables):
            await self._redis.zrem(keys.WORKERS, worker)

    async def _clear_sockets(self, code: str, worker: str) -> bool:
        """False if it must be retried. Never raises, so one broken table does not block the rest."""
        try:
            await self._coordinator.submit(code, SetSockets(worker, {}), OPERATOR)
        except NoSuchTable:
            return True
        except Unavailable:
            return False
        except Exception:
            logger.exception("table=%s could not drop a dead worker's sockets", code)
            return False
        return True
