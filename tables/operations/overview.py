"""Looking at Redis without touching it: nothing here wakes, repairs or changes a table.

Bytes are fetched on the event loop and decoded in the caller's thread, so a look does not hold up play.
Everything may raise `Unavailable`.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec
from redis.asyncio import Redis
from redis.exceptions import ResponseError

from tables.engine.records import Record
from tables.engine.state import Table
from tables.live import gateway, store
from tables.live.errors import Unavailable
from tables.live.redis_access import keys
from tables.live.wall_time import now_ms

KEYS_PER_SCAN = 1000
ITEMS_PER_READ = 200
CONDITIONS = ("betting", "insurance", "playing", "paused", "empty", "closed", "unreadable")

# By code. None stands for a state that cannot be read. These hold hidden cards: show them through `view`.
States = dict[str, Table | None]


class Worker(NamedTuple):
    name: str
    alive: bool
    tables: int


@dataclass(frozen=True)
class Activity:
    workers: list[Worker]
    backlog: int
    backlog_seconds: float
    overdue_seconds: float
    counters: dict[str, int]


@dataclass(frozen=True)
class Census:
    tables: Counter[str]  # by `condition`
    people: int
    bots: int
    watchers: int
    sockets: int


def condition(table: Table | None) -> str:
    """One of `CONDITIONS`."""
    if table is None:
        return "unreadable"
    if table.setup.closed:
        return "closed"
    if table.setup.paused_by:
        return "paused"
    return table.phase if table.seats else "empty"


def census(found: States) -> Census:
    tables = [table for table in found.values() if table]
    seats = [seat for table in tables for seat in table.seats]
    return Census(
        tables=Counter(map(condition, found.values())),
        people=sum(not seat.bot for seat in seats),
        bots=sum(seat.bot for seat in seats),
        watchers=sum(len(table.connected() - {seat.player for seat in table.seats}) for table in tables),
        sockets=sum(sum(players.values()) for table in tables for players in table.sockets.values()),
    )


def live_codes() -> list[str]:
    prefix = keys.table("")

    async def scan(redis: Redis) -> set[bytes]:
        return {key async for key in redis.scan_iter(f"{prefix}*", KEYS_PER_SCAN)}

    found = gateway.run(lambda live: scan(live.redis))
    return sorted(key.decode(errors="replace").removeprefix(prefix) for key in found)


def states(codes: Collection[str]) -> States:
    """A table that is not in Redis is left out."""
    listed = list(codes)

    async def fetch(redis: Redis) -> list[Any]:
        replies: list[Any] = []
        for start in range(0, len(listed), ITEMS_PER_READ):
            pipeline = redis.pipeline(transaction=False)
            for code in listed[start : start + ITEMS_PER_READ]:
                pipeline.hmget(keys.table(code), ["version", "state"])
            replies += await pipeline.execute(raise_on_error=False)
        return replies

    replies = zip(listed, gateway.run(lambda live: fetch(live.redis)), strict=True)
    return {code: _decode_state(code, reply) for code, reply in replies if reply != [None, None]}


def queued_records(codes: Collection[str]) -> Iterator[Record]:
    """These tables' records that wait for the database. One that cannot be read will be set aside."""
    entries = _queued_after(b"0-0")
    while entries:
        for _, fields in entries:
            if fields.get(b"code", b"").decode(errors="replace") in codes:
                with suppress(msgspec.DecodeError, UnicodeDecodeError):
                    yield msgspec.msgpack.decode(fields.get(b"record", b""), type=Record)
        entries = _queued_after(entries[-1][0]) if len(entries) == ITEMS_PER_READ else []


def activity() -> Activity:
    async def read(redis: Redis) -> Activity:
        pipeline = redis.pipeline(transaction=False)
        pipeline.zrange(keys.WORKERS, 0, -1, withscores=True)
        pipeline.xlen(keys.RECORDS)
        pipeline.xrange(keys.RECORDS, count=1)
        pipeline.zrange(keys.DEADLINES, 0, 0, withscores=True)
        pipeline.hgetall(keys.COUNTERS)
        leases, backlog, oldest, next_due, counters = await pipeline.execute()
        moment_ms, workers = now_ms(), []
        for name, lease_ends_ms in sorted(leases):
            tables = await redis.scard(keys.worker_tables(name.decode()))
            workers.append(Worker(name.decode(), lease_ends_ms > moment_ms, tables))
        queued_ms = int(oldest[0][0].partition(b"-")[0]) if oldest else moment_ms
        due_ms = next_due[0][1] if next_due else moment_ms
        return Activity(
            workers=workers,
            backlog=backlog,
            backlog_seconds=max(0, moment_ms - queued_ms) / 1000,
            overdue_seconds=max(0, moment_ms - due_ms) / 1000,
            counters={name.decode(): int(count) for name, count in counters.items()},
        )

    return gateway.run(lambda live: read(live.redis))


def redis_facts() -> dict[str, Any]:
    """INFO and `appendfsync`, if Redis tells: the stand-in has no INFO, and hosts often hide CONFIG."""

    async def ask(redis: Redis) -> dict[str, Any]:
        facts: dict[str, Any] = {}
        with suppress(ResponseError):
            facts |= await redis.info()
            facts["appendfsync"] = (await redis.config_get("appendfsync")).get("appendfsync")
        return facts

    return gateway.run(lambda live: ask(live.redis))


def _queued_after(entry_id: bytes) -> Any:
    return gateway.run(lambda live: live.redis.xrange(keys.RECORDS, b"(" + entry_id, "+", ITEMS_PER_READ))


def _decode_state(code: str, reply: list[bytes | None] | ResponseError) -> Table | None:
    if isinstance(reply, ResponseError):
        return None
    try:
        return store.decode(code, *reply)
    except Unavailable:
        return None
