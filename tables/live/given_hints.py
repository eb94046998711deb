"""Which prompts have had a hint, so that their answers can be marked as hinted.

This is not in the table's state, where a change would send everyone a frame and so tell them of the hint.
Each worker remembers its own hints, so that a move costs no lookup. Redis keeps them for a player who
reconnects to another worker.
"""

from redis.asyncio import Redis

from tables.live.redis_access import keys

REMEMBERED = 10_000
KEPT_SECONDS = 24 * 3600


class GivenHints:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._prompts: dict[tuple[str, int], None] = {}  # the oldest first

    def includes(self, code: str, prompt: int) -> bool:
        return (code, prompt) in self._prompts

    async def add(self, code: str, seat: int, prompt: int) -> None:
        await self._redis.execute_command("HSET", keys.hints(code), seat, prompt)
        await self._redis.expire(keys.hints(code), KEPT_SECONDS)
        self._remember(code, prompt)

    async def recall(self, code: str) -> None:
        for prompt in await self._redis.execute_command("HVALS", keys.hints(code)):
            self._remember(code, int(prompt))

    def _remember(self, code: str, prompt: int) -> None:
        self._prompts[code, prompt] = None
        if len(self._prompts) > REMEMBERED:
            del self._prompts[next(iter(self._prompts))]
