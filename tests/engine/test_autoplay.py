import pytest

from tables.engine import autoplay
from tables.engine.commands import (
    OPERATOR,
    AddBot,
    AutoAct,
    Bet,
    ClearBet,
    LastRounds,
    Leave,
    SetAutoplay,
    Sit,
    SitIn,
    SitOut,
    TopUp,
)
from tests.engine.game import Game


def table_with_a_bot(cards="", **options):
    game = Game(cards, seats=2, **options)
    game.do(AddBot())
    return game


def due(game, seconds=10):
    return [seat.number for seat in autoplay.due_seats(game.table, game.now + seconds * 1000)]


def let_the_bot_bet(game):
    bot = game.table.seat(1)
    game.do(autoplay.bot_wager(game.table, bot), bot.player)


def test_a_bot_leaves_the_first_bet_to_a_person():
    game = table_with_a_bot()
    assert due(game) == []
    assert due(game.bet(10)) == [1]


def table_where_a_bot_has_followed(*bets):
    game = Game(players=3)
    game.do(AddBot())
    bot = game.bet(*bets).table.seat(3)
    game.do(autoplay.bot_wager(game.table, bot), bot.player)
    return game


@pytest.mark.parametrize("withdrawal", [ClearBet(0, 1), SitOut(0), Leave(0)])
def test_a_bots_bet_does_not_keep_the_timer_running_once_no_person_has_one(withdrawal):
    game = table_where_a_bot_has_followed(10)
    game.do(withdrawal)
    assert (game.frame["deadline"], game.seat(3)["stack"], due(game)) == (None, 1_000_000, [])


def test_a_bots_bet_stays_while_some_person_has_one():
    game = table_where_a_bot_has_followed(10, 10)
    deadline = game.frame["deadline"]
    game.do(ClearBet(0, 1))
    assert (game.frame["deadline"], game.seat(3)["bet"]) == (deadline, 10_000)


def test_bots_play_for_a_watcher_but_rest_when_nobody_is_connected():
    game = table_with_a_bot()
    game.do(SitOut(0))
    assert (due(game, seconds=1), due(game)) == ([], [1])
    game.connect()
    assert due(game) == []


def test_a_broke_bot_tops_up():
    game = table_with_a_bot("KC KH TD QC 7H 9D", min_bet=100, starting_stack=100)
    assert autoplay.bot_wager(game.table, game.table.seat(1)) == Bet(1, 1, 100)
    let_the_bot_bet(game.bet(100))
    game.play("stand stand")
    assert autoplay.bot_wager(game.table, game.table.seat(1)) == TopUp(1)


def test_a_bot_gives_up_its_seat_at_once_between_rounds():
    game = table_with_a_bot()
    assert game.do(Sit("friend"), "p1") == {"seat": 1}
    assert (game.seat(1)["name"], game.seat(1)["bot"]) == ("friend", False)


def test_a_bot_in_a_hand_gives_up_its_seat_after_it():
    game = table_with_a_bot("KC KH TD QC 7H 9D")
    let_the_bot_bet(game.bet(10))
    assert game.do(Sit("friend"), "p1") == {"seat": 1, "waiting": True}
    assert game.refusal(Sit("another"), "p2") == "table_full"
    game.do(Leave(1), "p1")
    game.do(Sit("another"), "p2")
    assert game.play("stand stand").seat(1)["name"] == "another"


def test_the_strategy_plays_only_after_a_timeout_and_never_adds_to_the_stake():
    game = Game("6C TD 5C 9D 9C")
    game.do(SetAutoplay(0, enabled=True))
    prompt = game.bet(10).seat()["prompt"]
    assert game.refusal(AutoAct(0, prompt, "hit"), OPERATOR) == "not_allowed"
    game.wait_for_deadline()
    assert autoplay.situation(game.table, game.table.seat(0)).actions == ("hit", "stand", "surrender")
    assert game.refusal(AutoAct(0, prompt, "double"), OPERATOR) == "not_allowed"
    game.do(AutoAct(0, prompt, "hit"), OPERATOR)
    assert (game.seat()["away"], due(game)) == (True, [0])


def play_by_themselves(game, rounds):
    for _ in range(rounds):
        assert due(game) == [1]
        let_the_bot_bet(game)
        while (bot := game.table.seat(1)).prompt:
            game.do(game.act(1, "decline" if game.table.phase == "insurance" else "stand"), bot.player)


def test_bots_rest_when_no_person_has_bet_for_a_while_and_play_again_when_one_does():
    game = table_with_a_bot()
    game.do(SitOut(0))
    play_by_themselves(game, autoplay.ROUNDS_BEFORE_BOTS_REST)
    assert (due(game), game.frame["bots_rest"]) == ([], True)
    game.do(SitIn(0))
    assert (due(game.bet(10)), game.frame["bots_rest"]) == ([1], False)


def test_resting_bots_play_on_to_an_ending_that_has_been_called():
    game = table_with_a_bot()
    game.do(SitOut(0))
    play_by_themselves(game, autoplay.ROUNDS_BEFORE_BOTS_REST)
    game.do(LastRounds(3))
    play_by_themselves(game, 3)
    assert game.frame["rounds_left"] == 0
