from channels.routing import ProtocolTypeRouter
from django.conf import settings

from blackjack_site.serving import lifespan
from blackjack_site.serving.bodies import limit_bodies
from blackjack_site.serving.handler import PageHandler
from blackjack_site.serving.proxies import trust_proxies
from blackjack_site.serving.static import serve_static
from blackjack_site.serving.types import Application
from tables import routing


def build_application() -> Application:
    lifespan.follow_daphne()
    pages = limit_bodies(serve_static(PageHandler()), settings.MAX_REQUEST_BYTES)
    return ProtocolTypeRouter(
        {
            "http": trust_proxies(pages, settings.TRUSTED_PROXIES, settings.PUBLIC_URL),
            "websocket": trust_proxies(routing.application, settings.TRUSTED_PROXIES, settings.PUBLIC_URL),
            "lifespan": lifespan.application,
        }
    )
