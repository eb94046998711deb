"""Deletes a player from Redis and the database. After a `Refusal`, calling it again finishes the job."""

from contextlib import suppress

from django.db import transaction

from tables.clubs import membership
from tables.engine.commands import OPERATOR, ForgetPlayer
from tables.engine.refusal import Refusal, gettext_noop
from tables.live import gateway
from tables.live.errors import NoSuchTable
from tables.live.tournaments import gateway as tournaments
from tables.models import Member, Player, Table, Tournament
from tables.models.player import ids_of


def delete_player(player_id: str) -> None:
    """Removes the player from their live tables first. Otherwise the recorder would create the row again."""
    ids = [row["id"] for row in ids_of(player_id)]
    tables = [table for each in ids for table in _leave_everything(each)]
    with transaction.atomic():
        for table in (
            Table.objects.select_for_update().filter(pk__in=[each.pk for each in tables]).order_by("pk")
        ):
            setup, standings = table.checkpoint.setup, table.checkpoint.standings
            if {setup.host, setup.owner, *(each.player for each in standings)}.intersection(ids):
                raise Refusal(
                    "stale", gettext_noop("The last rounds are still being saved. Try again in a moment.")
                )
        for member in Member.objects.filter(player_id=player_id, has_left=False).order_by("club"):
            membership.leave(member)
        Player.objects.filter(pk=player_id).delete()


def _leave_everything(player_id: str) -> set[Table]:
    forget, quoted = ForgetPlayer(player_id), f'"{player_id}"'
    # A watcher with a name has no row in a tournament, so the tournaments' states are searched.
    for code in Tournament.objects.filter(state_json__contains=quoted).values_list("code", flat=True):
        with suppress(NoSuchTable):
            tournaments.submit(code, forget, OPERATOR)
    # A tournament's table has the player in its line-up before it has recorded any standing.
    lined_up = Table.objects.filter(tournament__isnull=False, checkpoint_json__contains=quoted)
    tables = {*Table.objects.of_player(player_id), *lined_up.defer("checkpoint_json")}
    for table in tables:
        with suppress(NoSuchTable):
            gateway.submit_and_record(table.code, forget)
    return tables
