"""Who is opening a socket, from where, and in what language."""

import io
import logging
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.utils.translation import get_language_from_request

from tables import identity

logger = logging.getLogger(__name__)


class Visitor(NamedTuple):
    device: str | None  # the id in its cookie
    language: str
    address: str


def visitor_of(scope: Any) -> Visitor | None:
    """None if another site's page opened the socket. It could otherwise play with the visitor's cookie."""
    request = ASGIRequest({**scope, "method": "GET"}, io.BytesIO())
    if not _is_from_our_page(request):
        return None
    address = identity.address_of(request)
    return Visitor(identity.cookie_id(request), get_language_from_request(request), address)


def _is_from_our_page(request: ASGIRequest) -> bool:
    try:
        host = request.get_host()
    except DisallowedHost:
        sent = request.META.get("HTTP_HOST", "")[:100]
        logger.warning(
            "Refused a socket for host %r. If it is yours, add it to BLACKJACK_ALLOWED_HOSTS.", sent
        )
        return False
    origin = request.META.get("HTTP_ORIGIN", "")
    if origin in settings.CSRF_TRUSTED_ORIGINS or _host_of(origin) == host.lower():
        return True
    logger.warning(
        "Refused a socket from origin %r. If it is yours, set BLACKJACK_PUBLIC_URL to it.", origin[:100]
    )
    return False


def _host_of(origin: str) -> str | None:
    try:
        return urlsplit(origin).netloc.lower()
    except ValueError:
        return None
