import pytest

from tables.engine import deadlines
from tables.engine.commands import Bet, CallClock, Pause, Resume, SetAutoplay, Sit, SitIn, SitOut
from tables.engine.expired_deadlines import MAX_EXTENSIONS
from tests.engine.game import IDLE_MS, Game

MINUTE = 60


def test_a_turn_has_its_seconds_plus_a_little_for_the_animation():
    game = Game("KC TD QC 9D").bet(10)
    assert 30_000 < game.seat()["deadline"] - game.now <= 38_000


def test_a_timeout_stands_every_hand_and_the_win_is_paid():
    game = Game("KC TD QC 9D KH QH").bet(10).play("split")
    game.connect()
    game.wait(29)
    assert game.frame["phase"] == "playing"
    game.wait_for_deadline()
    assert (game.nets, game.seat()["away"]) == ([20], True)


def test_the_betting_timer_deals_without_the_slow_who_are_then_not_waited_for():
    game = Game("KC TD QC 9D " * 2, players=2).bet(10)
    game.wait_for_deadline()
    assert game.seat(1)["away"]
    game.connect("p0", "p1")
    assert game.play("stand").bet(10).frame["phase"] == "playing"
    game.play("stand").do(Bet(1, 3, 10), "p1")
    assert not game.seat(1)["away"]


def test_without_timers_a_connected_table_has_nothing_due():
    game = Game("KC TD QC 9D", bet_seconds=0, turn_seconds=0).bet(10)
    assert deadlines.next_deadline_ms(game.table, IDLE_MS) is None


def test_thirty_minutes_away_or_unconnected_cashes_out():
    game = Game(players=3)
    game.do(SitOut(1), "p1")
    game.connect("p0", "p1")
    game.wait(30 * MINUTE - 1)
    assert len(game.frame["seats"]) == 3
    game.wait(1)
    assert [event["reason"] for event in game.events("left")] == ["absent", "absent"]


def test_a_pause_stops_the_timers():
    game = Game("KC TD QC 9D").bet(10)
    game.do(Pause())
    assert game.refusal(game.act(0, "stand")) == "not_allowed"
    game.connect()
    game.wait(120 * MINUTE)
    game.do(Resume())
    assert game.seat()["deadline"] == game.now + 30_000


@pytest.mark.parametrize("outage_ms", [60 * MINUTE * 1000, 2 * deadlines.ABANDONED_MS])
def test_after_an_outage_everyone_has_their_time_again(outage_ms):
    game = Game("KC TD QC 9D").bet(10)
    game.connect()
    game.now += outage_ms
    game.wait(0, resumed_ms=game.now)
    assert (game.seat()["deadline"], game.seat()["leaving"]) == (game.now + 30_000, False)


def test_a_table_left_paused_for_a_week_returns_the_stakes_and_rests():
    game = Game("KC TD QC 9D").bet(10)
    game.do(Pause())
    game.connect()
    assert deadlines.next_deadline_ms(game.table, IDLE_MS) == game.now + 7 * 24 * 60 * MINUTE * 1000
    game.wait_for_deadline()
    assert (game.table.resting, game.stacks, game.frame["voided"]["reason"]) == (True, [1_000_000], "idle")


def test_hosting_passes_after_two_minutes_even_in_a_pause():
    game = Game(players=3)
    game.do(Pause())
    game.connect("p2", "watcher")
    game.wait(2 * MINUTE - 1)
    assert game.frame["host"] == "p0"
    game.wait(1)
    assert game.frame["host"] == "p2"


def test_a_hand_left_to_a_strategy_that_never_answers_is_stood_in_the_end():
    game = Game("KC TD QC 9D")
    game.do(SetAutoplay(0, enabled=True))
    game.bet(10).wait(40)
    assert game.frame["phase"] == "playing"
    game.wait(40)
    assert game.nets == [10]


def test_a_seat_says_which_timer_it_missed_and_what_the_hand_came_to():
    game = Game("KC TD QC 9D", players=2).bet(10)
    game.wait_for_deadline()
    game.wait_for_deadline()
    facts = [
        (seat["timed_out"], seat["last_round"], seat["last_net"], seat["answered"])
        for seat in game.frame["seats"]
    ]
    assert facts == [("decision", 1, 10, None), ("bet", None, None, None)]
    game.do(SitOut(1), "p1")
    game.do(SitIn(0))
    assert [(seat["away"], seat["timed_out"]) for seat in game.frame["seats"]] == [
        (False, None),
        (True, None),
    ]


def test_someone_who_arrives_while_the_betting_timer_runs_is_not_marked_away():
    game = Game("KC TD QC 9D", players=3)
    game.do(SitOut(2), "p2")
    game.bet(10).wait(19)
    game.do(Sit("late"), "p3")
    game.do(SitIn(2), "p2")
    game.wait_for_deadline()
    assert [seat["away"] for seat in game.frame["seats"]] == [False, True, False, False]
    game.play("stand").bet(10).wait_for_deadline()
    assert game.seat(3)["timed_out"] == "bet"


def test_any_seated_player_can_call_the_clock_on_an_idle_host():
    game = Game("KC 8C  TD  QC 9C  9D" + " KC 8C  TD  QC 9C  9D", players=2, bet_seconds=0, turn_seconds=0)
    assert game.refusal(CallClock(1), "p1") == "not_allowed"
    game.bet(10, 10).wait(MINUTE)
    assert (game.refusal(CallClock(1), "watcher"), game.refusal(CallClock(2), "p1")) == (
        "not_your_seat",
        "stale",
    )
    game.do(CallClock(1), "p1")
    deadline = game.seat(0)["deadline"]
    assert deadline == game.now + 20_000
    game.wait(5)
    game.do(CallClock(1), "p1")
    assert (game.seat(0)["deadline"], game.frame["events"]) == (deadline, [])
    game.wait_for_deadline()
    assert (game.seat(0)["timed_out"], game.seat(1)["deadline"]) == ("decision", None)

    game.play("stand").do(SitIn(0))
    game.bet(0, 10)
    assert game.frame["deadline"] is None
    game.do(CallClock(2), "p1")
    game.wait_for_deadline()
    assert (game.frame["phase"], game.seat(0)["timed_out"]) == ("playing", "bet")


def test_a_called_clock_is_given_back_after_an_outage_and_ends_with_its_decision():
    game = Game("2C 8C  TD  3C 9C  9D  4C", players=2, turn_seconds=0).bet(10, 10)
    game.do(CallClock(1), "p1")
    game.now += 60_000
    game.wait(0, resumed_ms=game.now)
    assert game.seat(0)["deadline"] == game.now + 20_000
    assert game.play("hit").seat(0)["deadline"] is None


def test_one_question_is_forgiven_only_so_many_outages_and_the_next_starts_afresh():
    game = Game("KC 2C TD  QC 3C 9D", players=2).bet(10, 10)
    for seat in (0, 1):
        for _ in range(MAX_EXTENSIONS + 1):
            assert game.seat(seat)["prompt"]
            game.now = game.seat(seat)["deadline"]
            game.wait(0, resumed_ms=game.now)
        assert game.seat(seat)["timed_out"] == "decision"


def test_a_timer_keeps_its_time_when_the_clock_is_set_back():
    game = Game("KC TD QC 9D").bet(10)
    left_ms = game.seat()["deadline"] - game.now
    game.wait(-3600)
    assert game.seat()["deadline"] == game.now + left_ms
    assert max(times_in(game.table)) == game.now + left_ms


def times_in(table):
    for holder in (table, *table.seats):
        yield from (getattr(holder, name) or 0 for name in holder.__struct_fields__ if name.endswith("_ms"))


def test_someone_who_sits_out_during_a_hand_plays_it_and_stays_out():
    game = Game("KC TD QC 9D").bet(10)
    game.do(SitOut(0))
    assert (game.play("stand").nets, game.seat()["away"]) == ([10], True)


def test_a_missed_timer_does_not_undo_the_choice_to_sit_out():
    game = Game("KC 9D QC AD", insurance=True).bet(10)
    game.do(SitOut(0))
    game.connect()
    game.wait(39)
    assert (game.seat()["timed_out"], game.seat()["sitting_out"]) == ("insurance", True)
    assert game.play("stand").seat()["away"]
    game.do(SitIn(0))
    assert "sitting_out" not in game.seat()
