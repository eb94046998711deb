"""A browser is a signed cookie, and is a player by itself unless a private link has made it another one.

Nothing is stored about a visitor who only looks.
"""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponseBase
from django.middleware.csrf import get_token
from django.utils.cache import patch_cache_control
from django.utils.crypto import salted_hmac

from tables.limits import address_key
from tables.live import gateway
from tables.live.errors import Unavailable
from tables.models.player import Identity

COOKIE = "player"
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_NEW_ID = "blackjack.new_player"
_IDENTITY = "blackjack.identity"

P = ParamSpec("P")


def site_cookie() -> str:
    """Browsers share cookies between ports, so another site here may overwrite `COOKIE`, but not this."""
    return f"{COOKIE}_{salted_hmac('cookie name', COOKIE, algorithm='sha256').hexdigest()[:8]}"


def cookie_id(request: HttpRequest) -> str | None:
    """The browser's id. Without the signature it is of no use to anyone."""
    found = (request.get_signed_cookie(name, default=None) for name in (COOKIE, site_cookie()))
    return next(filter(None, found), None)


def identity(request: HttpRequest) -> Identity:
    if _IDENTITY not in request.META:
        device = cookie_id(request)
        request.META[_IDENTITY] = gateway.identity_of(device) if device else Identity(None)
    found: Identity = request.META[_IDENTITY]
    return found


def known_player_id(request: HttpRequest) -> str | None:
    """The public id of the request's player, or None for a newcomer or a browser that was signed out."""
    return identity(request).player


def was_signed_out(request: HttpRequest) -> bool:
    """False also if nothing has asked who this browser is."""
    return _IDENTITY in request.META and cookie_id(request) is not None and known_player_id(request) is None


def player_id(request: HttpRequest) -> str:
    """As `known_player_id`, but a new visitor gets a new id, which `introduces_player` puts in a cookie."""
    return known_player_id(request) or str(request.META.setdefault(_NEW_ID, secrets.token_urlsafe(9)))


def own_ids(request: HttpRequest) -> tuple[str, ...]:
    """Every id under which the player appears in the history."""
    player, former_ids = identity(request)
    return (player, *former_ids) if player else ()


def is_from_former_player(request: HttpRequest) -> bool:
    """A page names its player in `?player=`, since it can stay open after its browser was signed out."""
    return "player" in request.GET and request.GET["player"] not in own_ids(request)


def device_id(request: HttpRequest) -> str:
    return (known_player_id(request) and cookie_id(request)) or player_id(request)


def start_afresh(request: HttpRequest) -> None:
    """Make the browser a newcomer, from this response on."""
    request.META[_IDENTITY] = Identity(None)


def address_of(request: HttpRequest) -> str:
    """The client's address, for limits that a player could otherwise avoid by clearing their cookies."""
    return address_key(request.META.get("REMOTE_ADDR", ""))


def introduces_player(
    view: Callable[Concatenate[HttpRequest, P], HttpResponseBase],
) -> Callable[Concatenate[HttpRequest, P], HttpResponseBase]:
    """Set, or renew, the cookies that make a browser a player."""

    @wraps(view)
    def introducing(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        get_token(request)
        response = view(request, *args, **kwargs)
        try:
            device = device_id(request)
        except Unavailable:  # Neither store can say who this is, so the cookies are left as they are.
            return response
        for name in (site_cookie(), COOKIE):
            response.set_signed_cookie(
                name,
                device,
                max_age=COOKIE_SECONDS,
                secure=request.is_secure(),
                httponly=True,
                samesite="Lax",
            )
        patch_cache_control(response, private=True, no_cache=True)
        return response

    return introducing
