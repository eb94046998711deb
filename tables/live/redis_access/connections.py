"""Clients for Redis, set up with short timeouts and no retries."""

import asyncio
from pathlib import Path
from typing import Any

import redis.retry
from django.conf import settings
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.commands.core import AsyncScript

TIMEOUT_SECONDS = 2
POOL_CONNECTIONS = 32


def new_pool(timeout_seconds: float | None = TIMEOUT_SECONDS) -> BlockingConnectionPool:
    options: dict[str, Any] = {
        "max_connections": POOL_CONNECTIONS,
        "timeout": TIMEOUT_SECONDS,
        "socket_connect_timeout": TIMEOUT_SECONDS,
        "socket_timeout": timeout_seconds,
        # A commit whose answer was lost may have happened, so no command is ever retried.
        "retry": Retry(NoBackoff(), 0),
        "protocol": 2,
    }
    return BlockingConnectionPool.from_url(settings.REDIS_URL, **options)


async def open_connection() -> AbstractConnection:
    """A connection outside the pool, whose reads have no timeout."""
    connection: AbstractConnection = new_pool(timeout_seconds=None).make_connection()
    async with asyncio.timeout(TIMEOUT_SECONDS):
        await connection.connect()
    return connection


def new_thread_client() -> redis.Redis:
    return redis.Redis.from_url(
        settings.REDIS_URL,
        socket_connect_timeout=TIMEOUT_SECONDS,
        socket_timeout=TIMEOUT_SECONDS,
        retry=redis.retry.Retry(NoBackoff(), 0),
        protocol=2,
    )


def script(client: Redis, name: str) -> AsyncScript:
    """A script from `lua/`. redis-py loads it again if Redis has restarted since."""
    return client.register_script((Path(__file__).parent / "lua" / f"{name}.lua").read_text())
