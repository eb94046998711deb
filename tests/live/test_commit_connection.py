import asyncio

import pytest
from redis.exceptions import ResponseError

from tables.live.redis_access.commit_connection import SILENCE_SECONDS, CommitConnection


@pytest.fixture
async def line(redis_url):
    opened = CommitConnection()
    yield opened
    await opened.close()


async def test_each_caller_gets_its_own_answer_or_error(line):
    calls = [line.call("ECHO", number) if number != 3 else line.call("NONSENSE") for number in range(6)]
    answers = await asyncio.gather(*calls, return_exceptions=True)
    assert isinstance(answers.pop(3), ResponseError)
    assert answers == [b"0", b"1", b"2", b"4", b"5"]


async def test_the_answer_to_a_caller_who_gave_up_goes_to_nobody_else(line):
    quick = asyncio.create_task(line.call("ECHO", "quick"))
    slow = asyncio.create_task(line.call("BLPOP", "nothing", "0.3"))
    await quick
    slow.cancel()
    assert await line.call("ECHO", "mine") == b"mine"


async def test_a_silent_connection_is_replaced(line):
    with pytest.raises(TimeoutError):
        async with asyncio.timeout(SILENCE_SECONDS + 0.2):
            await line.call("BLPOP", "nothing", 0)
    await asyncio.sleep(0.05)
    assert await line.call("ECHO", "again") == b"again"


async def test_a_lost_connection_fails_its_callers_and_is_replaced(line, redis_server):
    client_id = await line.call("CLIENT", "ID")
    waiting = asyncio.create_task(line.call("BLPOP", "nothing", 0))
    await asyncio.sleep(0)
    with redis_server.client() as other:
        other.client_kill_filter(_id=client_id)
    with pytest.raises(ConnectionError):
        await waiting
    assert await line.call("ECHO", "again") == b"again"
