import pytest

from tests.engine.game import Game


@pytest.mark.parametrize(
    ("cards", "play", "stack"),
    [
        ("KC TD 7C 9D", "stand", 0),
        ("KC TD 9C 9D", "stand", 100),
        ("KC TD QC 9D", "stand", 200),
        ("KC TD AC 9D", "", 250),
    ],
)
def test_all_in_for_100(cards, play, stack):
    assert Game(cards, starting_stack=100).bet(100).play(play).stacks == [stack]


@pytest.mark.parametrize(("odds", "net"), [("1:1", 7), ("6:5", 8.4), ("3:2", 10.5)])
def test_a_blackjack_is_paid_exactly(odds, net):
    assert Game("AC 5D QC 9D", blackjack_pays=odds).bet(7).nets == [net]


def test_a_bust_loses_even_to_a_bust_dealer():
    game = Game("KC 9C TD 5C 4C 6D QC JD", players=2).bet(10, 20).play("hit stand")
    assert (game.dealer, game.nets) == ("26 bust", [-10, 20])


def test_a_blackjack_beats_the_dealers_drawn_21():
    assert Game("AC KH 8D QC KS 8H 5D", players=2).bet(10, 10).play("stand").nets == [15, -10]


@pytest.mark.parametrize(
    ("cards", "enabled", "net"),
    [
        ("AC AD JS KD", True, 30),
        ("AC AD JH KD", True, 30),
        ("AC AD JD KD", True, 0),
        ("AC AD KC JH", True, -10),
        ("AC AD JS JH", True, 0),
        ("AC AD JS KD", False, 0),
    ],
)
def test_one_eyed_jacks_against_a_dealer_blackjack(cards, enabled, net):
    assert Game(cards, one_eyed_jack=enabled, one_eyed_jack_pays="3:1").bet(10).nets == [net]


def test_a_five_card_charlie_is_asked_again_and_beats_21():
    game = Game("2C KH 8D 3C KS 8H 2H 3H 4H 5D", players=2, five_card_charlie_pays="3:2").bet(10, 10)
    game.play("hit hit hit stand stand")
    assert (game.dealer, game.hands[0], game.nets) == ("21 total", "14 five_card_charlie", [15, -10])


@pytest.mark.parametrize(
    ("sixth", "hand", "net"), [("5H", "19 six_card_charlie", 30), ("QH", "24 bust", -10)]
)
def test_the_sixth_card(sixth, hand, net):
    game = Game(f"2C KD 3C QD 2H 3H 4H {sixth}", six_card_charlie_pays="3:1").bet(10).play("hit hit hit hit")
    assert (game.hands, game.nets) == ([hand], [net])


def test_without_the_rule_many_cards_are_just_a_total():
    game = Game("2C KD 3C QD 2H 3H 4H 5H", charlie=False).bet(10).play("hit hit hit hit stand")
    assert (game.hands, game.nets) == (["19 total"], [-10])


def test_the_dealers_line_counts_hands_and_mirrors_the_players():
    game = Game("KC KH KS 9D QC 9H 6S TD", players=3).bet(30, 20, 10).play("stand stand surrender")
    line = {key: game.result["dealer"][key] for key in ("wins", "pushes", "losses", "net")}
    assert line == {"wins": 1, "pushes": 1, "losses": 1, "net": -25} == game.frame["standings"]["dealer"]
