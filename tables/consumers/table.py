"""A table's socket: sends the table's frames, and passes the player's commands to the coordinator."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable
from urllib.parse import parse_qs

from django.conf import settings
from django.utils import translation

from tables import limits, protocol
from tables.consumers import requests
from tables.consumers.base import CloseCode, SiteConsumer
from tables.consumers.requests import Answer
from tables.consumers.throttle import Throttle
from tables.engine.refusal import Refusal
from tables.engine.state import Table
from tables.live.delivery.frames import PublishedFrame
from tables.live.errors import OUTAGES, NoSuchTable, RateLimited, Unavailable
from tables.live.wall_time import now_ms
from tables.models.codes import find_code

logger = logging.getLogger(__name__)

FIRST_FRAME_SECONDS = 5


class TableConsumer(SiteConsumer):
    def __init__(self) -> None:
        super().__init__()
        self.code = self.player = ""
        self.is_screen = False
        self._throttle = Throttle()
        self._latest: PublishedFrame | None = None
        self._first_frame = self.live.loop.create_future()
        self._unread_versions: list[int] = []
        self._heard_at = time.monotonic()
        self._silence_check: asyncio.TimerHandle | None = None

    async def join(self) -> None:
        if self.visitor.player is None:
            self.hang_up(CloseCode.NO_PLAYER)
            return
        code = find_code(self.scope["url_route"]["kwargs"]["code"])
        if code is None:
            raise NoSuchTable
        self.code, self.player = code, self.visitor.player
        self.is_screen = parse_qs(self.scope["query_string"]).get(b"screen") == [b"tv"]
        self._require_space(await self.live.coordinator.read(code))
        await self.live.rooms.join(code, self)
        async with asyncio.timeout(FIRST_FRAME_SECONDS):
            await self._first_frame
        self.post(await self.live.chat.history(code))
        self._check_silence()

    async def disconnect(self, code: int) -> None:
        self.live.rooms.leave(self.code, self)
        if self._silence_check:
            self._silence_check.cancel()
        await super().disconnect(code)

    def show(self, frame: PublishedFrame) -> None:
        if self._latest is None or self._latest.greeting != frame.greeting:
            self.post(protocol.hello(self.player, frame.greeting))
        self._latest = frame
        self.post(frame.text)
        if not self._first_frame.done():
            self._first_frame.set_result(None)
        self._unread_versions.append(frame.version)
        if len(self._unread_versions) > limits.UNREAD_FRAMES:
            self.hang_up(CloseCode.UNRESPONSIVE)

    def send_message(self, message: str) -> None:
        if self._latest:
            self.post(message)

    def table_is_gone(self) -> None:
        self.hang_up(CloseCode.NO_TABLE)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.outbox.is_closed:
            return
        self._heard_at = time.monotonic()
        within_rate = self._throttle.allows_another()
        if self._throttle.is_flooding:
            self.hang_up(CloseCode.TOO_MANY)
            return
        try:
            request_id, command = protocol.parse(text_data)
        except protocol.BadMessage as refusal:
            self._refuse(refusal.request_id, refusal)
            return

        if not within_rate:
            self._refuse(request_id, RateLimited())
        elif isinstance(command, protocol.Ping):
            self._answer_ping(request_id, command.version)
        elif isinstance(command, protocol.Hint):
            # In the background, so that the player's next command does not wait for the coach.
            self.live.background.spawn("A hint", self._hint(request_id, command))
        else:
            await self._reply(request_id, requests.carry_out(self.live, self.code, self.player, command))

    async def _hint(self, request_id: int, hint: protocol.Hint) -> None:
        await self._reply(request_id, requests.hint(self.live, self.code, self.player, hint))

    async def _reply(self, request_id: int, work: Awaitable[Answer]) -> None:
        try:
            version, fields = await work
        except Refusal as refusal:
            self._refuse(request_id, refusal)
        except OUTAGES:
            self._refuse(request_id, Unavailable())
        except Exception:
            logger.exception("table=%s could not carry out a command", self.code)
            self._refuse(request_id, Unavailable())
        else:
            self.live.lease.counters["commands:ok"] += 1
            self.post(protocol.accepted(request_id, version, fields))

    def _refuse(self, request_id: int | None, refusal: Refusal) -> None:
        self.live.lease.counters[f"commands:{refusal.error}"] += 1
        if isinstance(refusal, Unavailable):
            # Only a fresh frame can tell the player whether the command took effect.
            self.live.rooms.refresh(self.code)
        with translation.override(self.visitor.language):
            self.post(protocol.refused(request_id, refusal))

    def _answer_ping(self, request_id: int, version: int) -> None:
        assert self._latest, "commands are read only after the first frame"
        self._unread_versions = [unread for unread in self._unread_versions if unread > version]
        self.post(protocol.accepted(request_id, self._latest.version, {"now": now_ms()}))
        if version < self._latest.version:
            self.show(self._latest)

    def _check_silence(self) -> None:
        seconds_left = self._heard_at + limits.SILENCE_SECONDS - time.monotonic()
        if seconds_left > 0:
            self._silence_check = self.live.loop.call_later(seconds_left, self._check_silence)
        else:
            self.hang_up(CloseCode.UNRESPONSIVE)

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
