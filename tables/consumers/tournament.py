"""A tournament's socket: sends its standings and chat, and takes the entrants' and the host's commands."""

from collections import Counter

from django.conf import settings

from tables import limits, protocol
from tables.consumers import requests
from tables.consumers.commands import CommandConsumer
from tables.consumers.requests import Answer
from tables.engine.commands import Command
from tables.live.errors import RateLimited
from tables.live.wall_time import now_ms
from tables.tournaments.state import Tournament


class TournamentConsumer(CommandConsumer):
    subject = "tournament"
    accepted_commands = protocol.TOURNAMENT_COMMANDS

    def __init__(self) -> None:
        super().__init__()
        self._version = 0

    async def enter_room(self) -> None:
        tournament = await self.live.tournaments.read(self.code)
        if self.has_former_ids:
            await self.take_over_entry(tournament)
            tournament = await self.live.tournaments.read(self.code)
        self._require_space(tournament)
        self.post(protocol.hello(self.player))
        await self.live.tournament_rooms.join(tournament, self)
        self.post(await self.live.chat.history(self.code))

    async def disconnect(self, code: int) -> None:
        self.live.tournament_rooms.leave(self.code, self)
        await super().disconnect(code)

    def show(self, version: int, text: str) -> None:
        if version > self._version:
            self._version = version
            self.post(text)

    def send_message(self, message: str) -> None:
        if self._version:
            self.post(message)

    async def carry_out(self, request_id: int, command: Command) -> None:
        await self.reply(request_id, self._answer(command))

    def answer_ping(self, request_id: int, version: int) -> None:
        self.post(protocol.accepted(request_id, self._version, {"now": now_ms()}))

    async def _answer(self, command: Command) -> Answer:
        if isinstance(command, protocol.Chat):
            text = await requests.checked_chat(self.live, self.player, command)
            await requests.say_in_tournament(self.live, self.code, self.player, text)
            return Answer(self._version, {})
        await self.live.quotas.charge(limits.TOURNAMENT_CHANGES_PER_PLAYER, self.player)
        await self.live.quotas.charge(limits.TOURNAMENT_CHANGES_PER_ADDRESS, self.visitor.address)
        tournament = await self.live.director.submit(self.code, command, self.player)
        return Answer(await self.live.tournament_rooms.show_change(tournament), {})

    def _require_space(self, tournament: Tournament) -> None:
        """Counted on this worker alone."""
        room = self.live.tournament_rooms.get(self.code)
        if not (settings.RATE_LIMITS and room):
            return
        sockets = Counter(viewer.player for viewer in room.viewers)
        watchers = (
            {*sockets, self.player} - {tournament.owner} - {each.player for each in tournament.entrants}
        )
        if sockets[self.player] >= limits.SOCKETS_PER_PLAYER:
            raise RateLimited
        if self.player in watchers and len(watchers) > limits.WATCHERS_PER_TABLE:
            raise RateLimited
