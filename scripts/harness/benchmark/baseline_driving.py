"""Starting the baseline's server, and keeping it busy."""

import asyncio
import copy
import socket
import subprocess
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from harness import processes
from harness.benchmark.driving import keep_busy
from harness.benchmark.meters import Load, Meter, Processes
from harness.benchmark.tables import BaselineTable
from harness.client import Player
from harness.site import ROOT, RedisServer, free_port, wait_for


class Baseline(NamedTuple):
    processes: Processes
    tables: list[BaselineTable]

    async def measure(self, seconds: float) -> Load:
        meter = Meter(self.processes)
        return meter.load(await keep_busy(self.tables, seconds), time.perf_counter())


@asynccontextmanager
async def open_baseline(table_count: int, known_players: list[Player]) -> AsyncIterator[Baseline]:
    """The baseline serves no pages, so its players come from a real site."""
    port = free_port()
    arguments = f"-m daphne -v 0 -p {port} harness.benchmark.baseline:application".split()
    with RedisServer() as redis:
        environment = processes.clean_environment() | {"REDIS_URL": redis.url}
        server = await asyncio.create_subprocess_exec(
            sys.executable, *arguments, cwd=ROOT / "scripts", env=environment, stdout=subprocess.DEVNULL
        )
        try:
            await asyncio.to_thread(wait_for, lambda: _is_listening(port), "the baseline")
            players = [copy.copy(player) for player in known_players]
            for player in players:
                player.url = f"http://127.0.0.1:{port}"
            tables = [BaselineTable(f"table{number}", players) for number in range(table_count)]
            for table in tables:
                await table.connect()
            yield Baseline(Processes(server.pid, redis.pid), tables)
        finally:
            server.kill()
            await server.wait()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
