import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.db import connection

from tables import coach
from tables.engine import commands
from tables.history import gradebook, grading, scores
from tables.models import Round, RoundGrade, Scorecard
from tests.engine.game import Game
from tests.history.evenings import grade, perfectly, play_at_random, play_round, record


def score_of(game):
    settled = next(each.round for each in reversed(game.records) if each.round)
    graded = grading.grade(settled)
    return graded.values, *graded.scores.values()


def totals(table):
    cards = Scorecard.objects.filter(standing__table=table).order_by("standing__number")
    return [[getattr(card, field) for field in gradebook.SCORECARD_FIELDS] for card in cards]


def test_a_mistake_costs_the_same_however_the_cards_fall():
    _, busted = score_of(Game("TS 9C TH 7D 5C").bet(100).play("hit"))
    values, saved = score_of(Game("TS 9C TH 7D AC 2D").bet(100).play("hit"))

    assert busted.given_up_tenths == saved.given_up_tenths == (values[0]["stand"] - values[0]["hit"]) * 1000
    assert (saved.decisions, saved.best_decisions) == (1, 0)
    assert saved.draw_luck_tenths - busted.draw_luck_tenths == pytest.approx(2000)


def test_a_dealt_blackjack_is_luck_and_no_decision():
    _, score = score_of(Game("AS 9C KH 7D").bet(100))

    assert (score.decisions, score.given_up_tenths) == (0, 0)
    assert score.deal_luck_tenths > 1400
    assert score.draw_luck_tenths == pytest.approx(0)


def test_a_stand_by_the_timer_is_neither_a_mistake_nor_bad_luck():
    timed_out = Game("2S TC 3H 9D").bet(100)
    timed_out.wait_for_deadline()
    _, forced = score_of(timed_out)
    _, chosen = score_of(Game("2S TC 3H 9D").bet(100).play("stand"))

    assert (forced.decisions, forced.given_up_tenths, forced.worst_mistake_tenths) == (0, 0, 0)
    assert forced.forced_cost_tenths == chosen.given_up_tenths > 0
    assert forced.draw_luck_tenths == chosen.draw_luck_tenths


def test_the_hidden_card_changes_no_grade():
    low, _ = score_of(Game("TS 2C 6H TD 9S").bet(100).play("stand"))
    high, _ = score_of(Game("TS 9C 6H TD").bet(100).play("stand"))
    assert low == high


def test_insurance_is_graded_as_a_decision_of_its_own():
    values, score = score_of(Game("TS 9C TH AD", preset="casino").bet(100).play("insure stand"))

    tens_unseen, unseen = 6 * 16 - 2, 6 * 52 - 3
    assert (score.decisions, score.best_decisions, len(values)) == (2, 1, 2)
    assert score.given_up_tenths == pytest.approx(500 * (1 - 3 * tens_unseen / unseen))


@pytest.mark.django_db
@pytest.mark.parametrize("preset", ["house", "casino"])
def test_luck_is_the_result_minus_what_the_bets_and_decisions_were_worth(preset):
    table = record(play_at_random(Game(preset=preset, players=3), 25))
    grade(table)

    edge = coach.analyse(table.rules).player_edge
    seats = [seat for row in table.rounds.all() for seat in row.record.result.seats]
    for performance in scores.performances_at(table):
        bets = sum(seat.bet_tenths for seat in seats if seat.standing == performance.standing.number)
        worth = edge * bets - performance.card.given_up_tenths
        assert performance.luck_tenths == pytest.approx(performance.standing.net_tenths - worth)
        assert performance.card.hands == performance.hands
        assert 0 < performance.accuracy < 1


@pytest.mark.django_db
def test_perfect_play_gives_up_nothing():
    game = Game(players=2)
    for _ in range(20):
        play_round(game, [10, 10], perfectly)
    table = record(game)
    grade(table)

    assert [
        (performance.accuracy, performance.card.given_up_tenths)
        for performance in scores.performances_at(table)
    ] == [(1, 0)] * 2


@pytest.mark.django_db
def test_rounds_graded_out_of_order_add_up_the_same():
    in_order, shuffled = (record(play_at_random(Game(players=3), 12)) for _ in range(2))
    grade(in_order)
    grade(shuffled, 7, 7)
    grade(shuffled, 9)
    grade(shuffled)

    for expected, found in zip(totals(in_order), totals(shuffled), strict=True):
        assert found[:-1] == pytest.approx(expected[:-1])
        assert found[-1] == expected[-1]


@pytest.mark.django_db(transaction=True)
def test_workers_grading_the_same_rounds_count_them_once():
    table = record(play_at_random(Game(players=3), 12))
    rounds = gradebook.ungraded(table.pk, 0, None, 12)
    grades = grading.grade_all([row.record_json for row in rounds])

    def enter(start):
        gradebook.enter(table.pk, rounds[start:], grades[start:])
        connection.close()

    with ThreadPoolExecutor(4) as workers:
        list(workers.map(enter, [6, 0, 3, 0]))

    assert RoundGrade.objects.count() == 12
    assert all(performance.card.hands == performance.hands for performance in scores.performances_at(table))


@pytest.mark.django_db
def test_a_round_that_cannot_be_graded_holds_up_no_other():
    table = record(play_at_random(Game(), 3))
    Round.objects.filter(number=2).update(record_json="{}")
    grade(table)

    assert [each.values is None for each in RoundGrade.objects.order_by("pk")] == [False, True, False]
    assert scores.catch_up_tables(scores.performances_at(table)) is None


@pytest.mark.django_db
def test_a_table_deleted_while_its_rounds_were_being_graded_is_let_go():
    table = record(play_at_random(Game(), 3))
    table_id, rounds = table.pk, gradebook.ungraded(table.pk, 0, None, 3)
    table.delete()
    gradebook.enter(table_id, rounds, grading.grade_all([row.record_json for row in rounds]))

    assert not RoundGrade.objects.exists()


@pytest.mark.django_db
def test_each_round_is_graded_by_the_rules_it_was_played_under():
    game = Game("AS 9C KH 7D AS 9C KH 7D").bet(100)
    game.do(commands.SetRules(rules={"blackjack_pays": "1:1"}))
    table = record(game.bet(100))
    grade(table)

    [performance] = scores.performances_at(table)
    assert performance.standing.net_tenths == 2500
    assert performance.card.draw_luck_tenths == pytest.approx(0)


def test_grading_imports_without_django():
    check = "import sys, tables.history.grading; sys.exit('django' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], cwd=Path(__file__).parents[2], check=True)
