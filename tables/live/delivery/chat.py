"""Chat, reactions and operator notices. Recent lines are kept in Redis and go when the table does."""

import secrets

from msgspec import json
from redis.asyncio import Redis

from tables.engine.change import Json
from tables.live.delivery import channel_layer
from tables.live.redis_access import keys
from tables.live.wall_time import now_ms

KEPT_LINES = 50
KEPT_SECONDS = 7 * 24 * 3600


class Chat:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    async def say(self, code: str, player: str, name: str | None, line: str) -> None:
        await self._post(code, {"type": "chat", "player": player, "name": name, "text": line})

    async def announce(self, code: str, line: str) -> None:
        await self._post(code, {"type": "notice", "text": line})

    async def react(self, code: str, player: str, name: str | None, emoji: str) -> None:
        message = {"type": "reaction", "player": player, "name": name, "emoji": emoji}
        await channel_layer.tell_table(code, json.encode(message).decode())

    async def history(self, code: str) -> str:
        lines = await self._redis.execute_command("LRANGE", keys.chat(code), 0, -1)
        return (b'{"type":"chat_history","lines":[%b]}' % b",".join(lines)).decode()

    async def _post(self, code: str, line: Json) -> None:
        message, key = json.encode(line | {"key": secrets.token_hex(4), "at": now_ms()}), keys.chat(code)
        pipeline = self._redis.pipeline()
        pipeline.rpush(key, message)
        pipeline.ltrim(key, -KEPT_LINES, -1)
        pipeline.expire(key, KEPT_SECONDS)
        await pipeline.execute()
        await channel_layer.tell_table(code, message.decode())
