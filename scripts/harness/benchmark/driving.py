"""Setting tables up and keeping them busy."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from redis import Redis

from harness.benchmark.meters import Load, Meter, Processes
from harness.benchmark.tables import SEATS, BusyTable
from harness.client import Player
from harness.site import Site, wait_for
from tables.live.redis_access import keys

TABLES_OPENED_AT_ONCE = 10


class Casino:
    """A running site and its tables. The same seven players sit at all of them."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self.players = [Player(site.url) for _ in range(SEATS)]
        self.tables: list[BusyTable] = []

    @property
    def processes(self) -> Processes:
        assert self.site.redis_pid
        return Processes(self.site.pid, self.site.redis_pid)

    async def grow_to(self, count: int) -> None:
        # The timers are long so that none runs out during set-up, but every action still moves its deadline.
        rules = {"bet_seconds": 300, "turn_seconds": 300}
        while missing := min(count - len(self.tables), TABLES_OPENED_AT_ONCE):
            new = [BusyTable(self.players[0].create_table(rules=rules), self.players) for _ in range(missing)]
            await asyncio.gather(*(table.connect() for table in new))
            await asyncio.gather(*(table.sit_down() for table in new))
            # Real tables do not all settle at the same instant, so start them at different points in a round.
            await asyncio.gather(*(_play(table, random.randrange(18)) for table in new))
            self.tables += new

    async def measure(self, seconds: float, pause_seconds: float = 0, hint_share: float = 0) -> Load:
        """Counts the CPU until the recorder has caught up."""
        await self.let_the_recorder_finish()
        meter = Meter(self.processes)
        latencies = await keep_busy(self.tables, seconds, pause_seconds, hint_share)
        played_until = time.perf_counter()
        await self.let_the_recorder_finish()
        return meter.load(latencies, played_until)

    async def let_the_recorder_finish(self) -> None:
        with Redis.from_url(self.site.redis_url) as redis:
            await asyncio.to_thread(wait_for, lambda: not redis.xlen(keys.RECORDS), "the recorder")


@asynccontextmanager
async def open_casino(tables: int, server: str = "daphne", **env: str) -> AsyncIterator[Casino]:
    with Site(server=server, env=env) as site:
        casino = Casino(site)
        try:
            await casino.grow_to(tables)
            yield casino
        finally:
            for table in casino.tables:
                table.close()


async def keep_busy(
    tables: Sequence[BusyTable], seconds: float, pause_seconds: float = 0, hint_share: float = 0
) -> list[float]:
    """Each table acts every `pause_seconds`, or flat out. Returns every action's latency."""
    latencies: list[float] = []
    started = time.perf_counter()

    async def play(table: BusyTable) -> None:
        turn_at = started + random.uniform(0, pause_seconds)
        while max(turn_at, time.perf_counter()) < started + seconds:
            if pause_seconds:
                await asyncio.sleep(turn_at - time.perf_counter())
                turn_at += pause_seconds
            latencies.append(await table.act(with_hint=random.random() < hint_share))

    await asyncio.gather(*(play(table) for table in tables))
    return latencies


async def _play(table: BusyTable, actions: int) -> None:
    for _ in range(actions):
        await table.act()
