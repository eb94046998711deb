"""What a release leaves behind when it is killed mid-hand, as files that a later release must open.

At each release, from the project's root: PYTHONPATH=scripts python -m tests.release.snapshot VERSION
"""

import asyncio
import base64
import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from harness.client import Player
from harness.site import RedisServer, Site, wait_for
from tests.release import game_night

SECRET_KEY = "the-key-of-the-release-fixtures-which-guards-nothing-at-all"
CARDS = [
    "KC KH TD QC 7H 9D",  # recorded: +100 and -200
    "AC 9H TD KC 9S 8D",  # settled but still queued: +150 and a push
    "8C KH 9D 8H QH AD 3C 2C TC KD",  # in play: insured and split
]


def site_on(redis):
    return Site(env={"REDIS_URL": redis.url, "BLACKJACK_SECRET_KEY": SECRET_KEY})


def restore(folder, site, redis):
    site.data_dir.mkdir()
    with closing(sqlite3.connect(site.data_dir / "db.sqlite3")) as database:
        database.executescript((folder / "database.sql").read_text(encoding="utf-8"))
    with redis.client() as client:
        for line in (folder / "redis.jsonl").read_text().splitlines():
            client.execute_command(*map(base64.b64decode, json.loads(line)))


def commands_that_rebuild(client):
    """Plain commands, because Redis's own dumps do not load into an older Redis."""
    for key in sorted(client.keys()):
        match client.type(key):
            case b"string":
                pass  # Leases and links, which expire in moments.
            case b"hash":
                yield from ((b"HSET", key, *pair) for pair in client.hgetall(key).items())
            case b"zset":
                members = client.zrange(key, 0, -1, withscores=True)
                yield from ((b"ZADD", key, b"%d" % score, member) for member, score in members)
            case b"set":
                yield b"SADD", key, *client.smembers(key)
            case b"list":
                yield b"RPUSH", key, *client.lrange(key, 0, -1)
            case b"stream":
                for entry, fields in client.xrange(key):
                    yield b"XADD", key, entry, *(part for pair in fields.items() for part in pair)


async def play_and_kill(site, database):
    others = await game_night.leave_behind(site)
    player = Player(site.url)
    code = player.create_table(" ".join(CARDS), name="금요일", preset="casino")
    socket = await player.join(code)
    for name in ("pobi", "김철수"):
        await socket.do("sit", name=name)
    await socket.do("chat", text="good evening")

    async def play(*decisions):
        await socket.bet(0, 100)
        await socket.bet(1, 200)
        for seat, action in decisions:
            await socket.act(seat, action)

    await play((0, "stand"), (1, "stand"))
    wait_for(lambda: player.rounds(code), "the first round")
    database.execute("BEGIN IMMEDIATE")
    await play((1, "stand"))
    await play((0, "insure"), (1, "decline"), (0, "split"))
    site.kill()
    return {"code": code, "cookie": player.cookies["player"], "frame": socket.table, "game_night": others}


def make(folder):
    folder.mkdir(exist_ok=True)
    with RedisServer() as redis, site_on(redis) as site, redis.client() as client:
        with closing(sqlite3.connect(site.data_dir / "db.sqlite3")) as database:
            browser = asyncio.run(play_and_kill(site, database))
            database.execute("DELETE FROM auth_user")
            dump = "\n".join(database.iterdump())
        commands = [
            [base64.b64encode(part).decode() for part in each] for each in commands_that_rebuild(client)
        ]
    (folder / "database.sql").write_text(dump + "\n", encoding="utf-8")
    (folder / "redis.jsonl").write_text("".join(json.dumps(each) + "\n" for each in commands))
    (folder / "browser.json").write_text(json.dumps(browser) + "\n")


if __name__ == "__main__":
    make(Path(__file__).parent / sys.argv[1])
