from typing import get_args

import pytest

from tables.engine import commands as c
from tables.engine import legality, transitions
from tables.engine.commands import OPERATOR
from tables.engine.refusal import Refusal
from tables.engine.rules import Rules
from tests.engine.game import HOST, Game

TWO_HANDS = "KC KH TD 7C QH 9D"
HOSTS = [
    *[c.SetRules(), c.SetTable(), c.Pause(), c.Resume(), c.DealNow(1), c.ForceStand(0, 1), c.Remove("p0")],
    *[c.Unbar("p0"), c.Mute("p0", muted=True), c.PassHost("p1"), c.AddBot(), c.Close()],
    *[c.Start(), c.LastRounds()],
]
OPERATORS = [
    *[c.ScheduleRules(Rules()), c.VoidRound(1), c.AdjustStack(1, 10, "gift"), c.MoveSeats("p1", "p0")],
    *[c.AutoAct(1, 1, "hit"), c.SetSockets("worker", {}), c.Tick(0, 0), c.ForgetPlayer("p0")],
    *[
        c.PlayAgain("NEXT", everyone=True),
        c.ReturnBot("Nova"),
        c.MergePlayers("p1", "p0"),
        c.Adjourn("CUP"),
        c.SyncContest(1, {}, (), None, cancelled=True),
    ],
]


def test_every_command_has_an_owner():
    assert set(map(type, HOSTS)) == set(get_args(c.HostCommand))
    assert set(map(type, OPERATORS)) == set(get_args(c.ServerCommand))
    assert set(transitions.HANDLERS) == set(get_args(c.PlayerCommand | c.HostCommand | c.ServerCommand))


@pytest.mark.parametrize(
    ("command", "player"),
    [*((each, "p1") for each in HOSTS + OPERATORS), *((each, "p0") for each in OPERATORS)],
)
def test_nobody_uses_a_power_above_their_own(command, player):
    with pytest.raises(Refusal, match="Only the"):
        Game(players=2).do(command, player)


def test_changing_the_game_returns_bets_retires_the_shoe_and_moves_on():
    game = Game(players=2).bet(10)
    commitment = game.frame["commitment"]
    game.do(c.SetRules(preset="casino", rules={"decks": 2}))
    assert (game.frame["round"], game.stacks, game.frame["cards_left"]) == (2, [1_000_000] * 2, 104)
    assert game.events("shoe_retired")[0]["commitment"] == commitment != game.frame["commitment"]


def test_changing_timers_and_hints_keeps_the_bets():
    game = Game(players=2).bet(10)
    game.wait(5)
    game.do(c.SetRules(rules={"bet_seconds": 60, "hints": False, "seats_per_player": 1}))
    assert (game.frame["round"], game.seat()["bet"], game.frame["deadline"]) == (1, 10, game.now + 60_000)


def test_rules_that_would_unseat_someone_are_refused():
    assert Game(players=3).refusal(c.SetRules(rules={"seats": 2})) == "bad_rules"


def test_mid_round_the_hosts_change_is_refused_and_the_operators_waits():
    game = Game("KC TD QC 9D", "casino").bet(10)
    assert game.refusal(c.SetRules(rules={"decks": 2})) == "not_allowed"
    game.do(c.ScheduleRules(Rules(decks=2)), OPERATOR)
    assert game.table.rules.decks == 6
    assert game.play("stand").result["shoe"]["seed"]
    assert game.frame["cards_left"] == 104


def test_deal_now_skips_the_slow_without_making_them_away():
    game = Game("KC TD QC 9D", players=2)
    assert game.refusal(c.DealNow(1)) == "not_allowed"
    game.bet(10).do(c.DealNow(1))
    assert (game.frame["phase"], game.seat(1)["away"]) == ("playing", False)


def test_standing_a_stalling_hand_cannot_hit_the_next_player():
    game = Game(TWO_HANDS, players=2).bet(10, 10)
    stand = c.ForceStand(0, game.seat()["prompt"])
    game.do(stand)
    assert game.refusal(stand) == "stale"
    assert game.seat(1)["prompt"]
    assert [seat.get("host_answered") for seat in game.frame["seats"]] == [stand.prompt, None]


def test_a_barred_players_hand_is_still_paid():
    game = Game(TWO_HANDS, players=2).bet(10, 10)
    game.do(c.Remove("p1", bar=True))
    assert (game.play("stand").nets, game.seat(1)) == ([-10, 10], None)
    assert game.refusal(c.Sit("again"), "p1") == "not_allowed"
    with pytest.raises(Refusal):
        legality.speaker_name(game.table, "p1")
    game.do(c.Unbar("p1"))
    assert game.do(c.Sit("again"), "p1") == {"seat": 1}


def test_a_lock_keeps_out_only_newcomers():
    game = Game(players=2)
    game.do(c.SetTable(locked=True))
    assert game.refusal(c.Sit("stranger"), "p2") == "not_allowed"
    assert game.do(c.Sit("friend"), "p1") == {"seat": 2}


def test_a_player_removed_mid_hand_cannot_sit_again_at_a_locked_table():
    game = Game(TWO_HANDS, players=2).bet(10, 10)
    game.do(c.SetTable(locked=True))
    game.do(c.Remove("p1"))
    assert game.refusal(c.Sit("again"), "p1") == "not_allowed"


def test_a_seat_keeps_its_first_reason_for_leaving():
    game = Game(TWO_HANDS, players=2).bet(10, 10)
    game.do(c.Remove("p1"))
    game.do(c.Leave(1), "p1")
    assert game.play("stand").events("left")[0]["reason"] == "removed"


def test_the_frame_keeps_who_was_removed_and_not_who_left():
    game = Game(players=3)
    removed = game.table.seat(1).sitting
    game.do(c.Remove("p1"))
    game.do(c.Leave(2), "p2")
    assert list(game.frame["removed_sittings"]) == [removed]


def test_a_table_is_called_after_the_owners_first_name_also_once_it_is_closed():
    game = Game(players=1)
    game.do(c.Sit("second"), "p0")
    names = [game.frame["owner_name"]]
    game.do(c.Leave(0), "p0")
    game.do(c.Close(), "p0")
    assert [*names, game.frame["owner_name"]] == ["pobi", "second"]


def test_hosting_goes_only_to_a_person_who_is_here():
    game = Game(players=2)
    game.do(c.AddBot())
    assert (
        game.refusal(c.PassHost("nobody"))
        == game.refusal(c.PassHost(game.seat(2)["player"]))
        == "not_allowed"
    )
    game.do(c.PassHost("p1"))
    assert game.refusal(c.Pause()) == "not_allowed"


def test_the_host_cannot_end_the_operators_pause():
    game = Game()
    game.do(c.Pause(), OPERATOR)
    game.do(c.Pause())
    assert game.refusal(c.Resume()) == "not_allowed"


def test_closing_mid_hand_cashes_out_every_stake():
    game = Game("8C 9D 8H AH 3S 2C", "casino").bet(10).play("insure split")
    game.do(c.Close())
    assert [each.amount_tenths for each in game.records[-1].movements] == [-10_000_000]
    assert game.frame["voided"] == {"round": 1, "reason": "closed"}
    assert game.refusal(c.Sit("late")) == game.refusal(c.AddBot()) == "not_allowed"


def test_an_adjustment_is_a_ledger_row_and_cannot_overdraw():
    game = Game(starting_stack=100)
    sitting = game.table.seats[0].sitting
    assert game.refusal(c.AdjustStack(sitting, -1001, "oops"), OPERATOR) == "not_enough_chips"
    assert game.refusal(c.AdjustStack(sitting, 5, " "), OPERATOR) == "not_allowed"
    game.do(c.AdjustStack(sitting, 5, "prize"), OPERATOR)
    assert (game.stacks, game.records[-1].movements[0].reason) == ([100.5], "prize")


def test_whoever_becomes_the_owner_is_no_longer_muted_or_barred():
    game = Game(players=3)
    game.do(c.Mute("p1", muted=True), HOST)
    game.do(c.Remove("p2", bar=True), HOST)
    game.do(c.PassHost("p1"), HOST)
    assert (game.frame["muted"], len(game.frame["barred"])) == ([], 1)
    game.do(c.MergePlayers("p2", "p1"), c.OPERATOR)
    assert game.frame["barred"] == []
