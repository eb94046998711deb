"""Runs the coach in child processes: one for hints, and one for long jobs so that they never delay a hint."""

import asyncio
from collections import OrderedDict

from tables import coach
from tables.engine.rules import Rules
from tables.engine.situation import Situation
from tables.live.concurrency.child_process import ChildProcess

QUEUED_HINTS = 64
QUEUED_LONG_JOBS = 8
REMEMBERED_STRATEGIES = 64


class CoachProcess:
    def __init__(self) -> None:
        self.hints = ChildProcess(QUEUED_HINTS)
        self.long_jobs = ChildProcess(QUEUED_LONG_JOBS)
        # Tasks and not results, so that everyone who asks during a computation shares it.
        self._strategies: OrderedDict[Rules, asyncio.Task[coach.Strategy]] = OrderedDict()

    async def warm_up(self) -> None:
        """Start the process and have it import the coach, which takes longer than any hint."""
        await self.hints.run(coach.game_key, Rules())

    async def advise(self, situation: Situation) -> coach.Advice:
        return await self.hints.run(coach.advise, situation)

    async def strategy(self, rules: Rules) -> coach.Strategy:
        game = coach.game_key(rules)
        if game not in self._strategies:
            self._strategies[game] = asyncio.create_task(self.long_jobs.run(coach.analyse, game))
            self._strategies[game].add_done_callback(lambda task: self._tidy_up(game, task))
        self._strategies.move_to_end(game)
        return await asyncio.shield(self._strategies[game])

    def close(self) -> None:
        self.hints.close()
        self.long_jobs.close()

    def _tidy_up(self, game: Rules, finished: asyncio.Task[coach.Strategy]) -> None:
        if finished.cancelled() or finished.exception():
            self._strategies.pop(game, None)
        elif len(self._strategies) > REMEMBERED_STRATEGIES:
            self._strategies.popitem(last=False)
