"""Grades the rounds that pages ask about, in the background: one small batch at a time on each worker."""

import logging
from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tables.history import gradebook, grading
from tables.live.concurrency.child_process import CoachBusy
from tables.live.concurrency.database_thread import DatabaseThread
from tables.live.runtime import Runtime, run_from_thread

logger = logging.getLogger(__name__)

BATCH_ROUNDS = 20
QUEUED_JOBS = 64


class Job(NamedTuple):
    table_id: int
    only_round: int | None = None


# For each worker whose grader is running: its jobs, and the round number that each has reached.
_queues: WeakKeyDictionary[Runtime, dict[Job, int]] = WeakKeyDictionary()


def request(jobs: Sequence[Job]) -> None:
    """Returns at once. A job that is dropped is asked for again by the page that is waiting for it."""

    async def enqueue(live: Runtime) -> None:
        if live not in _queues:
            _queues[live] = {}
            live.background.spawn("Grading", _work(live, _queues[live]))
        queue = _queues[live]
        for job in jobs:
            if len(queue) < QUEUED_JOBS:
                queue.setdefault(job, job.only_round or 0)

    if jobs:
        run_from_thread(enqueue)


async def _work(live: Runtime, queue: dict[Job, int]) -> None:
    thread = DatabaseThread("grader")
    try:
        while queue:
            job, first = next(iter(queue.items()))
            reached = await _grade_batch(live, thread, job, first)
            del queue[job]
            # Grade one batch of each table in turn, so that a table with many rounds does not delay the
            # others.
            if reached is not None:
                queue[job] = reached
    except CoachBusy:
        logger.debug("Grading gave way to the coach's other work")
    finally:
        del _queues[live]
        thread.close()


async def _grade_batch(live: Runtime, thread: DatabaseThread, job: Job, first: int) -> int | None:
    """The round number to go on from, or None when the job is done."""
    rounds = await thread.run(gradebook.ungraded, job.table_id, first, job.only_round, BATCH_ROUNDS)
    if rounds:
        grades = await live.coach.long_jobs.run(grading.grade_all, [row.record_json for row in rounds])
        await thread.run(gradebook.enter, job.table_id, rounds, grades)
    return rounds[-1].number + 1 if len(rounds) == BATCH_ROUNDS else None
