"""How the coach writes cards and amounts: a card as its value, and a profit in chips per chip staked."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from tables.engine.cards import VALUES, Card
from tables.engine.money import TENTHS_PER_CHIP
from tables.engine.payouts import Score, net_tenths_per_chip
from tables.engine.rules import Rules

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
CardValues = tuple[int, ...]  # in rising order, with an ace as 1

TEN = 10
CARD_VALUES = range(1, TEN + 1)  # an array with an entry for each value has it at index `value - 1`


def values_of(cards: Iterable[Card]) -> CardValues:
    return tuple(sorted(VALUES[card] for card in cards))


def profit_per_chip(player: Score, dealer: Score, rules: Rules) -> float:
    return net_tenths_per_chip(player, dealer, rules) / TENTHS_PER_CHIP
