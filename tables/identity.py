"""A player is a signed cookie. Nothing is stored about a visitor who only looks."""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponseBase
from django.middleware.csrf import get_token
from django.utils.cache import patch_cache_control

from tables.limits import address_key

COOKIE = "player"
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_NEW_ID = "blackjack.new_player"

P = ParamSpec("P")


def known_player_id(request: HttpRequest) -> str | None:
    """The public id in the request's cookie. Without the signature it is of no use to anyone."""
    return request.get_signed_cookie(COOKIE, default=None)


def player_id(request: HttpRequest) -> str:
    """As `known_player_id`, but a new visitor gets a new id, which `introduces_player` puts in a cookie."""
    return known_player_id(request) or str(request.META.setdefault(_NEW_ID, secrets.token_urlsafe(9)))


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
        response.set_signed_cookie(
            COOKIE,
            player_id(request),
            max_age=COOKIE_SECONDS,
            secure=request.is_secure(),
            httponly=True,
            samesite="Lax",
        )
        patch_cache_control(response, private=True, no_cache=True)
        return response

    return introducing
