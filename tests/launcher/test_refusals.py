"""A start that cannot work ends at once with one line, and leaves nothing running."""

import socket
import sqlite3
from contextlib import closing

import pytest

from harness.site import Site, free_port


def refusal(*flags, data_dir=None, **env):
    with closing(Site(env=env, data_dir=data_dir)) as site:
        result = site.manage("serve", "--port", "0", *flags, check=False)
    assert result.returncode == 1
    (line,) = (result.stdout + result.stderr).splitlines()
    return line


def test_a_taken_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert (
            refusal("--port", str(port))
            == f"blackjack: Port {port} is already in use. Choose another with --port."
        )


def test_an_unreachable_redis():
    port = free_port()
    line = refusal(REDIS_URL=f"redis://:hunter2@127.0.0.1:{port}/0")
    assert line.startswith(f"blackjack: Cannot reach Redis at redis://127.0.0.1:{port}/0 (REDIS_URL)")
    assert "hunter2" not in line


def test_an_unreachable_database():
    line = refusal(DATABASE_URL=f"postgres://me:hunter2@127.0.0.1:{free_port()}/cards")
    assert line.startswith("blackjack: Cannot use the database (PostgreSQL, cards on 127.0.0.1)")
    assert "hunter2" not in line


@pytest.mark.parametrize("name", ["BLACKJACK_PUBLIC_URL", "BLACKJACK_REDIS_SERVER"])
def test_a_bad_setting(name):
    assert refusal(**{name: "no-such-thing"}).startswith(f"blackjack: {name} must be")


def test_a_data_folder_in_use(site):
    assert refusal(data_dir=site.data_dir).startswith(f"blackjack: Another server is using {site.data_dir}")
    assert site.is_healthy()


def test_a_database_from_a_newer_release(tmp_path):
    with closing(sqlite3.connect(tmp_path / "db.sqlite3")) as database, database:
        database.execute("CREATE TABLE django_migrations (id, app, name, applied)")
        database.execute("INSERT INTO django_migrations VALUES (1, 'tables', '0999_later', NULL)")
    assert "from a newer release" in refusal(data_dir=tmp_path)
