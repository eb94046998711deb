import json
from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from tables.live.errors import DATABASE_OUTAGES
from tables.models import Table
from tables.operations.audit import Report, audit

COULD_NOT_RUN = 2


class Command(BaseCommand):
    help = "Checks that every chip is accounted for. Safe while games run. Exits with 1 on any discrepancy."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("codes", nargs="*", metavar="CODE", help="tables to check (default: all)")
        parser.add_argument("--json", action="store_true", help="print the report as one JSON object")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            report = audit([_existing_code(typed) for typed in options["codes"]])
        except DATABASE_OUTAGES as error:
            raise CommandError(f"The database cannot be read: {error}", returncode=COULD_NOT_RUN) from error
        self.stdout.write(_as_json(report) if options["json"] else _as_text(report))
        if count := len(report.discrepancies):
            raise CommandError(
                f"The audit found {count:,} {'discrepancy' if count == 1 else 'discrepancies'}."
            )


def _existing_code(typed: str) -> str:
    table = Table.objects.with_code(typed).first()
    if table is None:
        raise CommandError(f"There is no table {typed!r}.", returncode=COULD_NOT_RUN)
    return table.code


def _as_json(report: Report) -> str:
    found = [discrepancy._asdict() for discrepancy in report.discrepancies]
    return json.dumps({"ok": not found, **asdict(report), "discrepancies": found})


def _as_text(report: Report) -> str:
    lines = [
        f"{'tournament' if found.kind == 'tournament' else 'table'}={found.table} {found.message}"
        for found in report.discrepancies
    ]
    lines.append(
        f"Tables: {report.tables:,} ({report.live_tables:,} live). Sittings: {report.sittings:,}. "
        f"Rounds: {report.rounds:,}. Records set aside: {report.set_aside:,}."
    )
    if report.tournaments:
        lines.append(f"Tournaments: {report.tournaments:,}.")
    if report.backlog is None:
        lines.append("Redis could not be reached, so stacks were checked against the checkpoints only.")
    else:
        lines.append(f"Records waiting for the database: {report.backlog:,}.")
    if not report.discrepancies:
        lines.append("Everything adds up.")
    return "\n".join(lines)
