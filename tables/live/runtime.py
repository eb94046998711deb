"""One process's live parts, wired together, and the loops that keep them going."""

import asyncio
import secrets

from redis.asyncio import Redis

from tables.live import timers
from tables.live.coach_process import CoachProcess
from tables.live.concurrency.background import Background
from tables.live.concurrency.database_thread import DatabaseThread
from tables.live.coordinator import Coordinator
from tables.live.delivery import channel_layer, lobby, presence
from tables.live.delivery.chat import Chat
from tables.live.delivery.resync import CatchUp
from tables.live.delivery.rooms import Rooms
from tables.live.errors import OUTAGES
from tables.live.recording import checkpoints, recorder
from tables.live.redis_access import subscriber
from tables.live.redis_access.connections import new_pool
from tables.live.redis_access.quotas import Quotas
from tables.live.seat_transfer import SeatTransfers
from tables.live.store import Store

REPAIR_SECONDS = 0.25
SIMULTANEOUS_ARRIVALS = 64


class Runtime:
    """Belongs to the event loop that made it. Until `serve`, it only does what it is asked."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.worker = secrets.token_hex(4)
        self.redis = Redis.from_pool(new_pool())
        self.background = Background()
        # After a restart everyone arrives at once. Served together they would all time out, and come again.
        self.door = asyncio.Semaphore(SIMULTANEOUS_ARRIVALS)
        self._lookups = DatabaseThread("lookups")
        self._recording = DatabaseThread("recorder")
        self.store = Store(self.redis)
        self.checkpoints = checkpoints.Checkpoints(self._lookups)
        self.coordinator = Coordinator(self.store, self.checkpoints)
        self.recorder = recorder.Recorder(self.worker, self.redis, self._recording)
        self.coach = CoachProcess()
        self.chat = Chat(self.redis)
        self.quotas = Quotas(self.redis)
        self.seat_transfers = SeatTransfers(self.redis, self.coordinator)
        self.lobby = lobby.Lobby(self._lookups)
        self.rooms = Rooms(self.worker, self.redis, self.coordinator, self.background)
        self._catch_up = CatchUp(self.rooms, self.chat, self.lobby)
        self.lease = presence.Lease(self.worker, self.redis, self.coordinator, self.rooms)
        self.timers = timers.Timers(
            self.redis, self.store, self.checkpoints, self.coordinator, self.coach, self.background
        )

    def serve(self) -> None:
        repeat = self.background.repeat
        repeat("The subscriber", self.rooms.subscriber.listen, 0)
        repeat("The subscriber's ping", self.rooms.subscriber.check_line, subscriber.PING_SECONDS)
        repeat("Repairing rooms", self.rooms.repair, REPAIR_SECONDS)
        repeat("Watching deadlines", self.timers.poll, timers.POLL_SECONDS)
        repeat("The recorder", self.recorder.record_batch, recorder.POLL_SECONDS)
        repeat("Renewing the lease", self.lease.renew, presence.RENEW_SECONDS)
        repeat("Clearing dead workers", self.lease.bury_the_dead, presence.RENEW_SECONDS)
        repeat("The channel layer", lambda: channel_layer.listen(self._handle), 0)
        repeat("Catching up on chat", self._catch_up.after_next_outage, 0)
        repeat("Watching the database", self.checkpoints.watch, checkpoints.WATCH_SECONDS)
        repeat("The lobby", self.lobby.refresh, lobby.REFRESH_SECONDS)
        self.background.spawn("Starting the coach", self.coach.warm_up())

    async def redis_is_reachable(self) -> bool:
        try:
            return bool(await self.redis.ping())
        except OUTAGES:
            return False

    async def close(self) -> None:
        await self.background.stop()
        self.coach.close()
        self._lookups.close()
        self._recording.close()
        self.recorder.close()
        await self.store.close()
        await self.redis.aclose()

    def _handle(self, bulletin: channel_layer.Bulletin) -> None:
        match bulletin["type"]:
            case "lobby.changed":
                self.lobby.note_change()
            case "table.message":
                self.rooms.tell(bulletin["code"], bulletin["message"])
            case "table.deleted":
                self.rooms.dismiss(bulletin["code"])
            case "echo":
                self._catch_up.hear(bulletin["token"])


_serving: list[Runtime] = []


def start() -> Runtime:
    """The server's runtime, started on the running loop if it was not yet."""
    if not _serving:
        _serving.append(Runtime())
        _serving[0].serve()
    return _serving[0]


def serving() -> Runtime | None:
    return _serving[0] if _serving else None


async def stop() -> None:
    if _serving:
        await _serving[0].close()
        _serving.clear()
