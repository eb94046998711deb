"""The listening socket, and the addresses by which it can be reached."""

import contextlib
import errno
import http.client
import ipaddress
import resource
import socket
import time

from blackjack_site.errors import SetupError

# After a restart every browser comes back at once. The kernel lowers this to its own ceiling.
BACKLOG = 8192
# The workers of a launcher that was killed take a moment to let go of the port.
BIND_PATIENCE_SECONDS = 1.5


def listen(host: str, port: int) -> socket.socket:
    deadline = time.monotonic() + BIND_PATIENCE_SECONDS
    while True:
        try:
            listener = socket.create_server(
                (host, port),
                family=socket.AF_INET6 if ":" in host else socket.AF_INET,
                dualstack_ipv6=host == "::",
                backlog=BACKLOG,
            )
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                reason = str(error.strerror).partition(" (while")[0]
                raise SetupError(f"Cannot listen on {host} port {port}: {reason}.") from None
            if time.monotonic() > deadline:
                raise SetupError(f"Port {port} is already in use. Choose another with --port.") from None
            time.sleep(0.1)
        else:
            # Accepted sockets inherit this. Without it, a frame that follows a reply waits 40 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener


def raise_open_file_limit() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS reports no hard limit, and may then refuse more than 10,240.
    for wanted in (65_536, 10_240):
        with contextlib.suppress(ValueError, OSError):
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
            return


def own_address(listener: socket.socket) -> tuple[str, int]:
    """Where a program on this machine reaches the listener."""
    host, port = listener.getsockname()[:2]
    return ("127.0.0.1" if ipaddress.ip_address(host).is_unspecified else host), port


def lan_address() -> str:
    """This machine's address on the network that its default route uses."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # Connecting a UDP socket only looks up the route; nothing is sent. The address is one reserved
            # for documentation.
            probe.connect(("192.0.2.1", 9))
        except OSError:
            raise SetupError(
                "--lan found no network. Connect to one, or name an address with --host."
            ) from None
        return str(probe.getsockname()[0])


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_healthy(host: str, port: int) -> bool:
    with contextlib.closing(http.client.HTTPConnection(host, port, timeout=5)) as connection:
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == http.client.OK
        except (OSError, http.client.HTTPException):
            return False
