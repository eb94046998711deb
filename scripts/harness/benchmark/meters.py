"""CPU, memory and latency."""

import statistics
import time
from collections.abc import Sequence
from typing import NamedTuple

from harness.processes import family


def cpu_seconds_of(pid: int) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in family(pid))


class Processes(NamedTuple):
    """`server` is the root of everything but Redis: launcher, workers, recorder and coach."""

    server: int
    redis: int

    def cpu_seconds(self) -> tuple[float, float]:
        """CPU seconds used so far by the server, and by Redis."""
        used = {each.pid: sum(each.cpu_times()[:2]) for pid in self for each in family(pid)}
        redis_seconds = used.pop(self.redis)
        return sum(used.values()), redis_seconds

    def server_kilobytes(self) -> float:
        return sum(each.memory_info().rss for each in family(self.server) if each.pid != self.redis) / 1000


class Load(NamedTuple):
    actions_per_second: float
    server_ms: float  # of CPU per action
    redis_ms: float
    p50_ms: float
    p99_ms: float

    def __str__(self) -> str:
        return (
            f"{self.actions_per_second:,.0f} actions/s, CPU {self.server_ms:.2f} ms an action "
            f"(Redis {self.redis_ms:.2f}), p50 {self.p50_ms:.1f} ms, p99 {self.p99_ms:.1f} ms"
        )


class Meter:
    def __init__(self, processes: Processes) -> None:
        self._processes = processes
        self._cpu_before = processes.cpu_seconds()
        self._started = time.perf_counter()

    def cpu_ms(self) -> tuple[float, float]:
        (server, redis), (server_before, redis_before) = self._processes.cpu_seconds(), self._cpu_before
        return (server - server_before) * 1000, (redis - redis_before) * 1000

    def load(self, latencies: Sequence[float], played_until: float) -> Load:
        (server_ms, redis_ms), actions = self.cpu_ms(), len(latencies)
        percentiles = statistics.quantiles(latencies, n=100)
        rate = actions / (played_until - self._started)
        return Load(
            rate, server_ms / actions, redis_ms / actions, percentiles[49] * 1000, percentiles[98] * 1000
        )
