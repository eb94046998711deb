import pytest

from tests.engine.game import Game


def test_the_deal_goes_round_twice_and_hides_the_dealers_first_card():
    game = Game("2C 3C 4C 5C 6C 7C", players=2).bet(10, 10)
    assert [seat["hands"][0]["cards"] for seat in game.frame["seats"]] == [["2C", "5C"], ["3C", "6C"]]
    assert game.frame["dealer"] == {"cards": [None, "7C"], "total": 7, "soft": False}


def test_the_dealer_draws_on_16_and_says_why():
    game = Game("KC 9D QC 7D 2H").bet(10).play("stand")
    assert game.dealer == "18 total"
    assert [(event["card"], event["reason"]) for event in game.events("dealer_card")] == [
        ("2H", "sixteen_or_less")
    ]


@pytest.mark.parametrize(("hits", "dealer"), [(True, "21 total"), (False, "17 total")])
@pytest.mark.parametrize("cards", ["KC AD QC 6D 4H", "KC AD QC 2D 4S 4H"])
def test_any_soft_17(cards, hits, dealer):
    assert Game(cards, dealer_hits_soft_17=hits).bet(10).play("stand").dealer == dealer


def test_the_dealer_stands_on_hard_17():
    assert Game("KC TD QC 7D").bet(10).play("stand").dealer == "17 total"


@pytest.mark.parametrize(
    ("cards", "play"),
    [
        ("KC 2D QC 4D 5H", "hit"),
        ("KC 2D 6C 4D", "surrender"),
        ("KC 2D AC 4D", ""),
        ("2C 2D 3C 4D 2H 3H 4H", "hit hit hit stand"),
    ],
)
def test_the_dealer_draws_only_when_a_result_depends_on_it(cards, play):
    assert Game(cards).bet(10).play(play).result["dealer"]["cards"] == ["2D", "4D"]


@pytest.mark.parametrize(("busts", "dealer", "net"), [(True, "20 bust", 10), (False, "20 total", -10)])
def test_five_dealer_cards(busts, dealer, net):
    game = Game("KC 3D 9C 2D 4H 3H 8H", dealer_charlie_busts=busts).bet(10).play("stand")
    assert (game.dealer, game.nets) == (dealer, [net])


def test_five_dealer_cards_stop_even_under_17():
    assert Game("KC 2D 9C 2H 2S 3H 3S").bet(10).play("stand").dealer == "12 bust"


@pytest.mark.parametrize("cards", ["9C AD 2C KD", "9C KD 2C AD"])
def test_a_dealer_blackjack_is_settled_before_anyone_is_asked(cards):
    game = Game(cards).bet(10)
    assert (game.dealer, game.nets, game.frame["round"]) == ("21 blackjack", [-10], 2)
