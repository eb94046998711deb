"""Runs the game's timers and recorder for as long as the server runs, requests or none."""

import sys

from blackjack_site.serving.types import Receive, Scope, Send
from tables.live import runtime


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    runtime.start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await runtime.stop()
    await send({"type": "lifespan.shutdown.complete"})


def follow_daphne() -> None:
    """Daphne has no lifespan protocol, but its loop exists by the time it imports the application."""
    daphne = sys.modules.get("daphne.server")
    if daphne is None:
        return
    loop = daphne.twisted_loop
    loop.call_soon(runtime.start)
    daphne.reactor.addSystemEventTrigger(
        "before", "shutdown", lambda: daphne.defer.Deferred.fromFuture(loop.create_task(runtime.stop()))
    )
