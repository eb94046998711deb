"""Load a table, apply a command, and commit the result unless another worker got there first."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from tables.engine import transitions
from tables.engine.commands import OPERATOR, Command
from tables.engine.refusal import Refusal
from tables.engine.shoe import SEED_BYTES
from tables.engine.state import Table
from tables.engine.transitions import Transition
from tables.live.errors import OUTAGES, Unavailable
from tables.live.recording.checkpoints import Checkpoints
from tables.live.store import Store
from tables.live.wall_time import now_ms

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 2.5
RECORDER_POLL_SECONDS = 0.1


@dataclass(slots=True)
class Memory:
    """What this process remembers of a table while it has a use for it. None of it is trusted."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    users: int = 0
    table: Table | None = None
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
        self._memories: dict[str, Memory] = {}

    async def submit(self, code: str, command: Command, player: str = OPERATOR) -> Transition:
        """Returns once the change is stored. Raises `Refusal`."""
        async with self._turn(code) as memory:
            while True:
                remembered = (
                    memory.table
                    if memory.checked_against_database or not self._checkpoints.seems_up
                    else None
                )
                table = remembered or await self._load(code, memory)
                memory.table = None
                moment_ms = now_ms()
                try:
                    transition = transitions.apply(table, command, player, moment_ms, _new_seed)
                except Refusal:
                    if remembered:
                        continue  # Only the stored state has the right to refuse.
                    memory.keep(table)
                    raise
                if await self._save(table, transition, moment_ms):
                    memory.keep(transition.table)
                    return transition

    async def read(self, code: str) -> Table:
        """The table as it is now, woken if need be. It holds hidden cards: show it only through `view`."""
        async with self._turn(code) as memory:
            return memory.keep(await self._load(code, memory))

    def hold(self, code: str) -> Memory:
        """Remember the table between commands, until `release`."""
        memory = self._memories.get(code) or self._memories.setdefault(code, Memory())
        memory.users += 1
        return memory

    def release(self, code: str) -> None:
        self._memories[code].users -= 1
        if not self._memories[code].users:
            del self._memories[code]

    @asynccontextmanager
    async def _turn(self, code: str) -> AsyncIterator[Memory]:
        """One command per table at a time in this process; between processes the commit decides."""
        memory = self.hold(code)
        try:
            async with asyncio.timeout(PATIENCE_SECONDS), memory.lock:
                yield memory
        except OUTAGES as error:
            logger.warning("table=%s is unavailable: %r", code, error)
            raise Unavailable from error
        finally:
            self.release(code)

    async def _save(self, before: Table, transition: Transition, moment_ms: int) -> bool:
        if transition.table is before:
            return await self._store.reschedule(before, moment_ms)
        return await self._store.commit(before.version, transition, moment_ms)

    async def _load(self, code: str, memory: Memory) -> Table:
        # The database is read first, so a live state that is in order can never look older than it.
        if not memory.checked_against_database:
            recorded_version = await self._checkpoints.recorded_version(code)
            memory.checked_against_database = recorded_version is not None
            memory.note_version(recorded_version or 0)
        while True:
            newest_version = memory.newest_version
            stored = await self._store.load(code)
            if stored.table and stored.table.version >= newest_version:
                return stored.table
            if await self._store.has_queued_records(code):
                await asyncio.sleep(RECORDER_POLL_SECONDS)
            elif woken := await self._wake(code, stored.version, newest_version):
                return woken

    async def _wake(self, code: str, stored_version: bytes, newest_version: int) -> Table | None:
        checkpoint = await self._checkpoints.checkpoint(code)
        moment_ms = now_ms()
        transition = transitions.wake(code, checkpoint, newest_version, moment_ms, _new_seed)
        if not await self._store.commit(stored_version, transition, moment_ms):
            return None
        if checkpoint.live_shoe:
            logger.warning("table=%s was rebuilt from the database; round %d is void", code, checkpoint.round)
        return transition.table


def _new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)
