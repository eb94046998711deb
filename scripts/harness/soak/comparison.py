"""The clients' accounts against the recorded rounds, the ledger and Redis."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import cast

import redis
from msgspec import msgpack

from harness.client import Json, Player
from harness.site import Site, wait_for
from harness.soak.account import Account, Books
from tables.engine.state import Table
from tables.live.redis_access import keys

_PRINT_LEDGER = """
import json
from tables.models import LedgerEntry
entries = LedgerEntry.objects.order_by("version", "position")
print(json.dumps(list(entries.values_list("table__code", "sitting__seat", "kind", "amount_tenths"))))
"""


def differences(site: Site, books: Books) -> list[str]:
    site.wait_until_healthy()
    with redis.Redis.from_url(site.redis_url) as client:
        wait_for(lambda: not client.xlen(keys.RECORDS), "the recorder", 300)
        states = {code: cast(bytes, client.hget(keys.table(code), "state")) for code in books.accounts}
    reader, ledgers, found = Player(site.url), _ledgers(site), list[str]()
    for code, accounts in books.accounts.items():
        rounds, live = reader.rounds(code), msgpack.decode(states[code], type=Table)
        if [each["round"] for each in rounds] != list(range(1, books.last_rounds[code] + 1)):
            found.append(f"{code}: {books.last_rounds[code]} rounds played, {len(rounds)} recorded")
        for account in accounts:
            problems = [
                *_against_rounds(account, rounds),
                *_against_ledger(account, ledgers[code, account.seat]),
                *_against_redis(account, live),
            ]
            found += (f"{code} seat {account.seat}: {problem}" for problem in problems)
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


def _against_rounds(account: Account, rounds: list[Json]) -> Iterator[str]:
    for recorded in rounds:
        number = recorded["round"]
        seats = [seat for seat in recorded["seats"] if seat["seat"] == account.seat]
        decisions = [each for each in recorded["decisions"] if each["seat"] == account.seat]
        pairs: dict[str, tuple[object, object]] = {
            "bets": (account.bets[number], [seat["bet"] for seat in seats]),
            "result": ([account.results.get(number)], seats),
            "decisions": (
                [(hand, action, "player") for hand, action in account.decisions[number]],
                [(each["hand"], each["action"], each["by"]) for each in decisions],
            ),
        }
        for what, (ours, theirs) in pairs.items():
            if ours != theirs:
                yield f"round {number} has {what} {theirs}, not {ours}"


def _against_ledger(account: Account, ledger: list[tuple[str, int]]) -> Iterator[str]:
    if len(ledger) != len(account.ledger):
        yield f"the ledger has {len(ledger)} rows, not {len(account.ledger)}"
        return
    for row, (theirs, ours) in enumerate(zip(ledger, account.ledger, strict=True)):
        if theirs != ours:
            yield f"ledger row {row} is {theirs}, not {ours}"


def _against_redis(account: Account, live: Table) -> Iterator[str]:
    seat = live.seat(account.seat)
    held = seat and seat.stack_tenths
    if held != account.stack_tenths:
        yield f"Redis has a stack of {held} tenths, not {account.stack_tenths}"
