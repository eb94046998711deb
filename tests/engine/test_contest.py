"""A tournament's table: a fixed line-up, sealed bets, and nobody who can stall."""

import pytest
from msgspec import json

from tables.engine import autoplay, commands, deadlines, legality, replay, view
from tables.engine.commands import OPERATOR
from tables.engine.refusal import Refusal
from tests.engine.game import IDLE_MS, ContestGame

# Dealt to two: seat 0 has 20 and seat 1 has 17, against the dealer's 19.
FIRST_WINS = "TS TH 9C KS 7H TC "
SECOND_WINS = "TS TH 9C 7S KH TC "


def test_everyone_is_seated_with_equal_stacks_and_the_betting_timer_runs_at_once():
    game = ContestGame(players=3)
    assert (game.stacks, game.frame["host"]) == ([1000] * 3, None)
    assert game.frame["tournament"] == {"code": "CUP", "rounds": 3, "played": 0}
    assert game.frame["deadline"] == game.now + 3000 + 15_000
    assert [movement.kind for movement in game.records[0].movements] == ["buy_in"] * 3
    game.wake(game.records[-1].checkpoint)
    assert (game.stacks, game.records[-1].movements) == ([1000] * 3, [])


def test_a_bet_is_sealed_until_the_deal_except_to_its_owner():
    game = ContestGame(FIRST_WINS).bet(300)
    assert [(seat["sealed"], seat["bet"], seat["stack"]) for seat in game.frame["seats"]] == [
        (True, 0, 1000),
        (False, 0, 1000),
    ]
    assert view.sealed_bets(game.table) == {
        "p0": {"type": "sealed_bet", "version": game.table.version, "seat": 0, "amount": 300}
    }
    game.bet(0, 200)
    assert [(seat["sealed"], seat["bet"], seat["stack"]) for seat in game.frame["seats"]] == [
        (False, 300, 700),
        (False, 200, 800),
    ]
    assert [bet["amount"] for bet in game.events("deal")[0]["bets"]] == [300, 200]
    assert view.sealed_bets(game.table) == {}


@pytest.mark.parametrize("amount", [101, 550, 1000])
def test_until_the_deal_no_frame_record_or_bot_depends_on_a_sealed_amount(amount):
    def all_but_the_owner_get(sealed):
        game = ContestGame(players=4, bots=1, rounds=3).bet(sealed)
        game.connect("p0", "watcher")
        game.bet(0, 400)
        bot_bet = autoplay.bot_wager(game.table, game.table.seat(3))
        game.do(bot_bet, "p3")
        game.sync(1, paused_by="host")
        game.sync(2)
        game.do(commands.ClearBet(0, 1), "p0")
        game.bet(sealed)
        game.wait(5)
        assert game.frame["phase"] == "betting"
        return json.encode([game.frames, game.records, bot_bet, view.sealed_bets(game.table)["p1"]])

    assert all_but_the_owner_get(amount) == all_but_the_owner_get(100)


def test_a_missed_bet_is_the_minimum_and_the_table_stops_waiting_until_the_seat_plays_again():
    game = ContestGame(FIRST_WINS * 4, rounds=5).bet(300)
    game.wait_for_deadline()
    assert [(seat["bet"], seat["away"]) for seat in game.frame["seats"]] == [(300, False), (100, True)]
    game.play_seat(0, "stand")
    assert (game.nets, game.events("decision")[-1]["by"]) == ([300, -100], "timeout")

    game.bet(200)
    assert game.asked == [0, 1]
    game.play_seat(1, "stand").play_seat(0, "stand").bet(200)
    assert (game.frame["phase"], game.seat(1)["away"]) == ("betting", False)


def test_a_missed_decision_stands():
    game = ContestGame(FIRST_WINS).bet(100, 100).play_seat(1, "stand")
    game.wait_for_deadline()
    assert (game.hands, game.seat(0)["away"]) == (["20 total", "17 total"], True)


@pytest.mark.parametrize("seed", range(10))
def test_a_table_at_which_nobody_ever_answers_plays_to_its_end_and_closes(seed):
    game = ContestGame(players=7, rounds=5, seed=seed, insurance=True)
    started = game.now
    while not game.frame["closed"]:
        game.wait_for_deadline()
    assert [len(each.stacks_tenths) for each in game.table.setup.contest.lineup] == [5] * 7
    assert game.now - started < 18_000 + 5 * 11_000
    assert game.result["round"] == 5


def test_the_last_round_goes_by_the_stacks_before_its_bets_and_is_replayed_so():
    first = "TS TH TD 9C 7S KH 7D TC "
    last = "2S 3H 4D 9C 5S 5H 5D TC  8H 9S TD"
    game = ContestGame(first + last, players=3, rounds=2).bet(100, 100, 100)
    assert (game.frame["turns"], game.asked) == ("together", [0, 1, 2])
    game.play("stand stand stand").bet(100, 1000, 500)
    assert (game.frame["turns"], game.frame["order"]) == ("in_order", (1, 0, 2))
    for seat in (1, 0, 2):
        assert game.asked == [seat]
        game.play_seat(seat, "hit stand")
    assert game.hands == ["16 total", "16 total", "19 total"]

    record = next(record.round for record in reversed(game.records) if record.round)
    drawn = [(step.decision.seat, step.events[1].hand.cards[-1]) for step in list(replay.steps(record))[1::2]]
    assert drawn == [(1, "8H"), (0, "9S"), (2, "TD")]


def test_a_seat_that_cannot_cover_the_minimum_is_out_and_is_not_waited_for():
    game = (
        ContestGame("TS TH TD 9C 7S KH KD TC " + FIRST_WINS, players=3)
        .bet(950, 100, 100)
        .play("stand stand stand")
    )
    assert [seat["out"] for seat in game.frame["seats"]] == [True, False, False]
    assert game.refusal(commands.Bet(0, 2, 100)) == "not_enough_chips"
    game.bet(0, 100, 100).play("stand stand")
    assert [each.stacks_tenths for each in game.table.setup.contest.lineup] == [
        (500,),
        (11_000, 12_000),
        (11_000, 10_000),
    ]


def test_the_table_ends_early_when_one_seat_is_left_and_its_last_frame_keeps_the_result():
    game = ContestGame(SECOND_WINS).bet(1000, 100).play("stand stand")
    assert (game.frame["rounds_left"], game.frame["deadline"]) == (0, None)
    assert game.refusal(commands.Bet(1, 2, 100), "p1") == "stale"
    game.wait_for_deadline()
    assert (game.frame["closed"], game.nets, game.frame["voided"]) == (True, [-1000, 100], None)


@pytest.mark.parametrize(
    "command",
    [
        commands.Sit("omar"),
        commands.Watch("omar", queue=True),
        commands.TopUp(0),
        commands.SitOut(0),
        commands.Leave(0),
        commands.SetAutoplay(0, True),
        commands.SetProfile(0, "omar"),
        commands.CallClock(1),
        commands.SetRules(rules={"decks": 2}),
        commands.DealNow(1),
        commands.AddBot(),
        commands.Pause(),
        commands.Close(),
        commands.AdjustStack(1, 10, "a gift"),
    ],
    ids=lambda command: type(command).__name__,
)
def test_what_a_free_table_allows_is_refused(command):
    game = ContestGame()
    assert game.refusal(command, "p0") == "not_allowed"
    assert game.refusal(command, OPERATOR) in ("not_allowed", "not_your_seat")


def test_there_are_no_hints_or_top_ups_and_nobody_becomes_host_or_loses_a_seat():
    game = ContestGame(FIRST_WINS * 2, turn_seconds=300).bet(100, 100).play("stand stand")
    assert not game.seat(1)["can_top_up"]
    game.bet(100, 100)
    with pytest.raises(Refusal, match="no hints"):
        legality.hint_situation(game.table, "p0", 0, game.seat(0)["prompt"])
    game.connect("p0")
    game.sync(1, paused_by="host")
    assert deadlines.next_deadline_ms(game.table, IDLE_MS) is None
    game.wait(30 * 24 * 3600)
    assert (game.frame["host"], len(game.frame["seats"]), game.table.resting) == (None, 2, False)


def test_the_organisers_decisions_apply_once_and_an_older_one_is_ignored():
    game = ContestGame("TS TH TD 9C KS 7H KD TC", players=3).bet(100, 100, 100)
    game.sync(5, removed=["p0"], paused_by="operator", p1="phone")
    game.sync(4)
    assert (game.frame["paused_by"], game.seat(1)["player"]) == ("operator", "phone")
    game.sync(6, removed=["p0"])
    game.play("stand stand")
    assert (game.nets, game.seat(0)) == ([100, -100, 100], None)

    game.do(commands.Bet(1, 2, 500), "phone")
    game.sync(7, removed=["p0"], cancelled=True)
    assert game.frame["closed"]
    assert [movement.amount_tenths for movement in game.records[-1].movements] == [-9000, -11_000]


def test_a_lost_or_voided_round_is_played_again():
    game = ContestGame(FIRST_WINS).bet(100, 100).play("stand stand").bet(500, 500)
    game.wake(game.records[-1].checkpoint)
    assert (game.stacks, game.frame["rounds_left"], game.frame["voided"]["reason"]) == (
        [1100, 900],
        2,
        "recovered",
    )
    game.bet(100)
    game.do(commands.VoidRound(game.table.round), OPERATOR)
    assert (game.frame["rounds_left"], game.frame["tournament"]["played"]) == (2, 1)


def bot_bet(own, rivals, rounds_left, good_places=1):
    game = ContestGame(
        players=1 + len(rivals), bots=1, rounds=rounds_left, good_places=good_places, max_bet=5000
    )
    for seat, stack in zip(game.table.seats, [*rivals, own], strict=True):
        seat.stack_tenths = stack * 10
    return autoplay.bot_wager(game.table, game.table.seats[-1]).amount


def test_a_bot_bets_by_its_position():
    assert 300 <= bot_bet(10_000, [20_000], rounds_left=10) <= 1000
    assert 2000 < bot_bet(10_000, [12_000, 9000], rounds_left=3) <= 3000
    assert 4000 < bot_bet(10_000, [12_000, 9000], rounds_left=1) <= 5000
    assert bot_bet(10_000, [8500, 8000], rounds_left=1) == 1400
    assert bot_bet(10_000, [12_000, 9000], rounds_left=1, good_places=2) == 900
    assert bot_bet(10_000, [9950], rounds_left=1) == 100
    assert bot_bet(250, [9000], rounds_left=1) == 250
