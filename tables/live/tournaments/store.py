"""Reading and changing tournaments from the event loop.

Redis keeps a copy of each tournament in use. It is read only while the database is down, so that players
can still refresh, chat and see the standings.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec

from msgspec import msgpack
from redis.asyncio import Redis

from tables.engine.commands import Command
from tables.live.concurrency.database_thread import DatabaseThread
from tables.live.concurrency.quick_reads import QuickReads
from tables.live.coordinator import Coordinator
from tables.live.errors import OUTAGES, Unavailable
from tables.live.redis_access import keys
from tables.live.tournaments import storage
from tables.tournaments.state import Progress, Tournament

P = ParamSpec("P")

WRITE_SECONDS = 5
COPY_KEPT_SECONDS = 24 * 3600


class TournamentStore:
    def __init__(self, redis: Redis, coordinator: Coordinator, reads: QuickReads) -> None:
        self._redis = redis
        self._coordinator = coordinator
        self.query = reads.run
        self._reads = reads
        # Apart from the reads, because a locked SQLite holds up only writes.
        self._writes = DatabaseThread("tournament writes")

    async def read(self, code: str) -> Tournament:
        if self._reads.database_seems_up:
            with suppress(Unavailable):
                return await self.query(storage.load, code)
        copy = await self._redis.execute_command("HGET", keys.tournament(code), "state")
        return msgpack.decode(copy, type=Tournament) if copy else await self.query(storage.load, code)

    async def apply(self, code: str, command: Command, player: str) -> Tournament:
        return await self.change(storage.apply, code, command, player)

    async def change(self, work: Callable[P, Tournament], *args: P.args, **kwargs: P.kwargs) -> Tournament:
        """If this raises `Unavailable`, the change may still take effect."""
        try:
            async with asyncio.timeout(WRITE_SECONDS):
                tournament = await self._writes.run(work, *args, **kwargs)
        except OUTAGES as error:
            raise Unavailable from error
        with suppress(*OUTAGES):
            await self.keep_copy(tournament)
        return tournament

    async def keep_copy(self, tournament: Tournament) -> None:
        """Two workers may race here and leave the older copy. The director's next visit corrects that."""
        key = keys.tournament(tournament.code)
        if int(await self._redis.execute_command("HGET", key, "version") or 0) < tournament.version:
            pipeline = self._redis.pipeline()
            pipeline.hset(key, mapping={"version": tournament.version, "state": msgpack.encode(tournament)})
            pipeline.expire(key, COPY_KEPT_SECONDS)
            await pipeline.execute()

    async def progress(self, tournament: Tournament) -> dict[str, Progress]:
        """By code, for the tables that have no result yet."""
        codes = [table.code for table in tournament.tables if not table.result]
        return dict(zip(codes, await asyncio.gather(*map(self.progress_at, codes)), strict=True))

    async def progress_at(self, table_code: str) -> Progress:
        contest = (await self._coordinator.read(table_code)).setup.contest
        assert contest
        return Progress.of(contest)

    async def forget(self, code: str) -> None:
        await self._redis.delete(keys.tournament(code), keys.tournament_presence(code), keys.chat(code))

    def close(self) -> None:
        self._writes.close()
