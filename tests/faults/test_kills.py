"""Each fault strikes four tables at once: mid-hand, settled but not recorded, on the clock, and all bots."""

import asyncio
import os
import signal
from types import SimpleNamespace

import pytest

from harness.site import Site, wait_for
from tables.live.redis_access import keys
from tests.faults import scenes
from tests.faults.scenes import BET, STACK

TURN_SECONDS = 5
# More than the deal's animation, so that a turn begun again ends later than the first would have.
THINKING_SECONDS = 1.2


@pytest.fixture(scope="module")
def site():
    with Site() as running:
        yield running


def kill_worker(site):
    os.kill(site.worker_pids[0], signal.SIGKILL)


def kill_redis(site):
    os.kill(site.redis_pid, signal.SIGKILL)


def kill_everything(site):
    site.kill()
    return site.start


def terminate(site):
    # A clean stop waits for the batch that is being written, so it ends after the database is unlocked.
    os.kill(site.pid, signal.SIGTERM)

    def restart():
        assert site.stop() == 0
        site.start()

    return restart


async def bots_in_play(site):
    scene, socket = await scenes.seated(site, cards="TH 9C TS 8D " * 20)
    await socket.do("add_bot", seat=1)
    await socket.do("leave", seat=0)
    return scene, socket


async def strike(site, fault):
    bots, watching = await bots_in_play(site)
    playing, mid_hand = await scenes.seated(site)
    settled, winner = await scenes.seated(site)
    timed, thinker = await scenes.seated(site, turn_seconds=TURN_SECONDS)
    await scenes.deal(mid_hand)
    await mid_hand.act(0, "hit")
    await scenes.all_recorded(site)
    with scenes.sqlite_locked(site):
        await scenes.win_round(winner)
        assert scenes.ask_redis(site, "HEXISTS", keys.QUEUED, settled.code)
        assert settled.player.rounds(settled.code) == []
        await scenes.deal(thinker)
        await asyncio.sleep(THINKING_SECONDS)
        struck_ms = scenes.now_ms()
        restart = fault(site)
    if restart:
        restart()
    for socket in (watching, mid_hand, winner, thinker):
        socket.connection.transport.abort()
    wait_for(site.is_healthy, "the site to recover")
    return SimpleNamespace(
        playing=playing, frame=mid_hand.table, settled=settled, timed=timed, bots=bots, struck_ms=struck_ms
    )


@pytest.fixture(scope="module", params=[kill_worker, kill_redis, kill_everything, terminate])
def after(site, request):
    return asyncio.run(strike(site, request.param))


async def test_the_same_hand_goes_on(after):
    async with await after.playing.join() as socket:
        assert socket.table["version"] > after.frame["version"]
        for part in ("round", "commitment", "dealer", "seats", "voided"):
            assert socket.table[part] == after.frame[part]

        await scenes.insist(socket, "act", seat=0, prompt=after.frame["seats"][0]["prompt"], action="stand")

        assert socket.seat(0)["stack"] == STACK + BET
        [recorded] = await after.playing.recorded(1)
        assert [decision["action"] for decision in recorded["decisions"]] == ["hit", "stand"]


async def test_a_settled_round_is_recorded_once(site, after):
    await scenes.all_recorded(site)

    assert len(await after.settled.recorded(1)) == 1
    assert after.settled.gaps() == 0
    assert scenes.ledger(site, after.settled.code) == [("buy_in", STACK), ("round", BET)]


async def test_bots_play_on(after):
    async with await after.bots.join() as socket:
        await socket.until(
            lambda: socket.table["result"] and socket.table["result"]["settled_at"] > after.struck_ms
        )

        assert [(seat["seat"], seat["hands"][0]["outcome"]) for seat in socket.table["result"]["seats"]] == [
            (1, "win")
        ]


async def test_the_turn_starts_again_and_still_ends(after):
    [recorded] = await after.timed.recorded(1)

    assert [decision["by"] for decision in recorded["decisions"]] == ["timeout"]
    assert recorded["settled_at"] >= after.struck_ms + TURN_SECONDS * 1000


async def test_a_record_that_was_written_but_not_acknowledged_is_not_written_again(site):
    scene, socket = await scenes.seated(site)
    async with socket:
        await scenes.all_recorded(site)
        with scenes.sqlite_locked(site):
            await scenes.win_round(socket)
            queued = scenes.ask_redis(site, "XRANGE", keys.RECORDS, "-", "+")
        [record] = [fields[b"record"] for _, fields in queued if fields[b"code"] == scene.code.encode()]
        await scene.recorded(1)

        scenes.ask_redis(site, "XADD", keys.RECORDS, "*", "code", scene.code, "record", record)
        await scenes.all_recorded(site)

    assert scenes.ledger(site, scene.code) == [("buy_in", STACK), ("round", BET)]
    assert scene.gaps() == 0
    site.manage("audit")
