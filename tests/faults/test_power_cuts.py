"""Redis's append-only file, torn as a power cut would leave it."""

import shutil
import subprocess
from contextlib import contextmanager

import pytest
import redis

from blackjack_site.launcher.redis_server import REPAIR_SCRIPT
from harness.servers import require_redis
from harness.site import ROOT, Site, wait_for
from tests.faults import scenes
from tests.faults.scenes import BET, STACK

MULTI, EXEC = b"*1\r\n$5\r\nMULTI\r\n", b"*1\r\n$4\r\nEXEC\r\n"
COMMIT = "redis.call('SET', 'state', ARGV[1]) redis.call('RPUSH', 'records', ARGV[1])"


def newest_file(folder):
    return max(folder.glob("appendonlydir/*.incr.aof"))


@contextmanager
def repaired_redis(folder):
    """As compose.yaml starts it."""
    path = str(folder / "s")
    options = ["--port", "0", "--unixsocket", path, "--dir", folder, "--save", "", "--appendonly", "yes"]
    options += ["--appendfsync", "always", "--aof-load-truncated", "no"]
    command = ["sh", REPAIR_SCRIPT, "redis-check-aof", folder, require_redis(), *options]
    with (
        subprocess.Popen(command, stdout=subprocess.DEVNULL) as server,
        redis.Redis(unix_socket_path=path, retry=None) as client,
    ):

        def answers():
            assert server.poll() is None, "Redis did not start"
            try:
                return client.ping()
            except redis.RedisError:
                return False

        try:
            wait_for(answers, "Redis")
            yield client
        finally:
            server.kill()


@pytest.mark.parametrize("zeros", [0, 4096])
def test_a_commit_cut_anywhere_is_gone_whole_and_the_next_one_stays(tmp_path_factory, zeros):
    original = tmp_path_factory.mktemp("aof")
    with repaired_redis(original) as client:
        client.eval(COMMIT, 0, "first")
        client.eval(COMMIT, 0, "torn")
    (original / "s").unlink()
    whole = newest_file(original).read_bytes()
    start = whole.rindex(MULTI)

    for cut in {
        start,
        start + len(MULTI),
        len(whole) - len(EXEC),
        len(whole) - 1,
        *range(start + 1, len(whole), 9),
    }:
        folder = shutil.copytree(original, tmp_path_factory.mktemp("cut"), dirs_exist_ok=True)
        torn = whole[:cut] + bytes(zeros)
        newest_file(folder).write_bytes(torn)
        with repaired_redis(folder) as client:
            assert (client.get("state"), client.lrange("records", 0, -1)) == (b"first", [b"first"]), cut
            client.eval(COMMIT, 0, "next")
        with repaired_redis(folder) as client:
            assert (client.get("state"), client.lrange("records", 0, -1)) == (b"next", [b"first", b"next"]), (
                cut
            )
        copies = [newest_file(copy).read_bytes() for copy in folder.glob("before-repair-*")]
        assert copies == ([torn] if cut > start or zeros else [])


def test_the_compose_file_repairs_before_it_starts_redis():
    compose = (ROOT / "compose.yaml").read_text()
    assert f"./{REPAIR_SCRIPT.relative_to(ROOT)}:/repair_redis.sh:ro" in compose
    assert "entrypoint: [sh, /repair_redis.sh, redis-check-aof, /data," in compose
    assert "--aof-load-truncated no" in compose


@pytest.mark.parametrize(
    "tear", [lambda commit: commit[: -len(EXEC)], lambda commit: commit[:200] + bytes(999)]
)
async def test_a_torn_stand_is_not_recorded_and_what_follows_survives_another_restart(tear):
    with Site() as site:
        scene, socket = await scenes.seated(site)
        async with socket:
            await scenes.deal(socket)
            await scenes.all_recorded(site)
            file = newest_file(site.data_dir / "redis")
            before = file.stat().st_size
            with scenes.sqlite_locked(site):  # A commit that was torn never reached the database.
                await socket.act(0, "stand")
                site.kill()
        written = file.read_bytes()
        start = written.rindex(MULTI, before, written.upper().index(b"XADD\r\n", before))
        file.write_bytes(written[:start] + tear(written[start : written.index(EXEC, start) + len(EXEC)]))

        site.start()
        assert "had a torn end, as after a power cut, and was repaired" in site.log
        async with await scene.join() as socket:
            await socket.act(0, "hit")
            site.kill()
        site.start()
        async with await scene.join() as socket:
            assert socket.seat(0)["hands"][0]["total"] == 20
            assert scene.player.rounds(scene.code) == []
            await socket.act(0, "stand")
            assert socket.seat(0)["stack"] == STACK + BET
            assert [each["seats"][0]["net"] for each in await scene.recorded(1)] == [BET]
        assert site.log.count("was repaired") == 1
