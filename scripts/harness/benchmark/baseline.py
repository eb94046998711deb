"""The baseline for comparison, written the way the Channels tutorial teaches: no rules and no database.

An action loads 2 KB from Redis, stores it again, and sends 1 KB to the table's group.
"""

import json
import os
from typing import Any

import django
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings
from redis.asyncio import Redis

# With redis-py's default timeout and pool size, this layer drops idle sockets and refuses a crowd.
_REDIS: dict[str, Any] = {"socket_timeout": None, "max_connections": 1000}
_LAYER = {"hosts": [{"address": os.environ["REDIS_URL"], **_REDIS}]}
settings.configure(
    CHANNEL_LAYERS={"default": {"BACKEND": "channels_redis.core.RedisChannelLayer", "CONFIG": _LAYER}}
)
django.setup()

redis = Redis.from_url(os.environ["REDIS_URL"], **_REDIS)
SEATS = [
    {"name": f"player {n}", "cards": ["AS", "KH"], "stack": 1_000_000, "note": "x" * 70} for n in range(7)
]


class Consumer(AsyncJsonWebsocketConsumer):
    async def connect(self) -> None:
        self.group = self.scope["path"].split("/")[-2]
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(self.group, self.channel_name)

    async def receive_json(self, content: Any, **kwargs: Any) -> None:
        stored = await redis.get(self.group)
        state: Any = json.loads(stored) if stored else {"version": 0, "seats": SEATS, "hidden": SEATS}
        state["version"] += 1
        await redis.set(self.group, json.dumps(state))
        frame = {"type": "table", "version": state["version"], "seats": state["seats"]}
        await self.channel_layer.group_send(self.group, {"type": "table.frame", "frame": frame})

    async def table_frame(self, event: dict[str, Any]) -> None:
        await self.send_json(event["frame"])

    @classmethod
    async def encode_json(cls, content: Any) -> str:
        return json.dumps(content, separators=(",", ":"))


application = Consumer.as_asgi()
