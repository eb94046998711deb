import sys
from typing import cast

from channels.routing import ProtocolTypeRouter
from django.conf import settings

from blackjack_site.serving import lifespan
from blackjack_site.serving.bodies import limit_bodies
from blackjack_site.serving.handler import HEALTH_PATH, PageHandler
from blackjack_site.serving.proxies import trust_proxies
from blackjack_site.serving.static import serve_static
from blackjack_site.serving.types import Application, Receive, Scope, Send
from tables import routing


def build_application() -> Application:
    if "daphne.server" in sys.modules:  # Whichever command started Daphne has imported this by now.
        from blackjack_site.serving.daphne_server.lifespan import run_game_with_daphne

        run_game_with_daphne()
    pages = _admit_health_checks(cast(Application, PageHandler()))
    http = limit_bodies(serve_static(pages), settings.MAX_REQUEST_BYTES)
    sockets = cast(Application, routing.application)
    router = ProtocolTypeRouter(
        {
            "http": trust_proxies(http, settings.TRUSTED_PROXIES, settings.PUBLIC_URL),
            "websocket": trust_proxies(sockets, settings.TRUSTED_PROXIES, settings.PUBLIC_URL),
            "lifespan": lifespan.application,
        }
    )
    return cast(Application, router)


def _admit_health_checks(inner: Application) -> Application:
    """Exempts the health check from ALLOWED_HOSTS: a load balancer calls it by an IP that may change."""

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"] == HEALTH_PATH:
            scope = {**scope, "headers": [(b"host", b"localhost")]}
        await inner(scope, receive, send)

    return application
