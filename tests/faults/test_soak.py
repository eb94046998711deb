import asyncio

import pytest

from harness.site import Site
from harness.soak import comparison, run
from harness.soak.observations import RunLog
from tests.faults import scenes

PLAN = run.Plan(seed=7, tables=20, actions=1500, kills=5)


@pytest.fixture(scope="module")
def site():
    with Site(workers=run.WORKERS) as running:
        yield running


@pytest.fixture(scope="module")
def run_log(site):
    kept = RunLog()
    asyncio.run(run.play(site, PLAN, kept))
    return kept


def test_every_account_agrees_after_kills_drops_and_repeats(site, run_log):
    assert run_log.problems + comparison.differences(site, run_log) == []
    assert run_log.counts["actions"] >= PLAN.actions
    assert run_log.kills.keys() == {"a worker", "Redis", "everything"}
    assert run_log.counts["drops"]
    assert run_log.counts["repeats"]


def test_the_soak_notices_a_wrong_chip_and_a_lost_decision(site, run_log):
    seat_log = next(iter(run_log.seat_logs.values()))[0]
    seat_log.decisions[1].append((0, "hit"))
    with scenes.sqlite(site) as database:
        database.execute(
            "UPDATE tables_ledgerentry SET amount_tenths = amount_tenths + 1"
            " WHERE id = (SELECT max(id) FROM tables_ledgerentry)"
        )

    found = comparison.differences(site, run_log)

    assert len(found) == 3
    for complaint in ("round 1 has decisions", "ledger row", "The audit failed"):
        assert any(complaint in problem for problem in found)
