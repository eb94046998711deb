"""The gathering, the last rounds and the awards."""

from tables.engine import commands
from tables.engine.commands import OPERATOR
from tests.engine.game import Game

BOTH_STAND = "KS 9S  TD  QS 8S  8D "  # 20 wins and 17 loses, against 18


def stand_a_round(game):
    game.bet(10, 10).play("stand stand")


def test_no_timer_runs_and_nothing_is_dealt_until_the_host_starts():
    game = Game(BOTH_STAND * 2, players=2, gathering=True).bet(10, 10)
    game.wait(600)
    assert (game.frame["opening"], game.frame["phase"], game.frame["deadline"]) == (
        "gathering",
        "betting",
        None,
    )
    assert game.refusal(commands.Start(), "p1") == "not_allowed"
    game.do(commands.ClearBet(1, 1), "p1")
    game.do(commands.Start())
    assert (game.frame["opening"], game.frame["deadline"]) == ("first_bets", None)
    game.bet(0, 10)
    assert (game.frame["opening"], game.frame["phase"]) == (None, "playing")
    game.play("stand stand").do(commands.Start())
    assert game.bet(10).frame["deadline"] is not None


def test_guests_can_call_the_clock_on_a_host_who_never_starts_or_never_resumes():
    game = Game(BOTH_STAND, players=2, gathering=True).bet(10, 10)
    game.do(commands.CallClock(1), "p1")
    game.wait_for_deadline()
    assert game.frame["phase"] == "playing"

    game.do(commands.Pause())
    game.do(commands.CallClock(1), "p1")
    game.do(commands.Pause())
    game.wait(60)
    assert (game.frame["paused_by"], game.frame["resumes_at"]) == ("host", None)
    game.do(commands.CallClock(1), "p1")
    game.wait(20)
    assert (game.frame["paused_by"], game.frame["resumes_at"]) == (None, None)
    game.do(commands.Pause(), OPERATOR)
    assert game.refusal(commands.CallClock(1), "p1") == "not_allowed"


def test_the_last_three_rounds_count_down_and_the_table_closes_after_showing_the_result():
    game = Game(BOTH_STAND * 4, players=2).bet(10, 10)
    game.do(commands.LastRounds())
    left = [game.frame["rounds_left"]]
    game.play("stand stand").do(commands.LastRounds())
    for _ in range(3):
        left.append(game.frame["rounds_left"])
        stand_a_round(game)
    assert (left, game.frame["rounds_left"], game.frame["closed"]) == ([4, 3, 2, 1], 0, False)
    assert game.refusal(commands.Bet(0, game.table.round, 10)) == "stale"
    game.wait_for_deadline()
    assert (game.frame["closed"], game.frame["seats"], game.frame["voided"]) == (True, [], None)


def test_the_ending_can_be_called_off_and_survives_losing_the_live_state():
    game = Game(BOTH_STAND, players=2)
    game.do(commands.LastRounds())
    game.wake(game.records[-1].checkpoint)
    assert game.frame["rounds_left"] == 3
    game.do(commands.LastRounds(enabled=False))
    assert game.frame["rounds_left"] is None


def test_closing_after_the_round_pays_it_and_between_rounds_closes_at_once():
    game = Game(BOTH_STAND, players=2).bet(10, 10)
    game.do(commands.Close(after_round=True))
    game.play("stand stand").wait_for_deadline()
    assert (game.frame["closed"], [each["net"] for each in game.frame["standings"]["players"]]) == (
        True,
        [10, -10],
    )
    idle = Game()
    idle.do(commands.Close(after_round=True))
    assert idle.frame["closed"]


def test_awards_are_given_at_the_close_and_kept():
    pobi_busts = "KS AS  TD  QS KH  8D  5C "
    game = Game(BOTH_STAND * 2 + pobi_busts * 2, players=2)
    stand_a_round(game)
    stand_a_round(game)
    for _ in range(2):
        game.bet(10, 100).play("hit")
    assert game.frame["awards"] == []
    game.do(commands.Close())
    game.wake(game.records[-1].checkpoint)
    assert [(award["kind"], award["name"], award["value"]) for award in game.frame["awards"]] == [
        ("biggest_win", "jason", 150),
        ("longest_streak", "pobi", 2),
        ("most_blackjacks", "jason", 2),
        ("most_busts", "pobi", 2),
    ]
