import msgspec
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.engine import checkpoints
from tables.engine.commands import OPERATOR, Leave, MoveSeats
from tables.engine.rules import Rules
from tables.live.recording import batches
from tables.live.redis_access.inspection import EncodedRecord
from tables.models import Decision, Hand, LedgerEntry, Round, SetAsideRecord, Sitting, Standing, Table
from tests.engine.game import Game

pytestmark = pytest.mark.django_db

SPLIT = "8C TD 8H 9D AC 2C "


@pytest.fixture(autouse=True)
def table():
    row = Table.objects.create_from(checkpoints.first_checkpoint(rules=Rules()))
    Table.objects.filter(pk=row.pk).update(code="CODE")


def entries_of(game):
    return [
        EncodedRecord(f"{n}-0", "CODE", msgspec.msgpack.encode(each)) for n, each in enumerate(game.records)
    ]


def file(entries):
    return batches.write(entries, still_queued=lambda: True)


def ledger():
    return list(LedgerEntry.objects.order_by("version", "position").values_list("kind", "amount_tenths"))


def test_a_sitting_is_written_once_however_often_it_is_delivered():
    game = Game(SPLIT, starting_stack=100).bet(10).play("split stand stand")
    game.do(Leave(0))
    entries = entries_of(game)
    for batch in (entries[:3], entries, entries[1:]):
        file(batch)
    assert ledger() == [("buy_in", 1000), ("round", -100), ("cash_out", -900)]
    assert list(Hand.objects.order_by("position").values_list("cards", "outcome")) == [
        ("8C AC", "push"),
        ("8H 2C", "loss"),
    ]
    assert list(Decision.objects.order_by("position").values_list("action", flat=True)) == [
        "split",
        "stand",
        "stand",
    ]
    assert Round.objects.get().record == game.records[-2].round
    assert Standing.objects.values_list("name", "net_tenths", "pushes", "losses").get() == (
        "pobi",
        -100,
        1,
        1,
    )
    assert Sitting.objects.get().ended_at
    assert Table.objects.get().checkpoint == game.records[-1].checkpoint


def test_a_bad_record_is_set_aside_blocks_nothing_and_can_be_retried():
    game = Game(SPLIT, starting_stack=100).bet(10).play("split stand stand")
    wake, buy_in, settled = entries_of(game)
    file([wake, buy_in._replace(payload=b"garbage"), settled])
    assert ledger() == [("round", -100)]

    set_aside = SetAsideRecord.objects.get()
    assert not batches.retry(set_aside)
    set_aside.payload = buy_in.payload
    assert batches.retry(set_aside)
    assert batches.retry(set_aside)
    assert ledger() == [("buy_in", 1000), ("round", -100)]
    assert (Standing.objects.get().net_tenths, SetAsideRecord.objects.count()) == (-100, 0)


def test_a_batch_that_redis_has_since_lost_is_not_written():
    batches.write(entries_of(Game()), still_queued=lambda: False)
    assert ledger() == []


def test_history_follows_seats_to_another_browser():
    game = Game()
    game.do(MoveSeats("p0", "phone"), OPERATOR)
    file(entries_of(game))
    assert (Standing.objects.get().player_id, Table.objects.get().host_id) == ("phone", "phone")


def test_more_rounds_in_a_batch_take_no_more_queries():
    game = Game(SPLIT * 11)
    counts = []
    for rounds in (0, 1, 10):
        for _ in range(rounds):
            game.bet(10).play("split stand stand")
        with CaptureQueriesContext(connection) as queries:
            file(entries_of(game))
        counts.append(len(queries))
    assert counts[1] == counts[2]
    assert Round.objects.count() == 11
