"""Downloads can take minutes, so they have a few turns of their own and leave the pages' alone."""

import asyncio
import re
from collections import Counter
from collections.abc import Awaitable, Callable

from django.conf import settings

from blackjack_site.serving import timeouts
from blackjack_site.serving.types import Scope
from tables.limits import address_key

PATH = re.compile(r"/t/[^/]+/ledger\.csv|/me/data\.json")
AT_ONCE = 4
AT_ONCE_PER_ADDRESS = 2


class Downloads:
    def __init__(self) -> None:
        self._running: Counter[str] = Counter()
        self._changed = asyncio.Condition()

    async def run(self, scope: Scope, send_file: Callable[[], Awaitable[None]]) -> bool:
        """False if no turn came free. Raises `TimeoutError` if the file took too long, which cuts it off."""
        address = address_key((scope.get("client") or [""])[0])
        try:
            async with asyncio.timeout(timeouts.DOWNLOAD_QUEUE_SECONDS), self._changed:
                await self._changed.wait_for(lambda: self._has_room_for(address))
                self._running[address] += 1
        except TimeoutError:
            return False
        try:
            async with asyncio.timeout(timeouts.DOWNLOAD_SECONDS):
                await send_file()
        finally:
            self._running -= Counter([address])
            async with self._changed:
                self._changed.notify_all()
        return True

    def _has_room_for(self, address: str) -> bool:
        has_its_share = settings.RATE_LIMITS and self._running[address] >= AT_ONCE_PER_ADDRESS
        return self._running.total() < AT_ONCE and not has_its_share
