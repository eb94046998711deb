"""Redis losing its data, going back in time, vanishing and freezing."""

import asyncio
import json
import os
import signal
from contextlib import contextmanager

import pytest

from harness.client import Closed, Player
from harness.site import RedisServer, Site
from tests.faults import scenes
from tests.faults.scenes import BET, STACK


@pytest.fixture(scope="module")
def redis():
    """Comes back with whatever was last saved."""
    with RedisServer(durable=False) as server:
        yield server


@pytest.fixture(scope="module")
def site(redis):
    with Site(env={"REDIS_URL": redis.url}) as running:
        yield running


async def assert_rebuilt(scene, socket, before, rounds_won):
    """`before` is the last frame from before the fault, in the middle of a hand."""
    await socket.until(lambda: socket.table["voided"] and socket.seat(0)["connected"])
    table, seat, old_prompt = socket.table, socket.seat(0), before["seats"][0]["prompt"]
    assert table["voided"] == {"round": before["round"], "reason": "recovered"}
    assert (seat["stack"], seat["bet"], seat["hands"]) == (STACK + rounds_won * BET, 0, [])
    assert table["version"] > before["version"]
    assert table["round"] > before["round"]

    await scenes.deal(socket)
    assert socket.seat(0)["prompt"] > old_prompt
    assert (await socket.send("act", seat=0, prompt=old_prompt, action="hit"))["error"] == "stale"
    await scenes.finish_hand(socket)

    rounds = await scene.recorded(rounds_won + 1)
    assert [each["round"] for each in rounds] == [*range(1, rounds_won + 1), table["round"]]
    shoes = scene.shoes()
    assert [shoe["commitment"] for shoe in shoes if shoe["seed"] is None] == [before["commitment"]]
    assert table["commitment"] not in [shoe["commitment"] for shoe in shoes if shoe["round"] < table["round"]]
    versions = [frame["version"] for frame in socket.received("table")]
    assert versions == sorted(versions)


async def test_an_emptied_redis_is_rebuilt_from_the_database(site):
    scene, socket = await scenes.seated(site)
    async with socket:
        await scenes.win_round(socket)
        await scenes.deal(socket)
        await scenes.all_recorded(site)
        before = socket.table

        scenes.ask_redis(site, "SCRIPT", "FLUSH")
        scenes.ask_redis(site, "FLUSHALL")

        await assert_rebuilt(scene, socket, before, rounds_won=1)


async def test_the_embedded_stand_in_is_restarted_empty_and_its_tables_are_rebuilt():
    with Site(env={"BLACKJACK_REDIS_SERVER": "embedded"}) as site:
        scene, socket = await scenes.seated(site)
        async with socket:
            await scenes.win_round(socket)
            await scenes.deal(socket)
            await scene.recorded(1)
            before = socket.table

            os.kill(site.redis_pid, signal.SIGKILL)

            await assert_rebuilt(scene, socket, before, rounds_won=1)


async def play_past_a_snapshot(site):
    """The snapshot holds a hand in play, from a shoe whose seed is then shown."""
    scene, socket = await scenes.seated(site)
    await scenes.deal(socket)
    scenes.ask_redis(site, "SAVE")
    await scenes.finish_hand(socket)
    assert socket.table["result"]["shoe"]["seed"]
    await scenes.deal(socket)
    await scenes.all_recorded(site)
    return scene, socket


async def test_an_old_snapshot_under_a_running_site_revives_nothing(site, redis):
    scene, socket = await play_past_a_snapshot(site)
    async with socket:
        before = socket.table

        redis.kill()
        redis.start()

        await assert_rebuilt(scene, socket, before, rounds_won=1)


async def test_an_old_snapshot_under_a_restarted_site_revives_nothing(site, redis):
    scene, socket = await play_past_a_snapshot(site)
    before = socket.table
    site.kill()
    await socket.close()

    redis.kill()
    redis.start()
    site.start()

    async with await scene.join() as socket:
        await assert_rebuilt(scene, socket, before, rounds_won=1)
    site.manage("audit")


async def test_a_snapshot_from_earlier_in_the_same_hand_does_not_deal_a_seen_card_again(site, redis):
    scene, socket = await scenes.seated(site)
    async with socket:
        await scenes.deal(socket)
        await scenes.all_recorded(site)
        scenes.ask_redis(site, "SAVE")
        await socket.act(0, "hit")
        before = socket.table

        redis.kill()
        redis.start()

        await assert_rebuilt(scene, socket, before, rounds_won=0)


@contextmanager
def unreachable(redis):
    with redis.client() as client:
        client.shutdown(save=True)
    redis.stop()
    try:
        yield
    finally:
        redis.start()


@contextmanager
def frozen(redis):
    redis.freeze()
    try:
        yield
    finally:
        redis.thaw()


@pytest.mark.parametrize("outage", [unreachable, frozen])
async def test_an_outage_is_refused_and_then_everything_works_again(site, redis, outage):
    scene, socket = await scenes.seated(site)
    newcomer, workers = Player(site.url), site.worker_pids
    async with (
        socket,
        await newcomer.join(scene.code) as friend,
        await newcomer.connect("/ws/lobby/") as lobby,
    ):
        await scenes.deal(socket)
        prompt, histories = socket.seat(0)["prompt"], len(friend.received("chat_history"))

        # Redis stays away until all of these are answered, so none can have waited for it.
        with outage(redis):
            hit, chat, joining, health = await asyncio.gather(
                socket.send("act", seat=0, prompt=prompt, action="hit"),
                friend.send("chat", text="anyone?"),
                newcomer.join(scene.code),
                asyncio.to_thread(newcomer.get, "/healthz"),
                return_exceptions=True,
            )
            version = socket.table["version"]
        assert (hit["error"], chat["error"], health.status) == ("unavailable", "unavailable", 503)
        assert isinstance(joining, Closed)
        assert joining.args == (4503,)

        await scenes.insist(socket, "chat", text="back")
        await friend.until(lambda: "back" in chat_seen_by(friend))
        await socket.reach(version + 1)
        if socket.seat(0)["prompt"] == prompt:
            await socket.act(0, "hit")
        await socket.act(0, "stand")
        await friend.until(lambda: friend.table["result"])
        assert friend.table["result"]["seats"][0]["hands"][0]["cards"] == ["5H", "6S", "9H"]
        assert len(await scene.recorded(1)) == 1
        if outage is unreachable:
            await friend.until(lambda: len(friend.received("chat_history")) > histories)

        await socket.do("chat", text="and live")
        await friend.until(lambda: "and live" in [line["text"] for line in friend.received("chat")])
        await socket.do("set_table", listed=True)
        async with asyncio.timeout(30):
            while scene.code not in [table["code"] for table in json.loads(await lobby.recv())["tables"]]:
                continue
    assert site.worker_pids == workers


def chat_seen_by(socket):
    kept = [line for history in socket.received("chat_history") for line in history["lines"]]
    return [line["text"] for line in kept + socket.received("chat")]
