import pytest

from tables.engine.commands import Act
from tests.engine.game import Game


@pytest.mark.parametrize(
    ("options", "offered"),
    [
        ({}, "hit stand double split surrender"),
        ({"preset": "simple"}, "hit stand"),
        ({"double": False}, "hit stand split surrender"),
        ({"max_hands": 1}, "hit stand double surrender"),
        ({"split_by": "rank"}, "hit stand double surrender"),
        ({"surrender": False}, "hit stand double split"),
        ({"starting_stack": 19}, "hit stand surrender"),
        ({"starting_stack": 20, "max_bet": 10}, "hit stand double split surrender"),
    ],
)
def test_what_a_king_and_a_queen_are_offered(options, offered):
    assert Game("KC 9D QC 8D", **options).bet(10).seat()["actions"] == tuple(offered.split())


def test_after_a_hit_there_is_only_hit_and_stand():
    assert Game("4C 9D 4H 8D 4S").bet(10).play("hit").seat()["actions"] == ("hit", "stand")


def test_a_double_takes_one_card_for_twice_the_stake():
    game = Game("6C 9D 3C 8D 2H").bet(10).play("double")
    hand = game.result["seats"][0]["hands"][0]
    assert (hand["cards"], hand["stake"], hand["doubled"], hand["net"]) == (["6C", "3C", "2H"], 20, True, -20)


def test_a_split_hand_goes_right_after_its_parent_and_both_are_dealt_at_once():
    game = Game("8C 9D 8H 9H 8S 2C 3C 4C").bet(10).play("split split")
    assert [hand["cards"] for hand in game.seat()["hands"]] == [["8C", "3C"], ["8S", "4C"], ["8H", "2C"]]
    assert (game.seat()["hand"], game.seat()["actions"]) == (0, ("hit", "stand", "double"))


def test_splitting_stops_at_four_hands():
    game = Game("8C 9D 8H 9H 8S 2C 8D 3C 8C 4C").bet(10).play("split split split")
    assert game.seat()["hands"][0]["cards"] == ["8C", "8C"]
    assert game.refusal(game.act(0, "split")) == "not_allowed"


def test_21_after_a_split_is_no_blackjack():
    game = Game("AC 9D AH 9H JS KC", split_aces_one_card=True).bet(10).play("split")
    assert (game.hands, game.nets) == (["21 total", "21 total"], [20])


def test_split_aces_play_on_without_that_rule():
    assert Game("AC 9D AH 9H 5S 4C").bet(10).play("split").seat()["actions"] == ("hit", "stand", "double")


def test_no_double_after_a_split_without_that_rule():
    game = Game("8C 9D 8H 9H 3S 2C", double_after_split=False).bet(10).play("split")
    assert game.seat()["actions"] == ("hit", "stand")


def test_a_stack_of_three_bets_covers_a_split_and_one_double():
    game = Game("8C 9D 8H 9H 3S 2C KS", starting_stack=300).bet(100).play("split double")
    assert (game.seat()["stack"], game.seat()["actions"]) == (0, ("hit", "stand"))


def test_a_split_hand_can_be_a_charlie():
    game = Game("2C KD 2H QD 3S 9C 2S 3H 4H").bet(10).play("split hit hit hit stand stand")
    assert game.hands == ["14 five_card_charlie", "11 total"]


def test_a_surrender_costs_half():
    assert Game("KC 9D 6C 9H").bet(7).play("surrender").nets == [-3.5]


def test_a_repeated_stand_does_not_stand_the_next_hand():
    game = Game("8C 9D 8H 9H 3S 2C").bet(10).play("split")
    stand = game.act(0, "stand")
    game.do(stand)
    assert game.refusal(stand) == "stale"


def test_refusals_come_in_the_protocols_order():
    game = Game("8C 8S 9D 7H 7S 9H", players=2).bet(10, 10)
    prompt = game.seat()["prompt"]
    assert game.refusal(Act(0, prompt + 1, "split"), "p1") == "not_your_seat"
    assert game.refusal(Act(1, prompt, "split"), "p1") == "stale"
    assert game.refusal(Act(0, prompt, "split"), "p0") == "not_allowed"
