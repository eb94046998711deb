"""Messages between workers, other than frames: chat, operator notices, and word that the lobby changed."""

import asyncio
from collections.abc import Callable
from typing import Any

from channels.layers import get_channel_layer

from tables.live.redis_access.connections import TIMEOUT_SECONDS

# Every worker joins this group. Keep the name, so that old and new workers hear each other in an upgrade.
GROUP = "bulletins"

LayerMessage = dict[str, Any]


async def announce_lobby_change() -> None:
    await _send({"type": "lobby.changed"})


async def send_to_table(code: str, message: str) -> None:
    await _send({"type": "table.message", "code": code, "message": message})


async def send_to_tournament(code: str, message: str) -> None:
    """To the tournament's sockets, and to those at all its tables."""
    await _send({"type": "tournament.message", "code": code, "message": message})


async def announce_deletion(code: str) -> None:
    await _send({"type": "table.deleted", "code": code})


async def echo(token: str) -> None:
    await _send({"type": "echo", "token": token})


async def listen(handle: Callable[[LayerMessage], None]) -> None:
    """One channel for the whole process: one per socket would cost memory and a subscription each."""
    layer = _layer()
    channel = await layer.new_channel()
    await layer.group_add(GROUP, channel)
    while True:
        handle(await layer.receive(channel))


async def _send(message: LayerMessage) -> None:
    async with asyncio.timeout(TIMEOUT_SECONDS):
        await _layer().group_send(GROUP, message)


def _layer() -> Any:
    return get_channel_layer()
