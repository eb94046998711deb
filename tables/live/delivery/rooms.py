"""The sockets that this process has open on each table, and getting frames to them."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field
from typing import Protocol

from redis.asyncio import Redis

from tables.engine.commands import SetSockets
from tables.live.concurrency.background import Background
from tables.live.coordinator import Coordinator, Memory
from tables.live.delivery import frames
from tables.live.delivery.frames import Broadcast
from tables.live.errors import NoSuchTable
from tables.live.redis_access import keys
from tables.live.redis_access.subscriber import Subscriber

SIMULTANEOUS_REPAIRS = 16


class Viewer(Protocol):
    """None of these may wait: one slow client must not hold up the others."""

    player: str

    def show(self, broadcast: Broadcast) -> None: ...
    def tell(self, message: str) -> None: ...
    def table_is_gone(self) -> None: ...


@dataclass(slots=True)
class Room:
    code: str
    memory: Memory
    viewers: list[Viewer] = field(default_factory=list)
    latest: Broadcast | None = None
    announced: bool = False  # whether the table's state lists exactly these viewers
    announcing: asyncio.Lock = field(default_factory=asyncio.Lock)


class Rooms:
    def __init__(self, worker: str, redis: Redis, coordinator: Coordinator, background: Background) -> None:
        self._worker = worker
        self._redis = redis
        self._coordinator = coordinator
        self._background = background
        self._rooms: dict[str, Room] = {}
        self._needing_repair: set[str] = set()
        self.missed_news = asyncio.Event()
        self.subscriber = Subscriber(self._deliver, self.resynchronise)

    @property
    def codes(self) -> list[str]:
        return list(self._rooms)

    def get(self, code: str) -> Room | None:
        return self._rooms.get(code)

    async def join(self, code: str, viewer: Viewer) -> None:
        """Joining is a change to the table, so the viewer's first frame comes the way all others do."""
        if code not in self._rooms:
            self._rooms[code] = Room(code, self._coordinator.hold(code))
        room = self._rooms[code]
        room.viewers.append(viewer)
        room.announced = False
        await self._announce(room)

    def leave(self, code: str, viewer: Viewer) -> None:
        room = self._rooms.get(code)
        if room and viewer in room.viewers:
            room.viewers.remove(viewer)
            room.announced = False
            self._background.spawn(f"table={code} announcing a closed socket", self._announce(room))

    def tell(self, code: str, message: str) -> None:
        if room := self._rooms.get(code):
            for viewer in room.viewers:
                viewer.tell(message)

    def dismiss(self, code: str) -> None:
        if room := self._rooms.get(code):
            for viewer in room.viewers:
                viewer.table_is_gone()

    def refresh(self, code: str) -> None:
        """Bring the room a fresh frame as soon as the table can be reached."""
        if room := self._rooms.get(code):
            room.announced = False
            self._needing_repair.add(code)

    def resynchronise(self) -> None:
        """After an outage, anything may have been missed or lost."""
        self.missed_news.set()
        for room in self._rooms.values():
            room.memory.checked_against_database = False
            self.refresh(room.code)

    async def repair(self) -> bool:
        """Announce some of the rooms that need it. True if there are more."""
        if not self.subscriber.is_connected:
            return False
        codes = [
            self._needing_repair.pop() for _ in range(min(len(self._needing_repair), SIMULTANEOUS_REPAIRS))
        ]
        repairs = (self._announce(self._rooms[code]) for code in codes if code in self._rooms)
        outcomes = await asyncio.gather(*repairs, return_exceptions=True)
        return bool(self._needing_repair) and None in outcomes

    async def _announce(self, room: Room) -> None:
        async with room.announcing:
            if room.announced:
                return
            room.announced = True
            try:
                await self._store_sockets(room)
            except BaseException:
                self.refresh(room.code)
                raise
            if room.announced and not room.viewers:
                del self._rooms[room.code]
                self._coordinator.release(room.code)

    async def _store_sockets(self, room: Room) -> None:
        """The worker's set of tables is how others clean up after it, so it always covers the state."""
        code, our_tables = room.code, keys.worker_tables(self._worker)
        players = Counter(viewer.player for viewer in room.viewers)
        if players:
            await self.subscriber.subscribe(code)
            await self._redis.sadd(our_tables, code)
        try:
            await self._coordinator.submit(code, SetSockets(self._worker, dict(players)))
        except NoSuchTable:
            self.dismiss(code)
        if not players:
            await self._redis.srem(our_tables, code)
            await self.subscriber.unsubscribe(code)

    def _deliver(self, code: str, message: bytes) -> None:
        room, broadcast = self._rooms.get(code), frames.unpack(message)
        if room is None or (room.latest and broadcast.version <= room.latest.version):
            return
        if room.latest and broadcast.version > room.latest.version + 1:
            self.refresh(code)  # The table may have been rebuilt, without our sockets.
        room.latest = broadcast
        room.memory.note_version(broadcast.version)
        for viewer in room.viewers:
            viewer.show(broadcast)
