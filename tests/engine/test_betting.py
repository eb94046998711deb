import pytest

from tables.engine.commands import Bet, ClearBet, Leave, Sit, SitIn, SitOut, TopUp
from tests.engine.game import Game

LOSS = "KC TD 7C 9D "


@pytest.mark.parametrize("amount", [0, -1, 4, 10.5, 501, float("nan"), float("inf"), 10**400])
def test_bad_amounts(amount):
    assert Game(min_bet=5, max_bet=500).refusal(Bet(0, 1, amount)) == "bad_amount"


def test_a_bet_may_use_the_chips_of_the_one_it_replaces_and_no_more():
    game = Game(players=2, starting_stack=100).bet(60).bet(100.0)
    assert (game.seat()["stack"], game.seat()["bet"]) == (0, 100)
    assert game.refusal(Bet(0, 1, 101)) == "not_enough_chips"


def test_a_bet_for_another_round_or_after_the_deal_is_stale():
    game = Game(LOSS)
    assert game.refusal(Bet(0, 2, 10)) == "stale"
    assert game.bet(10).refusal(Bet(0, 1, 10)) == "stale"


def test_the_first_bet_starts_the_timer_and_clearing_the_last_stops_it():
    game = Game(players=3)
    assert game.frame["deadline"] is None
    deadline = game.bet(10).frame["deadline"]
    game.wait(5)
    assert game.bet(0, 10).frame["deadline"] == deadline
    game.do(ClearBet(0, 1))
    assert game.frame["deadline"] == deadline
    game.do(ClearBet(1, 1), "p1")
    assert (game.frame["deadline"], game.stacks) == (None, [1_000_000] * 3)


def test_the_deal_does_not_wait_for_a_seat_that_sits_out():
    game = Game(LOSS, players=2).bet(10)
    game.do(SitOut(1), "p1")
    assert (game.frame["phase"], game.seat(1)["hands"]) == ("playing", [])
    game.do(SitIn(1), "p1")
    assert game.play("stand").bet(10).frame["phase"] == "betting"


def test_a_top_up_fills_stack_plus_bet():
    game = Game(LOSS, starting_stack=100).bet(40)
    assert game.refusal(TopUp(0)) == "not_allowed"
    game.play("stand").do(Sit("late"), "p1")
    game.bet(10).do(TopUp(0))
    assert (game.seat()["stack"], game.seat()["bet"], game.seat()["can_top_up"]) == (90, 10, False)
    assert game.refusal(TopUp(0)) == "not_allowed"


def test_neither_a_top_up_nor_sitting_again_hides_a_loss():
    game = Game(LOSS * 2).bet(40).play("stand")
    game.do(TopUp(0))
    game.do(Leave(0))
    game.do(Sit("POBI"))
    (line,) = game.bet(5).play("stand").frame["standings"]["players"]
    assert (line["net"], line["losses"], line["buy_ins"]) == (-45, 2, 3)
