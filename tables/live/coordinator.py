"""Load a table, apply a command, and commit the result unless another worker got there first."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from tables.engine import transitions
from tables.engine.commands import Command
from tables.engine.refusal import Refusal
from tables.engine.shoe import SEED_BYTES
from tables.engine.state import Table
from tables.engine.transitions import Transition
from tables.live.delivery.frames import Packer
from tables.live.errors import OUTAGES, Unavailable, describe
from tables.live.recording.checkpoints import Checkpoints
from tables.live.store import Store
from tables.live.wall_time import now_ms

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 2.5
RECORDER_POLL_SECONDS = 0.1


@dataclass(slots=True)
class CachedTable:
    """This process's copy of a table, kept while it is in use. It may be stale: each commit checks that."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    users: int = 0
    table: Table | None = None
    packer: Packer = field(default_factory=Packer)
    newest_version: int = 0
    checked_against_database: bool = False

    def note_version(self, version: int) -> None:
        if version > self.newest_version:
            self.newest_version = version
            self.table = None

    def keep(self, table: Table) -> Table:
        self.note_version(table.version)
        self.table = table
        return table


class Coordinator:
    def __init__(self, store: Store, checkpoints: Checkpoints) -> None:
        self._store = store
        self._checkpoints = checkpoints
        self._cache: dict[str, CachedTable] = {}

    async def submit(self, code: str, command: Command, player: str) -> Transition:
        """Apply `command` as `player`, who may be `OPERATOR`. Returns once it is stored. Raises `Refusal`."""
        async with self._locked(code) as cached:
            while True:
                from_cache = (
                    cached.table
                    if cached.checked_against_database or not self._checkpoints.seems_up
                    else None
                )
                table = from_cache or await self._load(code, cached)
                cached.table = None
                applied_ms = now_ms()
                try:
                    transition = transitions.apply(table, command, player, applied_ms, _new_seed)
                except Refusal:
                    if from_cache:
                        continue  # The cached table may be stale, so reload it before refusing.
                    cached.keep(table)
                    raise
                if await self._save(table, transition, applied_ms, cached.packer):
                    cached.keep(transition.table)
                    return transition

    async def read(self, code: str) -> Table:
        """The table as it is now, woken if it was resting. It has hidden cards: show it through `view`."""
        async with self._locked(code) as cached:
            return cached.keep(await self._load(code, cached))

    def hold(self, code: str) -> CachedTable:
        """Keep the table cached between commands, until `release`."""
        cached = self._cache.get(code) or self._cache.setdefault(code, CachedTable())
        cached.users += 1
        return cached

    def release(self, code: str) -> None:
        self._cache[code].users -= 1
        if not self._cache[code].users:
            del self._cache[code]

    @asynccontextmanager
    async def _locked(self, code: str) -> AsyncIterator[CachedTable]:
        """One command per table at a time in this process. Between processes, the version check decides."""
        cached = self.hold(code)
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS), cached.lock:
                yield cached
        except OUTAGES as error:
            logger.warning("table=%s is unavailable: %s", code, describe(error))
            raise Unavailable from error
        finally:
            self.release(code)

    async def _save(self, before: Table, transition: Transition, applied_ms: int, packer: Packer) -> bool:
        if transition.table is before:
            return await self._store.reschedule(before, applied_ms)
        return await self._store.commit(
            before.version, transition, packer.pack(before, transition, applied_ms)
        )

    async def _load(self, code: str, cached: CachedTable) -> Table:
        # Redis may have gone back to an old snapshot, which shows as a version below the database's. Read the
        # database first: the other way round, a record written in between would make a sound state look old.
        if not cached.checked_against_database:
            recorded_version = await self._checkpoints.recorded_version(code)
            cached.checked_against_database = recorded_version is not None
            cached.note_version(recorded_version or 0)
        while True:
            newest_version = cached.newest_version
            stored = await self._store.load(code)
            if stored.table and stored.table.version >= newest_version:
                return stored.table
            # The table must be woken from its checkpoint, which is current only once its records are written.
            if await self._store.has_queued_records(code):
                await asyncio.sleep(RECORDER_POLL_SECONDS)
            elif woken := await self._wake(code, stored.version, newest_version):
                return woken

    async def _wake(self, code: str, stored_version: bytes, newest_version: int) -> Table | None:
        checkpoint = await self._checkpoints.checkpoint(code)
        applied_ms = now_ms()
        transition = transitions.wake(code, checkpoint, newest_version, applied_ms, _new_seed)
        if not await self._store.commit(
            stored_version, transition, Packer().pack(None, transition, applied_ms)
        ):
            return None
        if checkpoint.live_shoe and not checkpoint.restored:
            logger.warning("table=%s was rebuilt from the database; round %d is void", code, checkpoint.round)
        return transition.table


def _new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)
