"""The sockets that this process has open on each table, and getting frames to them."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field
from typing import Protocol

from redis.asyncio import Redis

from tables.engine.commands import OPERATOR, SetSockets
from tables.live.concurrency.background import Background
from tables.live.coordinator import CachedTable, Coordinator
from tables.live.delivery import frames
from tables.live.delivery.frames import PublishedFrame
from tables.live.errors import NoSuchTable
from tables.live.redis_access import keys
from tables.live.redis_access.subscriber import Subscriber

SIMULTANEOUS_REPAIRS = 16


class Viewer(Protocol):
    """A socket, as a room sees it. No method may wait, or one slow client would hold up the others."""

    player: str
    is_screen: bool

    def show(self, frame: PublishedFrame) -> None: ...
    def send_message(self, message: str) -> None: ...
    def table_is_gone(self) -> None: ...


@dataclass(slots=True)
class Room:
    """The sockets that this process has open on one table."""

    code: str
    chat_code: str
    cached: CachedTable
    viewers: list[Viewer] = field(default_factory=list)
    latest: PublishedFrame | None = None
    is_stored: bool = False  # whether the table's state in Redis lists exactly these viewers
    storing: asyncio.Lock = field(default_factory=asyncio.Lock)


class Rooms:
    def __init__(self, worker: str, redis: Redis, coordinator: Coordinator, background: Background) -> None:
        self._worker = worker
        self._redis = redis
        self._coordinator = coordinator
        self._background = background
        self._rooms: dict[str, Room] = {}
        self._needing_repair: set[str] = set()
        self.outage_noticed = asyncio.Event()
        self.subscriber = Subscriber(self._deliver, self.resynchronise)

    @property
    def codes(self) -> list[str]:
        return list(self._rooms)

    def get(self, code: str) -> Room | None:
        return self._rooms.get(code)

    async def join(self, code: str, chat_code: str, viewer: Viewer) -> None:
        """Joining changes the table, which publishes a frame. That is how the viewer gets its first one."""
        if code not in self._rooms:
            self._rooms[code] = Room(code, chat_code, self._coordinator.hold(code))
        room = self._rooms[code]
        room.viewers.append(viewer)
        room.is_stored = False
        await self._bring_up_to_date(room)

    def leave(self, code: str, viewer: Viewer) -> None:
        room = self._rooms.get(code)
        if room and viewer in room.viewers:
            room.viewers.remove(viewer)
            room.is_stored = False
            self._background.spawn(f"table={code} removing a closed socket", self._bring_up_to_date(room))

    def send_message(self, code: str, message: str) -> None:
        if room := self._rooms.get(code):
            for viewer in room.viewers:
                viewer.send_message(message)

    def sharing_chat_of(self, tournament: str) -> list[str]:
        return [code for code, room in self._rooms.items() if room.chat_code == tournament]

    def report_deletion(self, code: str) -> None:
        if room := self._rooms.get(code):
            for viewer in room.viewers:
                viewer.table_is_gone()

    def refresh(self, code: str) -> None:
        """Bring the room a fresh frame as soon as the table can be reached."""
        if room := self._rooms.get(code):
            room.is_stored = False
            self._needing_repair.add(code)

    def resynchronise(self) -> None:
        """Refresh every room after an outage, when frames may have been missed or data lost."""
        self.outage_noticed.set()
        for room in self._rooms.values():
            room.cached.checked_against_database = False
            self.refresh(room.code)

    async def repair(self) -> bool:
        """Refresh some of the rooms that are waiting for it. True if it is worth calling again at once."""
        if not self.subscriber.is_connected:
            return False
        codes = [
            self._needing_repair.pop() for _ in range(min(len(self._needing_repair), SIMULTANEOUS_REPAIRS))
        ]
        repairs = (self._bring_up_to_date(self._rooms[code]) for code in codes if code in self._rooms)
        outcomes = await asyncio.gather(*repairs, return_exceptions=True)
        return bool(self._needing_repair) and None in outcomes

    async def _bring_up_to_date(self, room: Room) -> None:
        async with room.storing:
            if room.is_stored:
                return
            room.is_stored = True
            try:
                await self._store_sockets(room)
            except BaseException:
                self.refresh(room.code)
                raise
            if room.is_stored and not room.viewers:
                del self._rooms[room.code]
                self._coordinator.release(room.code)

    async def _store_sockets(self, room: Room) -> None:
        """Write the room's sockets into the table's state.

        If this worker dies, the others use its set of tables to remove its sockets. So a table joins that
        set before its state lists any of our sockets, and leaves it only after the last one has gone.
        """
        code, our_tables = room.code, keys.worker_tables(self._worker)
        players = Counter(viewer.player for viewer in room.viewers if not viewer.is_screen)
        screens = Counter(viewer.player for viewer in room.viewers if viewer.is_screen)
        if players or screens:
            await self.subscriber.subscribe(code)
            await self._redis.sadd(our_tables, code)
        try:
            await self._coordinator.submit(
                code, SetSockets(self._worker, dict(players), dict(screens)), OPERATOR
            )
        except NoSuchTable:
            self.report_deletion(code)
        if not (players or screens):
            await self._redis.srem(our_tables, code)
            await self.subscriber.unsubscribe(code)

    def _deliver(self, code: str, message: bytes) -> None:
        room, frame = self._rooms.get(code), frames.unpack(message)
        if room is None or (room.latest and frame.version <= room.latest.version):
            return
        if room.latest and frame.version > room.latest.version + 1:
            # A gap in the versions: the table may have been rebuilt, and would then not list our sockets.
            self.refresh(code)
        room.latest = frame
        room.cached.note_version(frame.version)
        for viewer in room.viewers:
            viewer.show(frame)
