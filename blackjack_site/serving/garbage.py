"""Keeps Python's garbage collections short, since every table on the worker waits for one.

A full collection visits every socket's objects. Actions and closed sockets leave no reference cycles, and
those of a page request nearly always go in a young collection. So full ones are run from here: when they are
cheap, or when there is far more in memory than the open sockets explain.
"""

import asyncio
import gc
import logging
import sys
import time

logger = logging.getLogger(__name__)

CHECK_SECONDS = 60
YOUNG_SECONDS = 1
STARTING_THRESHOLD = 50_000
NEVER = 2**31 - 1
# A full collection takes about 0.2 ms per thousand of the interpreter's memory blocks.
CHEAP_BLOCKS = 200_000
# Twice what is usual. A socket has three tasks.
BLOCKS_PER_TASK = 250
LOGGED_FROM_MS = 50


def collect_rarely() -> None:
    """For a process that is starting: by default, Python visits what it has imported over and over."""
    gc.set_threshold(STARTING_THRESHOLD)


class Collector:
    def __init__(self) -> None:
        self._started_at = 0.0
        gc.collect()
        gc.freeze()  # What has been imported stays for good, so no collection need visit it.
        gc.set_threshold(10_000, 2, NEVER)
        gc.callbacks.append(self._time)
        self._frozen_blocks = sys.getallocatedblocks()
        self._next_full_blocks = CHEAP_BLOCKS

    def watch(self) -> None:
        self._collect_young()
        self._check()

    def _collect_young(self) -> None:
        """Python waits for the number of objects to grow, so those that replace older ones would pile up."""
        asyncio.get_running_loop().call_later(YOUNG_SECONDS, self._collect_young)
        gc.collect(1)

    def _check(self) -> None:
        asyncio.get_running_loop().call_later(CHECK_SECONDS, self._check)
        explained = len(asyncio.all_tasks()) * BLOCKS_PER_TASK
        if not CHEAP_BLOCKS <= self._blocks() <= self._next_full_blocks + explained:
            gc.collect()
            # Caches may be what fills the memory, and collecting again in a minute would not help.
            self._next_full_blocks = max(CHEAP_BLOCKS, 2 * (self._blocks() - explained))

    def _blocks(self) -> int:
        return sys.getallocatedblocks() - self._frozen_blocks

    def _time(self, phase: str, info: dict[str, int]) -> None:
        if phase == "start":
            self._started_at = time.thread_time()
        elif (taken_ms := (time.thread_time() - self._started_at) * 1000) >= LOGGED_FROM_MS:
            logger.info("A garbage collection took %d ms", taken_ms)
