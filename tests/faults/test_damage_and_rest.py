"""Corrupt state, a record that cannot be written, or an empty table must not affect other tables."""

import asyncio

import pytest
from msgspec import msgpack

from harness.client import Closed
from harness.site import Site
from tables.live.redis_access import keys
from tests.faults import scenes
from tests.faults.scenes import BET, STACK


@pytest.fixture(scope="module")
def site():
    with Site(env={"BLACKJACK_IDLE_SECONDS": "1"}) as running:
        yield running


def rewrite_state(site, code, **fields):
    state = msgpack.decode(scenes.ask_redis(site, "HGET", keys.table(code), "state"))
    scenes.ask_redis(site, "HSET", keys.table(code), "state", msgpack.encode(state | fields))


async def abandoned_mid_hand(site):
    """Nobody is connected, so no process remembers the table."""
    scene, socket = await scenes.seated(site)
    async with socket:
        await scenes.win_round(socket)
        await scenes.deal(socket)
    await scenes.eventually(
        lambda: not msgpack.decode(scenes.ask_redis(site, "HGET", keys.table(scene.code), "state"))["sockets"]
    )
    await scenes.all_recorded(site)
    return scene


async def assert_another_table_plays(site):
    scene, socket = await scenes.seated(site)
    async with socket:
        await socket.do("add_bot")
        await scenes.deal(socket)
        await socket.until(lambda: socket.seat(1)["bet"])  # Only the timers make a bot bet.
        await socket.do("remove", player=socket.seat(1)["player"])
        await socket.do("leave", seat=0)
    assert len(await scene.recorded(1)) == 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda site, code: scenes.ask_redis(site, "HSET", keys.table(code), "state", b"\xc1 rubbish"),
        lambda site, code: scenes.ask_redis(site, "HDEL", keys.table(code), "version"),
        lambda site, code: scenes.ask_redis(site, "SET", keys.table(code), "a string"),
        lambda site, code: rewrite_state(site, code, seats="none"),
    ],
    ids=["rubbish", "no version", "not a hash", "wrong shape"],
)
async def test_unreadable_state_is_rebuilt(site, damage):
    scene = await abandoned_mid_hand(site)

    damage(site, scene.code)

    async with await scene.join() as socket:
        assert socket.table["voided"] == {"round": 2, "reason": "recovered"}
        assert socket.seat(0)["stack"] == STACK + BET
        await scenes.win_round(socket)
    assert f"table={scene.code} has" in site.log


@pytest.mark.parametrize(
    "fields", [{"format": 99}, {"seats": [], "deal": {}}], ids=["from a newer release", "readable nonsense"]
)
async def test_a_table_that_cannot_be_played_stops_no_other(site, fields):
    scene = await abandoned_mid_hand(site)

    rewrite_state(site, scene.code, **fields)
    scenes.ask_redis(site, "ZADD", keys.DEADLINES, 0, scene.code)

    with pytest.raises(Closed, match="4503"):
        await scene.player.join(scene.code)
    await assert_another_table_plays(site)
    assert f"table={scene.code}" in site.log

    scenes.ask_redis(site, "DEL", keys.table(scene.code))
    async with await scene.join() as socket:
        assert socket.seat(0)["stack"] == STACK + BET


async def test_a_record_that_cannot_be_written_is_set_aside_and_blocks_nothing(site):
    scene, socket = await scenes.seated(site)
    neighbour, other_socket = await scenes.seated(site)
    async with socket, other_socket:
        with scenes.sqlite(site) as database:
            [[table]] = database.execute("SELECT id FROM tables_table WHERE code = ?", [scene.code])
            database.execute(
                "CREATE TRIGGER refuse BEFORE INSERT ON tables_round"
                f" WHEN new.table_id = {table} AND new.number = 2 BEGIN SELECT raise(ABORT, 'no'); END"
            )
        with scenes.sqlite_locked(site):  # So that good and bad records share a batch.
            for _ in range(3):
                await scenes.win_round(socket)
                await scenes.win_round(other_socket)
            scenes.ask_redis(site, "XADD", keys.RECORDS, "*", "code", "NOSUCHTABLE", "record", b"\xc1")
        await scenes.all_recorded(site)

        assert [each["round"] for each in await scene.recorded(2)] == [1, 3]
        assert scene.gaps() == 1
        assert len(await neighbour.recorded(3)) == 3
        assert socket.seat(0)["stack"] == STACK + 3 * BET


async def test_an_idle_table_leaves_redis_and_wakes_as_it_was(site):
    scene, socket = await scenes.seated(site)
    async with socket:
        await scenes.win_round(socket)
        await socket.do("chat", text="good night")
        await socket.do("add_bot", seat=3)
        await socket.do("leave", seat=0)
        before = socket.table

    await scenes.eventually(lambda: not scenes.ask_redis(site, "KEYS", f"*{scene.code}*"))
    assert scenes.ask_redis(site, "ZSCORE", keys.DEADLINES, scene.code) is None

    async with await scene.join() as socket:
        assert socket.table["version"] > before["version"]
        for part in ("round", "host", "seats", "standings", "voided"):
            assert socket.table[part] == before[part]
    assert all(shoe["seed"] for shoe in scene.shoes())


async def test_an_idle_table_stays_in_redis_until_the_database_has_it(site):
    scene, socket = await scenes.seated(site)
    await scenes.all_recorded(site)

    def state():
        return scenes.ask_redis(site, "HGET", keys.table(scene.code), "state")

    with scenes.sqlite_locked(site):
        async with socket:
            await scenes.win_round(socket)
            await socket.do("leave", seat=0)
        await scenes.eventually(lambda: msgpack.decode(state())["resting"])
        async with await scene.join() as socket:
            assert socket.table["standings"]["players"][0]["net"] == BET

    await scenes.eventually(lambda: state() is None)
    assert scenes.ledger(site, scene.code) == [("buy_in", STACK), ("round", BET), ("cash_out", -STACK - BET)]


async def test_an_idle_table_whose_last_record_was_set_aside_stays_in_redis(site):
    scene, socket = await scenes.seated(site)
    await scenes.all_recorded(site)
    with scenes.sqlite(site) as database:
        database.execute(
            "CREATE TRIGGER refuse_checkpoint BEFORE UPDATE ON tables_table"
            f" WHEN new.code = '{scene.code}' BEGIN SELECT raise(ABORT, 'no'); END"
        )
    async with socket:
        await scenes.win_round(socket)
        await socket.do("leave", seat=0)
    await scenes.eventually(lambda: scene.gaps() == 3)  # The round, the cash-out and the rest.
    await scenes.all_recorded(site)
    await asyncio.sleep(3)  # Long enough for several chances to evict it.

    async with await scene.join() as socket:
        assert (socket.table["seats"], socket.table["standings"]["dealer"]["net"]) == ([], -BET)
