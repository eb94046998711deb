"""The Content-Security-Policy: nothing from another site, and nothing inline but one fixed script."""

import base64
import hashlib

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin
from django.utils.safestring import SafeString

from blackjack_site import folders

_INLINE_SCRIPT = (folders.ASSETS / "static/js/common/load-again.js").read_text(encoding="utf-8")
_INLINE_DIGEST = base64.b64encode(hashlib.sha256(_INLINE_SCRIPT.encode()).digest()).decode()
_POLICY = (
    "default-src 'self'; img-src 'self' data:; connect-src 'self' {sockets}; "
    f"script-src 'self' 'sha256-{_INLINE_DIGEST}'; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def inline_script(request: HttpRequest) -> dict[str, str]:
    """A context processor. The script reloads its page, which after a POST would send the form again."""
    return {"inline_script": SafeString(_INLINE_SCRIPT)} if request.method == "GET" else {}


class ContentSecurityPolicyMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        # Django's own debugging pages are styled inline.
        if settings.DEBUG and response.status_code >= 400:
            return response
        try:
            # Safari before 15.4 does not count the site's own sockets as 'self'.
            sockets = f"{'wss' if request.is_secure() else 'ws'}://{request.get_host()}"
        except DisallowedHost:
            sockets = ""
        response.headers.setdefault("Content-Security-Policy", _POLICY.format(sockets=sockets))
        return response
