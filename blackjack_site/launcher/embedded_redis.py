"""fakeredis on a Unix socket, for a machine with no Redis.

fakeredis's own server listens on TCP, where any local user could read the cards, polls for replies, and
drops a connection whose reply outgrows the socket's buffer. So this module does the networking itself, and
uses fakeredis only to run commands and encode replies.

That takes undocumented parts of fakeredis, and this is the only module that imports it. pyproject.toml allows
only the release that was tested, and tests/launcher/test_library_internals.py fails if those parts change.
"""

import contextlib
import socket
import sys
import threading
from pathlib import Path
from queue import Queue
from socketserver import BaseRequestHandler, ThreadingUnixStreamServer
from typing import Any

from fakeredis import FakeRedisConnection, FakeServer
from fakeredis._clients._tcp_server import encode_reply

_HANG_UP = object()
_store = FakeServer(version=(7, 0))


class Connection(BaseRequestHandler):
    def handle(self) -> None:
        client = FakeRedisConnection(server=_store, protocol=2)
        fake_socket: Any = client.get_socket()
        replies = fake_socket.responses
        threading.Thread(target=self._send, args=(fake_socket, replies), daemon=True).start()
        try:
            with contextlib.suppress(ConnectionError):
                while data := self.request.recv(65536):
                    fake_socket.sendall(data)
        finally:
            replies.put(_HANG_UP)
            client.disconnect()  # type: ignore[no-untyped-call]

    def _send(self, fake_socket: Any, replies: "Queue[object]") -> None:
        with contextlib.suppress(OSError):
            while (reply := replies.get()) is not _HANG_UP:
                self.request.sendall(encode_reply(reply, fake_socket._client_info.protocol_version))


class Server(ThreadingUnixStreamServer):
    daemon_threads = True
    request_queue_size = socket.SOMAXCONN


def main() -> None:
    path = Path(sys.argv[1])
    path.unlink(missing_ok=True)
    Server(str(path), Connection).serve_forever()


if __name__ == "__main__":
    main()
