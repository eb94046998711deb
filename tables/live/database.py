"""The ORM from the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync
from django.db import connections

P = ParamSpec("P")
T = TypeVar("T")


class DatabaseThread:
    """One thread and one connection for one kind of work, so that a slow kind holds up no other."""

    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(1, name)

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        call = DatabaseSyncToAsync(work, thread_sensitive=False, executor=self._executor)
        # Cancelling asgiref's wrapper waits for the thread, so a caller's timeout needs a task in between.
        task = asyncio.ensure_future(call(*args, **kwargs))
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return await asyncio.shield(task)

    def close(self) -> None:
        self._executor.submit(connections.close_all)
        self._executor.shutdown(wait=False)
