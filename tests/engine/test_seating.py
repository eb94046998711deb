from tables.engine import seating
from tables.engine.commands import OPERATOR, Bet, Leave, MoveSeats, Mute, Sit
from tests.engine.game import Game


def test_sitting_takes_the_lowest_free_seat():
    game = Game(players=0)
    assert game.do(Sit("one", 1)) == {"seat": 1}
    assert [game.do(Sit(name))["seat"] for name in ("two", "three")] == [0, 2]


def test_refusals():
    game = Game(players=2, seats=2, seats_per_player=1)
    assert game.refusal(Sit("x"), "p0") == "not_allowed"
    assert game.refusal(Sit("new", 2), "p2") == "not_allowed"
    assert game.refusal(Sit("x", 0), "p2") == "bad_name"
    assert game.refusal(Sit(" POBI", 0), "p2") == "name_taken"
    assert game.refusal(Sit("new", 0), "p2") == "seat_taken"
    assert game.refusal(Sit("new"), "p2") == "table_full"


def test_leaving_before_the_deal_cashes_out_the_bet_too():
    game = Game(players=2).bet(10)
    game.do(Leave(0))
    assert [(each.kind, each.amount_tenths) for each in game.records[-1].movements] == [
        ("cash_out", -10_000_000)
    ]


def test_leaving_later_stands_the_hand_which_is_paid_before_the_seat_is_freed():
    game = Game("KC KH TD 7C QH 9D", players=2).bet(10, 10)
    game.do(Leave(1), "p1")
    assert game.seat(1)["leaving"]
    assert (game.play("stand").nets, game.seat(1)) == ([-10, 10], None)
    assert game.records[-1].movements[-1].amount_tenths == -10_000_100


def test_a_late_arrival_plays_from_the_next_deal():
    game = Game("KC TD 7C 9D").bet(10)
    game.do(Sit("late"), "p1")
    assert len(game.play("stand").nets) == 1


def test_the_standings_are_bounded_and_keep_those_who_played():
    game = Game("KC TD 7C 9D").bet(10).play("stand")
    game.do(Leave(0))
    for number in range(seating.MAX_STANDINGS * 2):
        game.do(Sit(f"guest{number}"), "p1")
        game.do(Leave(0), "p1")
    assert len(game.table.standings) == seating.MAX_STANDINGS
    assert [line["name"] for line in game.frame["standings"]["players"]] == ["pobi"]


def test_seats_hosting_and_standings_move_to_another_browser_mid_hand():
    game = Game("KC TD QC 9D").bet(10)
    game.do(MoveSeats("p0", "phone"), OPERATOR)
    assert game.refusal(game.act(0, "stand"), "p0") == "not_your_seat"
    game.do(game.act(0, "stand"), "phone")
    assert (game.frame["host"], game.frame["standings"]["players"][0]["player"]) == ("phone", "phone")


def test_moving_does_not_shed_a_mute():
    game = Game(players=2)
    game.do(Mute("p1", muted=True))
    game.do(MoveSeats("p1", "phone"), OPERATOR)
    assert game.frame["muted"] == ["p1", "phone"]


def test_a_seat_moved_to_a_browser_that_sat_under_its_name_makes_one_standing():
    game = Game("KC TD 7C 9D KC TD QC 9D").bet(100).play("stand")
    game.do(Leave(0))
    game.do(Sit("pobi"), "phone")
    game.do(Bet(0, 2, 30), "phone")
    game.play("stand").do(MoveSeats("phone", "p0"), OPERATOR)
    (line,) = game.frame["standings"]["players"]
    assert (line["net"], line["wins"], line["losses"], line["buy_ins"], line["seated"]) == (
        -70,
        1,
        1,
        2,
        True,
    )
