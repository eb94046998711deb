import asyncio
import json
import stat
import subprocess
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import call_command

from blackjack_site.errors import SetupError
from blackjack_site.launcher import disk
from harness import hand
from harness.client import Player
from harness.site import MANAGE, RedisServer, Site
from tests.faults import scenes


async def back_up_during_play(site, player):
    """Buy-ins and cash-outs go on the whole time, so a copy that was not of one instant would not add up."""
    async with await player.join(player.create_table()) as socket:
        backup = asyncio.create_task(asyncio.to_thread(site.manage, "backup"))
        while not backup.done():
            await socket.do("sit", name="jason")
            await socket.do("leave", seat=0)
            await asyncio.sleep(0.01)
    return Path(backup.result().stdout.strip())


async def play_on(player, code):
    """Changes the stack for certain, in Redis and in the database."""
    async with await player.join(code) as socket:
        await socket.do("leave", seat=0)
    return await hand.deal(player)


async def assert_back_at_the_backup(site, player, code, later_code):
    async with await player.join(code) as socket:
        seat = socket.seat(0)
        assert (seat["player"], seat["stack"]) == (
            player.id,
            socket.hello["rules"]["starting_stack"] + hand.BET,
        )
        assert socket.table["voided"] == {"round": 2, "reason": "restored"}
    assert len(player.rounds(code)) == 1
    await scenes.all_recorded(site)
    assert [shoe["round"] for shoe in player.get(f"/api/tables/{code}/shoes/").json["shoes"]] == [1]
    assert player.get(f"/t/{later_code}/").status == 404
    await hand.win(player, await hand.deal(player))
    site.manage("audit")


async def test_sqlite_comes_back_from_a_ruined_database_and_a_lost_key():
    with Site() as site:
        player = Player(site.url)
        code = await hand.deal(player)
        await hand.win(player, code)
        backup = await back_up_during_play(site, player)
        assert stat.S_IMODE(backup.stat().st_mode) == 0o600
        later_code = await play_on(player, code)
        assert "Stop every server" in site.manage("restore", str(backup), "--noinput", check=False).stderr

        site.kill()
        (site.data_dir / "db.sqlite3").write_bytes(b"ruined" * 1000)
        (site.data_dir / "secret-key").unlink()
        assert "Nothing was restored" in site.manage("restore", str(backup), stdin="no", check=False).stderr
        site.manage("restore", str(backup), stdin="yes")
        (replaced,) = site.data_dir.glob("before-restore-*/db.sqlite3")
        assert replaced.read_bytes().startswith(b"ruined")

        site.start()
        await assert_back_at_the_backup(site, player, code, later_code)


def add_a_setting_from_a_newer_postgres(backup):
    with zipfile.ZipFile(backup) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    settings = b"SET transaction_timeout = 0;\nSET not_invented_yet = 0;\nSET lock_timeout"
    assert b"SET lock_timeout" in files["database"]
    files["database"] = files["database"].replace(b"SET lock_timeout", settings)
    with zipfile.ZipFile(backup, "w") as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)


async def test_a_shoe_in_play_at_the_backup_is_said_to_be_lost_in_the_restore(tmp_path):
    with Site() as site:
        scene, socket = await scenes.seated(site, cards="", decks=6, penetration=75)
        async with socket:
            await scenes.deal(socket)
            while socket.seat(0)["prompt"]:
                await socket.act(0, "stand")
        await scene.recorded(1)
        backup = Path(site.manage("backup", f"{tmp_path}/new/folder/").stdout.strip())
        assert backup.parent == tmp_path / "new/folder"
        site.stop()
        site.manage("restore", str(backup), "--noinput")
        site.start()
        async with await scene.join():
            await scenes.eventually(scene.shoes)
        page = scene.player.get(f"/t/{scene.code}/shoes/").text
        assert ("restored from a backup" in page, "server fault" in page) == (True, False)


def test_a_backup_that_does_not_fit_says_so_in_a_line(tmp_path):
    """No file may grow past 50 KB, which SQLite meets as it would a full disk."""
    with Site(allow_embedded_redis=True) as site:
        command = ["sh", "-c", 'ulimit -f 100; exec "$@"', "sh", *MANAGE, "backup", f"{tmp_path}/"]
        result = subprocess.run(command, env=site.env, capture_output=True, text=True, check=False)
    assert result.stderr.startswith(f"blackjack: Cannot copy the database to {tmp_path}: ")
    assert (result.returncode, result.stderr.count("\n"), list(tmp_path.iterdir())) == (1, 1, [])


def test_a_full_disk_is_named_in_the_log(tmp_path, monkeypatch, caplog):
    disk.warn_if_full(tmp_path)
    assert caplog.text == ""
    monkeypatch.setattr(disk, "NEARLY_FULL_BYTES", 1 << 60)
    disk.warn_if_full(tmp_path)
    assert f"which holds {tmp_path}, has under" in caplog.text


async def test_postgres_comes_back_and_redis_loses_only_our_keys(postgres):
    with RedisServer() as redis, redis.client() as client:
        client.set("someone-elses", "kept")
        env = {"DATABASE_URL": postgres.create_database(), "REDIS_URL": redis.url}
        with Site(env=env) as site, closing(Site(env=env)) as other_machine:
            player = Player(site.url)
            code = await hand.deal(player)
            await hand.win(player, code)
            backup = await back_up_during_play(site, player)
            later_code = await play_on(player, code)
            refused = other_machine.manage("restore", str(backup), "--noinput", check=False)
            assert "Stop every server" in refused.stderr

            site.stop()
            add_a_setting_from_a_newer_postgres(backup)
            site.manage("restore", str(backup), "--noinput")
            assert client.keys() == [b"someone-elses"]
            site.start()
            await assert_back_at_the_backup(site, player, code, later_code)


def manifest(**changes):
    usual = {"format": 1, "created_at": "2027-01-01T00:00:00Z", "database": "sqlite", "migrations": []}
    return json.dumps(usual | changes)


@pytest.mark.parametrize(
    ("contents", "damage", "reason"),
    [
        (manifest(), lambda data: data[:-30], "damaged"),
        (manifest(), lambda data: data.replace(b"the rows", b"the r0ws"), "damaged"),
        ("[]", bytes, "not a backup"),
        (manifest(format=2), bytes, "newer release"),
        (manifest(migrations=[["tables", "0999_later"]]), bytes, "newer release"),
        (manifest(database="postgresql"), bytes, "this site uses sqlite"),
    ],
    ids=["cut short", "altered", "foreign", "newer format", "newer schema", "other database"],
)
def test_an_unusable_backup_changes_nothing(tmp_path, settings, contents, damage, reason):
    settings.DATA_DIR = tmp_path
    settings.REDIS_URL = f"unix://{tmp_path}/none"
    backup = tmp_path / "backup.zip"
    with zipfile.ZipFile(backup, "w") as archive:
        for name, text in {"manifest.json": contents, "database": "the rows", "secret-key": "key"}.items():
            archive.writestr(name, text)
    backup.write_bytes(damage(backup.read_bytes()))
    with pytest.raises(SetupError, match=reason):
        call_command("restore", backup, "--noinput")
    assert {path.name for path in tmp_path.iterdir()} == {"backup.zip", "serving.lock"}
