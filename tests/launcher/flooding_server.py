"""Our Daphne around an application that sends as many megabytes as it is asked for."""

import socket
import sys

from blackjack_site.serving.daphne_server.server import SharedPortServer


async def application(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    while "text" in (request := await receive()):
        for _ in range(int(request["text"])):
            await send({"type": "websocket.send", "text": "x" * 1_000_000})
    print("disconnected", scope["path"], flush=True)


if __name__ == "__main__":
    listener = socket.socket(fileno=int(sys.argv[1]))
    listener.setblocking(False)
    SharedPortServer(application, listener).run()
