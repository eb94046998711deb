"""Puts the real client and scheme in the scope, so that nothing further in reads a forwarding header."""

import ipaddress
import logging
from collections.abc import Sequence

from blackjack_site.environment import Network
from blackjack_site.serving.types import Application, Receive, Scope, Send, header

logger = logging.getLogger(__name__)

Address = ipaddress.IPv4Address | ipaddress.IPv6Address

_SCHEMES = {"http": ("http", "https"), "websocket": ("ws", "wss")}


def trust_proxies(inner: Application, proxies: Sequence[Network], public_url: str) -> Application:
    def is_proxy(address: Address) -> bool:
        return any(address in network for network in proxies)

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        peer = _address(scope["client"][0]) if scope.get("client") else None
        forwarded_for = header(scope, b"x-forwarded-for")
        if peer and is_proxy(peer):
            # Each proxy appends its own peer. Read from the right, and stop at the first address that is not
            # a trusted proxy: that client could have forged the rest.
            for hop in map(_address, reversed(forwarded_for.split(","))):
                if hop is None or not is_proxy(peer):
                    break
                peer = hop
            scope = {**scope, "scheme": _SCHEMES[scope["type"]][_came_by_tls(scope, public_url)]}
        elif forwarded_for:
            logger.warning(
                "Ignoring X-Forwarded-For from %s. If that is your proxy, set BLACKJACK_PUBLIC_URL "
                "and add it to BLACKJACK_TRUSTED_PROXIES.",
                peer,
            )
        if peer:
            scope = {**scope, "client": (str(peer), scope["client"][1])}
        await inner(scope, receive, send)

    return application


def _came_by_tls(scope: Scope, public_url: str) -> bool:
    if protocol := header(scope, b"x-forwarded-proto"):
        return protocol.rpartition(",")[2].strip().lower() in {"https", "wss"}
    # Some tunnels do not send the scheme. Treating their requests as http would redirect them to https for
    # ever.
    return f"https://{header(scope, b'host').lower()}" == public_url


def _address(text: str) -> Address | None:
    try:
        address = ipaddress.ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
