"""Which player each socket's browser is, and ending the sockets of a browser for which that changes.

The database decides. Redis keeps a copy of its answers, so that players can reconnect while it is down.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta

from django.utils import timezone
from msgspec import json
from redis.asyncio import Redis

from tables.live.concurrency.quick_reads import QuickReads
from tables.live.errors import Unavailable
from tables.live.redis_access import keys
from tables.models.player import Device, Identity, identity_of

POLL_SECONDS = 1
# A change carries the time at which its transaction began, and may become visible this much later.
OVERLAP = timedelta(seconds=30)
COPY_KEPT_SECONDS = 30 * 24 * 3600


class Devices:
    def __init__(self, redis: Redis, reads: QuickReads) -> None:
        self._redis = redis
        self._reads = reads
        self._polled_at = timezone.now()
        self._copied: dict[str, Identity] = {}
        self._watchers: dict[str, list[Callable[[Identity], None]]] = {}

    async def identity_of(self, device_id: str) -> Identity:
        if self._reads.database_seems_up:
            with suppress(Unavailable):
                identity = await self._reads.run(identity_of, device_id)
                if identity != Identity(device_id):
                    await self._keep_copy(device_id, identity)
                return identity
        return await self.copied_identity_of(device_id)

    async def copied_identity_of(self, device_id: str) -> Identity:
        copy = await self._redis.execute_command("GET", keys.device(device_id))
        return json.decode(copy, type=Identity) if copy else Identity(device_id)

    def watch(self, device_id: str, listener: Callable[[Identity], None]) -> None:
        """The listener may also be called with the identity that it already has."""
        self._watchers.setdefault(device_id, []).append(listener)

    def unwatch(self, device_id: str, listener: Callable[[Identity], None]) -> None:
        with suppress(KeyError, ValueError):
            self._watchers[device_id].remove(listener)
            if not self._watchers[device_id]:
                del self._watchers[device_id]

    async def poll(self) -> None:
        """Polled and not announced, so that a sign-out cannot be lost in an outage of Redis."""
        polled_at = timezone.now()
        changed = await self._reads.run(_changed_since, min(self._polled_at, polled_at) - OVERLAP)
        for device_id, identity in changed.items():
            for listener in self._watchers.get(device_id, []):
                listener(identity)
        for device_id, identity in changed.items():
            if self._copied.get(device_id) != identity:
                await self._keep_copy(device_id, identity)
        self._polled_at, self._copied = polled_at, changed

    async def _keep_copy(self, device_id: str, identity: Identity) -> None:
        await self._redis.set(keys.device(device_id), json.encode(identity), ex=COPY_KEPT_SECONDS)


def _changed_since(moment: datetime) -> dict[str, Identity]:
    changed = Device.objects.filter(changed_at__gte=moment).values_list("id", flat=True)
    return {device_id: identity_of(device_id) for device_id in changed}
