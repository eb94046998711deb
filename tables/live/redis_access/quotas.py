"""What each client has done lately, and which forms it has sent, shared by all workers."""

from django.conf import settings
from redis.asyncio import Redis

from tables.limits import Quota
from tables.live.errors import RateLimited
from tables.live.redis_access import keys
from tables.live.redis_access.connections import script


class Quotas:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._count = script(redis, "count")

    async def charge(self, quota: Quota, client: str) -> None:
        if (
            settings.RATE_LIMITS
            and await self._count([keys.quota(quota.name, client)], [quota.seconds]) > quota.allowed
        ):
            raise RateLimited

    async def claim_once(self, form_id: str, seconds: int) -> bool:
        """True only for the first claim of this id in `seconds`. It applies even with rate limits off."""
        return bool(await self._redis.set(keys.sent_form(form_id), 1, nx=True, ex=seconds))

    async def note_destination(self, form_id: str, path: str, seconds: int) -> None:
        await self._redis.set(keys.sent_form(form_id), path, ex=seconds)

    async def destination_of(self, form_id: str) -> str | None:
        path = await self._redis.get(keys.sent_form(form_id))
        return path.decode() if isinstance(path, bytes) else None
