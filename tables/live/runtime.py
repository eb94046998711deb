"""Builds one process's coordinator, rooms, recorder and timers, and runs their background loops."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from typing import TypeVar

from redis.asyncio import Redis
from redis.exceptions import ResponseError

from tables.live import devices, timers
from tables.live.coach_process import CoachProcess
from tables.live.concurrency.background import Background
from tables.live.concurrency.database_thread import DatabaseThread
from tables.live.concurrency.quick_reads import QuickReads
from tables.live.coordinator import Coordinator
from tables.live.delivery import channel_layer, lobby, presence
from tables.live.delivery.chat import Chat
from tables.live.delivery.resync import Resync
from tables.live.delivery.rooms import Rooms
from tables.live.errors import OUTAGES, Unavailable
from tables.live.given_hints import GivenHints
from tables.live.recording import checkpoints, recorder
from tables.live.redis_access import probe, subscriber
from tables.live.redis_access.connections import new_pool
from tables.live.redis_access.quotas import Quotas
from tables.live.seat_transfer import SeatTransfers
from tables.live.store import Store
from tables.live.tournaments import director, rooms
from tables.live.tournaments.store import TournamentStore

logger = logging.getLogger(__name__)

T = TypeVar("T")

REPAIR_SECONDS = 0.25
SIMULTANEOUS_ARRIVALS = 64


class Runtime:
    """Use it only on the event loop that created it. No background loop runs until `serve` is called."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.worker = secrets.token_hex(4)
        self.redis = Redis.from_pool(new_pool())
        self.background = Background()
        # After a restart every client reconnects at once. Letting only some in at a time stops them from all
        # timing out together and retrying.
        self.admissions = asyncio.Semaphore(SIMULTANEOUS_ARRIVALS)
        self._lookups = DatabaseThread("lookups")
        self._recording = DatabaseThread("recorder")
        self.store = Store(self.redis)
        self.checkpoints = checkpoints.Checkpoints(self._lookups)
        self.coordinator = Coordinator(self.store, self.checkpoints)
        self.recorder = recorder.Recorder(self.worker, self.redis, self._recording)
        self.coach = CoachProcess()
        self.given_hints = GivenHints(self.redis)
        self.chat = Chat(self.redis)
        self.quotas = Quotas(self.redis)
        self.quick_reads = QuickReads()
        self.devices = devices.Devices(self.redis, self.quick_reads)
        self.tournaments = TournamentStore(self.redis, self.coordinator, self.quick_reads)
        self.director = director.Director(self.redis, self.tournaments, self.coordinator, self.background)
        self.tournament_rooms = rooms.TournamentRooms(self.redis, self.tournaments, self.background)
        self.seat_transfers = SeatTransfers(self.redis, self.coordinator, self.director)
        self.lobby = lobby.Lobby(self._lookups)
        self.rooms = Rooms(self.worker, self.redis, self.coordinator, self.background)
        self._resync = Resync(self.rooms, self.tournament_rooms, self.chat, self.lobby)
        self.lease = presence.Lease(self.worker, self.redis, self.coordinator, self.rooms)
        self.timers = timers.Timers(
            self.redis, self.store, self.checkpoints, self.coordinator, self.coach, self.background
        )

    def serve(self) -> None:
        repeat = self.background.repeat
        repeat("The subscriber", self.rooms.subscriber.listen, 0)
        repeat("The subscriber's ping", self.rooms.subscriber.check_connection, subscriber.PING_SECONDS)
        repeat("Repairing rooms", self.rooms.repair, REPAIR_SECONDS)
        repeat("Watching deadlines", self.timers.poll, timers.POLL_SECONDS)
        repeat("The recorder", self.recorder.keep_up, recorder.POLL_SECONDS)
        repeat("Renewing the lease", self.lease.renew, presence.RENEW_SECONDS)
        repeat("Clearing dead workers", self.lease.clear_dead_workers, presence.RENEW_SECONDS)
        repeat("The channel layer", lambda: channel_layer.listen(self._handle), 0)
        repeat("Resending chat after an outage", self._resync.after_next_outage, 0)
        repeat("Watching the database", self.checkpoints.watch, checkpoints.WATCH_SECONDS)
        repeat("The lobby", self.lobby.refresh, lobby.REFRESH_SECONDS)
        repeat("Watching for sign-outs", self.devices.poll, devices.POLL_SECONDS)
        repeat("Directing tournaments", self.director.poll, director.POLL_SECONDS)
        repeat("Following tournaments", self.tournament_rooms.poll_database, rooms.POLL_SECONDS)
        repeat("Following tournaments' tables", self.tournament_rooms.poll_tables, rooms.POLL_SECONDS)
        self.background.spawn("Starting the coach", self.coach.warm_up())

    async def redis_is_reachable(self) -> bool:
        try:
            await self.redis.execute_command(*probe.COMMAND)
        except ResponseError as error:
            logger.warning("Redis cannot be used. %s", probe.explain(error))
            return False
        except OUTAGES:
            return False
        return True

    async def close(self) -> None:
        await self.background.stop()
        self.coach.close()
        self._lookups.close()
        self._recording.close()
        self.recorder.close()
        self.tournaments.close()
        self.quick_reads.close()
        await self.store.close()
        await self.redis.aclose()

    def _handle(self, message: channel_layer.LayerMessage) -> None:
        match message["type"]:
            case "lobby.changed":
                self.lobby.note_change()
            case "table.message":
                self.rooms.send_message(message["code"], message["message"])
            case "tournament.message":
                self.tournament_rooms.send_message(message["code"], message["message"])
                for code in self.rooms.sharing_chat_of(message["code"]):
                    self.rooms.send_message(code, message["message"])
            case "table.deleted":
                self.rooms.report_deletion(message["code"])
            case "echo":
                self._resync.note_echo(message["token"])


_serving: list[Runtime] = []


def start() -> Runtime:
    """The server's runtime, started on the running loop if it was not yet."""
    if not _serving:
        _serving.append(Runtime())
        _serving[0].serve()
    return _serving[0]


def database_seems_up() -> bool:
    """As far as this server has noticed. It costs nothing to ask."""
    return not _serving or _serving[0].quick_reads.database_seems_up


async def stop() -> None:
    if _serving:
        await _serving[0].close()
        _serving.clear()


def run_from_thread(work: Callable[[Runtime], Awaitable[T]]) -> T:
    """Run `work` and wait for it: on the server's runtime, or on a temporary one if this is not a server.

    An outage is raised as `Unavailable`. Views and the admin use the named operations in `gateway` instead.
    """

    async def on(live: Runtime) -> T:
        return await work(live)

    async def on_temporary_runtime() -> T:
        live = Runtime()
        try:
            return await work(live)
        finally:
            await live.close()

    try:
        if _serving:
            server = _serving[0]
            # An empty context, or the work would borrow this thread's database connection.
            return Context().run(asyncio.run_coroutine_threadsafe, on(server), server.loop).result()
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, on_temporary_runtime()).result()
    except OUTAGES as error:
        raise Unavailable from error
