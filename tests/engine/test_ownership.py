"""A table stays its creator's."""

import pytest
from msgspec import structs

from tables.engine import commands
from tables.engine.commands import OPERATOR
from tests.engine.game import Game

TWO_MINUTES = 120


def roles(game):
    return game.frame["owner"], game.frame["host"]


@pytest.fixture
def game():
    """The owner, p0, is gone, and p1 stands in."""
    game = Game(players=3)
    game.connect("p1", "p2", "watcher")
    game.wait(TWO_MINUTES)
    assert roles(game) == ("p0", "p1")
    return game


def test_the_owner_hosts_again_on_returning_even_to_a_locked_table_that_has_rested(game):
    game.do(commands.SetTable(locked=True), "p1")
    game.wake(game.records[-1].checkpoint)
    game.connect("p0", "p1")
    assert (roles(game), game.events("host_changed")) == (
        ("p0", "p0"),
        [{"type": "host_changed", "player": "p0"}],
    )


def test_an_owner_who_gave_the_table_away_does_not_get_it_back():
    game = Game(players=2)
    game.do(commands.PassHost("p1"))
    game.connect("p0")
    game.wait(TWO_MINUTES)
    assert roles(game) == ("p1", "p0")
    game.connect("p0", "p1")
    assert roles(game) == ("p1", "p1")


@pytest.mark.parametrize(
    "command",
    [
        commands.Remove("p0"),
        commands.Remove("p0", bar=True),
        commands.Mute("p0", True),
        commands.PassHost("watcher"),
    ],
)
def test_a_stand_in_cannot_act_against_the_owner_or_hand_over_to_a_watcher(game, command):
    assert game.refusal(command, "p1") == "not_allowed"


def test_a_stand_in_passes_on_only_the_standing_in(game):
    game.do(commands.PassHost("p2"), "p1")
    assert roles(game) == ("p0", "p2")
    game.do(commands.MoveSeats("p2", "phone"), OPERATOR)
    assert roles(game) == ("p0", "phone")
    game.do(commands.Leave(2), "phone")
    assert roles(game) == ("p0", "p1")
    game.do(commands.Leave(1), "p1")
    assert roles(game) == ("p0", "p0")


def test_an_owner_removed_by_the_operator_leaves_the_table_to_the_stand_in(game):
    game.do(commands.Remove("p0"), OPERATOR)
    game.connect("p0", "p1")
    assert roles(game) == ("p1", "p1")


def test_a_hosting_owner_removed_by_the_operator_leaves_the_table_to_whoever_sat_longest(game):
    game.connect("p0", "p1", "p2")
    assert roles(game) == ("p0", "p0")
    game.do(commands.Remove("p0"), OPERATOR)
    assert roles(game) == ("p1", "p1")


@pytest.mark.parametrize("locked", [False, True])
def test_a_watcher_never_takes_over(locked):
    game = Game(players=0)
    game.do(commands.SetTable(locked=locked))
    game.connect("watcher")
    game.wait(10 * TWO_MINUTES)
    assert roles(game) == ("p0", "p0")


def test_the_owners_tv_is_listed_and_does_not_count_as_the_owner(game):
    game.do(commands.SetSockets("worker", {"p1": 1}, screens={"p0": 1, "tv": 1}), OPERATOR)
    assert (roles(game), game.frame["screens"], game.frame["watchers"]) == (("p0", "p1"), ["p0", "tv"], [])
    assert game.refusal(commands.PassHost("tv"), OPERATOR) == "not_allowed"


def test_removing_one_seat_leaves_the_other_names_on_that_screen():
    game = Game(players=2)
    game.do(commands.Sit("mina"), "p1")
    game.do(commands.Remove("p1", seat=1))
    assert [seat["name"] for seat in game.frame["seats"]] == ["pobi", "mina"]
    assert game.refusal(commands.Remove("p1", seat=0)) == "stale"


def test_with_fewer_seats_people_move_down_and_bots_give_way():
    game = Game()
    game.do(commands.AddBot())
    game.do(commands.Sit("mina", 6), "p6")
    game.do(commands.SetRules(rules={"seats": 2}))
    assert [(seat["seat"], seat["name"], seat["stack"]) for seat in game.frame["seats"]] == [
        (0, "pobi", 1_000_000),
        (1, "mina", 1_000_000),
    ]
    assert game.refusal(commands.SetRules(rules={"seats": 1})) == "bad_rules"


def test_nobody_can_take_a_seat_that_waiting_rules_need_for_someone_else():
    game = Game("KC TD QC 9D")
    game.do(commands.Sit("mina", 6), "p6")
    game.bet(10).do(commands.DealNow(1))
    game.do(commands.ScheduleRules(structs.replace(game.table.rules, seats=2)), OPERATOR)
    assert game.refusal(commands.Sit("omar"), "p2") == "table_full"
    assert [seat["seat"] for seat in game.play("stand").frame["seats"]] == [0, 1]


def test_a_stand_in_still_hosts_the_closed_table_until_the_owner_returns(game):
    game.do(commands.Close(), "p1")
    assert (game.frame["closed"], roles(game)) == (True, ("p0", "p1"))
    game.connect("p0", "p1")
    assert roles(game) == ("p0", "p0")
