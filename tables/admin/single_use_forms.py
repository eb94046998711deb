"""For a form that must not take effect twice when a reload, or a proxy, sends it again."""

import secrets

from django import forms
from django.conf import settings

from tables.engine.refusal import Refusal
from tables.live import gateway

FORM_ID_BYTES = 16
ALREADY_SENT = (
    "This form was already sent, so nothing more was done. Check the table before you send it again."
)


class FormIdField(forms.CharField):
    """A hidden random id. It is new each time the form is shown, so a fresh form can always be sent."""

    def __init__(self) -> None:
        super().__init__(max_length=2 * FORM_ID_BYTES, widget=forms.HiddenInput)

    def prepare_value(self, value: object) -> str:
        return secrets.token_hex(FORM_ID_BYTES)


def require_first_use(form_id: str) -> None:
    """Raises `Refusal` if this form was already sent. Ids are remembered for as long as a sign-in lasts."""
    if not gateway.claim_form(form_id, settings.SESSION_COOKIE_AGE):
        raise Refusal("stale", ALREADY_SENT)
