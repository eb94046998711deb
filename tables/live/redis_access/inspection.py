"""Read-only queries for the operator's tools. Nothing here wakes, repairs or changes a table.

States and records come back as bytes. The caller decodes them in its own thread, so as not to hold up play.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from redis.asyncio import Redis
from redis.exceptions import ResponseError

from tables.live.redis_access import keys
from tables.live.wall_time import now_ms

KEYS_PER_SCAN = 1000
ITEMS_PER_READ = 200


class EncodedTable(NamedTuple):
    """Both are None if the table's key holds something other than a table."""

    version: bytes | None
    state: bytes | None


class EncodedRecord(NamedTuple):
    id: str
    code: str
    payload: bytes


class Worker(NamedTuple):
    name: str
    alive: bool
    tables: int


@dataclass(frozen=True)
class Activity:
    workers: list[Worker]
    backlog: int  # records waiting for the database
    backlog_seconds: float  # how long the oldest of them has waited
    overdue_seconds: float  # how late the earliest deadline is
    counters: dict[str, int]


async def live_codes(redis: Redis) -> list[str]:
    prefix = keys.table("")
    found = {key async for key in redis.scan_iter(f"{prefix}*", KEYS_PER_SCAN)}
    return sorted(key.decode(errors="replace").removeprefix(prefix) for key in found)


async def encoded_tables(redis: Redis, codes: Sequence[str]) -> dict[str, EncodedTable]:
    """By code. A table that is not in Redis is left out."""
    replies: list[Any] = []
    for start in range(0, len(codes), ITEMS_PER_READ):
        pipeline = redis.pipeline(transaction=False)
        for code in codes[start : start + ITEMS_PER_READ]:
            pipeline.hmget(keys.table(code), ["version", "state"])
        replies += await pipeline.execute(raise_on_error=False)
    return {
        code: EncodedTable(None, None) if isinstance(reply, ResponseError) else EncodedTable(*reply)
        for code, reply in zip(codes, replies, strict=True)
        if reply != [None, None]
    }


async def queued_records(redis: Redis, first: str, last: str, count: int) -> list[EncodedRecord]:
    """Records that wait for the database, oldest first. `first` and `last` are as for Redis's XRANGE."""
    found = await redis.execute_command("XRANGE", keys.RECORDS, first, last, "COUNT", count)
    return [
        EncodedRecord(
            entry_id.decode(), fields.get(b"code", b"").decode(errors="replace"), fields.get(b"record", b"")
        )
        for entry_id, fields in found
    ]


async def activity(redis: Redis) -> Activity:
    pipeline = redis.pipeline(transaction=False)
    pipeline.zrange(keys.WORKERS, 0, -1, withscores=True)
    pipeline.xlen(keys.RECORDS)
    pipeline.xrange(keys.RECORDS, count=1)
    pipeline.zrange(keys.DEADLINES, 0, 0, withscores=True)
    pipeline.hgetall(keys.COUNTERS)
    leases, backlog, oldest, next_due, counters = await pipeline.execute()
    read_ms, workers = now_ms(), []
    for name, lease_ends_ms in sorted(leases):
        tables = await redis.scard(keys.worker_tables(name.decode()))
        workers.append(Worker(name.decode(), lease_ends_ms > read_ms, tables))
    # A stream entry's id begins with the time at which it was added.
    queued_ms = int(oldest[0][0].partition(b"-")[0]) if oldest else read_ms
    due_ms = next_due[0][1] if next_due else read_ms
    return Activity(
        workers=workers,
        backlog=backlog,
        backlog_seconds=max(0, read_ms - queued_ms) / 1000,
        overdue_seconds=max(0, read_ms - due_ms) / 1000,
        counters={name.decode(): int(count) for name, count in counters.items()},
    )


async def server_facts(redis: Redis) -> dict[str, Any]:
    """INFO, `appendfsync` and slow writes, if available.

    The embedded Redis has no INFO, and hosts often hide CONFIG."""
    facts: dict[str, Any] = {}
    with suppress(ResponseError):
        facts |= await redis.info()
        facts["appendfsync"] = (await redis.config_get("appendfsync")).get("appendfsync")
        if int((await redis.config_get("latency-monitor-threshold")).get("latency-monitor-threshold") or 0):
            facts["slow_fsyncs"] = await redis.execute_command("LATENCY HISTORY", "aof-fsync-always")
    return facts
