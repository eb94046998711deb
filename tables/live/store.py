"""Tables' state in Redis. Every write names the version it expects to replace."""

import logging
from typing import NamedTuple

import msgspec
from django.conf import settings
from msgspec import msgpack
from redis.asyncio import Redis
from redis.exceptions import NoScriptError, ResponseError

from tables.engine import deadlines
from tables.engine.state import FORMAT, Table
from tables.engine.transitions import Transition
from tables.live.errors import Unavailable
from tables.live.redis_access import keys
from tables.live.redis_access.commit_connection import CommitConnection
from tables.live.redis_access.connections import script

logger = logging.getLogger(__name__)

OVERDUE_RETRY_MS = 1000


class Stored(NamedTuple):
    version: bytes  # as Redis has it, for the compare-and-set; empty if there is none
    table: Table | None  # None if missing or unreadable


class _Format(msgspec.Struct):
    format: int


class Store:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._commit_connection = CommitConnection()
        self._commit = script(redis, "commit")
        self._reschedule = script(redis, "reschedule")
        self._evict = script(redis, "evict")

    async def load(self, code: str) -> Stored:
        try:
            version, state = await self._redis.execute_command("HMGET", keys.table(code), "version", "state")
        except ResponseError as error:
            if "WRONGTYPE" not in str(error):
                raise
            logger.error("table=%s has something else under its key in Redis; removing it", code)
            await self._redis.delete(keys.table(code))
            return Stored(b"", None)
        if version is None and state is None:
            return Stored(b"", None)
        return Stored(version or b"", decode(code, version, state))

    async def commit(self, expected: int | bytes, transition: Transition, packed_frame: bytes) -> bool:
        table, record = transition.table, transition.record
        touched = (keys.table(table.code), keys.DEADLINES, keys.RECORDS, keys.QUEUED)
        arguments = (
            table.code,
            expected,
            table.version,
            msgpack.encode(table),
            _deadline(table),
            msgpack.encode(record) if record else b"",
            packed_frame,
        )
        try:
            return bool(
                await self._commit_connection.call(
                    "EVALSHA", self._commit.sha, len(touched), *touched, *arguments
                )
            )
        except NoScriptError:
            return bool(await self._commit(touched, arguments))

    async def reschedule(self, table: Table, now_ms: int) -> bool:
        """A table that is still overdue is waiting for the coach or the recorder, so retry a bit later."""
        deadline = _deadline(table)
        if isinstance(deadline, int) and deadline <= now_ms:
            deadline = now_ms + OVERDUE_RETRY_MS
        arguments: list[str | int] = [table.code, table.version, deadline]
        return bool(await self._reschedule([keys.table(table.code), keys.DEADLINES], arguments))

    async def evict(self, table: Table) -> bool:
        touched = [keys.table(table.code), keys.DEADLINES, keys.QUEUED, keys.chat(table.code)]
        return bool(await self._evict(touched, [table.code, table.version]))

    async def has_queued_records(self, code: str) -> bool:
        return bool(await self._redis.hexists(keys.QUEUED, code))

    async def forget(self, code: str) -> None:
        """Remove all trace of a table that the database no longer has."""
        await self._redis.delete(keys.table(code), keys.chat(code))
        await self._redis.zrem(keys.DEADLINES, code)

    async def close(self) -> None:
        await self._commit_connection.close()


def _deadline(table: Table) -> int | str:
    return deadlines.next_deadline_ms(table, settings.IDLE_SECONDS * 1000) or ""


def decode(code: str, version: bytes | None, state: bytes | None) -> Table | None:
    """None if damaged, which gets it rebuilt. A newer release's state raises `Unavailable`, to protect it."""
    try:
        if msgpack.decode(state or b"", type=_Format).format > FORMAT:
            logger.error("table=%s was stored by a newer release; upgrade this server", code)
            raise Unavailable
        table = msgpack.decode(state or b"", type=Table)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        logger.error("table=%s has unreadable state in Redis: %s", code, error)
        return None
    if table.code != code or b"%d" % table.version != version:
        logger.error("table=%s has state in Redis that does not match its key or version", code)
        return None
    return table
