import io
import json
import threading

import msgspec
import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F
from django.utils import timezone

from tables.engine import commands
from tables.live.redis_access import inspection, keys
from tables.models import Hand, LedgerEntry, Round, SetAsideRecord, Sitting, Standing, Table
from tables.operations import audit_history, overview
from tables.operations.audit import audit
from tests.admin.party import ROUND, Party


@pytest.fixture
def party(live):
    """One round settled, one player gone, and the other in the middle of a hand."""
    party = Party(ROUND * 2).bet().finish_round()
    party.do(commands.Leave(1), "p1")
    return party.bet().record()


def findings():
    return [f"{found.kind}: {found.message}" for found in audit().discrepancies]


def run(*arguments):
    output = io.StringIO()
    try:
        call_command("audit", *arguments, stdout=output)
    except CommandError as error:
        return error.returncode, output.getvalue()
    return 0, output.getvalue()


def edit_checkpoint(change):
    table = Table.objects.get()
    checkpoint = table.checkpoint
    change(checkpoint)
    Table.objects.update(checkpoint_json=msgspec.json.encode(checkpoint).decode())


def add_a_chip_in_redis(live, party):
    state = party.state
    state.seats[0].stack_tenths += 10
    live.hset(keys.table(party.code), "state", msgspec.msgpack.encode(state))


def test_an_honest_history_adds_up(party):
    status, output = run()
    assert status == 0
    assert output == (
        "Tables: 1 (1 live). Sittings: 2. Rounds: 1. Records set aside: 0.\n"
        "Records waiting for the database: 0.\nEverything adds up.\n"
    )


def test_insurance_top_ups_adjustments_and_void_rounds_add_up(live):
    party = Party("TS 9C 8H AS 2D 3D 4D 5D", players=1, insurance=True).bet(500)
    party.do(commands.Act(0, party.state.seats[0].prompt, "insure"), "p0")
    party.finish_round()
    party.operate(commands.AdjustStack(party.state.seats[0].sitting, -2500, "test"))
    party.do(commands.TopUp(0), "p0")
    party.bet().operate(commands.VoidRound(2))
    party.record()
    assert LedgerEntry.objects.get(kind="round").amount_tenths == -7500
    assert findings() == []


def test_a_backlog_is_reported_but_is_no_discrepancy(party, monkeypatch):
    monkeypatch.setattr(inspection, "ITEMS_PER_READ", 2)
    party.finish_round()
    for name in ("ann", "bob", "cy"):
        party.do(commands.Sit(name), name)
    report = audit()
    assert (report.backlog, report.discrepancies) == (4, [])


def test_a_backlog_does_not_hide_damage(party, live):
    party.finish_round()
    add_a_chip_in_redis(live, party)
    assert [found.kind for found in audit().discrepancies] == ["live"]


DAMAGE = {
    "has ended, but its ledger adds up to 1": lambda: LedgerEntry.objects.filter(kind="cash_out").update(
        amount_tenths=F("amount_tenths") + 10
    ),
    "holds 1,100 in the checkpoint, but its ledger adds up to 100": lambda: LedgerEntry.objects.filter(
        kind="buy_in"
    ).delete(),
    "has not ended, but has no seat": lambda: Sitting.objects.update(ended_at=None),
    "has ended, but still has a seat": lambda: Sitting.objects.update(ended_at=timezone.now()),
    "has a seat, but was never recorded": lambda: Sitting.objects.filter(ended_at=None).delete(),
    "round 1 is in the ledger, but was never recorded": lambda: Round.objects.all().delete(),
    "round 1 cannot be read": lambda: Round.objects.update(record_json="{"),
    "round 1 has a dealer's net of 5, but its players' is 0": lambda: Round.objects.update(
        dealer_net_tenths=50
    ),
    "round 1 has hands that differ": lambda: Hand.objects.filter(outcome="win").update(net_tenths=1),
    "round 1 has ledger rows that differ": lambda: LedgerEntry.objects.filter(kind="round").update(
        amount_tenths=0
    ),
    "pobi's standing is net 0.5": lambda: Standing.objects.update(net_tenths=5),
    "pobi's standing is net 100, won/pushed/lost 9/0/0": lambda: Standing.objects.update(wins=9),
    "buy-ins 3": lambda: Standing.objects.update(buy_ins=3),
    "pobi's standing in the checkpoint": lambda: edit_checkpoint(
        lambda it: it.standings[0].tally.count("win")
    ),
    "the dealer's standing": lambda: edit_checkpoint(lambda it: it.dealer_tally.count("push")),
    "its checkpoint cannot be read": lambda: Table.objects.update(checkpoint_json="[]"),
    "record 1-0 was set aside": lambda: SetAsideRecord.objects.create(entry_id="1-0", table_code="X"),
}


@pytest.mark.parametrize("complaint", DAMAGE)
def test_damage_in_the_database_is_named(party, complaint):
    DAMAGE[complaint]()
    status, output = run()
    assert status == 1
    assert complaint in output
    assert "Everything adds up" not in output


def test_a_chip_from_nowhere_in_redis_is_named(party, live):
    add_a_chip_in_redis(live, party)
    sitting = party.state.seats[0].sitting
    status, output = run("--json")
    assert status == 1
    assert json.loads(output) == {
        "ok": False,
        "tables": 1,
        "live_tables": 1,
        "sittings": 2,
        "rounds": 1,
        "tournaments": 0,
        "set_aside": 0,
        "backlog": 0,
        "discrepancies": [
            {
                "table": party.code,
                "kind": "live",
                "message": f"sitting {sitting} holds 1,101 in Redis, but its ledger adds up to 1,100",
            }
        ],
    }


def test_unreadable_and_stranded_states_are_named_and_left_alone(party, live):
    live.hset(keys.table(party.code), "state", b"\xc1")
    live.set(keys.table("GONE"), "not even a hash")
    before = {key: live.dump(key) for key in live.scan_iter()}
    assert findings() == [
        "live: it is in Redis, but not in the database",
        "live: its state in Redis cannot be read; opening the table rebuilds it",
    ]
    assert {key: live.dump(key) for key in live.scan_iter()} == before


def test_a_table_that_is_not_in_redis_is_not_woken(party, live):
    live.flushall()
    assert findings() == []
    assert live.keys() == []


def test_without_redis_it_checks_the_database_and_says_so(party, cut_off_redis):
    cut_off_redis()
    status, output = run()
    assert status == 0
    assert "Redis could not be reached" in output
    Round.objects.update(dealer_net_tenths=50)
    assert run()[0] == 1


def test_it_can_be_kept_to_some_tables(party):
    other = Party().record()
    Round.objects.update(dealer_net_tenths=50)
    assert (run(other.code.lower())[0], run(party.code)[0], run("nonsense")[0]) == (0, 1, 2)


def test_every_batch_of_tables_is_checked(live, monkeypatch):
    monkeypatch.setattr("tables.operations.audit.TABLES_PER_SNAPSHOT", 2)
    codes = [Party(players=1).record().code for _ in range(3)]
    Standing.objects.update(wins=1)
    assert [found.table for found in audit().discrepancies] == codes


@pytest.mark.parametrize(
    ("module", "step"),
    [(overview, "queued_records"), (audit_history, "check"), (audit_history, "_check_standings")],
)
def test_a_round_recorded_in_the_middle_of_the_audit_raises_no_alarm(party, monkeypatch, module, step):
    def play():
        party.finish_round().record()
        connection.close()

    real = getattr(module, step)

    def after_playing(*arguments):
        player = threading.Thread(target=play)
        player.start()
        player.join()
        return real(*arguments)

    monkeypatch.setattr(module, step, after_playing)
    assert findings() == []
    assert Round.objects.count() == 2
