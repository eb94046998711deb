from tables.engine.commands import Leave
from tests.engine.game import Game


def test_everyone_is_asked_at_once_and_in_any_order():
    game = Game("KC KH QD 9C 8H AD", "casino", players=2).bet(10, 10)
    assert game.frame["phase"] == "insurance"
    assert [seat["actions"] for seat in game.frame["seats"]] == [("insure", "decline")] * 2
    game.do(game.act(1, "insure"), "p1")
    assert game.frame["phase"] == "insurance"
    game.do(game.act(0, "decline"))
    assert (game.nets, game.result["seats"][1]["insurance_net"]) == ([-10, 0], 10)


def test_lost_insurance_does_not_forfeit_surrender():
    assert Game("KC 9D 6C AD", "casino").bet(5).play("insure surrender").nets == [-5]


def test_a_seat_that_cannot_cover_it_is_not_asked():
    assert Game("KC 9D 6C AD", "casino", starting_stack=14).bet(10).frame["phase"] == "playing"
    assert Game("KC 9D 6C AD", "casino", starting_stack=15).bet(10).frame["phase"] == "insurance"


def test_it_is_offered_only_under_an_ace():
    assert Game("KC 9D 6C KD", "casino").bet(10).frame["phase"] == "playing"


def test_a_timeout_declines_and_the_hand_is_still_asked():
    game = Game("KC 9D 6C AD", "casino").bet(10)
    game.wait_for_deadline()
    assert (game.frame["phase"], game.seat()["insurance"], game.seat()["away"]) == ("playing", 0, True)
    assert "hit" in game.seat()["actions"]


def test_leaving_declines():
    game = Game("KC KD QC AD", "casino").bet(10)
    game.do(Leave(0))
    assert (game.nets, game.frame["seats"]) == ([-10], [])
