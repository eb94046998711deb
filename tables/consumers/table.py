"""A table's socket: sends the table's frames, and passes the player's commands to the coordinator."""

import asyncio
from collections import Counter
from contextlib import suppress

from django.conf import settings
from msgspec import structs

from tables import limits, protocol
from tables.consumers import coaching, requests
from tables.consumers.base import CloseCode
from tables.consumers.commands import CommandConsumer
from tables.engine import operating
from tables.engine.commands import OPERATOR, Act, AddBot, Bet, Command, MergePlayers, SetRules, Sit, TopUp
from tables.engine.refusal import Refusal
from tables.engine.state import Table
from tables.live.delivery.chat import ChatRoom
from tables.live.delivery.frames import PublishedFrame
from tables.live.errors import OUTAGES, RateLimited, Unavailable
from tables.live.wall_time import now_ms

FIRST_FRAME_SECONDS = 5


class TableConsumer(CommandConsumer):
    subject = "table"
    accepted_commands = protocol.TABLE_COMMANDS

    def __init__(self) -> None:
        super().__init__()
        self._latest: PublishedFrame | None = None
        self._first_frame = self.live.loop.create_future()
        self._unread_versions: list[int] = []

    async def enter_room(self) -> None:
        table = await self.live.coordinator.read(self.code)
        if self.has_former_ids:
            await self._take_over_seats(table)
        self._require_space(table)
        if any(seat.prompt for seat in table.seats_of(self.player)):
            await self.live.given_hints.recall(self.code)
        chat_code = ChatRoom.of(table).code
        await self.live.rooms.join(self.code, chat_code, self)
        async with asyncio.timeout(FIRST_FRAME_SECONDS):
            await self._first_frame
        self.post(await self.live.chat.history(chat_code))

    async def disconnect(self, code: int) -> None:
        self.live.rooms.leave(self.code, self)
        await super().disconnect(code)

    def show(self, frame: PublishedFrame) -> None:
        if self._latest is None or self._latest.greeting != frame.greeting:
            self.post(protocol.hello(self.player, frame.greeting))
        follows = self._latest is not None and self._latest.version + 1 == frame.version
        self._latest = frame
        # A TV has the cookie of whoever set it up, but the whole room can see it.
        if self.player in frame.private and not self.is_screen:
            self.post(frame.private[self.player])
        self.post(frame.changes if self.wants_changes and follows and frame.changes else frame.text)
        if not self._first_frame.done():
            self._first_frame.set_result(None)
        self._unread_versions.append(frame.version)
        if len(self._unread_versions) > limits.UNREAD_FRAMES:
            self.hang_up(CloseCode.UNRESPONSIVE)

    def send_message(self, message: str) -> None:
        if self._latest:
            self.post(message)

    async def carry_out(self, request_id: int, command: Command) -> None:
        if isinstance(command, protocol.Hint):
            # In the background, so that the player's next command does not wait for the coach.
            self.live.background.spawn("A hint", self._hint(request_id, command))
        elif isinstance(command, protocol.Count):
            await self.reply(request_id, coaching.count(self.live, self.code, self.player))
        elif isinstance(command, Act):
            await self.reply(request_id, self._act(command))
        else:
            await self.reply(request_id, self._change(command))

    def refuse(self, request_id: int | None, refusal: Refusal) -> None:
        if isinstance(refusal, Unavailable):
            # Only a fresh frame can tell the player whether the command took effect.
            self.live.rooms.refresh(self.code)
        super().refuse(request_id, refusal)

    def answer_ping(self, request_id: int, version: int) -> None:
        assert self._latest, "commands are read only after the first frame"
        self._unread_versions = [unread for unread in self._unread_versions if unread > version]
        self.post(protocol.accepted(request_id, self._latest.version, {"now": now_ms()}))
        if version < self._latest.version:
            self.show(self._latest)

    async def _take_over_seats(self, table: Table) -> None:
        if table.setup.contest:
            await self.take_over_entry(await self.live.tournaments.read(table.setup.contest.organiser))
        else:
            await self.take_over_former_ids(
                operating.players_at(table),
                lambda former: self.live.coordinator.submit(
                    self.code, MergePlayers(former, self.player), OPERATOR
                ),
            )

    async def _hint(self, request_id: int, hint: protocol.Hint) -> None:
        await self.reply(
            request_id, coaching.hint(self.live, self.code, self.player, hint, self.visitor.language)
        )

    async def _change(self, command: Command) -> requests.Answer:
        if settings.RATE_LIMITS and await self._adds_to_history(command):
            await self.live.quotas.charge(limits.ROUNDS_PER_ADDRESS, self.visitor.address)
        return await requests.carry_out(self.live, self.code, self.player, command)

    async def _adds_to_history(self, command: Command) -> bool:
        """Only a round's first bet by a person counts, so that seven friends use no more than one."""
        if not isinstance(command, Bet):
            return isinstance(command, Sit | AddBot | TopUp | SetRules)
        room = self.live.rooms.get(self.code)
        table = (room and room.cached.table) or await self.live.coordinator.read(self.code)
        return all(seat.bot for seat in table.seats_in_round())

    async def _act(self, act: Act) -> requests.Answer:
        if self.live.given_hints.includes(self.code, act.prompt):
            act = structs.replace(act, hinted=True)
        before = await self.live.coordinator.read(self.code) if act.review else None
        answer = await requests.carry_out(self.live, self.code, self.player, act)
        if before:
            self.live.background.spawn("A review", self._review(before, act))
        return answer

    async def _review(self, before: Table, act: Act) -> None:
        # The move stands whether or not it can be reviewed.
        with suppress(Refusal, *OUTAGES):
            self.post(
                protocol.review(
                    await coaching.review(self.live, before, self.player, act, self.visitor.language)
                )
            )

    def _require_space(self, table: Table) -> None:
        if not settings.RATE_LIMITS:
            return
        # Count this process's sockets from its room: the table's state does not list those still joining.
        room = self.live.rooms.get(self.code)
        sockets = Counter(viewer.player for viewer in room.viewers) if room else Counter()
        for worker, players in (*table.sockets.items(), *table.screens.items()):
            if worker != self.live.worker:
                sockets.update(players)
        watchers = {*sockets, self.player} - {table.setup.owner} - {seat.player for seat in table.seats}
        if sockets[self.player] >= limits.SOCKETS_PER_PLAYER:
            raise RateLimited
        if self.player in watchers and len(watchers) > limits.WATCHERS_PER_TABLE:
            raise RateLimited
