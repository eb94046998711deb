"""Chat, reactions and operator notices. Recent messages stay in Redis for as long as their table does."""

import secrets
from typing import NamedTuple

from msgspec import json
from redis.asyncio import Redis

from tables.engine.change import Json
from tables.engine.state import Table
from tables.live.delivery import channel_layer
from tables.live.redis_access import keys
from tables.live.wall_time import now_ms

KEPT_MESSAGES = 50
KEPT_SECONDS = 7 * 24 * 3600


class ChatRoom(NamedTuple):
    """A free table has its own chat. A tournament's tables all share the tournament's."""

    code: str
    is_tournament: bool = False

    @classmethod
    def of(cls, table: Table) -> "ChatRoom":
        contest = table.setup.contest
        return cls(contest.organiser, is_tournament=True) if contest else cls(table.code)


class Chat:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    async def say(self, room: ChatRoom, player: str, name: str | None, text: str) -> None:
        await self._post(room, {"type": "chat", "player": player, "name": name, "text": text})

    async def announce(self, room: ChatRoom, text: str) -> None:
        await self._post(room, {"type": "notice", "text": text})

    async def react(self, code: str, player: str, name: str | None, emoji: str) -> None:
        message = {"type": "reaction", "player": player, "name": name, "emoji": emoji}
        await channel_layer.send_to_table(code, json.encode(message).decode())

    async def history(self, code: str) -> str:
        messages = await self._redis.execute_command("LRANGE", keys.chat(code), 0, -1)
        return (b'{"type":"chat_history","lines":[%b]}' % b",".join(messages)).decode()

    async def _post(self, room: ChatRoom, fields: Json) -> None:
        message, key = (
            json.encode(fields | {"key": secrets.token_hex(4), "at": now_ms()}),
            keys.chat(room.code),
        )
        pipeline = self._redis.pipeline()
        pipeline.rpush(key, message)
        pipeline.ltrim(key, -KEPT_MESSAGES, -1)
        pipeline.expire(key, KEPT_SECONDS)
        await pipeline.execute()
        send = channel_layer.send_to_tournament if room.is_tournament else channel_layer.send_to_table
        await send(room.code, message.decode())
