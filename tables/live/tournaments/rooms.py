"""The sockets that this process has open on each tournament, and getting the standings to them.

The standings come from one row and up to seven tables, which any worker may change. So they are polled: a
few times a second each room compares their versions, and nothing can be missed in an outage.
"""

import asyncio
from dataclasses import dataclass, field
from typing import Protocol

from msgspec import json
from redis.asyncio import Redis

from tables.engine.change import Json
from tables.engine.commands import OPERATOR
from tables.live.concurrency.background import Background
from tables.live.errors import OUTAGES, NoSuchTable, Unavailable
from tables.live.redis_access import keys
from tables.live.tournaments import presence, storage
from tables.live.tournaments.store import TournamentStore
from tables.live.wall_time import now_ms
from tables.tournaments import hosting, view
from tables.tournaments.commands import StandIn
from tables.tournaments.state import Progress, Tournament

POLL_SECONDS = 0.2


class Viewer(Protocol):
    """A socket, as a room sees it. No method may wait."""

    player: str
    is_screen: bool

    def show(self, version: int, text: str) -> None: ...

    def send_message(self, message: str) -> None: ...

    def table_is_gone(self) -> None: ...


@dataclass(slots=True)
class Room:
    tournament: Tournament
    viewers: list[Viewer] = field(default_factory=list)
    progress: dict[str, Progress] = field(default_factory=dict)
    table_versions: dict[str, bytes] = field(default_factory=dict)
    last_seen_ms: dict[str, int] = field(default_factory=dict)
    renewed_ms: int = 0
    described_from: object = None  # what `shown` was made from
    shown: Json = field(default_factory=dict)
    version: int = 0  # counts this room's frames
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    def note(self, tournament: Tournament) -> None:
        if tournament.version > self.tournament.version:
            self.tournament = tournament

    def frame(self) -> str:
        return json.encode(
            {"type": "tournament", "version": self.version, "now": now_ms(), **self.shown}
        ).decode()


class TournamentRooms:
    def __init__(self, redis: Redis, store: TournamentStore, background: Background) -> None:
        self._redis = redis
        self._store = store
        self._background = background
        self._rooms: dict[str, Room] = {}

    @property
    def codes(self) -> list[str]:
        return list(self._rooms)

    def get(self, code: str) -> Room | None:
        return self._rooms.get(code)

    async def join(self, tournament: Tournament, viewer: Viewer) -> None:
        room = self._rooms.setdefault(tournament.code, Room(tournament))
        room.note(tournament)
        room.viewers.append(viewer)
        room.renewed_ms = 0
        await self._store.keep_copy(tournament)
        await self._refresh(room)
        viewer.show(room.version, room.frame())

    def leave(self, code: str, viewer: Viewer) -> None:
        room = self._rooms.get(code)
        if room and viewer in room.viewers:
            room.viewers.remove(viewer)
            if not room.viewers:
                del self._rooms[code]

    def send_message(self, code: str, message: str) -> None:
        if room := self._rooms.get(code):
            for viewer in room.viewers:
                viewer.send_message(message)

    async def show_change(self, tournament: Tournament) -> int:
        """Send a change that this process made, ahead of the next poll. Returns its frame's version."""
        room = self._rooms.get(tournament.code)
        if room is None:
            return 0
        room.note(tournament)
        try:
            await self._refresh(room)
        except (Unavailable, *OUTAGES):
            return room.version + 1  # The change is stored, so the next frame will have it.
        return room.version

    async def poll_database(self) -> None:
        if rooms := dict(self._rooms):
            versions = await self._store.query(storage.versions, list(rooms))
            for code, room in rooms.items():
                if code not in versions:
                    for viewer in room.viewers:
                        viewer.table_is_gone()
                elif versions[code] > room.tournament.version:
                    room.note(await self._store.query(storage.load, code))

    async def poll_tables(self) -> None:
        """A tournament whose tables cannot be reached keeps its last frame, and holds up no other."""
        refreshed = await asyncio.gather(
            *map(self._refresh, list(self._rooms.values())), return_exceptions=True
        )
        for failure in refreshed:
            if failure and not isinstance(failure, (Unavailable, NoSuchTable, *OUTAGES)):
                raise failure

    async def _refresh(self, room: Room) -> None:
        async with room.lock:
            tournament = room.tournament
            await self._read_tables(room, tournament)
            if abs(now_ms() - room.renewed_ms) >= presence.RENEW_MS:
                await self._renew_presence(room)
            # Some of what is shown depends on the time, so it is worked out again whenever presence is.
            sources = (tournament.version, dict(room.progress), room.renewed_ms)
            if sources == room.described_from:
                return
            connected = hosting.connected(room.last_seen_ms, room.renewed_ms)
            room.described_from, shown = (
                sources,
                view.describe(tournament, room.progress, connected, now_ms()),
            )
            if shown != room.shown:
                room.shown, room.version = shown, room.version + 1
                text = room.frame()
                for viewer in room.viewers:
                    viewer.show(room.version, text)

    async def _read_tables(self, room: Room, tournament: Tournament) -> None:
        codes = [table.code for table in tournament.tables if not table.result]
        pipeline = self._redis.pipeline(transaction=False)
        for code in codes:
            pipeline.hget(keys.table(code), "version")
        for code, version in zip(codes, await pipeline.execute(), strict=True):
            if version is None or version != room.table_versions.get(code):
                room.progress[code] = await self._store.progress_at(code)
                room.table_versions[code] = version

    async def _renew_presence(self, room: Room) -> None:
        tournament, renewed_ms = room.tournament, now_ms()
        here = {viewer.player for viewer in room.viewers if not viewer.is_screen}
        room.renewed_ms = renewed_ms
        room.last_seen_ms = await presence.renew(
            self._redis, tournament.code, here, tournament.host, renewed_ms
        )
        host = hosting.rightful_host(tournament, room.last_seen_ms, renewed_ms)
        # A tournament that is over needs no stand-in, but its owner still gets it back.
        if host in here and host != tournament.host and (not tournament.is_over or host == tournament.owner):
            work = self._store.apply(tournament.code, StandIn(host), OPERATOR)
            self._background.spawn(f"tournament={tournament.code} changing its host", work)
