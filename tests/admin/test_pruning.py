from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from tables.engine import commands
from tables.live import gateway
from tables.live.tournaments import gateway as tournaments
from tables.models import Club, Evening, Round, Table, Tournament
from tables.operations.audit import audit
from tables.tournaments import formats
from tables.tournaments.commands import Cancel
from tests.admin.party import ROUND, Party


def played(days_ago, *, is_live=False):
    party = Party(ROUND).bet().finish_round()
    party.operate(commands.Close())
    party.record()
    Table.objects.filter(pk=party.pk).update(active_at=timezone.now() - timedelta(days_ago))
    if not is_live:
        gateway.forget(party.code)
    return party.pk


def prune(*arguments):
    said = StringIO()
    call_command("prune", *arguments, stdout=said)
    return said.getvalue()


def test_only_old_tables_that_nobody_has_open_are_pruned_and_a_clubs_only_on_request(live):
    old, recent, open_now, clubs = played(31), played(29), played(31, is_live=True), played(31)
    Evening.objects.create(club=Club.objects.create(name="Friday", options={}, rounds=12), table_id=clubs)

    assert prune("--days", "30", "--noinput") == "Deleted 1 table(s) and 0 tournament(s).\n"
    assert set(Round.objects.values_list("table", flat=True)) == {recent, open_now, clubs}
    assert not Table.objects.filter(pk=old).exists()
    prune("--days", "30", "--noinput", "--clubs-too")
    assert set(Table.objects.values_list("pk", flat=True)) == {recent, open_now}
    assert audit().discrepancies == []


def test_a_tournament_is_pruned_once_it_is_over(live):
    over, gathering = (
        tournaments.create(host="p0", name="", rules=formats.rules_for("house", {}), rounds=3)
        for _ in range(2)
    )
    tournaments.submit(over.code, Cancel(), commands.OPERATOR)
    Tournament.objects.update(active_at=timezone.now() - timedelta(31))
    prune("--days", "30", "--noinput")
    assert [row.code for row in Tournament.objects.all()] == [gathering.code]


def test_nothing_is_deleted_by_default_or_without_a_yes(live, settings, monkeypatch):
    played(9999)
    with pytest.raises(CommandError, match="Say how many days"):
        prune("--noinput")
    settings.KEEP_DAYS = 30
    monkeypatch.setattr("sys.stdin", StringIO("no"))
    with pytest.raises(CommandError, match="Nothing was deleted"):
        prune()
    assert Table.objects.count() == 1
