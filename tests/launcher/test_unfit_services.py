"""A Redis, a proxy or a pooler that answers, but cannot do what the site needs."""

import psycopg
import pytest

from harness.client import Player
from harness.servers import PgBouncer
from harness.site import PostgresServer, RedisServer, Site, free_port
from tests.faults import scenes

FAULTS = {
    "It is out of memory": ("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0"),
    "It is read-only": ("REPLICAOF 127.0.0.1 {unused_port}", "REPLICAOF NO ONE"),
    "Its user needs the ACL rules": ("ACL SETUSER default resetchannels", "ACL SETUSER default allchannels"),
}


@pytest.fixture(scope="module")
def redis():
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="module")
def site(redis):
    with Site(env={"REDIS_URL": redis.url}) as running:
        yield running


def refusal_to_start(redis):
    with pytest.raises(RuntimeError) as refused, Site(env={"REDIS_URL": redis.url}):
        pass
    assert "Traceback" not in str(refused.value)
    return str(refused.value)


@pytest.mark.parametrize("advice", FAULTS)
def test_a_redis_that_cannot_be_used_is_unhealthy_and_stops_a_start(redis, site, advice):
    cause, cure = (command.format(unused_port=free_port()).split() for command in FAULTS[advice])
    monitor = Player(site.url)
    with redis.client() as client:
        client.execute_command(*cause)
        try:
            health = monitor.get("/healthz")
            assert advice in refusal_to_start(redis)
        finally:
            client.execute_command(*cure)
    assert (health.status, health.json["redis"]) == (503, False)
    assert f"Redis cannot be used. {advice}" in site.log
    site.wait_until_healthy()


def test_a_cluster_stops_a_start():
    with RedisServer(options=["--cluster-enabled", "yes", "--cluster-port", str(free_port())]) as cluster:
        assert "It is in cluster mode" in refusal_to_start(cluster)


def test_a_redis_that_would_mend_a_torn_file_by_itself_is_warned_of(site):
    assert "Without `aof-load-truncated no`" in site.log


def test_a_socket_that_lost_its_upgrade_is_explained_in_the_log(site):
    visitor = Player(site.url)
    assert visitor.get("/ws/lobby/").status == 426
    assert "without its Upgrade header" not in site.log
    assert visitor.get("/ws/lobby/", {"Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ=="}).status == 426
    assert "without its Upgrade header" in site.log


async def test_restarts_and_the_audit_work_behind_a_pooler():
    with (
        PostgresServer(durable=False) as postgres,
        PgBouncer(postgres) as pooler,
        Site(env={"DATABASE_URL": pooler.url, "BLACKJACK_DATABASE_POOLER": "on"}) as site,
    ):
        scene, socket = await scenes.seated(site)
        async with socket:
            await scenes.win_round(socket)
        await scene.recorded(1)
        with psycopg.connect(postgres.url) as direct:
            assert direct.execute("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'").fetchone() == (
                0,
            )
        site.restart()
        site.manage("audit")
        assert "Waiting for another server" not in site.log
