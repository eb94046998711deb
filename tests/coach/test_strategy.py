import pickle
from collections import Counter
from itertools import combinations

import pytest

from tables.coach import Cell, analyse, deal_value, game_key
from tables.coach.strategy import _analyse
from tables.engine.cards import DECK, ONE_EYED_JACKS
from tests.coach.situations import rules_of

LETTERS = {"hit": "H", "stand": "S", "double": "D", "split": "P", "surrender": "R", None: ""}


def drawn(rows):
    return {
        row.label: " ".join(LETTERS[cell.best] + LETTERS[cell.fallback].lower() for cell in row.cells)
        for row in rows
    }


def test_the_casino_chart_is_the_familiar_basic_strategy():
    strategy = analyse(rules_of("casino"))
    hard, soft, pairs = drawn(strategy.hard), drawn(strategy.soft), drawn(strategy.pairs)
    assert strategy.up_cards == ("2", "3", "4", "5", "6", "7", "8", "9", "10", "A")
    assert (list(hard), list(soft)) == ([str(n) for n in range(4, 21)], [str(n) for n in range(12, 21)])
    assert hard["9"] == "H Dh Dh Dh Dh H H H H H"
    assert hard["11"] == "Dh Dh Dh Dh Dh Dh Dh Dh Dh H"
    assert hard["12"] == "H H S S S H H H H H"
    assert hard["16"] == "S S S S S H H Rh Rh Rh"
    assert soft["18"] == "S Ds Ds Ds Ds S S H H H"
    assert pairs["4"] == "H H H P P H H H H H"
    assert pairs["9"] == "P P P P P S P P S S"
    assert pairs["10"] == "S S S S S S S S S S"
    assert pairs["A"] == "P P P P P P P P P P"
    assert strategy.charlie == ()


def test_a_pair_that_cannot_surrender_falls_back_on_splitting():
    strategy = analyse(rules_of("casino", dealer_hits_soft_17=True))
    assert drawn(strategy.pairs)["8"] == "P P P P P P P P P Rp"


def test_the_simple_chart_only_hits_and_stands():
    strategy = analyse(rules_of("simple"))
    assert strategy.pairs == ()
    assert {cell for row in strategy.hard + strategy.soft for cell in row.cells} == {
        Cell("hit"),
        Cell("stand"),
    }


def test_charlie_charts_mark_what_changes():
    three, four, five = analyse(rules_of()).charlie
    assert (three.cards, four.cards, five.cards) == (3, 4, 5)
    assert drawn(four.soft)["21"] == "H H H H H H H H H H"
    assert "20" not in drawn(four.hard)
    fourteen = next(row for row in five.hard if row.label == "14")
    assert fourteen.cells == (Cell("stand"),) * 5 + (Cell("stand", changed=True),) * 5


def kind(card):
    """One card for all that play alike: only a one-eyed jack's suit matters."""
    return "JS" if card in ONE_EYED_JACKS else card[0] + "C"


@pytest.mark.parametrize(
    "rules",
    [
        rules_of(one_eyed_jack_pays="3:1", blackjack_pays="6:5"),
        rules_of(split_by="rank", five_card_charlie_pays="3:1", six_card_charlie_pays="3:1"),
    ],
)
def test_the_edge_is_the_mean_worth_of_every_deal(rules):
    deals = Counter(
        (tuple(sorted(map(kind, hand))), kind(up))
        for up in DECK
        for hand in combinations([card for card in DECK if card != up], 2)
    )
    worth = sum(count * deal_value(rules, hand, up, ()) for (hand, up), count in deals.items())
    assert analyse(rules).player_edge == pytest.approx(worth / deals.total(), abs=1e-10)


def test_a_strategy_crosses_a_process_boundary():
    strategy = analyse(rules_of())
    assert pickle.loads(pickle.dumps(strategy)) == strategy


def test_options_left_out_of_the_key_change_nothing():
    rules = rules_of(
        "simple",
        min_bet=5,
        seats=2,
        turn_seconds=0,
        penetration=50,
        insurance=True,
        split_by="rank",
        split_aces_one_card=True,
        five_card_charlie_pays="3:1",
        one_eyed_jack_pays="3:1",
    )
    assert game_key(rules) == game_key(rules_of("simple"))
    assert _analyse(rules) == analyse(rules)


@pytest.mark.parametrize(
    "options",
    [
        {"decks": 2},
        {"dealer_hits_soft_17": False},
        {"blackjack_pays": "6:5"},
        {"double": False},
        {"double_after_split": False},
        {"max_hands": 2},
        {"split_aces_one_card": True},
        {"surrender": False},
        {"charlie": False},
        {"dealer_charlie_busts": False},
        {"five_card_charlie_pays": "2:1"},
        {"six_card_charlie_pays": "2:1"},
        {"one_eyed_jack_pays": "2:1"},
    ],
    ids=lambda options: next(iter(options)),
)
def test_each_rule_of_play_moves_the_edge(options):
    assert abs(analyse(rules_of(**options)).player_edge - analyse(rules_of()).player_edge) > 1e-6
