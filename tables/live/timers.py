"""Every worker polls Redis for tables that are due, and submits their timeouts and bots' moves."""

import logging
from contextlib import suppress

from django.conf import settings
from redis.asyncio import Redis

from tables.engine import autoplay
from tables.engine.commands import OPERATOR, Act, AutoAct, Tick
from tables.engine.deadlines import CLOCK_TOLERANCE_MS
from tables.engine.refusal import Refusal
from tables.engine.state import Seat, Table
from tables.live.coach_process import CoachProcess
from tables.live.concurrency.background import Background
from tables.live.coordinator import Coordinator
from tables.live.delivery import presence
from tables.live.errors import NoSuchTable
from tables.live.recording.checkpoints import Checkpoints
from tables.live.redis_access import keys
from tables.live.redis_access.connections import script
from tables.live.store import Store
from tables.live.wall_time import now_ms

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.2
CLAIM_MS = 3000
OUTAGE_MS = 2500
SIMULTANEOUS_TABLES = 50


class Timers:
    def __init__(
        self,
        redis: Redis,
        store: Store,
        checkpoints: Checkpoints,
        coordinator: Coordinator,
        coach: CoachProcess,
        background: Background,
    ) -> None:
        self._claim = script(redis, "claim")
        self._store = store
        self._checkpoints = checkpoints
        self._coordinator = coordinator
        self._coach = coach
        self._background = background
        self._serving = 0
        # Start as if after an outage: this worker may be replacing one that died and dropped its players.
        self._was_cut_off = True

    async def poll(self) -> bool:
        """True if more tables may be due than this call had capacity for."""
        capacity = SIMULTANEOUS_TABLES - self._serving
        was_cut_off, self._was_cut_off = self._was_cut_off, True
        polled_ms = now_ms()
        fresh_lease_ms = polled_ms + presence.LEASE_MS - presence.OVERDUE_MS
        arguments = [polled_ms, polled_ms + CLAIM_MS, capacity, OUTAGE_MS, int(was_cut_off), fresh_lease_ms]
        resumed_ms, codes = await self._claim(
            [keys.DEADLINES, keys.UPTIME, keys.WORKERS], [*arguments, CLOCK_TOLERANCE_MS]
        )
        self._was_cut_off = False
        for code in map(bytes.decode, codes):
            self._serving += 1
            self._background.spawn(f"table={code} timer", self._serve(code, int(resumed_ms)))
        return 0 < capacity == len(codes)

    async def _serve(self, code: str, resumed_ms: int) -> None:
        self._coordinator.hold(code)
        try:
            tick = Tick(resumed_ms, settings.IDLE_SECONDS * 1000)
            table = (await self._coordinator.submit(code, tick, OPERATOR)).table
            if table.resting:
                await self._evict(table)
            for seat in autoplay.due_seats(table, now_ms()):
                await self._play_for(table, seat)
        except NoSuchTable:
            await self._store.forget(code)
        finally:
            self._serving -= 1
            self._coordinator.release(code)

    async def _evict(self, table: Table) -> None:
        """Remove a resting table from Redis, if the database has its latest version to wake it from."""
        recorded_version = await self._checkpoints.recorded_version(table.code)
        if recorded_version == table.version and await self._store.evict(table):
            logger.info("table=%s is idle and has left Redis", table.code)

    async def _play_for(self, table: Table, seat: Seat) -> None:
        # A refusal means that the table has moved on, or that the coach is busy and the move will be retried.
        with suppress(Refusal):
            if seat.prompt is None:
                await self._coordinator.submit(table.code, autoplay.bot_wager(table, seat), seat.player)
                return
            action = (await self._coach.advise(autoplay.situation(table, seat))).best
            if seat.bot:
                await self._coordinator.submit(table.code, Act(seat.number, seat.prompt, action), seat.player)
            else:
                await self._coordinator.submit(
                    table.code, AutoAct(seat.number, seat.prompt, action), OPERATOR
                )
