"""Daphne's server, changed to share a listening socket and to limit request size and new connections."""

import asyncio
import contextlib
import signal
import socket
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.server import Server
from django.conf import settings
from twisted.internet import reactor as installed_reactor
from twisted.internet.error import ReactorNotRunning

from blackjack_site.serving import timeouts
from blackjack_site.serving.bodies import too_large
from blackjack_site.serving.daphne_server.websocket import DirectSocket
from blackjack_site.serving.types import Application

# Twisted replaces this module with the reactor object at run time, which the type checker cannot follow.
reactor: Any = installed_reactor
twisted_loop: asyncio.AbstractEventLoop = reactor._asyncioEventloop  # noqa: SLF001

# New connections accepted per turn of the event loop. Twisted keeps raising its own number while more are
# waiting, so when thousands reconnect at once, their handshakes would block the loop until they timed out.
ACCEPTS_PER_TURN = 8
# How long the connection stays open after a 413, so that a client that is still sending can read it.
REFUSAL_LINGER_SECONDS = 2


class CappedRequest(WebRequest):  # type: ignore[misc]
    """Refuses an oversized body as it arrives. Twisted would store it all before calling the application."""

    _received_bytes = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(0)
        if length is not None and length > settings.MAX_REQUEST_BYTES:
            self.requestHeaders.removeHeader(b"expect")
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        if self._refused:
            return
        self._received_bytes += len(data)
        if self._received_bytes > settings.MAX_REQUEST_BYTES:
            self._refuse()
        else:
            super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:  # noqa: N802
        if not self._refused:
            super().requestReceived(command, path, version)
        if self.transport is None and self.channel:
            # It has become a WebSocket. Only a full garbage collection would free it and its channel.
            self.channel.requests.clear()

    def handle_exception(self, exception: BaseException) -> None:
        """Daphne would send an error page in the middle of a download. Cutting it off shows failure."""
        if not self.startedWriting:
            super().handle_exception(exception)
        elif self.channel:
            self.channel.transport.abortConnection()

    def _refuse(self) -> None:
        self._refused = True
        body = too_large(settings.MAX_REQUEST_BYTES)
        transport = self.channel.transport
        transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\n"
            b"Connection: close\r\nContent-Length: %d\r\n\r\n%b" % (len(body), body)
        )
        reactor.callLater(REFUSAL_LINGER_SECONDS, transport.abortConnection)


class SharedPortServer(Server):  # type: ignore[misc]
    """Accepts from a socket that is already listening, and which other workers may share."""

    def __init__(self, application: Application, listener: socket.socket) -> None:
        super().__init__(
            application,
            # Daphne exits if it is given no endpoint, but its endpoint for an open socket cannot handle IPv6.
            # So pass a placeholder, clear it below, and listen in `_adopt_listener`.
            endpoints=[listener],
            signal_handlers=False,
            ready_callable=self._adopt_listener,
            websocket_timeout=-1,
            websocket_handshake_timeout=20,
            websocket_max_message_size=settings.MAX_SOCKET_MESSAGE_BYTES,
            websocket_max_frame_size=settings.MAX_SOCKET_MESSAGE_BYTES,
        )
        self.endpoints: list[str] = []
        self._listener = listener

    def _adopt_listener(self) -> None:
        self.ws_factory.protocol = DirectSocket
        self.ws_factory.failByDrop = False  # On a protocol error, send a close code before disconnecting.
        self.ws_factory.closeHandshakeTimeout = timeouts.CLOSING_SECONDS
        self.http_factory.timeOut = timeouts.IDLE_HTTP_SECONDS
        build_channel = self.http_factory.buildProtocol

        def build_capped_channel(address: object) -> object:
            channel = build_channel(address)
            channel.requestFactory = CappedRequest
            return channel

        self.http_factory.buildProtocol = build_capped_channel
        self._port = reactor.adoptStreamPort(
            self._listener.fileno(), self._listener.family, self.http_factory
        )
        self._listener.close()
        accept_waiting = self._port.doRead

        def accept_a_few() -> None:
            self._port.numberAccepts = ACCEPTS_PER_TURN
            accept_waiting()

        self._port.doRead = accept_a_few

    def kill_all_applications(self) -> object:
        """Called at shutdown. Stops accepting, and skips connections whose application has already ended.

        Daphne's version raises KeyError on such a connection.
        """
        self._port.stopListening()
        self.connections: dict[object, dict[str, Any]] = {
            protocol: details
            for protocol, details in self.connections.items()
            if "application_instance" in details
        }
        return super().kill_all_applications()


def run(listener: socket.socket) -> None:
    from blackjack_site.asgi import application

    server = SharedPortServer(application, listener)
    twisted_loop.add_signal_handler(signal.SIGTERM, _stop_once)
    server.run()


def _stop_once() -> None:
    with contextlib.suppress(ReactorNotRunning):
        reactor.stop()
