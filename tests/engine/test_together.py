"""Everyone plays at once."""

import pytest

from tables.engine import autoplay, commands, legality, replay
from tables.engine.rules import matching_preset
from tests.engine.game import Game
from tests.history.evenings import play_at_random

DEAL = "2C 8S AH  TD  3C 8H KH  7D"  # 5, a pair of eights and a blackjack, against 17


def together(cards=DEAL, players=3, **options):
    return Game(cards, players=players, turns="together", **options)


def questions(game):
    return [(seat["prompt"], seat["deadline"], seat["actions"]) for seat in game.frame["seats"]]


def test_every_unfinished_hand_is_asked_at_once_and_one_answer_changes_no_other_question():
    game = together(f"{DEAL}  3S TS  9C").bet(10, 10, 10)
    first, second, third = questions(game)
    assert None not in (*first, *second)
    assert third == (None, None, ())
    game.wait(5)
    game.play_seat(1, "split")
    assert questions(game)[0] == first
    assert game.seat(1)["deadline"] > second[1]
    game.play_seat(1, "stand")
    assert (game.seat(1)["hand"], questions(game)[0]) == (1, first)


def test_cards_leave_the_shoe_in_the_order_of_the_decisions_and_the_dealer_plays_last():
    game = together(f"{DEAL}  4S 9C 5S").bet(10, 10, 10)
    game.play_seat(1, "hit").play_seat(0, "hit").play_seat(1, "stand")
    assert game.frame["phase"] == "playing"
    game.play_seat(0, "hit stand")
    assert game.hands == ["19 total", "20 total", "21 blackjack"]
    assert game.result["cards"][8:] == ["4S", "9C", "5S"]
    assert [decision.seat for decision in game.records[-1].round.decisions] == [1, 0, 1, 0, 0]


def test_nobody_is_asked_to_play_until_everyone_has_answered_about_insurance():
    game = together("2C 8S  9D  3C 8H  AD", players=2, insurance=True).bet(10, 10).play_seat(1, "insure")
    assert [seat["actions"] for seat in game.frame["seats"]] == [("insure", "decline"), ()]
    game.play_seat(0, "decline")
    assert all("hit" in seat["actions"] for seat in game.frame["seats"])


def test_a_timeout_or_a_departure_ends_only_that_seats_turn():
    game = together(f"{DEAL}  4S").bet(10, 10, 10)
    game.wait(10)
    game.play_seat(0, "hit").wait_for_deadline()
    assert [seat["timed_out"] for seat in game.frame["seats"]] == [None, "decision", None]
    game.do(commands.Leave(0))
    assert game.nets == [-10, -10, 15]


def test_a_hint_and_a_grade_use_the_cards_that_were_face_up_when_the_prompt_opened():
    game = together(f"{DEAL}  4S 9C").bet(10, 10, 10)

    def hint():
        return legality.hint_situation(game.table, "p0", 0, game.seat(0)["prompt"])

    before = hint()
    game.play_seat(1, "hit")
    assert hint() == before
    assert sorted(before.other_cards) == ["8H", "8S", "AH", "KH"]
    game.play_seat(0, "hit")
    after = hint()
    assert "4S" in after.other_cards
    game.play_seat(1, "stand").play_seat(0, "stand")
    graded = [
        step.situation
        for step in replay.steps(game.records[-1].round)
        if step.decision and step.decision.seat == 0
    ]
    assert graded == [before, after]


@pytest.mark.parametrize("preset", ["house", "casino"])
def test_any_round_replays_to_the_same_cards(preset):
    game = play_at_random(together("", players=7, preset=preset), 15)
    for record in (record.round for record in game.records if record.round):
        last = {}
        for event in (event for step in replay.steps(record) for event in step.events):
            if hasattr(event, "hand") and hasattr(event, "seat"):
                last[event.seat] = list(event.hand.cards)
        assert all(last[seat.seat] in [hand.cards for hand in seat.hands] for seat in record.result.seats)


def test_a_friends_move_does_not_delay_a_bot():
    game = together("2C 8S  TD  3C 8H  7D  4S", players=1)
    game.do(commands.AddBot())
    game.do(commands.Bet(1, 1, 10), game.seat(1)["player"])
    due_ms = autoplay.due_ms(game.bet(10).table, game.table.seat(1))
    game.now = due_ms - 1
    assert autoplay.due_ms(game.play_seat(0, "hit").table, game.table.seat(1)) == due_ms


def test_a_second_name_on_a_screen_has_time_to_wait_for_the_first():
    game = together("2C 8S  TD  3C 8H  7D", players=1, turn_seconds=15)
    game.do(commands.Sit("mina"))
    game.do(commands.Bet(1, 1, 10))
    game.bet(10)
    assert game.seat(1)["deadline"] - game.seat(0)["deadline"] == 15_000


def test_a_second_name_has_that_time_for_insurance_when_turns_are_in_order():
    game = Game("2C 8S  TD  3C 8H  AD", insurance=True, turn_seconds=15)
    game.do(commands.Sit("mina"))
    game.do(commands.Bet(1, 1, 10))
    game.bet(10)
    assert game.frame["phase"] == "insurance"
    assert game.seat(1)["deadline"] - game.seat(0)["deadline"] == 15_000


def test_the_option_changes_without_returning_bets_or_leaving_the_preset():
    game = Game(players=2).bet(10)
    game.do(commands.SetRules(rules={"turns": "together"}))
    assert (game.seat(0)["bet"], game.frame["round"], matching_preset(game.table.rules)) == (10, 1, "house")
