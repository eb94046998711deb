"""Starts and stops the game's background work under Daphne, which does not send ASGI lifespan events."""

from twisted.internet.defer import Deferred

from blackjack_site.serving import garbage, heartbeat
from blackjack_site.serving.daphne_server.server import reactor, twisted_loop
from tables.live import runtime


def run_game_with_daphne() -> None:
    twisted_loop.call_soon(runtime.start)
    twisted_loop.call_soon(heartbeat.start)
    twisted_loop.call_soon(lambda: garbage.Collector().watch())
    reactor.addSystemEventTrigger(
        "before", "shutdown", lambda: Deferred.fromFuture(twisted_loop.create_task(runtime.stop()))
    )
