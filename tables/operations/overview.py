"""What the tables in Redis are doing. Nothing here wakes, repairs or changes one.

Any function that reads Redis may raise `Unavailable`.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass

import msgspec

from tables.engine.records import Record
from tables.engine.state import Table
from tables.live import gateway, store
from tables.live.errors import Unavailable

CONDITIONS = ("betting", "insurance", "playing", "paused", "empty", "closed", "unreadable")

# By code. None stands for a state that cannot be read. These hold hidden cards: show them through `view`.
States = dict[str, Table | None]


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
        sockets=sum(
            sum(players.values())
            for table in tables
            for players in (*table.sockets.values(), *table.screens.values())
        ),
    )


def states(codes: Collection[str]) -> States:
    """A table that is not in Redis is left out."""
    return {code: _decode(code, *encoded) for code, encoded in gateway.encoded_tables(list(codes)).items()}


def queued_records(codes: Collection[str]) -> Iterator[Record]:
    """These tables' records that wait for the database. Unreadable ones are skipped, as the recorder will."""
    page = gateway.queued_records()
    while page:
        for encoded in page:
            if encoded.code in codes:
                with suppress(msgspec.DecodeError, UnicodeDecodeError):
                    yield msgspec.msgpack.decode(encoded.payload, type=Record)
        page = gateway.queued_records(after_id=page[-1].id)


def _decode(code: str, version: bytes | None, state: bytes | None) -> Table | None:
    try:
        return store.decode(code, version, state)
    except Unavailable:
        return None
