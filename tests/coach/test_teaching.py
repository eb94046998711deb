"""The chart's move, the reasons, and the puzzles."""

import random
from itertools import islice

import pytest

from harness.coach_benchmark import decisions
from tables import coach, reasons
from tables.coach import puzzles
from tables.coach.chart import UP_CARDS
from tables.engine.cards import DECK, RANKS, VALUES, total
from tables.engine.hand_actions import first_decision
from tests.coach.brute_force import BruteForce, plus
from tests.coach.situations import cards, rules_of, situation

CASINO = rules_of("casino")


@pytest.mark.parametrize("preset", ["house", "casino", "european"])
def test_the_charts_move_is_the_one_that_the_printed_chart_has(preset):
    rules = rules_of(preset)
    strategy = coach.analyse(rules)
    for hand in islice(decisions(rules), 600):
        if hand.is_about_insurance:
            continue
        points, soft = total(hand.hand)
        rows = {row.label: row for row in (strategy.soft if soft else strategy.hard)}
        for longer in strategy.charlie:
            if longer.cards == len(hand.hand):
                rows |= {row.label: row for row in (longer.soft if soft else longer.hard)}
        row = rows.get(str(points))
        if "split" in hand.actions:
            row = strategy.pairs[UP_CARDS.index(VALUES[hand.hand[0]])]
        if row:
            cell = row.cells[UP_CARDS.index(VALUES[hand.up_card])]
            assert coach.chart_move(hand) == (cell.best if cell.best in hand.actions else cell.fallback), hand


def test_a_hint_says_what_changed_the_charts_answer():
    def cause(hand, up, others="", earlier=""):
        found = coach.explain(situation(CASINO, hand, up, others=others), cards(earlier))
        return found.chart, found.advice.best, found.changed_by

    assert cause("T 6", "K") == ("hit", "hit", None)
    assert cause("7 4 5", "K") == ("hit", "stand", "own_cards")
    assert cause("T 6", "K", others="5 5 4 4") == ("hit", "stand", "table_cards")
    assert cause("T 6", "K", earlier="5 5 4 4") == ("hit", "stand", "shoe")


def test_neither_the_charts_move_nor_the_counts_is_a_mistake():
    crowded, alone = situation(CASINO, "T 6", "K", others="5 5 4 4"), situation(CASINO, "T 6", "K")
    assert [coach.defence_of(move, crowded) for move in ("stand", "hit")] == ["best", "chart"]
    assert coach.defence_of("stand", alone, cards("5 5 4 4")) == "count"
    assert coach.defence_of("stand", alone, cards("K K")) is None


@pytest.mark.parametrize(
    ("preset", "hand", "up"), [("casino", "T 3", "6"), ("house", "9 7", "A"), ("house", "A 7", "T")]
)
def test_the_chances_are_those_of_the_brute_force(preset, hand, up):
    asked = situation(rules_of(preset), hand, up, others="5 K")
    brute, chances = BruteForce(asked), coach.explain(asked).chances

    def dealer_ends(shoe, counts):
        return sum(
            chance * share
            for hole, chance, rest in brute.holes(shoe)
            for end, share in brute.dealer(plus((brute.up,), hole), rest).items()
            if counts(end)
        )

    busts = sum(chance for value, chance, _ in brute.player_cards(brute.shoe) if sum(brute.hand) + value > 21)
    assert chances.dealer_busts == pytest.approx(dealer_ends(brute.shoe, lambda end: end == 0))
    assert chances.standing_wins == pytest.approx(
        dealer_ends(brute.shoe, lambda end: end < total(asked.hand).points)
    )
    assert chances.next_card_busts == pytest.approx(busts)
    assert 2 * (chances.one_card_wins - chances.one_card_loses) == pytest.approx(brute.values()["double"])


@pytest.mark.parametrize(
    ("preset", "hand", "up", "actions", "sentence"),
    [
        ("casino", "T 3", "6", "hit stand", "The dealer’s 6 busts 42% of the time, so don’t risk your 13."),
        (
            "casino",
            "T K",
            "6",
            "hit stand",
            "Your 20 wins 80% of the time, and a card would bust it 92% of the time.",
        ),
        (
            "casino",
            "T 7",
            "9",
            "hit stand",
            "Your 17 wins only 23% of the time, but a card would bust it 69%",
        ),
        ("casino", "T 5", "A", "hit stand", "Your 15 wins only 17% of the time against the dealer’s ace"),
        ("casino", "A 7", "9", "hit stand", "No card can bust your soft 18"),
        ("casino", "T 6", "K", "hit stand surrender", "Played on, your 16 loses 53.5% of its bet"),
        ("casino", "8 8", "K", "hit stand split", "Two hands that start with 8 lose less"),
        ("casino", "9 8", "A", "insure decline", "The dealer has blackjack 31.1% of the time"),
        (
            "house",
            "2 3 4 5",
            "5",
            "hit stand",
            "A fifth card makes a Charlie, and it is safe 49% of the time.",
        ),
    ],
)
def test_the_reason(preset, hand, up, actions, sentence):
    asked = situation(rules_of(preset), hand, up, actions)
    assert reasons.why(asked, coach.explain(asked)).startswith(sentence)


def test_the_count_is_hi_lo():
    assert coach.count_of(DECK, 2) == (0, 0, 52)
    assert coach.count_of(cards("2 6 7 9 K A 3 5 4"), 1) == (3, 3 * 52 / 43, 43)


def test_puzzles_are_varied_have_one_answer_and_follow_from_the_seed():
    examples, chance = coach.analyse(CASINO).examples, random.Random(0)
    days = [puzzles.choose(CASINO, examples, chance.randbytes(8)) for _ in range(20)]
    assert puzzles.choose(CASINO, examples, random.Random(0).randbytes(8)) == days[0] != days[1]
    for ten in days:
        assert len({tuple(sorted(RANKS.index(card[0]) for card in each.hand)) for each in ten}) == 10
        assert len({each.explanation.advice.best for each in ten}) >= 3
        for each in ten:
            asked = first_decision(CASINO, each.hand, each.up_card)
            assert [move for move in asked.actions if coach.defence_of(move, asked)] == [
                each.explanation.advice.best
            ]
