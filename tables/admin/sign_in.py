"""Slows the guessing of passwords."""

import logging
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.core.cache import cache
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from tables.identity import address_of
from tables.limits import SIGN_INS_PER_ADDRESS
from tables.live import gateway
from tables.live.errors import RateLimited, Unavailable

logger = logging.getLogger(__name__)


class LimitedSignInForm(AdminAuthenticationForm):
    def clean(self) -> dict[str, Any]:
        assert self.request
        client = address_of(self.request)
        try:
            _charge(client)
        except RateLimited:
            logger.warning("Refused an admin sign-in from %s: too many attempts", client)
            wait = f"Wait {SIGN_INS_PER_ADDRESS.seconds // 60} minutes and try again."
            raise ValidationError(f"Too many sign-in attempts. {wait}", code="rate_limited") from None
        return super().clean()


@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    """Django answers every refused sign-in with 200, which tells a script or a monitor nothing."""
    response = admin.site.login(request)
    form = (getattr(response, "context_data", None) or {}).get("form")
    if form and form.has_error(NON_FIELD_ERRORS, "rate_limited"):
        response.status_code = HTTPStatus.TOO_MANY_REQUESTS
        response["Retry-After"] = str(SIGN_INS_PER_ADDRESS.seconds)
    return response


def _charge(client: str) -> None:
    try:
        gateway.charge(SIGN_INS_PER_ADDRESS, client)
    except Unavailable:
        # An outage is when an operator most needs to get in, so count in this process's memory.
        key = f"{SIGN_INS_PER_ADDRESS.name}:{client}"
        attempts = 1 if cache.add(key, 1, SIGN_INS_PER_ADDRESS.seconds) else cache.incr(key)
        if settings.RATE_LIMITS and attempts > SIGN_INS_PER_ADDRESS.allowed:
            raise RateLimited from None
