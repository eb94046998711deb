"""Deleting so that Redis and the ledger stay in step. Both raise `Refusal` before deleting anything."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.deletion import get_candidate_relations_to_delete

from tables.admin import commanding
from tables.engine import commands
from tables.engine.refusal import Refusal
from tables.live import gateway
from tables.live.errors import NoSuchTable, Unavailable
from tables.models import Player, SetAsideRecord, Table
from tables.operations import overview


def delete_table(table: Table) -> None:
    live = overview.states([table.code]).get(table.code)
    if live and not live.setup.closed:
        commanding.submit(table, commands.Close())
    with transaction.atomic():
        # The lock keeps the recorder from adding rows meanwhile.
        if Table.objects.select_for_update().filter(pk=table.pk).first():
            _cascade(Table.objects.filter(pk=table.pk))
        SetAsideRecord.objects.filter(table_code=table.code).delete()
    # Should Redis fail just now, it holds only a closed table, which the timers drop once it is idle.
    with suppress(Unavailable):
        gateway.forget(table.code)


def delete_player(player: Player) -> None:
    """Their tables forget them first, or the recorder would write the row again."""
    tables = list(Table.objects.of_player(player.pk))
    for table in tables:
        with suppress(NoSuchTable):
            commanding.submit(table, commands.ForgetPlayer(player.pk))
    with transaction.atomic():
        theirs = Table.objects.select_for_update().filter(pk__in=[table.pk for table in tables])
        for checkpoint in (table.checkpoint for table in theirs.order_by("pk")):
            if player.pk in (checkpoint.setup.host, *(line.player for line in checkpoint.standings)):
                raise Refusal("stale", "They have left their tables, but the recorder is behind. Try again.")
        Player.objects.filter(pk=player.pk).delete()


def _cascade(rows: QuerySet[Any]) -> None:
    """In SQL alone. `delete()` would load every round, holding SQLite's one write lock all the while."""
    relations: Any = get_candidate_relations_to_delete(rows.model._meta)
    for relation in relations:
        _cascade(relation.related_model.objects.filter(**{f"{relation.field.name}__in": rows}))
    rows._raw_delete(rows.db)
