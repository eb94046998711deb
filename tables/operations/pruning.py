"""Deletes old history, when the operator asks for that."""

from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from tables.live import gateway
from tables.live.errors import Unavailable
from tables.live.tournaments import gateway as tournaments
from tables.models import SetAsideRecord, Table, Tournament


class Unused(NamedTuple):
    """Codes."""

    tables: list[str]
    tournaments: list[str]


def find(days: int, *, clubs_too: bool) -> Unused:
    """A table that is in Redis has had a visitor within the hour, so it is left alone."""
    spared = {} if clubs_too else {"evening": None}
    live = set(gateway.live_codes())
    codes = _old_tables(days).filter(**spared).values_list("code", flat=True)
    return Unused(
        [code for code in codes if code not in live],
        list(_old_tournaments(days).filter(**spared).values_list("code", flat=True)),
    )


def delete(days: int, unused: Unused) -> int:
    """One at a time, so that play never waits long for the database. Returns how many were kept after all."""
    live = set(gateway.live_codes())
    kept = sum(code in live or not _delete_table(days, code) for code in unused.tables)
    return kept + sum(not _delete_tournament(days, code) for code in unused.tournaments)


def _old_tables(days: int) -> QuerySet[Table]:
    return Table.objects.filter(tournament=None, active_at__lt=timezone.now() - timedelta(days))


def _old_tournaments(days: int) -> QuerySet[Tournament]:
    return Tournament.objects.filter(due_at=None, active_at__lt=timezone.now() - timedelta(days))


def _delete_table(days: int, code: str) -> bool:
    with transaction.atomic():
        table = _old_tables(days).select_for_update().filter(code=code).first()
        if table is None:
            return False
        table.delete()
        SetAsideRecord.objects.filter(table_code=code).delete()
    with suppress(Unavailable):
        gateway.forget(code)
    return True


def _delete_tournament(days: int, code: str) -> bool:
    with transaction.atomic():
        row = _old_tournaments(days).select_for_update().filter(code=code).first()
        if row is None:
            return False
        table_codes = list(row.tables.values_list("code", flat=True))
        row.delete()
        SetAsideRecord.objects.filter(table_code__in=table_codes).delete()
    with suppress(Unavailable):
        for table_code in table_codes:
            gateway.forget(table_code)
        tournaments.forget(code)
    return True
