"""What later migrations fill in for tables that a release stored."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from harness.site import RedisServer
from tests.release import snapshot

FIRST = Path(__file__).parent / "1.0.0"


def test_the_host_of_a_first_release_table_becomes_its_owner():
    frame = json.loads((FIRST / "browser.json").read_text())["frame"]
    with RedisServer() as redis, closing(snapshot.site_on(redis)) as site:
        snapshot.restore(FIRST, site, redis)
        site.manage("migrate")
        with closing(sqlite3.connect(next(site.data_dir.glob("*.sqlite3")))) as database:
            filled = database.execute("SELECT owner_id, owner_name, bots FROM tables_table").fetchall()
    assert filled == [(frame["host"], frame["seats"][0]["name"], 0)]
