"""Single-use links that move a player's seats to another browser."""

import hashlib
import secrets

import msgspec
from redis.asyncio import Redis

from tables.engine import seating
from tables.engine.commands import OPERATOR, MoveSeats
from tables.engine.refusal import Refusal, gettext_noop
from tables.live.coordinator import Coordinator
from tables.live.redis_access import keys
from tables.live.tournaments.director import Director
from tables.live.wall_time import now_ms

LIFETIME_MS = 5 * 60_000


class SeatTransfer(msgspec.Struct, frozen=True, kw_only=True):
    code: str
    player: str
    names: list[str]
    expires_ms: int
    moved_to: str | None = None


class SeatTransfers:
    def __init__(self, redis: Redis, coordinator: Coordinator, director: Director) -> None:
        self._redis = redis
        self._coordinator = coordinator
        self._director = director

    async def begin(self, code: str, player: str) -> tuple[str, SeatTransfer]:
        if not await self._holds_a_place(code, player):
            raise Refusal("not_your_seat", gettext_noop("There is no seat to move."))
        table = await self._coordinator.read(code)
        names = [seat.name for seat in table.seats_of(player)]
        token = secrets.token_urlsafe(16)
        transfer = SeatTransfer(code=code, player=player, names=names, expires_ms=now_ms() + LIFETIME_MS)
        await self._keep(token, transfer)
        return token, transfer

    async def peek(self, token: str) -> SeatTransfer | None:
        return _decode(await self._redis.execute_command("GET", _key(token)))

    async def finish(self, token: str, player: str) -> SeatTransfer | None:
        """None if the link has expired or another browser used it.

        The browser that uses it may do so again, because a double tap sends two requests.
        """
        transfer = await self.peek(token)
        if transfer is None or transfer.moved_to:
            return transfer if transfer and transfer.moved_to == player else None
        claim = keys.seat_transfer_claim(_digest(token))
        is_first = await self._redis.set(claim, player, nx=True, px=LIFETIME_MS)
        if not is_first and await self._redis.execute_command("GET", claim) != player.encode():
            return None
        try:
            await self._move(transfer.code, MoveSeats(transfer.player, player))
        except Refusal as refusal:
            # With nothing left to move, the other request of a double tap has already moved it.
            if refusal.error != "not_your_seat" or not await self._holds_a_place(transfer.code, player):
                await self._redis.delete(claim)
                raise
        await self._keep(token, msgspec.structs.replace(transfer, moved_to=player))
        return transfer

    async def _move(self, code: str, command: MoveSeats) -> None:
        """At a tournament's table the whole entry moves, and the tournament then tells the table."""
        if contest := (await self._coordinator.read(code)).setup.contest:
            await self._director.submit(contest.organiser, command, OPERATOR)
        else:
            await self._coordinator.submit(code, command, OPERATOR)

    async def _holds_a_place(self, code: str, player: str) -> bool:
        table = await self._coordinator.read(code)
        return seating.seats_claimed_by(table, player) > 0 or table.setup.owner == player

    async def _keep(self, token: str, transfer: SeatTransfer) -> None:
        await self._redis.set(
            _key(token), msgspec.json.encode(transfer), px=max(1, transfer.expires_ms - now_ms())
        )


def _key(token: str) -> str:
    return keys.seat_transfer(_digest(token))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _decode(stored: bytes | None) -> SeatTransfer | None:
    return msgspec.json.decode(stored, type=SeatTransfer) if stored else None
