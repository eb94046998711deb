"""Keeps each tournament's tables in step with it, and moves it on when they have finished.

Every worker does this, and they take turns. Each visit starts from what is stored and can be repeated, so a
worker may die at any point: the next visit finishes its work.
"""

import asyncio
from collections.abc import Collection
from contextlib import suppress

from redis.asyncio import Redis

from tables.engine.commands import OPERATOR, Command
from tables.live.concurrency.background import Background
from tables.live.coordinator import Coordinator
from tables.live.errors import NoSuchTable, Unavailable
from tables.live.redis_access import keys
from tables.live.tournaments import storage
from tables.live.tournaments.store import TournamentStore
from tables.live.wall_time import now_ms
from tables.tournaments import stages
from tables.tournaments.state import Tournament

POLL_SECONDS = 0.5
VISIT_EVERY_MS = 900
# A deadline this close is waited for, because the next visit would be late for it.
WAITED_FOR_MS = 2000
SIMULTANEOUS_VISITS = 50


class Director:
    def __init__(
        self, redis: Redis, store: TournamentStore, coordinator: Coordinator, background: Background
    ) -> None:
        self._redis = redis
        self._store = store
        self._coordinator = coordinator
        self._background = background
        self._visiting: set[str] = set()

    async def submit(self, code: str, command: Command, player: str) -> Tournament:
        """Apply `command` as `player`. Returns once it is stored and, outages apart, at the tables too."""
        tournament = await self._store.apply(code, command, player)
        with suppress(Unavailable):
            await self._sync_tables(tournament, [each.code for each in tournament.tables if not each.result])
        return tournament

    async def poll(self) -> None:
        for code in await self._store.query(storage.due_codes):
            if code in self._visiting or len(self._visiting) >= SIMULTANEOUS_VISITS:
                continue
            # The period is in the name because a key's expiry is put off when the clock is set back.
            visit = keys.tournament_visit(code, now_ms() // VISIT_EVERY_MS)
            if await self._redis.set(visit, 1, nx=True, px=VISIT_EVERY_MS):
                self._visiting.add(code)
                self._background.spawn(f"tournament={code} visit", self._visit(code))

    async def _visit(self, code: str) -> None:
        try:
            with suppress(NoSuchTable):  # It has just been deleted.
                await self._move_on(await self._store.query(storage.load, code))
        finally:
            self._visiting.discard(code)

    async def _move_on(self, tournament: Tournament) -> None:
        await self._store.keep_copy(tournament)
        still_playing = await self._sync_tables(
            tournament, await self._store.query(storage.open_table_codes, tournament.code)
        )
        deadline_ms = stages.deadline_ms(tournament)
        is_due = deadline_ms is not None and deadline_ms - now_ms() < WAITED_FOR_MS
        has_news = any(not each.result and each.code not in still_playing for each in tournament.tables)
        has_news |= stages.is_break_overlong(tournament, now_ms())
        # With nothing in play and nothing to wait for, it needs a break to begin or has come to its end.
        if not (is_due or has_news or (deadline_ms is None and not still_playing)):
            return
        if is_due and deadline_ms:
            await asyncio.sleep(max(0, deadline_ms - now_ms() + 1) / 1000)
        advanced = await self._store.change(storage.advance, tournament.code)
        await self._sync_tables(advanced, [each.code for each in advanced.tables[len(tournament.tables) :]])

    async def _sync_tables(self, tournament: Tournament, codes: Collection[str]) -> set[str]:
        """Returns the codes of those that have rounds left to play."""
        playing = await asyncio.gather(*(self._sync_table(tournament, code) for code in codes))
        return {code for code, is_playing in zip(codes, playing, strict=True) if is_playing}

    async def _sync_table(self, tournament: Tournament, code: str) -> bool:
        # Reading also wakes a table that Redis has lost, which might have nobody connected to do that.
        setup = (await self._coordinator.read(code)).setup
        assert setup.contest
        if setup.contest.synced_version < tournament.version and not setup.closed:
            setup = (
                await self._coordinator.submit(code, stages.sync_command(tournament), OPERATOR)
            ).table.setup
        return bool(setup.rounds_left)
