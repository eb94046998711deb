"""Tables in known positions, and ways to read the site's database and Redis directly."""

import asyncio
import sqlite3
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass

import redis
from websockets.exceptions import WebSocketException

from harness.client import Closed, Player
from tables.live.redis_access import keys

STACK = 1_000_000
BET = 100
# The player has 5 6, hits to 20 and beats the dealer's 17.
WINNING_HAND = "5H 9C 6S 8D 9H "
NO_CLOCKS = {"bet_seconds": 0, "turn_seconds": 0}


@dataclass
class Scene:
    player: Player
    code: str

    async def join(self):
        """Keeps trying, as a browser does."""
        async with asyncio.timeout(60):
            while True:
                try:
                    return await self.player.join(self.code)
                except (Closed, OSError, WebSocketException):
                    await asyncio.sleep(0.2)

    async def recorded(self, count):
        """The rounds in the database, once it has that many."""
        await eventually(lambda: len(self.player.rounds(self.code)) >= count)
        return self.player.rounds(self.code)

    def gaps(self):
        return self.player.get(f"/api/tables/{self.code}/rounds/").json["gaps"]

    def shoes(self):
        return self.player.get(f"/api/tables/{self.code}/shoes/").json["shoes"]


async def seated(site, cards=WINNING_HAND * 20, **rules):
    """A new table with one player, and that player's socket."""
    player = Player(site.url)
    scene = Scene(player, player.create_table(cards, rules=NO_CLOCKS | rules))
    socket = await scene.join()
    await insist(socket, "sit", name="pobi")
    return scene, socket


async def insist(socket, kind, **fields):
    """Sends the command again for as long as the table is unavailable."""
    async with asyncio.timeout(60):
        while True:
            reply = await socket.send(kind, **fields)
            if reply.get("error") != "unavailable":
                break
            await asyncio.sleep(0.2)
    assert reply["ok"], reply
    await socket.reach(reply["version"])
    return reply


async def deal(socket):
    await insist(socket, "bet", seat=0, round=socket.table["round"], amount=BET)


async def finish_hand(socket):
    for action in ("hit", "stand"):
        await insist(socket, "act", seat=0, prompt=socket.seat(0)["prompt"], action=action)


async def win_round(socket):
    await deal(socket)
    await finish_hand(socket)


async def eventually(condition, seconds=60):
    """Unlike `wait_for`, lets the test's sockets go on reading."""
    async with asyncio.timeout(seconds):
        while not (value := condition()):  # noqa: ASYNC110 (other processes set no events)
            await asyncio.sleep(0.05)
    return value


def now_ms():
    return time.time_ns() // 1_000_000


def ask_redis(site, *command):
    with redis.Redis.from_url(site.redis_url, protocol=2) as client:
        return client.execute_command(*command)


async def all_recorded(site):
    await eventually(lambda: not ask_redis(site, "XLEN", keys.RECORDS))


def sqlite(site):
    return closing(sqlite3.connect(site.data_dir / "db.sqlite3", timeout=60, isolation_level=None))


@contextmanager
def sqlite_locked(site):
    with sqlite(site) as database:
        database.execute("BEGIN EXCLUSIVE")
        yield


def ledger(site, code):
    """Kinds and chips, from a site on SQLite."""
    with sqlite(site) as database:
        return database.execute(
            "SELECT kind, amount_tenths / 10.0 FROM tables_ledgerentry"
            " WHERE table_id = (SELECT id FROM tables_table WHERE code = ?) ORDER BY version, position",
            [code],
        ).fetchall()
