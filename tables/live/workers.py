"""Each process holds a lease. When one runs out, the others take its sockets off the tables."""

from collections import Counter
from contextlib import suppress

from redis.asyncio import Redis

from tables.engine.commands import SetSockets
from tables.live import keys
from tables.live.clock import now_ms
from tables.live.coordinator import Coordinator
from tables.live.errors import NoSuchTable
from tables.live.rooms import Rooms

RENEW_SECONDS = 2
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
        """Also adds this process's counters to the site's, since it is writing anyway."""
        moment_ms, counted = now_ms(), self.counters.copy()
        self.counters.clear()
        pipeline = self._redis.pipeline(transaction=False)
        pipeline.zadd(keys.WORKERS, {self._worker: moment_ms + LEASE_MS})
        for name, count in counted.items():
            pipeline.hincrby(keys.COUNTERS, name, count)
        was_forgotten, *_ = await pipeline.execute()
        if was_forgotten and self._renewed_ms:
            # Redis was emptied, or another worker took us for dead.
            self._rooms.resynchronise()
        if moment_ms - self._renewed_ms > LEASE_MS / 2:
            self._unbroken_since_ms = moment_ms
        self._renewed_ms = moment_ms

    async def bury_the_dead(self) -> None:
        moment_ms = now_ms()
        if not self._unbroken_since_ms + LEASE_MS / 2 < moment_ms < self._renewed_ms + LEASE_MS / 2:
            return  # After an outage, everyone's lease has run out; give them time to renew.
        for worker in await self._redis.execute_command("ZRANGEBYSCORE", keys.WORKERS, "-inf", moment_ms):
            await self._bury(worker.decode())

    async def _bury(self, worker: str) -> None:
        tables = keys.worker_tables(worker)
        while code := await self._redis.execute_command("SRANDMEMBER", tables):
            with suppress(NoSuchTable):
                await self._coordinator.submit(code.decode(), SetSockets(worker, {}))
            await self._redis.srem(tables, code)
        await self._redis.zrem(keys.WORKERS, worker)
