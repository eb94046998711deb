"""After an outage, sends again what the channel layer may have dropped: recent chat and the lobby."""

import asyncio
import secrets
from contextlib import suppress

from tables.live.delivery import channel_layer
from tables.live.delivery.chat import Chat
from tables.live.delivery.lobby import Lobby
from tables.live.delivery.rooms import Rooms
from tables.live.tournaments.rooms import TournamentRooms

ECHO_SECONDS = 0.25


class Resync:
    def __init__(self, rooms: Rooms, tournament_rooms: TournamentRooms, chat: Chat, lobby: Lobby) -> None:
        self._rooms = rooms
        self._tournament_rooms = tournament_rooms
        self._chat = chat
        self._lobby = lobby
        self._token = secrets.token_hex(8)
        self._echoed = asyncio.Event()

    async def after_next_outage(self) -> None:
        await self._rooms.outage_noticed.wait()
        self._rooms.outage_noticed.clear()
        try:
            await self._await_echo()
            self._lobby.note_change()
            for code in self._rooms.codes:
                if room := self._rooms.get(code):
                    self._rooms.send_message(code, await self._chat.history(room.chat_code))
            for code in self._tournament_rooms.codes:
                self._tournament_rooms.send_message(code, await self._chat.history(code))
        except Exception:
            self._rooms.outage_noticed.set()
            raise

    def note_echo(self, token: str) -> None:
        if token == self._token:
            self._echoed.set()

    async def _await_echo(self) -> None:
        """Send ourselves a message until one arrives, which shows that the channel layer works again.

        The layer reconnects without telling us, and whatever is sent before then is lost too.
        """
        self._echoed.clear()
        while not self._echoed.is_set():
            await channel_layer.echo(self._token)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._echoed.wait(), ECHO_SECONDS)
