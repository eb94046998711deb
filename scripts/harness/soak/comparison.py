"""Compares the clients' logs with the recorded rounds, the ledger and Redis."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import cast

import redis
from msgspec import msgpack

from harness.client import Json, Player
from harness.site import Site, wait_for
from harness.soak.observations import RunLog, SeatLog
from tables.engine.state import Table
from tables.live.redis_access import keys

_PRINT_LEDGER = """
import json
from tables.models import LedgerEntry
entries = LedgerEntry.objects.order_by("version", "position")
print(json.dumps(list(entries.values_list("table__code", "sitting__seat", "kind", "amount_tenths"))))
"""


def differences(site: Site, run_log: RunLog) -> list[str]:
    site.wait_until_healthy()
    with redis.Redis.from_url(site.redis_url) as client:
        wait_for(lambda: not client.xlen(keys.RECORDS), "the recorder", 300)
        states = {code: cast(bytes, client.hget(keys.table(code), "state")) for code in run_log.seat_logs}
    reader, ledgers, found = Player(site.url), _ledgers(site), list[str]()
    for code, seat_logs in run_log.seat_logs.items():
        rounds, live = reader.rounds(code), msgpack.decode(states[code], type=Table)
        if [each["round"] for each in rounds] != list(range(1, run_log.last_rounds[code] + 1)):
            found.append(f"{code}: {run_log.last_rounds[code]} rounds played, {len(rounds)} recorded")
        for seat_log in seat_logs:
            problems = [
                *_against_rounds(seat_log, rounds),
                *_against_ledger(seat_log, ledgers[code, seat_log.seat]),
                *_against_redis(seat_log, live),
            ]
            found += (f"{code} seat {seat_log.seat}: {problem}" for problem in problems)
    audit = site.manage("audit", check=False)
    if audit.returncode:
        found.append(f"The audit failed:\n{audit.stdout}{audit.stderr}")
    return found


def _ledgers(site: Site) -> dict[tuple[str, int], list[tuple[str, int]]]:
    ledgers = defaultdict(list)
    printed = site.manage("shell", "--no-imports", "--command", _PRINT_LEDGER).stdout
    for code, seat, kind, amount_tenths in json.loads(printed):
        ledgers[code, seat].append((kind, amount_tenths))
    return ledgers


def _against_rounds(seat_log: SeatLog, rounds: list[Json]) -> Iterator[str]:
    for recorded in rounds:
        number = recorded["round"]
        seats = [seat for seat in recorded["seats"] if seat["seat"] == seat_log.seat]
        decisions = [each for each in recorded["decisions"] if each["seat"] == seat_log.seat]
        pairs: dict[str, tuple[object, object]] = {
            "bets": (seat_log.bets[number], [seat["bet"] for seat in seats]),
            "result": ([seat_log.results.get(number)], seats),
            "decisions": (
                [(hand, action, "player") for hand, action in seat_log.decisions[number]],
                [(each["hand"], each["action"], each["by"]) for each in decisions],
            ),
        }
        for what, (ours, theirs) in pairs.items():
            if ours != theirs:
                yield f"round {number} has {what} {theirs}, not {ours}"


def _against_ledger(seat_log: SeatLog, ledger: list[tuple[str, int]]) -> Iterator[str]:
    if len(ledger) != len(seat_log.ledger):
        yield f"the ledger has {len(ledger)} rows, not {len(seat_log.ledger)}"
        return
    for row, (theirs, ours) in enumerate(zip(ledger, seat_log.ledger, strict=True)):
        if theirs != ours:
            yield f"ledger row {row} is {theirs}, not {ours}"


def _against_redis(seat_log: SeatLog, live: Table) -> Iterator[str]:
    seat = live.seat(seat_log.seat)
    held = seat and seat.stack_tenths
    if held != seat_log.stack_tenths:
        yield f"Redis has a stack of {held} tenths, not {seat_log.stack_tenths}"
