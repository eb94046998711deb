"""The Content-Security-Policy: nothing inline, and nothing from another site."""

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

_POLICY = (
    "default-src 'self'; img-src 'self' data:; connect-src 'self' {sockets}; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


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
