import asyncio
import os
import re
import signal
import stat
import subprocess
from contextlib import closing
from types import SimpleNamespace

import psutil
import pytest
import redis

from blackjack_site import cli
from harness import hand, processes
from harness.client import Player
from harness.site import MANAGE, Site, wait_for
from tables.live.redis_access import keys
from tests.faults import scenes


@pytest.fixture(scope="module")
def own_site(tmp_path_factory):
    """In a folder whose name is awkward, and too long for a socket's path."""
    folder = tmp_path_factory.mktemp("site") / "친구들의 'game' $night %41" / ("long" * 25)
    with Site(workers=2, data_dir=folder) as site:
        yield site


def test_the_first_start_shows_a_way_into_the_admin(own_site):
    name, password = re.search(r"as (\w+), password (\S{20})$", own_site.log, re.MULTILINE).groups()
    player = Player(own_site.url)
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    page = player.post("/admin/login/?next=/admin/", f"username={name}&password={password}".encode(), form)
    assert "Log out" in page.text


def test_nothing_is_open_to_other_machines_or_users(own_site):
    listening = {
        connection.laddr
        for process in processes.family(own_site.pid)
        if processes.is_alive(process)
        for connection in process.net_connections("tcp")
        if connection.status == psutil.CONN_LISTEN
    }
    assert listening == {("127.0.0.1", own_site.port)}
    for path in ("", "secret-key", "db.sqlite3", "redis"):
        assert stat.S_IMODE((own_site.data_dir / path).stat().st_mode) & 0o077 == 0
    with redis.Redis.from_url(own_site.redis_url) as client:
        assert client.config_get("appendfsync", "unixsocketperm") == {
            "appendfsync": "always",
            "unixsocketperm": "600",
        }


def test_a_worker_and_redis_are_started_again(own_site):
    (victim, survivor), old_redis = own_site.worker_pids, own_site.redis_pid
    victims_helpers = processes.family(victim)
    os.kill(victim, signal.SIGKILL)
    os.kill(old_redis, signal.SIGKILL)
    wait_for(lambda: set(own_site.worker_pids) - {victim, survivor}, "a new worker")
    wait_for(lambda: own_site.redis_pid not in {None, old_redis}, "a new Redis")
    processes.wait_until_gone(victims_helpers)
    own_site.wait_until_healthy()
    assert len(own_site.worker_pids) == 2
    assert survivor in own_site.worker_pids


async def test_ctrl_c_stops_everything_quietly_and_the_hand_goes_on_after(own_site):
    player = Player(own_site.url)
    code = await hand.deal(player)
    socket = await player.join(code)
    before = len(own_site.log)
    assert own_site.stop(signal.SIGINT) == 0
    assert not re.search("Traceback|ERROR|did not stop|leaked", own_site.log[before:])
    await socket.until(lambda: socket.is_closed)
    own_site.start()
    await hand.win(player, code)
    assert own_site.log.count("This is shown once") == 1


async def test_killing_the_launcher_alone_leaves_no_orphan_in_the_way(own_site):
    player = Player(own_site.url)
    code = await hand.deal(player)
    everyone = processes.family(own_site.pid)
    own_site.signal_launcher(signal.SIGKILL)
    own_site.start()
    processes.wait_until_gone(everyone)
    await hand.win(player, code)


async def test_a_start_copes_with_a_write_that_a_crash_cut_short(own_site):
    player = Player(own_site.url)
    code = await hand.deal(player)
    own_site.kill()
    journal = max((own_site.data_dir / "redis").rglob("*.aof"), key=lambda path: path.stat().st_mtime)
    with journal.open("ab") as file:
        file.write(b"*1\r\n$5\r\nMULTI\r\n*3\r\n$3\r\nSET\r\n$4\r\nha")
    own_site.start()
    await hand.win(player, code)


async def test_without_redis_a_restart_returns_the_stake_and_the_start_says_so():
    with Site(env={"PATH": "/nowhere"}, allow_embedded_redis=True) as site:
        assert re.search("Redis .* restart voids the round in play.* install redis", site.log)
        player = Player(site.url)
        code = await hand.deal(player)
        with redis.Redis.from_url(site.redis_url) as client:
            wait_for(lambda: not client.xlen(keys.RECORDS), "the buy-in to be recorded")
        site.restart()
        async with await player.join(code) as socket:
            assert socket.table["phase"] == "betting"
            assert socket.seat(0)["stack"] == socket.hello["rules"]["starting_stack"]


def test_runserver_works_by_itself():
    with closing(Site()) as site:
        server = subprocess.Popen([*MANAGE, "runserver", "--noreload", str(site.port)], env=site.env)
        try:
            site.wait_until_healthy()
            player = Player(site.url)
            asyncio.run(hand.win(player, asyncio.run(hand.deal(player))))
            assert player.get("/static/css/base.css").status == 200
        finally:
            everyone = processes.family(server.pid)
            server.terminate()
            server.wait(60)
            processes.wait_until_gone(everyone)


def test_a_site_with_a_retention_setting_prunes_by_itself():
    with Site(allow_embedded_redis=True) as site:
        visitor = Player(site.url)
        old, recent = visitor.create_table(), visitor.create_table()
        with scenes.sqlite(site) as database:
            database.execute(
                "UPDATE tables_table SET active_at = '2020-01-01 00:00:00' WHERE code = ?", [old]
            )
        site.env["BLACKJACK_KEEP_DAYS"] = "30"
        site.restart()
        wait_for(lambda: "Deleted 1 table(s)" in site.log, "pruning")
        assert [visitor.get(f"/t/{code}/").status for code in (old, recent)] == [404, 200]


def test_on_windows_it_says_to_use_wsl(monkeypatch):
    monkeypatch.setattr(cli, "os", SimpleNamespace(name="nt"))
    with pytest.raises(SystemExit, match="use WSL"):
        cli.main()
