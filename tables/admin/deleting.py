"""Deleting so that Redis and the ledger stay in step. Both raise `Refusal` before deleting anything."""

from contextlib import suppress

from django.db import transaction

from tables.admin import commanding
from tables.engine import commands
from tables.engine.refusal import Refusal
from tables.live import gateway, overview
from tables.live.errors import NoSuchTable, Unavailable
from tables.models import Player, SetAsideRecord, Table


def delete_table(table: Table) -> None:
    live = overview.states([table.code]).get(table.code)
    if live and not live.setup.closed:
        commanding.submit(table, commands.Close())
    with transaction.atomic():
        # The lock keeps the recorder from adding rows while they are being collected.
        for locked in Table.objects.select_for_update().filter(pk=table.pk):
            locked.delete()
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
