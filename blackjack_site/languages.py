"""Which language a page is in."""

from django.http import HttpRequest
from django.middleware.locale import LocaleMiddleware
from django.urls import reverse
from django.utils import translation

ADMIN_LANGUAGE = "en"


class LanguageMiddleware(LocaleMiddleware):
    """Uses the visitor's language.

    The admin is always in English, because only Django's own parts of it are translated.
    """

    def process_request(self, request: HttpRequest) -> None:
        if request.path.startswith(reverse("admin:index")):
            translation.activate(ADMIN_LANGUAGE)
            request.LANGUAGE_CODE = ADMIN_LANGUAGE
        else:
            super().process_request(request)
