"""kill -9, at moments drawn from the seed."""

import asyncio
import os
import random
import signal

from harness.site import Site, wait_for
from harness.soak.observations import RunLog

STALL_SECONDS = 180


def kill_worker(site: Site, chooser: random.Random) -> None:
    os.kill(chooser.choice(wait_for(lambda: site.worker_pids, "a worker")), signal.SIGKILL)


def kill_redis(site: Site, chooser: random.Random) -> None:
    os.kill(wait_for(lambda: site.redis_pid, "Redis"), signal.SIGKILL)


def kill_everything(site: Site, chooser: random.Random) -> None:
    site.kill()
    site.start()


KILLS = {"a worker": kill_worker, "Redis": kill_redis, "everything": kill_everything}
# Each shuffle of this list is used up before the next, so that even a short run has every kind of kill.
DECK = ["a worker", "a worker", "Redis", "Redis", "everything"]


async def kill_during_play(site: Site, run_log: RunLog, *, actions: int, kills: int, seed: str) -> None:
    """Returns after that many kills and at least that many actions. There is play between any two kills."""
    chooser, deck = random.Random(seed), list[str]()
    for remaining in range(kills, 0, -1):
        done = run_log.counts["actions"]
        share = max((actions - done) / (remaining + 1), actions / (kills + 1) / 4)
        await _play_until(run_log, done + share * chooser.uniform(0.2, 1.8))
        deck = deck or chooser.sample(DECK, len(DECK))
        victim = deck.pop()
        await asyncio.to_thread(KILLS[victim], site, chooser)
        run_log.kills[victim] += 1
    await _play_until(run_log, actions)


async def _play_until(run_log: RunLog, actions: float) -> None:
    while (done := run_log.counts["actions"]) < actions:
        async with asyncio.timeout(STALL_SECONDS):
            while run_log.counts["actions"] == done:  # noqa: ASYNC110 (an event per action would cost more)
                await asyncio.sleep(0.02)
