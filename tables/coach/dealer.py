"""Every way that the dealer's hand can end, and its chance."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tables.coach.game import CARD_VALUES, TEN, Floats, Hand, Ints
from tables.coach.unseen import Unseen
from tables.engine.cards import ACE
from tables.engine.rules import Rules

BUST = 0  # as a total, it loses to every hand left
_CHARLIE_CARDS = 5


class Endings(NamedTuple):
    """One entry for each set of cards that can join the up card, sorted by total. Blackjack is left out."""

    cards: Ints  # [value, ending]: how many of that value the dealer takes, the hole card included
    totals: Ints
    weights: Floats


def possible_endings(rules: Rules, up: int, unseen: Unseen) -> Endings:
    """The endings that `unseen` allows, weighted by their chance."""
    cards, totals, orders = _all_endings(up, rules.dealer_hits_soft_17, rules.dealer_charlie_busts)
    sizes = cards.sum(axis=0)
    ways = orders.copy()
    for available, taken in zip(unseen, cards, strict=True):
        ways *= _ways_to_deal(available, taken)
    possible = ways > 0
    chances = ways[possible] / _ways_to_deal(sum(unseen), sizes[possible])
    return Endings(cards[:, possible], totals[possible], chances)


def _ways_to_deal(available: int, taken: Ints) -> Floats:
    """available x (available - 1) x ..., with as many factors as each entry of `taken`."""
    factors = np.maximum(available - np.arange(taken.max(), dtype=np.float64), 0)
    return np.concatenate(([1.0], factors.cumprod()))[taken]


@lru_cache(maxsize=40)  # ten up cards under four pairs of rules
def _all_endings(up: int, hits_soft_17: bool, charlie_busts: bool) -> Endings:
    """The endings of a limitless shoe, weighted by the number of orders that their cards can come in."""
    finished: dict[tuple[int, Hand], int] = {}
    drawing: dict[Hand, int] = {(): 1}
    while drawing:
        grown = _with_one_more_card(drawing)
        drawing = {}
        for taken, orders in grown.items():
            total = _final_total((up, *taken), hits_soft_17, charlie_busts)
            if total is None:
                drawing[taken] = orders
            elif sorted((up, *taken)) != [ACE, TEN]:
                finished[total, taken] = orders

    endings = sorted(finished)
    return Endings(
        cards=np.array([[taken.count(value) for _, taken in endings] for value in CARD_VALUES]),
        totals=np.array([total for total, _ in endings]),
        weights=np.array([finished[ending] for ending in endings], dtype=np.float64),
    )


def _with_one_more_card(hands: dict[Hand, int]) -> Counter[Hand]:
    grown: Counter[Hand] = Counter()
    for hand, orders in hands.items():
        for value in CARD_VALUES:
            grown[tuple(sorted((*hand, value)))] += orders
    return grown


def _final_total(cards: tuple[int, ...], hits_soft_17: bool, charlie_busts: bool) -> int | None:
    """The total that the dealer stops on, or None if the dealer draws again."""
    hard = sum(cards)
    if hard > 21 or (charlie_busts and len(cards) == _CHARLIE_CARDS):
        return BUST
    soft = hard <= 11 and ACE in cards
    points = hard + 10 if soft else hard
    if points < 17 or (points == 17 and soft and hits_soft_17):
        return None
    return points
