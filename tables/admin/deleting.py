"""Deletes a table or a player from both Redis and the database, so that the two still agree afterwards.

If either function raises `Refusal`, it has deleted no rows.
"""

from contextlib import suppress

from django.db import transaction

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
        # Lock the table's row, so that the recorder cannot add rounds to it while it is being deleted.
        if Table.objects.select_for_update().filter(pk=table.pk).first():
            Table.objects.filter(pk=table.pk).delete()
        SetAsideRecord.objects.filter(table_code=table.code).delete()
    # A failure here does no harm: Redis is left with a closed table, which the timers remove once it is idle.
    with suppress(Unavailable):
        gateway.forget(table.code)


def delete_player(player: Player) -> None:
    """Removes the player from their live tables first. Otherwise the recorder would create the row again."""
    tables = list(Table.objects.of_player(player.pk))
    for table in tables:
        with suppress(NoSuchTable):
            commanding.submit(table, commands.ForgetPlayer(player.pk))
    with transaction.atomic():
        theirs = Table.objects.select_for_update().filter(pk__in=[table.pk for table in tables])
        for checkpoint in (table.checkpoint for table in theirs.order_by("pk")):
            if player.pk in (
                checkpoint.setup.host,
                checkpoint.setup.owner,
                *(standing.player for standing in checkpoint.standings),
            ):
                raise Refusal("stale", "They have left their tables, but the recorder is behind. Try again.")
        Player.objects.filter(pk=player.pk).delete()
