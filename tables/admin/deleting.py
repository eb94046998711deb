"""Deletes a table or a tournament from both Redis and the database, so that the two still agree.

If a function raises `Refusal`, it has deleted no rows.
"""

from contextlib import suppress

from django.db import transaction

from tables.admin import commanding
from tables.clubs import evenings
from tables.engine import commands
from tables.engine.refusal import Refusal
from tables.live import gateway
from tables.live.errors import Unavailable
from tables.live.tournaments import gateway as tournaments
from tables.models import SetAsideRecord, Table, Tournament
from tables.operations import overview
from tables.tournaments.commands import Cancel


def delete_table(table: Table) -> None:
    if table.tournament_id:
        raise Refusal("not_allowed", "It belongs to a tournament. Delete the tournament instead.")
    live = overview.states([table.code]).get(table.code)
    if live and not live.setup.closed:
        commanding.submit(table, commands.Close())
    with transaction.atomic():
        # Lock the table's row, so that the recorder cannot add rounds to it while it is being deleted.
        if Table.objects.select_for_update().filter(pk=table.pk).first():
            evenings.note_change(table.code)
            Table.objects.filter(pk=table.pk).delete()
        SetAsideRecord.objects.filter(table_code=table.code).delete()
    # A failure here does no harm: Redis is left with a closed table, which the timers remove once it is idle.
    with suppress(Unavailable):
        gateway.forget(table.code)


def delete_tournament(row: Tournament) -> None:
    if not row.state.is_over:
        tournaments.submit(row.code, Cancel(), commands.OPERATOR)
    with transaction.atomic():
        codes = list(row.tables.select_for_update().order_by("pk").values_list("code", flat=True))
        evenings.note_change(row.code)
        Tournament.objects.filter(pk=row.pk).delete()
        SetAsideRecord.objects.filter(table_code__in=codes).delete()
    with suppress(Unavailable):
        for code in codes:
            gateway.forget(code)
        tournaments.forget(row.code)
