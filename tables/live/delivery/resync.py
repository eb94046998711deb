"""After an outage, sends again what the channel layer may have dropped: recent chat and the lobby."""

import asyncio
import secrets
from contextlib import suppress

from tables.live.delivery import channel_layer
from tables.live.delivery.chat import Chat
from tables.live.delivery.lobby import Lobby
from tables.live.delivery.rooms import Rooms

ECHO_SECONDS = 0.25


class CatchUp:
    def __init__(self, rooms: Rooms, chat: Chat, lobby: Lobby) -> None:
        self._rooms = rooms
        self._chat = chat
        self._lobby = lobby
        self._token = secrets.token_hex(8)
        self._echoed = asyncio.Event()

    async def after_next_outage(self) -> None:
        await self._rooms.missed_news.wait()
        self._rooms.missed_news.clear()
        try:
            await self._await_echo()
            self._lobby.note_change()
            for code in self._rooms.codes:
                self._rooms.tell(code, await self._chat.history(code))
        except Exception:
            self._rooms.missed_news.set()
            raise

    def hear(self, token: str) -> None:
        if token == self._token:
            self._echoed.set()

    async def _await_echo(self) -> None:
        """The layer resubscribes in its own time and does not say when. Until then, more can be lost."""
        self._echoed.clear()
        while not self._echoed.is_set():
            await channel_layer.echo(self._token)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._echoed.wait(), ECHO_SECONDS)
