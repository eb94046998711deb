"""The site's WebSocket routes."""

from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.urls import re_path

from tables.consumers.lobby import LobbyConsumer
from tables.consumers.table import TableConsumer
from tables.consumers.tournament import TournamentConsumer


class NoSuchRoute(AsyncWebsocketConsumer):
    channel_layer_alias = ""

    async def connect(self) -> None:
        await self.close()


def _route(pattern: str, consumer: type[AsyncWebsocketConsumer]) -> Any:
    application: Any = consumer.as_asgi()
    return re_path(pattern, application)


application = URLRouter(
    [
        _route(r"^ws/tables/(?P<code>[^/]+)/$", TableConsumer),
        _route(r"^ws/tournaments/(?P<code>[^/]+)/$", TournamentConsumer),
        _route(r"^ws/lobby/$", LobbyConsumer),
        _route(r"", NoSuchRoute),
    ]
)
