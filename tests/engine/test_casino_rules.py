"""Restricted doubles, resplit aces, no hole card, even money and the side bets."""

import pytest

from tables.engine import commands
from tables.engine.commands import OPERATOR, SideAmounts
from tables.engine.rules import PRESETS, BadRules, matching_preset, with_options
from tables.engine.side_bets import combination_of
from tables.tournaments import formats
from tests.engine.game import Game


@pytest.mark.parametrize(
    ("double_on", "allowed"), [("any", "44 45 46 56 57 A8"), ("9-11", "45 46 56"), ("10-11", "46 56")]
)
def test_only_the_named_hard_totals_double(double_on, allowed):
    def doubles(hand):
        game = Game(f"{hand[0]}S 9C {hand[1]}H 7D", "casino", double_on=double_on).bet(10)
        return "double" in game.seat()["actions"]

    assert " ".join(filter(doubles, ["44", "45", "46", "56", "57", "A8"])) == allowed


def test_the_same_totals_double_after_a_split():
    game = Game("4S 9C 4H 7D 3C 6C", "casino", double_on="9-11").bet(10).play("split")
    assert "double" not in game.seat()["actions"]
    assert "double" in game.play("stand").seat()["actions"]


def test_a_split_ace_that_draws_an_ace_may_split_again_while_hands_and_chips_allow():
    def after_one_split(**options):
        return Game("AS 9C AH 8D AC 5C AD 9H", "casino", **options).bet(10).play("split")

    assert after_one_split().result
    assert after_one_split(resplit_aces=True, starting_stack=25).result
    game = after_one_split(resplit_aces=True, max_hands=3)
    assert set(game.seat()["actions"]) == {"split", "stand"}
    assert game.play("split").hands == ["12 total", "20 total", "16 total"]


@pytest.mark.parametrize(("up", "offered"), [("AD", False), ("KD", True)])
def test_no_surrender_against_an_ace(up, offered):
    game = Game(f"TS 5C 6H {up}", surrender_against_ace=False).bet(10)
    assert ("surrender" in game.seat()["actions"]) == offered


def test_without_a_hole_card_the_dealer_takes_a_second_card_last_and_always():
    game = Game("TS 9H 6D 6C 5H KC QC 4D", "european", players=2).bet(10, 10)
    assert game.frame["dealer"] == {"cards": ["6D"], "total": 6, "soft": False}
    assert [seat["hands"][0]["cards"] for seat in game.frame["seats"]] == [["TS", "6C"], ["9H", "5H"]]
    game.play("hit hit")
    assert game.result["dealer"]["cards"] == ["6D", "4D"]
    assert [event["reason"] for event in game.events("dealer_card")] == ["second_card"]
    assert not [
        event for frame in game.frames for event in frame["events"] if event["type"] in ("peek", "reveal")
    ]


@pytest.mark.parametrize(
    ("cards", "moves", "all_bets", "original_only"),
    [
        ("9S KD 9H", "stand", ["loss -10"], ["loss -10"]),
        ("5S KD 6H TC", "double", ["loss -20"], ["loss -10"]),
        ("8S KD 8H 3C 7C 9C KC", "split double hit", ["loss -20", "loss -10"], ["loss -10", "push 0"]),
        ("TS KD 6H", "surrender", ["loss -5"], ["loss -5"]),
        ("AS KD KH", "", ["push 0"], ["push 0"]),
    ],
)
def test_what_a_late_blackjack_takes(cards, moves, all_bets, original_only):
    for only, expected in ((False, all_bets), (True, original_only)):
        game = Game(f"{cards} AC", "european", surrender=True, original_bets_only=only).bet(10).play(moves)
        assert ["{outcome} {net}".format(**hand) for hand in game.result["seats"][0]["hands"]] == expected


def test_original_bets_only_changes_nothing_when_the_dealer_has_no_blackjack():
    assert Game("5S KD 6H 2C 9C", "european", original_bets_only=True).bet(10).play("double").nets == [-20]


@pytest.mark.parametrize(("second", "nets"), [("KC", (10, 0)), ("7C", (-5, 5))])
def test_insurance_without_a_hole_card_is_decided_by_the_second_card(second, nets):
    game = Game(f"TS AD 9H {second}", "european").bet(10).play("insure stand")
    assert (game.result["seats"][0]["insurance_net"], *game.nets) == nets


@pytest.mark.parametrize("hole", ["KC", "7C"])
def test_even_money_is_offered_only_where_it_is_even(hole):
    def offer(**options):
        return Game(f"AS {hole} KH AD", "casino", **options).bet(15)

    assert offer().seat()["even_money"]
    assert offer().play("insure").nets == [15]
    for options in ({"blackjack_pays": "6:5"}, {"one_eyed_jack": True}):
        assert "even_money" not in offer(**options).seat()


@pytest.mark.parametrize(
    ("cards", "pair", "poker"),
    [
        ("8H 8H 8H", "suited_pair", "suited_trips"),
        ("8H 8D 8H", "coloured_pair", "trips"),
        ("8H 8S 2C", "mixed_pair", None),
        ("8H 8H 2H", "suited_pair", "flush"),
        ("KS QS JS", None, "straight_flush"),
        ("AS 3H 2S", None, "straight"),
        ("QS AH KS", None, "straight"),
        ("KS AH 2S", None, None),
    ],
)
def test_what_the_side_bets_make(cards, pair, poker):
    *hand, up = cards.split()
    assert (combination_of("pair", hand, up), combination_of("poker", hand, up)) == (pair, poker)


def side_game(cards="8H 9C 8D TS", **options):
    return Game(cards, "casino", players=2, side_bets=True, starting_stack=100, **options)


def side_bet(game, amount, **side):
    return commands.Bet(0, game.table.round, amount, side=SideAmounts(**side))


def test_side_bets_leave_with_the_bet_are_replaced_with_it_and_are_paid_at_the_end():
    game = side_game("8H 2S 9C 8D 3S TS 5C 9H")
    game.do(side_bet(game, 50, pair=50))
    game.do(side_bet(game, 20, pair=10, poker=5))
    assert game.stacks[0] == 65
    game.bet(0, 10)
    assert (game.stacks[0], game.seat()["side"]["pair"]["net"]) == (65, 120)
    game.play("split stand stand stand")
    assert (game.result["seats"][0]["side_net"], game.nets[0], game.stacks[0]) == (115, 75, 175)
    assert game.result["dealer"]["net"] == -65


def test_side_bets_come_back_with_a_plain_bet_a_cleared_bet_a_void_round_and_a_rebuild():
    undoings = [
        lambda game: game.do(commands.ClearBet(0, 1)),
        lambda game: game.bet(10).do(commands.ClearBet(0, 1)),
        lambda game: game.bet(0, 10).do(commands.VoidRound(1), OPERATOR),
        lambda game: (game.do(commands.SetTable(name="x")), game.wake(game.records[-1].checkpoint)),
    ]
    for undo in undoings:
        game = side_game("8H 2S 9C 8D 3S TS")
        game.do(side_bet(game, 20, pair=10))
        assert not game.seat()["can_top_up"]
        undo(game)
        assert (game.stacks[0], "side" in game.seat()) == (100, False)


def test_bad_side_bets_are_refused():
    game = side_game()
    for side in ({"pair": 11}, {"poker": -1}, {"pair": 0.5}):
        assert game.refusal(side_bet(game, 10, **side)) == "bad_amount"
    assert game.refusal(side_bet(game, 50, pair=50, poker=1)) == "not_enough_chips"
    plain = Game()
    assert plain.refusal(side_bet(plain, 10, pair=1)) == "not_allowed"
    with pytest.raises(BadRules, match="four decks"):
        with_options(PRESETS["casino"], {"decks": 3, "side_bets": True})
    assert not formats.rules_for("house", {"side_bets": True}).side_bets


def test_the_european_preset():
    changes = {"hole_card": False, "double_on": "9-11", "max_hands": 2, "surrender": False}
    assert matching_preset(with_options(PRESETS["casino"], changes)) == "european"
