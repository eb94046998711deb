"""For a form that must not take effect twice when a reload, or a proxy, sends it again."""

import secrets

from django import forms
from django.conf import settings

from tables.engine.refusal import Refusal
from tables.live import gateway
from tables.live.redis_access import keys

TICKET_BYTES = 16
USED = "This form was already sent, so nothing more was done. Check the table before you send it again."


class TicketField(forms.CharField):
    """New each time the form is drawn, so that sending it again on purpose works."""

    def __init__(self) -> None:
        super().__init__(max_length=2 * TICKET_BYTES, widget=forms.HiddenInput)

    def prepare_value(self, value: object) -> str:
        return secrets.token_hex(TICKET_BYTES)


def spend(ticket: str) -> None:
    """Raises `Refusal` the second time, on any worker, for as long as an operator stays signed in."""
    key, seconds = keys.quota("tickets", ticket), settings.SESSION_COOKIE_AGE
    if not gateway.run(lambda live: live.redis.set(key, 1, nx=True, ex=seconds)):
        raise Refusal("stale", USED)
