"""What a table's socket and a tournament's share: reading commands, replying, and timing out."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Collection
from typing import ClassVar
from urllib.parse import parse_qs

from django.utils import translation

from tables import limits, protocol
from tables.consumers.base import CloseCode, SiteConsumer
from tables.consumers.requests import Answer
from tables.consumers.throttle import Throttle
from tables.engine.commands import OPERATOR, Command, MoveSeats
from tables.engine.refusal import Refusal
from tables.live.errors import OUTAGES, NoSuchTable, RateLimited, Unavailable
from tables.models.codes import find_code
from tables.models.player import Identity
from tables.tournaments.state import Tournament

logger = logging.getLogger(__name__)


class CommandConsumer(SiteConsumer):
    """Subclasses implement `enter_room`, `carry_out` and `answer_ping`."""

    subject: ClassVar[str]  # for the log
    accepted_commands: ClassVar[protocol.CommandTypes]

    def __init__(self) -> None:
        super().__init__()
        self.code = self.player = ""
        self.is_screen = self.wants_changes = False
        self._identity = Identity(None)
        self._throttle = Throttle()
        self._heard_at = time.monotonic()
        self._silence_check: asyncio.TimerHandle | None = None

    async def join(self) -> None:
        if self.visitor.device:
            self._identity = await self.live.devices.identity_of(self.visitor.device)
        if not (self.visitor.device and self._identity.player):
            self.hang_up(CloseCode.NO_PLAYER)
            return
        self.live.devices.watch(self.visitor.device, self._check_identity)
        code = find_code(self.scope["url_route"]["kwargs"]["code"])
        if code is None:
            raise NoSuchTable
        self.code, self.player = code, self._identity.player
        query = parse_qs(self.scope["query_string"])
        self.is_screen = query.get(b"screen") == [b"tv"]
        self.wants_changes = query.get(b"frames") == [b"changes"]
        await self.enter_room()
        self._check_silence()

    async def enter_room(self) -> None:
        raise NotImplementedError

    async def carry_out(self, request_id: int, command: Command) -> None:
        raise NotImplementedError

    def answer_ping(self, request_id: int, version: int) -> None:
        raise NotImplementedError

    async def disconnect(self, code: int) -> None:
        if self._identity.player and self.visitor.device:
            self.live.devices.unwatch(self.visitor.device, self._check_identity)
        if self._silence_check:
            self._silence_check.cancel()
        await super().disconnect(code)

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
            request_id, command = protocol.parse(text_data, self.accepted_commands)
        except protocol.BadMessage as refusal:
            self.refuse(refusal.request_id, refusal)
            return

        if not within_rate:
            self.refuse(request_id, RateLimited())
        elif isinstance(command, protocol.Ping):
            self.answer_ping(request_id, command.version)
        else:
            await self.carry_out(request_id, command)

    async def reply(self, request_id: int, work: Awaitable[Answer]) -> None:
        try:
            version, fields = await work
        except Refusal as refusal:
            self.refuse(request_id, refusal)
        except OUTAGES:
            self.refuse(request_id, Unavailable())
        except Exception:
            logger.exception("%s=%s could not carry out a command", self.subject, self.code)
            self.refuse(request_id, Unavailable())
        else:
            self.live.lease.counters["commands:ok"] += 1
            self.post(protocol.accepted(request_id, version, fields))

    def refuse(self, request_id: int | None, refusal: Refusal) -> None:
        self.live.lease.counters[f"commands:{refusal.error}"] += 1
        with translation.override(self.visitor.language):
            self.post(protocol.refused(request_id, refusal))

    async def take_over_former_ids(
        self, present: Collection[str], merge: Callable[[str], Awaitable[object]]
    ) -> None:
        """Two players who become one keep their ids wherever they have played, until they come back there."""
        for former in self._identity.former_ids:
            if former in present:
                await merge(former)

    async def take_over_entry(self, tournament: Tournament) -> None:
        async def move(former: str) -> None:
            try:
                await self.live.director.submit(tournament.code, MoveSeats(former, self.player), OPERATOR)
            except Refusal as refusal:
                # Both ids have entered, or the database is down. The socket is of use all the same.
                logger.debug("tournament=%s kept a former id: %s", tournament.code, refusal)

        await self.take_over_former_ids(
            {tournament.owner or "", *(each.player for each in tournament.entrants)}, move
        )

    @property
    def has_former_ids(self) -> bool:
        return bool(self._identity.former_ids)

    def _check_identity(self, identity: Identity) -> None:
        if identity.player != self._identity.player:
            self.hang_up(CloseCode.UNAVAILABLE if identity.player else CloseCode.NO_PLAYER)

    def _check_silence(self) -> None:
        seconds_left = self._heard_at + limits.SILENCE_SECONDS - time.monotonic()
        if seconds_left > 0:
            self._silence_check = self.live.loop.call_later(seconds_left, self._check_silence)
        else:
            self.hang_up(CloseCode.UNRESPONSIVE)
