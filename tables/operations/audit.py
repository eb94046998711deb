"""Checks that every chip is accounted for. It only reads, and games may run meanwhile.

Redis is read first and the database second, in one snapshot. Whatever led to a state in Redis is then either
still queued or in the snapshot, so the two can be compared at exactly that state's version.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import connection
from django.db.models import Sum

from tables.engine import state
from tables.engine.records import Record
from tables.live import gateway
from tables.live.errors import Unavailable
from tables.models import LedgerEntry, Round, SetAsideRecord, Sitting, Table, Tournament
from tables.operations import audit_history, audit_tournaments, overview
from tables.operations.audit_history import Discrepancy, in_chips

TABLES_PER_SNAPSHOT = 200


@dataclass
class Report:
    tables: int = 0
    live_tables: int = 0
    sittings: int = 0
    rounds: int = 0
    tournaments: int = 0
    set_aside: int = 0
    backlog: int | None = None  # None if Redis could not be reached
    discrepancies: list[Discrepancy] = field(default_factory=list)


def audit(codes: Sequence[str] = ()) -> Report:
    """Of these tables and their tournaments, or else of the whole site.

    Call it outside any database transaction.
    """
    report, last = Report(), 0
    wanted = Table.objects.filter(code__in=codes) if codes else Table.objects.all()
    try:
        report.backlog = gateway.activity().backlog
        if not codes:
            report.discrepancies += _tables_only_in_redis()
    except Unavailable:
        report.backlog = None
    while batch := dict(
        wanted.filter(pk__gt=last).order_by("pk").values_list("pk", "code")[:TABLES_PER_SNAPSHOT]
    ):
        _audit_tables(set(batch.values()), report)
        last = max(batch)
    _audit_tournaments(codes, report)

    set_aside = SetAsideRecord.objects.filter(table_code__in=codes) if codes else SetAsideRecord.objects.all()
    for entry_id, code in set_aside.order_by("pk").values_list("entry_id", "table_code"):
        report.set_aside += 1
        message = f"record {entry_id} was set aside; retry it in the admin"
        report.discrepancies.append(Discrepancy(code, "set_aside", message))
    return report


def _audit_tables(codes: set[str], report: Report) -> None:
    if report.backlog is not None:
        try:
            report.discrepancies += _audit_live(codes, report)
        except Unavailable:
            report.backlog = None
    with _snapshot():
        tables = {table.pk: table for table in Table.objects.filter(code__in=codes)}
        report.tables += len(tables)
        report.sittings += Sitting.objects.filter(table__in=tables).count()
        report.rounds += Round.objects.filter(table__in=tables).count()
        report.discrepancies += audit_history.check(tables)


def _audit_tournaments(table_codes: Sequence[str], report: Report) -> None:
    wanted = (
        Tournament.objects.filter(tables__code__in=table_codes) if table_codes else Tournament.objects.all()
    )
    for pk in list(wanted.order_by("pk").values_list("pk", flat=True).distinct()):
        with _snapshot():
            for row in Tournament.objects.filter(pk=pk):
                report.tournaments += 1
                report.discrepancies += audit_tournaments.check(row)


def _audit_live(codes: set[str], report: Report) -> list[Discrepancy]:
    states = overview.states(codes)
    report.live_tables += len(states)
    suspects = {found.table for found in _compare_live(states)}
    # If Redis lost its data between our reads, a sound table looks wrong. Report only what is wrong twice.
    return _compare_live(overview.states(suspects)) if suspects else []


def _compare_live(states: overview.States) -> list[Discrepancy]:
    if not states:
        return []
    queued = list(overview.queued_records(states))
    found: list[Discrepancy] = []
    with _snapshot():
        for table in Table.objects.filter(code__in=states).only("code", "recorded_version"):
            if live := states[table.code]:
                found += _compare_stacks(table, live, queued)
            else:
                message = "its state in Redis cannot be read; opening the table rebuilds it"
                found.append(Discrepancy(table.code, "live", message))
    return found


def _compare_stacks(table: Table, live: state.Table, queued: list[Record]) -> Iterator[Discrepancy]:
    entries = LedgerEntry.objects.filter(table=table, version__lte=live.version)
    ledger = Counter(dict(entries.values_list("sitting__number").annotate(Sum("amount_tenths"))))
    for record in queued:
        if record.code == table.code and table.recorded_version < record.checkpoint.version <= live.version:
            for movement in record.movements:
                ledger[movement.sitting] += movement.amount_tenths
    held = Counter({seat.sitting: seat.whole_stack_tenths for seat in live.seats})
    for sitting in sorted(ledger.keys() | held.keys()):
        if ledger[sitting] != held[sitting]:
            message = (
                f"sitting {sitting} holds {in_chips(held[sitting])} in Redis, "
                f"but its ledger adds up to {in_chips(ledger[sitting])}"
            )
            yield Discrepancy(table.code, "live", message)


def _tables_only_in_redis() -> list[Discrepancy]:
    unknown = set(gateway.live_codes()).difference(Table.objects.values_list("code", flat=True).iterator())
    # Read these again, so that a table which was in the middle of being deleted is not reported.
    remaining = overview.states(sorted(unknown))
    return [Discrepancy(code, "live", "it is in Redis, but not in the database") for code in remaining]


@contextmanager
def _snapshot() -> Iterator[None]:
    """A consistent, read-only view. `atomic` would lock SQLite, and on PostgreSQL see others' commits."""
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
