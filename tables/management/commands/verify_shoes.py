from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from tables.history.verification import check_table
from tables.models import Table
from tables.models.codes import find_code


class Command(BaseCommand):
    help = "Check every retired shoe against its commitment and the recorded rounds. Fails on any mismatch."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("codes", nargs="*", metavar="CODE", help="a table's code or link (default: all)")

    def handle(self, *args: Any, codes: list[str], verbosity: int, **options: Any) -> None:
        counts: Counter[str] = Counter()
        for table in _tables(codes):
            for shoe, status, problem in check_table(table):
                counts[status] += 1
                if status != "verified" or verbosity > 1:
                    line = f"{table.code} round {shoe.round_number} shoe {shoe}: {status}"
                    self.stdout.write(f"{line}: {problem}" if problem else line)
        summary = (
            f"Shoes: {counts['verified']} verified, {counts['lost']} lost, {counts['mismatch']} mismatched."
        )
        if counts["mismatch"]:
            raise CommandError(summary)
        self.stdout.write(summary)


def _tables(codes: list[str]) -> Iterable[Table]:
    tables = Table.objects.only("code", "practice").order_by("pk")
    for code in codes:
        if not tables.with_code(code).exists():
            raise CommandError(f"There is no table {code!r}.")
    return tables.filter(code__in=[find_code(code) for code in codes]) if codes else tables
