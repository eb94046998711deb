"""Tasks that go on after the request or socket that started them has ended."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from tables.live.errors import OUTAGES, Unavailable, describe

logger = logging.getLogger(__name__)

RETRY_SECONDS = 0.5


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def spawn(self, name: str, work: Coroutine[Any, Any, object]) -> None:
        # An empty context, or the task would share the database connection of the request that began it.
        task = asyncio.create_task(_logging_failure(name, work), name=name, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: work.close())

    def repeat(self, name: str, step: Callable[[], Awaitable[object]], pause_seconds: float) -> None:
        """Run `step` again and again, even if it raises. If it returns True, the pause is skipped."""
        self.spawn(name, _repeat(name, step, pause_seconds))

    async def stop(self) -> None:
        # A library can swallow a cancellation that arrives with its own timeout, so cancel repeatedly.
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks, timeout=RETRY_SECONDS)


async def _logging_failure(name: str, work: Awaitable[object]) -> None:
    try:
        await work
    except (Unavailable, *OUTAGES) as error:
        logger.debug("%s stopped because of an outage: %s", name, describe(error))
    except Exception:
        logger.exception("%s failed", name)


async def _repeat(name: str, step: Callable[[], Awaitable[object]], pause_seconds: float) -> None:
    failing = False
    while True:
        try:
            more = await step()
        except Exception as error:
            if not failing:
                is_outage = isinstance(error, (Unavailable, *OUTAGES))
                logger.warning(
                    "%s stopped and will keep trying: %s", name, describe(error), exc_info=not is_outage
                )
            failing = True
            await asyncio.sleep(RETRY_SECONDS)
            continue
        if failing:
            logger.info("%s is working again", name)
        failing = False
        await asyncio.sleep(0 if more is True else pause_seconds)
