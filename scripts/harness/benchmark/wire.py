"""A socket client that costs far less than the server it measures, since the two share a machine."""

import asyncio
from collections.abc import Callable
from typing import cast

from picows import WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

from harness.client import Player

PING_SECONDS = 10
FRAMES_PER_PING = 100
TABLE_FRAME = b'{"type":"table","version":'
CHANGES = b'{"type":"changes","version":'
COMMAND_REPLY = b'{"type":"reply","id":1,'


class Wire(WSListener):
    """Keeps the newest frame undecoded, and pings as the protocol asks."""

    transport: WSTransport

    def __init__(self, on_change: Callable[[], None]) -> None:
        self.frame = b""
        self.frames = self.bytes = 0
        self.version = 0
        self.reply = b""
        self.is_closed = False
        self._on_change = on_change
        self._pinger: asyncio.TimerHandle | None = None

    @classmethod
    async def open(
        cls, player: Player, code: str, on_change: Callable[[], None], *, changes: bool = False
    ) -> "Wire":
        cookie = "; ".join(f"{name}={value}" for name, value in player.cookies.items())
        _, wire = await ws_connect(
            lambda: cls(on_change),
            f"{player.url.replace('http', 'ws', 1)}/ws/tables/{code}/{'?frames=changes' * changes}",
            extra_headers={"Cookie": cookie, "Origin": player.url},
            websocket_handshake_timeout=30,
        )
        return cast(Wire, wire)

    def send(self, message: bytes) -> None:
        self.transport.send(WSMsgType.TEXT, message)

    def close(self) -> None:
        self.transport.disconnect()

    def keep_alive(self, first_after_seconds: float) -> None:
        self._pinger = asyncio.get_running_loop().call_later(first_after_seconds, self._ping_and_repeat)

    def on_ws_connected(self, transport: WSTransport) -> None:
        self.transport = transport

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type == WSMsgType.CLOSE:
            transport.disconnect()
        elif frame.msg_type == WSMsgType.TEXT:
            self._receive(frame.get_payload_as_bytes())

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self.is_closed = True
        if self._pinger:
            self._pinger.cancel()
        self._on_change()

    def _receive(self, message: bytes) -> None:
        self.bytes += len(message)
        if message.startswith((TABLE_FRAME, CHANGES)):
            self.frame = message
            start = len(TABLE_FRAME if message.startswith(TABLE_FRAME) else CHANGES)
            self.version = int(message[start : message.index(b",", start)])
            self.frames += 1
            if self._pinger and self.frames % FRAMES_PER_PING == 0:
                self._ping()
        elif message.startswith(COMMAND_REPLY):
            self.reply = message
        self._on_change()

    def _ping(self) -> None:
        self.send(b'{"id":0,"type":"ping","version":%d}' % self.version)

    def _ping_and_repeat(self) -> None:
        self._ping()
        self.keep_alive(PING_SECONDS)
