"""Entering, and hosting."""

import pytest

from tables.engine.commands import (
    OPERATOR,
    AddBot,
    ForgetPlayer,
    MoveSeats,
    Mute,
    PassHost,
    Pause,
    Remove,
    Unbar,
    Watch,
)
from tables.engine.rules import BadRules
from tables.tournaments import commands, formats, hosting
from tests.tournaments.cup import Cup


def names(cup):
    return [entrant.name for entrant in cup.state.entrants]


def test_entering_twice_renames_and_keeps_the_order():
    cup = Cup(2)
    before = cup.state
    assert cup.do(commands.Enter("name 1")).state is before
    assert names(cup.do(commands.Enter(" 김철수 ", "mint cat"))) == ["김철수", "name 2"]
    assert cup.state.entrants[0].face == "mint cat"
    assert names(cup.do(commands.Withdraw()).do(commands.Enter("pobi"))) == ["name 2", "pobi"]


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("NAME 2", "name_taken"),
        ("ｎａｍｅ 2", "name_taken"),
        ("x", "bad_name"),
        ("Dealer", "bad_name"),
        ("a, b", "bad_name"),
    ],
)
def test_names_follow_a_tables_rules(name, error):
    assert Cup(2).refusal(commands.Enter(name), "p3") == error


def test_the_fiftieth_and_the_late_can_only_watch():
    cup = Cup(49)
    assert len({entrant.face for entrant in cup.state.entrants}) == 49
    assert cup.refusal(commands.Enter("fifty"), "p50") == cup.refusal(AddBot()) == "table_full"
    cup.start()
    for command in (commands.Enter("late"), commands.Withdraw(), AddBot(), commands.SetUp(rounds=5)):
        assert cup.refusal(command) == "not_allowed"
    assert cup.do(Watch("fifty"), "p50").state.name_of("p50") == "fifty"
    assert cup.refusal(Watch("name 7"), "p51") == "name_taken"


def test_there_is_a_name_for_every_bot():
    cup = Cup().do(commands.Enter("clover"))
    for _ in range(48):
        cup.do(AddBot())
    assert names(cup)[:2] + names(cup)[8:10] == ["clover", "Domino", "Clover 2", "Domino 2"]
    assert len({entrant.player for entrant in cup.state.entrants}) == 49


def test_a_bot_gives_way_to_a_person():
    cup = Cup(47).do(AddBot()).do(AddBot()).do(commands.Enter("late"), "p50")
    assert [entrant.bot for entrant in cup.state.entrants[46:]] == [False, True, False]


def test_someone_removed_can_enter_again_unless_barred():
    cup = Cup(3).do(Remove("p2")).do(Remove("p3", bar=True)).do(commands.Enter("back"), "p2")
    assert cup.refusal(commands.Enter("back too"), "p3") == "not_allowed"
    assert names(cup.do(Unbar("p3")).do(commands.Enter("at last"), "p3")) == ["name 1", "back", "at last"]
    assert cup.do(Mute("p2", True)).refusal(commands.Enter("a message"), "p2") == "not_allowed"


def test_whoever_becomes_the_owner_is_no_longer_muted():
    cup = Cup(3).do(Mute("p2", True)).do(Mute("p3", True)).do(PassHost("p2"))
    assert cup.state.muted == ["p3"]


def test_the_defaults_and_what_cannot_be_changed():
    rules = formats.rules_for("casino", {"hints": True, "turns": "in_order", "seats": 2})
    assert (rules.starting_stack, rules.min_bet, rules.max_bet) == (10_000, 100, 5000)
    assert (rules.bet_seconds, rules.turn_seconds, rules.decks) == (15, 15, 6)
    assert (rules.hints, rules.turns, rules.seats) == (False, "together", 7)
    for timer in ("bet_seconds", "turn_seconds"):
        with pytest.raises(BadRules, match=timer):
            formats.rules_for("house", {timer: 0})
    assert [formats.usual_minutes(entrants, 12) for entrants in (7, 8)] == [4, 9]


def test_the_host_sets_it_up_before_the_start():
    cup = Cup().do(commands.SetUp(rules={"min_bet": 50})).do(commands.SetUp("Friday", 50, "casino"))
    assert (cup.state.name, cup.state.rounds, cup.state.rules.decks, cup.state.rules.min_bet) == (
        "Friday",
        50,
        6,
        50,
    )
    assert cup.refusal(commands.SetUp(rounds=2)) == cup.refusal(commands.SetUp(rounds=51)) == "bad_rules"
    assert cup.refusal(commands.SetUp(rounds=5), "p2") == cup.refusal(commands.Advance({})) == "not_allowed"


def test_the_first_entrant_who_is_here_stands_in_after_two_minutes_until_the_owner_returns():
    cup = Cup(4).start().do(Remove("p2"))

    def host_when(**seconds_ago):
        seen = {player: cup.now - 1000 * seconds for player, seconds in seconds_ago.items()}
        return hosting.rightful_host(cup.state, seen, cup.now)

    assert host_when(p1=119, p4=0) == "p1"
    assert host_when(p1=120, p2=0, p3=30, p4=0, watcher=0) == "p4"
    cup.do(commands.StandIn("p4"), OPERATOR).do(Pause(), "p4")
    assert cup.refusal(Remove("p1"), "p4") == "not_allowed"
    assert (host_when(p1=200, p3=0, p4=0), host_when(p1=0, p4=0)) == ("p4", "p1")
    assert (cup.do(PassHost("p3"), "p4").state.host, cup.state.owner) == ("p3", "p1")
    assert (cup.do(PassHost("p4"), "p1").state.host, cup.state.owner) == ("p4", "p4")


def test_an_entry_moves_to_another_browser_with_its_hosting():
    cup = Cup(2).start()
    assert cup.refusal(MoveSeats("p1", "p2"), OPERATOR) == "not_allowed"
    cup.do(MoveSeats("p1", "phone"), OPERATOR)
    assert (cup.state.entrants[0].player, cup.state.host, cup.state.owner) == ("phone",) * 3


def test_a_deleted_player_is_placed_last_and_keeps_only_their_name():
    cup = Cup(3).start().do(ForgetPlayer("p1"), OPERATOR).finish(lambda entry: [9000 - entry])
    assert (cup.places, cup.state.host, cup.state.owner) == ([3, 1, 2], None, None)
    cup.do(ForgetPlayer("p2"), OPERATOR)
    assert [(each.player, each.name, each.place) for each in cup.state.entrants[:2]] == [
        ("", "name 1", 3),
        ("", "name 2", 1),
    ]
