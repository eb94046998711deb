"""The background grader, with the coach's real process."""

import asyncio

import pytest
from channels.db import database_sync_to_async
from django.db import connections

from tables.history import grader
from tables.live import runtime
from tables.models import RoundGrade
from tests.engine.game import Game
from tests.history.evenings import play_at_random, record

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
async def live(redis_url, monkeypatch):
    serving = runtime.Runtime()
    monkeypatch.setattr(runtime, "_serving", [serving])
    yield serving
    await serving.close()
    await database_sync_to_async(connections.close_all)()


@database_sync_to_async
def table_of(rounds):
    return record(play_at_random(Game(), rounds)).pk


@database_sync_to_async
def graded():
    return sorted(RoundGrade.objects.values_list("round__table_id", "round__number"))


async def work_off(live, jobs):
    await asyncio.to_thread(grader.request, jobs)
    async with asyncio.timeout(60):
        while live in grader._queues:  # noqa: ASYNC110 (the grader has no event to wait for)
            await asyncio.sleep(0.02)


async def test_only_what_was_asked_for_is_graded_and_tables_take_turns(live, monkeypatch):
    whole, one_round, _ = await table_of(45), await table_of(3), await table_of(3)
    batches, run = [], live.coach.long_jobs.run

    async def noting(work, records):
        batches.append(len(records))
        return await run(work, records)

    monkeypatch.setattr(live.coach.long_jobs, "run", noting)
    await work_off(live, [grader.Job(whole), grader.Job(whole), grader.Job(one_round, only_round=2)])

    assert await graded() == [*((whole, number) for number in range(1, 46)), (one_round, 2)]
    assert batches == [20, 1, 20, 5]


async def test_a_busy_coach_loses_nothing_once_the_page_asks_again(live, monkeypatch):
    table = await table_of(2)
    with monkeypatch.context() as busy:
        busy.setattr(live.coach.long_jobs, "_queue_limit", 0)
        await work_off(live, [grader.Job(table)])
    assert await graded() == []

    await work_off(live, [grader.Job(table)])
    assert await graded() == [(table, 1), (table, 2)]
