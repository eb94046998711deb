"""The database stopped, frozen, locked or gone stale. TEST_OUTAGE_SECONDS=60 makes each outage a minute."""

import asyncio
import os
import time
from contextlib import contextmanager

import psycopg
import pytest

from harness.client import Closed, Player
from harness.site import PostgresServer, Site
from tables.live.redis_access import keys
from tests.faults import scenes
from tests.faults.scenes import BET, STACK, WINNING_HAND

OUTAGE_SECONDS = int(os.environ.get("TEST_OUTAGE_SECONDS", "2"))
ROUNDS = 10


@pytest.fixture(scope="module")
def database():
    with PostgresServer(durable=False) as server:
        yield server


@pytest.fixture(scope="module")
def site(database):
    with Site(env={"DATABASE_URL": database.url}) as running:
        yield running


@contextmanager
def stopped(database):
    database.stop()
    try:
        yield
    finally:
        database.start()


@contextmanager
def frozen(database):
    database.freeze()
    try:
        yield
    finally:
        database.thaw()


async def play_through(site, outage):
    scene, socket = await scenes.seated(site, cards=WINNING_HAND * ROUNDS)
    await scenes.deal(socket)
    await scenes.all_recorded(site)

    with outage:
        began = time.monotonic()
        await socket.close()
        page = await asyncio.to_thread(scene.player.get, f"/t/{scene.code}/")
        assert page.status == 200
        async with await scene.join() as socket:
            await scenes.finish_hand(socket)
            for played in range(2, ROUNDS + 1):
                await asyncio.sleep(began + OUTAGE_SECONDS * played / ROUNDS - time.monotonic())
                await scenes.win_round(socket)
            assert socket.seat(0)["stack"] == STACK + ROUNDS * BET
            await socket.do("chat", text="still here")
        assert site.is_healthy()
        assert scenes.ask_redis(site, "HGET", keys.QUEUED, scene.code) == b"%d" % ROUNDS

    await scenes.all_recorded(site)
    assert [each["round"] for each in await scene.recorded(ROUNDS)] == list(range(1, ROUNDS + 1))
    site.manage("audit")


@pytest.mark.parametrize("outage", [stopped, frozen])
async def test_players_play_on_without_postgres_and_history_catches_up(site, database, outage):
    await play_through(site, outage(database))


async def test_players_play_on_while_sqlite_is_locked_and_history_catches_up():
    with Site() as site:
        await play_through(site, scenes.sqlite_locked(site))


async def test_a_linked_browser_is_still_its_player_and_a_signed_out_one_nobody(site, database):
    scene, socket = await scenes.seated(site)
    phone = Player(site.url)
    phone.become(scene.player)
    phone.post("/me/sign-out-others/")
    await socket.until(lambda: socket.is_closed)

    with stopped(database):
        assert (await asyncio.to_thread(phone.get, f"/t/{scene.code}/")).status == 200
        async with await phone.join(scene.code) as socket:
            await scenes.win_round(socket)
        with pytest.raises(Closed):
            await scene.player.join(scene.code)
    await scenes.all_recorded(site)


async def test_health_tells_of_a_stopped_database_without_failing(site, database):
    visitor = Player(site.url)
    await scenes.eventually(lambda: visitor.get("/healthz").json["database"])

    with stopped(database):
        health = visitor.get("/healthz")

    assert (health.status, health.json) == (200, {"redis": True, "database": False})
    await scenes.eventually(lambda: visitor.get("/healthz").json["database"])


async def test_a_connection_that_went_stale_under_an_idle_table_is_replaced(site, database):
    scene, socket = await scenes.seated(site)
    async with socket:
        await scenes.all_recorded(site)
        with psycopg.connect(database.url) as connection:
            ended = connection.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
            ).fetchall()
        assert ended

        await scenes.win_round(socket)

        assert len(await scene.recorded(1)) == 1
