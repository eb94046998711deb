"""Lets code on the event loop use the ORM, which is synchronous."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import close_old_connections, connections

P = ParamSpec("P")
T = TypeVar("T")

THREAD_NAME_PREFIX = "database: "


class DatabaseThread:
    """One thread and one connection for one kind of work, so that a slow kind holds up no other."""

    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(1, THREAD_NAME_PREFIX + name)
        self.jobs_done = 0

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Unlike `database_sync_to_async`, gives up at once if cancelled, and drops work not yet begun."""
        return await asyncio.wrap_future(self._executor.submit(self._do, partial(work, *args, **kwargs)))

    def close(self) -> None:
        """Does not wait for work that has begun, since the database may never answer."""
        self._executor.submit(connections.close_all)
        self._executor.shutdown(wait=False)

    def _do(self, work: Callable[[], T]) -> T:
        close_old_connections()  # If the connection is broken or too old, the next query opens a new one.
        result = work()
        self.jobs_done += 1
        return result
