"""A child process for heavy calculation. A thread would hold Python's global lock and slow the tables."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import ParamSpec, TypeVar

from tables.engine.refusal import Refusal, gettext_noop

P = ParamSpec("P")
T = TypeVar("T")

NICENESS = 5


class CoachBusy(Refusal):
    def __init__(self) -> None:
        super().__init__("unavailable", gettext_noop("The coach is busy. Try again in a moment."))


class ChildProcess:
    """Starts on first use, and again if its process dies. What it runs must import without Django."""

    def __init__(self, queue_limit: int) -> None:
        self._queue_limit = queue_limit
        self._queued = 0
        self._executor: ProcessPoolExecutor | None = None

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        if self._queued >= self._queue_limit:
            raise CoachBusy
        if self._executor is None:
            self._executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare_child)
        executor = self._executor
        self._queued += 1
        try:
            return await asyncio.wrap_future(executor.submit(work, *args, **kwargs))
        except BrokenExecutor as error:
            if self._executor is executor:
                self.close()
            raise CoachBusy from error
        finally:
            self._queued -= 1

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(wait=False, cancel_futures=True)
            self._executor = None


def _prepare_child() -> None:
    os.nice(NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """Exit when the parent does. A parent that is killed cannot shut its child down."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
