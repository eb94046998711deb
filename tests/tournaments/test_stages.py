import pytest

from tables.engine.commands import OPERATOR, Pause, Remove, Resume, Start
from tables.tournaments import commands
from tests.tournaments.cup import Cup

DAY = 24 * 3600


def by_entry(entry):
    return [1000 * entry]


@pytest.mark.parametrize("entrants", range(2, 50))
def test_every_stage_seats_everyone_once_and_everyone_gets_a_place(entrants):
    cup, everyone = Cup(entrants).start(), list(range(1, entrants + 1))
    for phase in ["heats", "finals"] if entrants > 7 else ["finals"]:
        assert (cup.state.phase, cup.places) == (phase, [None] * entrants)
        assert sorted(entry for lineup in cup.lineups for entry in lineup) == everyone
        cup.finish(by_entry).wait(15)
    assert (cup.state.phase, sorted(cup.places)) == ("finished", everyone)


def test_the_heats_are_drawn_at_random():
    assert len({frozenset(Cup(14, seed).start().lineups[0]) for seed in range(10)}) == 10


def test_a_start_needs_two_and_the_host_and_a_second_one_changes_nothing():
    assert Cup(1).refusal(Start()) == "not_allowed"
    cup = Cup(2)
    assert cup.refusal(Start(), "p2") == "not_allowed"
    started = cup.start().state
    assert cup.start().state is started
    finished = cup.finish(by_entry).state
    assert cup.start().state is finished


def test_the_break_begins_when_the_last_heat_ends_and_counts_as_heats():
    cup = Cup(8).start()
    first, second = cup.state.tables
    assert cup.finish(by_entry, [first]).wait(600).state.break_ends_ms is None
    assert cup.finish(by_entry, [second]).state.break_ends_ms == cup.now + 15_000
    assert cup.wait(14).state.phase == "heats"
    assert (cup.wait(1).state.phase, cup.state.break_ends_ms, len(cup.wait(60).state.tables)) == (
        "finals",
        None,
        4,
    )


def test_a_break_starts_afresh_when_the_clock_is_set_back():
    cup = Cup(8).start().finish(by_entry).wait(-3600)
    assert cup.wait(14).state.phase == "heats"
    assert cup.wait(1).state.phase == "finals"


def test_a_result_once_noted_is_never_replaced():
    cup = Cup(2).start().finish(by_entry)
    assert cup.finish(lambda entry: [5000 - entry]).places == [2, 1]
    assert cup.refusal(Remove("p2")) == cup.refusal(commands.Cancel()) == "not_allowed"


def test_a_pause_holds_the_break_and_only_the_operator_ends_their_own():
    cup = Cup(8).start().finish(by_entry).do(Pause()).wait(60)
    assert (cup.state.phase, cup.state.break_ends_ms) == ("heats", None)
    assert cup.do(Pause(), OPERATOR).refusal(Resume()) == "not_allowed"
    assert cup.do(Resume(), OPERATOR).wait(0).wait(14).state.phase == "heats"
    assert cup.wait(1).state.phase == "finals"


def test_an_entrant_can_call_the_clock_on_the_hosts_pause_only():
    cup = Cup(2).start().do(Pause())
    assert cup.refusal(commands.CallClock(), "stranger") == "not_allowed"
    assert cup.do(commands.CallClock(), "p2").shown()["resumes_at"] == cup.now + 20_000
    assert cup.wait(19).do(Pause()).wait(60).state.paused_by == "host"
    assert (
        cup.do(commands.CallClock(), "p2").wait(19).do(commands.CallClock(), "p2").state.paused_by == "host"
    )
    assert (cup.wait(1).state.paused_by, cup.state.phase, cup.state.resume_ms) == (None, "finals", None)
    assert cup.do(Pause(), OPERATOR).do(commands.CallClock(), "p2").wait(60).state.paused_by == "operator"


def test_a_stand_in_cannot_cancel():
    cup = Cup(2).do(commands.StandIn("p2"), OPERATOR)
    assert cup.refusal(commands.Cancel(), "p2") == "not_allowed"
    assert cup.do(commands.Cancel()).state.phase == "cancelled"


def test_an_abandoned_gathering_or_pause_expires():
    cup = Cup(2).wait(6 * DAY).do(commands.Enter("late"), "p3")
    assert cup.wait(6 * DAY).state.phase == "gathering"
    assert (cup.wait(DAY).state.phase, cup.state.cancelled_by) == ("cancelled", "expiry")
    assert Cup(2).start().do(Pause()).wait(DAY).state.cancelled_by == "expiry"


def test_a_cancelled_tournament_gives_no_places():
    cup = Cup(2).start().do(commands.Cancel()).finish(by_entry)
    assert (cup.state.phase, cup.state.cancelled_by, cup.places) == ("cancelled", "host", [None, None])


def test_it_ends_even_if_everyone_is_removed():
    cup = Cup(8).start()
    for entry in range(1, 9):
        cup.do(Remove(f"p{entry}"), OPERATOR)
    assert [each["final"] for each in cup.shown()["entrants"]] == [None] * 8
    assert cup.finish(by_entry).wait(15).places == [8, 7, 6, 5, 4, 3, 2, 1]


def test_it_says_when_the_database_holds_it_up():
    cup = Cup(8).start()
    cup.now += 60_000
    assert not cup.shown(by_entry)["delayed"]
    assert not cup.shown(by_entry, finished_ms=cup.now - 1000)["delayed"]
    assert cup.shown(by_entry, finished_ms=cup.now - 6000)["delayed"]
    cup.finish(by_entry).now += 16_000
    assert not cup.shown()["delayed"]
    cup.now += 5000
    assert cup.shown()["delayed"]
