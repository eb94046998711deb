"""One table served by two workers, or by two servers that share only Redis, PostgreSQL and the key."""

import asyncio
import copy
import secrets

import psutil
import pytest

from harness.client import Player
from harness.site import RedisServer, Site
from tests.faults import scenes
from tests.faults.scenes import BET, NO_CLOCKS, STACK, Scene

ROUNDS = 15
TURN_SECONDS = 5


@pytest.fixture(scope="module")
def shared(postgres):
    with RedisServer() as redis:
        yield {
            "REDIS_URL": redis.url,
            "DATABASE_URL": postgres.create_database(),
            "BLACKJACK_SECRET_KEY": secrets.token_urlsafe(50),
        }


@pytest.fixture(scope="module")
def site(shared):
    with Site(workers=2, env=shared) as running:
        yield running


@pytest.fixture(scope="module")
def other_site(shared, site):
    with Site(env=shared) as running:
        yield running


def visiting(site, player):
    """The same browser, sent to another server by a load balancer."""
    there = copy.copy(player)
    there.url = site.url
    return there


async def on_each_worker(site, scene):
    """To choose which worker accepts a socket, freeze all the others."""
    sockets, workers = [], [psutil.Process(pid) for pid in site.worker_pids]
    for other in reversed(workers):
        other.suspend()
        try:
            sockets.append(await scene.join())
        finally:
            other.resume()
    return sockets


@pytest.fixture(params=["two workers", "two servers"])
async def tabs(request, site, other_site):
    """One player's two tabs on one table, each served by a different process."""
    player = Player(site.url)
    scene = Scene(player, player.create_table(rules=NO_CLOCKS))
    async with await scene.join():
        await scenes.all_recorded(site)  # A frozen worker must not be holding the table's row.
    if request.param == "two workers":
        sockets = await on_each_worker(site, scene)
    else:
        sockets = [await scene.join(), await Scene(visiting(other_site, player), scene.code).join()]
    async with sockets[0], sockets[1]:
        yield scene, sockets


async def race(sockets, kind, **fields):
    """Sends the same command on both at once, and returns the errors."""
    replies = await asyncio.gather(*(socket.send(kind, **fields) for socket in sockets))
    for socket in sockets:
        await socket.reach(max(reply.get("version", 0) for reply in replies))
    return sorted(reply.get("error", "ok") for reply in replies)


async def test_a_command_sent_to_two_processes_acts_once(site, tabs):
    scene, sockets = tabs
    first, second = sockets
    assert await race(sockets, "sit", name="pobi", seat=0) == ["name_taken", "ok"]
    decisions = []
    for number in range(1, ROUNDS + 1):
        assert await race(sockets, "bet", seat=0, round=number, amount=BET) == ["ok", "stale"]
        while prompt := first.seat(0)["prompt"]:
            decisions.append("hit" if first.seat(0)["hands"][0]["total"] < 17 else "stand")
            assert await race(sockets, "act", seat=0, prompt=prompt, action=decisions[-1]) == ["ok", "stale"]

    rounds = await scene.recorded(ROUNDS)
    assert [each["action"] for recorded in rounds for each in recorded["decisions"]] == decisions
    assert first.seat(0)["stack"] == STACK + sum(recorded["seats"][0]["net"] for recorded in rounds)
    assert first.table["seats"] == second.table["seats"]


async def test_different_commands_sent_to_two_processes_all_count(tabs):
    _, sockets = tabs
    for seat, name in enumerate(["pobi", "jason", "crong"]):
        await sockets[0].do("sit", seat=seat, name=name)

    async def raise_bet(seat):
        return [await sockets[seat].bet(seat, amount) for amount in range(1, 51)]

    replies = await asyncio.gather(raise_bet(0), raise_bet(1))

    versions = {reply["version"] for own in replies for reply in own}
    assert len(versions) == 100
    for socket in sockets:
        await socket.reach(max(versions))
        assert versions <= {frame["version"] for frame in socket.received("table")}
        assert [seat["bet"] for seat in socket.table["seats"]] == [50, 50, 0]
    await sockets[0].do("chat", text="over here")
    await sockets[1].until(lambda: sockets[1].received("chat"))


async def test_a_dead_servers_players_get_their_time_again_and_leave_presence(site, other_site):
    scene, socket = await scenes.seated(other_site, turn_seconds=TURN_SECONDS)
    friend = Player(site.url)
    async with socket, await friend.join(scene.code) as watching:
        assert watching.seat(0)["connected"]
        await scenes.deal(socket)
        await asyncio.sleep(TURN_SECONDS / 2)

        struck_ms = scenes.now_ms()
        other_site.kill()

        await watching.until(lambda: watching.table["result"] and not watching.seat(0)["connected"], 60)
        assert watching.table["result"]["settled_at"] >= struck_ms + TURN_SECONDS * 1000
        assert watching.table["watchers"] == [friend.id]
    site.manage("audit")
