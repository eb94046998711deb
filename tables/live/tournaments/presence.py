"""When each player last had a socket open on a tournament, on any worker."""

from collections.abc import Collection
from typing import Any

from redis.asyncio import Redis

from tables.live.redis_access import keys
from tables.tournaments.hosting import CONNECTED_MS

RENEW_MS = 2000
REMEMBERED_MS = 10 * 60_000


async def renew(
    redis: Redis, code: str, here: Collection[str], host: str | None, now_ms: int
) -> dict[str, int]:
    """Note that these players are here, and return when everyone was last seen."""
    key, pipeline = keys.tournament_presence(code), redis.pipeline()
    pipeline.zremrangebyscore(key, "-inf", now_ms - REMEMBERED_MS)
    if here:
        pipeline.zadd(key, dict.fromkeys(here, now_ms))
    if host:
        # Of a host who has never been seen, or whom Redis has forgotten, the absence is counted from now.
        pipeline.zadd(key, {host: now_ms - CONNECTED_MS - 1}, nx=True)
    pipeline.pexpire(key, REMEMBERED_MS)
    await pipeline.execute()
    return await last_seen(redis, code)


async def last_seen(redis: Redis, code: str) -> dict[str, int]:
    found: Any = await redis.zrange(keys.tournament_presence(code), 0, -1, withscores=True)
    return {player.decode(): int(seen_ms) for player, seen_ms in found}
