"""A clock that is set back, and workers that freeze or keep dying."""

import asyncio
import os
import signal

import pytest

from harness.client import Player
from harness.entrant import Entrant
from harness.site import Site
from tables.live.redis_access import keys
from tests.faults import patching, scenes


async def test_timers_bots_and_tournaments_go_on_when_the_clock_is_set_back_an_hour(tmp_path):
    clock = patching.Clock(tmp_path)
    with Site(env=clock.env) as site:
        players = [Player(site.url) for _ in range(2)]
        code = players[0].create_tournament(rounds=3)
        for number, player in enumerate(players):
            player.enter(code, f"player {number}")
        _, socket = await scenes.seated(site, "TH TD 9C TS 9D 8D", turn_seconds=5)
        async with socket:
            await socket.do("add_bot")
            await scenes.deal(socket)
            await socket.until(lambda: socket.seat(0)["prompt"])
            clock.set_offset(-3600)
            players[0].post(f"/api/tournaments/{code}/start/")
            await asyncio.gather(*(Entrant(player, code, player.id).play() for player in players))
            await socket.until(lambda: socket.table["result"])
        assert socket.events("decision")[0]["by"] == "timeout"
        assert [each["seat"] for each in socket.events("decision")] == [0, 1]
        assert players[0].get(f"/api/tournaments/{code}/").json["phase"] == "finished"


@pytest.mark.parametrize("server", ["daphne", "uvicorn"])
async def test_a_frozen_worker_is_replaced_and_the_hand_goes_on(tmp_path, server):
    with Site(server=server, env=patching.with_timeouts(tmp_path, FROZEN_SECONDS=5)) as site:
        scene, socket = await scenes.seated(site)
        async with socket:
            await scenes.deal(socket)
            [frozen] = site.worker_pids
            os.kill(frozen, signal.SIGSTOP)
            await scenes.eventually(lambda: site.worker_pids not in ([], [frozen]))
        assert "Worker 1 has stopped responding and is being replaced." in site.log
        async with await scene.join() as socket:
            await scenes.finish_hand(socket)
            assert socket.seat(0)["stack"] == scenes.STACK + scenes.BET


def test_the_health_check_notices_that_sqlite_is_locked():
    with Site() as site:
        monitor = Player(site.url)
        with scenes.sqlite_locked(site):
            assert monitor.get("/healthz").json == {"redis": True, "database": False}
        assert monitor.get("/healthz").json == {"redis": True, "database": True}
        assert f"Nothing can be written to {site.data_dir}/db.sqlite3: database is locked" in site.log


async def test_a_worker_that_keeps_dying_does_not_suspend_the_timers_for_ever():
    with Site() as site:
        scene, socket = await scenes.seated(site, turn_seconds=5)
        async with socket:
            await scenes.deal(socket)
        # A killed worker shows as this one field, which is far quicker to set than a worker is to start.
        await scenes.eventually(
            lambda: (
                scenes.ask_redis(site, "HSET", keys.UPTIME, "headcount", "changed") is not None
                and scene.player.rounds(scene.code)
            )
        )
        assert scene.player.rounds(scene.code)[0]["decisions"][0]["by"] == "timeout"


@pytest.mark.parametrize("server", ["daphne", "uvicorn"])
async def test_closed_sockets_leave_nothing_for_a_full_garbage_collection(tmp_path, server):
    with Site(server=server, env=patching.reporting_garbage(tmp_path), allow_embedded_redis=True) as site:
        player = Player(site.url)
        code = player.create_table()
        for _ in range(5):
            await (await player.join(code)).close()
        await asyncio.sleep(2.5)  # Daphne lets go of closed connections once a second.
        os.kill(site.worker_pids[0], signal.SIGUSR1)
        await scenes.eventually(lambda: "Garbage:" in site.log)
        garbage = set(site.log.partition("Garbage:")[2].split())
        assert "ASGIRequest" in garbage
        assert garbage.isdisjoint({"TableConsumer", "Outbox", "DirectSocket", "HTTPChannel"})
