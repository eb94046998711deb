"""Every hand that the dealer can finish with, and its chance."""

from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np

from tables.coach.notation import CARD_VALUES, CardValues, Floats, Ints
from tables.coach.unseen import Unseen
from tables.engine.hands import DealerRules, HandSummary
from tables.engine.payouts import Score
from tables.engine.rules import Rules

_BUST = Score("bust", 22)  # stands for every bust, since the points of a bust decide nothing
_BLACKJACK = Score("blackjack", 21)
FINAL_SCORES = (_BUST, *(Score("total", points) for points in range(17, 22)), _BLACKJACK)
BUST_INDEX, BLACKJACK_INDEX = FINAL_SCORES.index(_BUST), FINAL_SCORES.index(_BLACKJACK)


class FinalHands(NamedTuple):
    """One entry for each set of cards that the dealer can add to the up card, sorted by score.

    With a hole card, blackjacks are left out, because the round ends at the peek if the dealer has one.
    """

    cards: Ints  # [value, final hand]: how many cards of that value the dealer takes, the hole card included
    scores: Ints  # indexes in `FINAL_SCORES`
    weights: Floats


def possible_final_hands(rules: Rules, up: int, unseen: Unseen) -> FinalHands:
    """The final hands that can be dealt from `unseen`. Each one's weight is its chance."""
    cards, scores, orders = _all_final_hands(up, DealerRules.of(rules))
    sizes = cards.sum(axis=0)
    ways = orders.copy()
    for available, taken in zip(unseen, cards, strict=True):
        ways *= _ways_to_deal(available, taken)
    possible = (ways > 0) & (scores != BLACKJACK_INDEX) if rules.hole_card else ways > 0
    chances = ways[possible] / _ways_to_deal(sum(unseen), sizes[possible])
    return FinalHands(cards[:, possible], scores[possible], chances)


def _ways_to_deal(available: int, taken: Ints) -> Floats:
    """For each entry of `taken`, the ways to deal that many cards in order out of `available` cards."""
    factors = np.maximum(available - np.arange(taken.max(), dtype=np.float64), 0)
    return np.concatenate(([1.0], factors.cumprod()))[taken]


@cache  # There are only ten up cards, and a few different `DealerRules`.
def _all_final_hands(up: int, dealer: DealerRules) -> FinalHands:
    """The final hands if no value ever ran out. Each weight is the number of orders its cards can come in."""
    finished: dict[tuple[int, CardValues], int] = {}
    drawing: dict[CardValues, int] = {(): 1}
    while drawing:
        grown = _with_one_more_card(drawing)
        drawing = {}
        for taken, orders in grown.items():
            hand = HandSummary.of((up, *taken))
            if dealer.draw_reason(hand):
                drawing[taken] = orders
            elif hand.is_blackjack:
                finished[BLACKJACK_INDEX, taken] = orders
            else:
                score = _BUST if dealer.is_bust(hand) else Score("total", hand.points)
                finished[FINAL_SCORES.index(score), taken] = orders

    hands = sorted(finished)
    return FinalHands(
        cards=np.array([[taken.count(value) for _, taken in hands] for value in CARD_VALUES]),
        scores=np.array([score for score, _ in hands]),
        weights=np.array([finished[hand] for hand in hands], dtype=np.float64),
    )


def _with_one_more_card(hands: dict[CardValues, int]) -> Counter[CardValues]:
    grown: Counter[CardValues] = Counter()
    for hand, orders in hands.items():
        for value in CARD_VALUES:
            grown[tuple(sorted((*hand, value)))] += orders
    return grown
