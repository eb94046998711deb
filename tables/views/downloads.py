"""What every view does before it sends a large file."""

from django.http import HttpRequest

from tables import limits
from tables.identity import address_of
from tables.live import gateway
from tables.live.errors import RateLimited

# The server puts this in a request's scope when all its turns for downloads are taken.
NO_TURN_TO_DOWNLOAD = "no_turn_to_download"


def require_turn(request: HttpRequest) -> None:
    if getattr(request, "scope", {}).get(NO_TURN_TO_DOWNLOAD):
        raise RateLimited
    gateway.charge(limits.DOWNLOADS_PER_ADDRESS, address_of(request))
