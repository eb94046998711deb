"""Starts the game's timers and recorder with the server, and stops them with it (ASGI lifespan events)."""

from blackjack_site.serving import garbage, heartbeat
from blackjack_site.serving.types import Receive, Scope, Send
from tables.live import runtime


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    runtime.start()
    heartbeat.start()
    garbage.Collector().watch()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await runtime.stop()
    await send({"type": "lifespan.shutdown.complete"})
