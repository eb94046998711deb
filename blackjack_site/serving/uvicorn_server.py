"""The optional faster server."""

import signal
import socket
import sys

import uvicorn
from django.conf import settings

from blackjack_site.launcher.network import BACKLOG
from blackjack_site.serving import timeouts
from blackjack_site.serving.stalled_connections import StalledConnections

GRACE_SECONDS = 3
TICKS_PER_CHECK = 20  # uvicorn ticks ten times a second


class Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self._stalled = StalledConnections()

    async def on_tick(self, counter: int) -> bool:
        if counter % TICKS_PER_CHECK == 0:
            self._stalled.cut_off(self.server_state.connections)
        return await super().on_tick(counter)


def run(listener: socket.socket) -> None:
    from blackjack_site.asgi import application

    config = uvicorn.Config(
        application,
        interface="asgi3",
        lifespan="on",
        loop="uvloop",
        http="httptools",
        ws="websockets-sansio",
        ws_max_size=settings.MAX_SOCKET_MESSAGE_BYTES,
        # Compressing every frame once per viewer would cost more than the rest of an action.
        ws_per_message_deflate=False,
        proxy_headers=False,
        access_log=False,
        log_config=None,
        backlog=BACKLOG,
        timeout_keep_alive=int(timeouts.IDLE_HTTP_SECONDS),
        timeout_graceful_shutdown=GRACE_SECONDS,
    )
    # uvicorn handles SIGTERM while it runs, and raises it again once it has stopped. The default action would
    # then kill the process before Python's exit handlers have run, so exit normally instead.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(0))
    Server(config).run(sockets=[listener])
