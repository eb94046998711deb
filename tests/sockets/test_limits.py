import asyncio
import json
import os
from contextlib import AsyncExitStack

import pytest

from harness.client import Closed, Player
from harness.site import Site
from tables import limits
from tables.live.redis_access import keys
from tests.faults.scenes import ask_redis


@pytest.fixture(scope="module")
def site():
    with Site(
        rate_limits=True, allow_embedded_redis=True, server=os.environ.get("TEST_SERVER", "daphne")
    ) as limited:
        yield limited


async def burst(socket, count, kind, **fields):
    return await asyncio.gather(*(socket.send(kind, **fields) for _ in range(count)))


async def test_seven_friends_behind_one_router_meet_no_limit(party):
    sockets = await party.gather("KC " * 16 * 5, seated=7)
    for player in list(party.players):
        await party.join(player)
    for _ in range(5):
        await party.catch_up()
        for seat, socket in enumerate(sockets):
            await socket.bet(seat, 10)
            await socket.do("chat", text="again!")
            await socket.do("react", emoji="🍀")
        for seat, socket in enumerate(sockets):
            await socket.act(seat, "stand")
    assert sockets[-1].table["round"] == 6


async def test_49_entrants_behind_one_router_meet_no_limit(site):
    players = [Player(site.url) for _ in range(49)]
    code = players[0].create_tournament(rules={"bet_seconds": 300})
    async with AsyncExitStack() as sockets:
        for number, player in enumerate(players):
            gathering = await sockets.enter_async_context(await player.follow(code, keep_messages=False))
            await gathering.do("enter", name=f"player {number}")
            await gathering.do("enter", name=f"player {number}", face="mint cat")
            await gathering.do("chat", text="hello")
        assert (
            Player(site.url).post(f"/api/tournaments/{code}/entrants/", {"name": "fifty"}).json["reason"]
            == "table_full"
        )
        entrants = players[0].post(f"/api/tournaments/{code}/start/").json["entrants"]
        # A browser opens its table's sockets a moment before the last page's have closed.
        for player, entrant in zip(players, entrants, strict=True):
            await sockets.enter_async_context(await player.follow(code, keep_messages=False))
            table = await sockets.enter_async_context(await player.join(entrant["table"]))
            await table.bet(entrant["seat"], 100)
        hosting = await sockets.enter_async_context(await players[0].follow(code))
        await hosting.do("cancel")


async def test_a_burst_of_commands_is_refused_and_the_socket_recovers(party):
    (host,) = await party.gather()
    ping = {"version": host.table["version"]}
    replies = await burst(host, limits.COMMAND_BURST + 150, "ping", **ping)
    assert {reply.get("error") for reply in replies} == {None, "rate_limited"}
    await asyncio.sleep(0.2)
    assert (await host.send("ping", **ping))["ok"]


async def test_a_flood_closes_the_socket(party):
    (host,) = await party.gather()
    with pytest.raises(Closed, match="4429"):
        await burst(host, 2000, "dance")


async def test_chat_is_limited_across_a_players_sockets(party):
    (one,) = await party.gather()
    two = await party.join(party.players[0])
    replies = await asyncio.gather(
        *(burst(tab, limits.CHAT_PER_PLAYER.allowed, "chat", text="hi") for tab in (one, two))
    )
    errors = [reply.get("error") for batch in replies for reply in batch]
    assert errors.count(None) == errors.count("rate_limited") == limits.CHAT_PER_PLAYER.allowed


async def test_sockets_per_player(party):
    await party.gather()
    for _ in range(limits.SOCKETS_PER_PLAYER - 1):
        await party.join(party.players[0])
    with pytest.raises(Closed, match="4429"):
        await party.join(party.players[0])


async def test_a_full_gallery_still_lets_a_seated_player_back(party):
    _, guest = await party.gather(seated=2)
    await guest.close()
    for _ in range(limits.WATCHERS_PER_TABLE):
        await party.join()
    with pytest.raises(Closed, match="4429"):
        await party.join()
    assert (await party.join(party.players[1])).seat(1)["connected"]


async def test_sockets_per_address(site):
    player = Player(site.url)
    connections = [await player.connect("/ws/lobby/") for _ in range(limits.SOCKETS_PER_ADDRESS + 1)]
    assert json.loads(await connections[0].recv())["type"] == "lobby"
    async with asyncio.timeout(30):
        await connections[-1].wait_closed()
    assert connections[-1].close_code == 4429
    await asyncio.gather(*(connection.close() for connection in connections))


def test_tables_per_address():
    with Site(rate_limits=True, allow_embedded_redis=True) as fresh:
        player = Player(fresh.url)
        statuses = [player.post("/api/tables/").status for _ in range(limits.TABLES_PER_ADDRESS.allowed + 1)]
    assert statuses == [201] * limits.TABLES_PER_ADDRESS.allowed + [429]


def test_an_ipv6_household_is_one_address():
    assert (
        limits.address_key("2001:db8::1")
        == limits.address_key("2001:db8::2")
        != limits.address_key("2001:db8:1::1")
    )
    assert limits.address_key("::ffff:192.0.2.1") == "192.0.2.1"


async def test_an_address_can_start_only_so_many_rounds_and_a_hand_can_always_be_finished(site):
    player = Player(site.url)
    quota = keys.quota(limits.ROUNDS_PER_ADDRESS.name, "127.0.0.1")
    async with await player.join(player.create_table("TH TH 9C TS TS 8D")) as socket:
        await socket.do("sit", name="pobi")
        await socket.do("sit", name="jason")
        ask_redis(site, "SET", quota, limits.ROUNDS_PER_ADDRESS.allowed - 1, "EX", 60)
        try:
            for seat in (0, 1):
                await socket.bet(seat, 10)
            for seat in (0, 1):
                await socket.act(seat, "stand")
            assert (await socket.send("bet", seat=0, round=2, amount=10))["error"] == "rate_limited"
            assert (await socket.send("add_bot"))["error"] == "rate_limited"
        finally:
            ask_redis(site, "DEL", quota)
