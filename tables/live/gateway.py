"""Live tables for synchronous code: views, the admin and management commands. Everything may raise `Refusal`.

Call these outside any database transaction: waking a table locks its row from another thread.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context
from typing import TypeVar

from tables import coach
from tables.engine import checkpoints, names, state
from tables.engine.commands import OPERATOR, Command
from tables.engine.rules import Rules
from tables.engine.transitions import Transition
from tables.limits import Quota
from tables.live import runtime
from tables.live.delivery import channel_layer
from tables.live.errors import OUTAGES, Unavailable
from tables.live.runtime import Runtime
from tables.live.seat_transfer import SeatTransfer
from tables.models import Table

T = TypeVar("T")


def run(work: Callable[[Runtime], Awaitable[T]]) -> T:
    """On the server's loop if this process is a server, or else on a runtime made for the occasion."""

    async def on(live: Runtime) -> T:
        return await work(live)

    async def on_its_own() -> T:
        live = Runtime()
        try:
            return await work(live)
        finally:
            await live.close()

    try:
        if server := runtime.serving():
            # An empty context, or the work would borrow this thread's database connection.
            return Context().run(asyncio.run_coroutine_threadsafe, on(server), server.loop).result()
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, on_its_own()).result()
    except OUTAGES as error:
        raise Unavailable from error


def create_table(
    *, rules: Rules, host: str | None, name: str = "", listed: bool = False, cards: Sequence[str] = ()
) -> Table:
    """Only the database hears of it: the first visitor wakes it."""
    checkpoint = checkpoints.first_checkpoint(rules=rules, name=name, host=host, listed=listed, cards=cards)
    table = Table.objects.create_from(checkpoint)
    if listed:
        with suppress(Unavailable):
            run(lambda _: channel_layer.announce_lobby_change())
    return table


def submit(code: str, command: Command, player: str = OPERATOR) -> Transition:
    return run(lambda live: live.coordinator.submit(code, command, player))


def read(code: str) -> state.Table:
    """Holds hidden cards: show it only through `engine.view`."""
    return run(lambda live: live.coordinator.read(code))


def announce(code: str, text: str) -> None:
    line = names.chat_line(text)
    run(lambda live: live.chat.announce(code, line))


def forget(code: str) -> None:
    """After deleting a table's row: drop its live state and send its sockets away."""

    async def work(live: Runtime) -> None:
        await live.store.forget(code)
        await channel_layer.announce_deletion(code)
        await channel_layer.announce_lobby_change()

    run(work)


def record_queued() -> None:
    """Do the recorder's work here and now, for when no server is running."""

    async def work(live: Runtime) -> None:
        while await live.recorder.record_batch():
            pass

    run(work)


def redis_is_reachable() -> bool:
    return run(lambda live: live.redis_is_reachable())


def database_is_reachable() -> bool:
    """Gives up after a second or two, where an ordinary query could wait much longer."""
    return run(lambda live: live.checkpoints.is_reachable())


def charge(quota: Quota, client: str) -> None:
    run(lambda live: live.quotas.charge(quota, client))


def strategy(rules: Rules) -> coach.Strategy:
    return run(lambda live: live.coach.strategy(rules))


def begin_seat_transfer(code: str, player: str) -> tuple[str, SeatTransfer]:
    return run(lambda live: live.seat_transfers.begin(code, player))


def peek_seat_transfer(token: str) -> SeatTransfer | None:
    return run(lambda live: live.seat_transfers.peek(token))


def finish_seat_transfer(token: str, player: str) -> SeatTransfer | None:
    return run(lambda live: live.seat_transfers.finish(token, player))
