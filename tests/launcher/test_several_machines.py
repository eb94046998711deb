"""Servers that share nothing but Redis, PostgreSQL and the secret key."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from blackjack_site.serving.handler import MAX_REQUESTS_AT_ONCE
from harness import hand
from harness.client import Player
from harness.site import RedisServer, Site, wait_for

OTHERS = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
BACKGROUND_CONNECTIONS = 3


@pytest.fixture(scope="module")
def machines(postgres):
    with RedisServer() as redis:
        env = {
            "DATABASE_URL": postgres.create_database(),
            "REDIS_URL": redis.url,
            "BLACKJACK_SECRET_KEY": "shared by both machines " * 3,
        }
        with closing(Site(env=env)) as one, closing(Site(env=env)) as two:
            with ThreadPoolExecutor(2) as pool:
                list(pool.map(Site.start, [one, two]))
            yield one, two


@pytest.fixture
def database(machines):
    with psycopg.connect(machines[0].env["DATABASE_URL"], autocommit=True) as connection:
        yield connection


def test_starting_together_sets_up_once(machines):
    assert sum(site.log.count("This is shown once") for site in machines) == 1


async def test_a_hand_dealt_by_one_is_finished_on_the_other(machines):
    player = Player(machines[0].url)
    code = await hand.deal(player)
    player.url = machines[1].url
    await hand.win(player, code)


async def test_a_round_is_recorded_after_every_connection_went_stale(machines, database):
    player = Player(machines[0].url)
    code = await hand.deal(player)
    assert database.execute(f"SELECT pg_terminate_backend(pid) {OTHERS}").fetchall()
    await hand.win(player, code)


def test_a_crowd_of_requests_takes_few_connections_and_leaves_none(machines, database):
    def connections():
        return database.execute(f"SELECT count(*) {OTHERS}").fetchone()[0]

    player = Player(machines[0].url)
    path = f"/api/tables/{player.create_table()}/rounds/"
    background = len(machines) * BACKGROUND_CONNECTIONS
    crowd = 3 * MAX_REQUESTS_AT_ONCE
    with psycopg.connect(machines[0].env["DATABASE_URL"]) as blocker, ThreadPoolExecutor(crowd) as pool:
        blocker.execute("LOCK TABLE tables_table")
        responses = pool.map(player.get, [path] * crowd)
        try:
            wait_for(lambda: connections() > MAX_REQUESTS_AT_ONCE, "requests to pile up")
            assert machines[0].is_healthy()
            assert connections() <= MAX_REQUESTS_AT_ONCE + background + 1
        finally:
            blocker.rollback()
        assert {response.status for response in responses} == {200}
    wait_for(lambda: connections() <= background, "connections to close", 5)
