"""Daphne, with the limits that it has no options for."""

import contextlib
import signal
import socket
from typing import Any

from daphne.server import Server  # isort: skip (it must choose Twisted's reactor first)
from daphne.http_protocol import WebRequest
from django.conf import settings
from twisted.internet import reactor as installed_reactor
from twisted.internet.error import ReactorNotRunning

from blackjack_site.serving.bodies import too_large
from blackjack_site.serving.daphne_socket import DirectSocket
from blackjack_site.serving.types import Application

# Twisted swaps the module for an object when the reactor is installed.
reactor: Any = installed_reactor

IDLE_HTTP_SECONDS = 75
# After Autobahn's one second, a slow client gets a reset and never reads why it was closed.
CLOSING_SECONDS = 10
# Twisted would take ever more, and a crowd's handshakes would then hold the loop past every timeout.
ACCEPTS_PER_TURN = 8
# A client that is still sending when the connection closes may never see the refusal.
REFUSAL_LINGER_SECONDS = 2


class CappedRequest(WebRequest):  # type: ignore[misc]
    """Twisted stores a whole body before the application hears of the request, so the cap is needed here."""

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
            # Daphne insists on an endpoint, but its own for descriptors cannot do IPv6.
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
        self.ws_factory.failByDrop = False  # Say why, with a close code.
        self.ws_factory.closeHandshakeTimeout = CLOSING_SECONDS
        self.http_factory.timeOut = IDLE_HTTP_SECONDS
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
        """Daphne's own fails on a connection with no application, and keeps accepting meanwhile."""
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
    reactor._asyncioEventloop.add_signal_handler(signal.SIGTERM, _stop_once)
    server.run()


def _stop_once() -> None:
    with contextlib.suppress(ReactorNotRunning):
        reactor.stop()
