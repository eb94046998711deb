"""The parts of a rule set that decide the odds, and the terms that the coach counts in."""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from tables.engine.cards import VALUES, Card
from tables.engine.rules import TENTHS_WON_PER_CHIP, Odds
from tables.engine.situation import Action

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
Hand = tuple[int, ...]  # card values in rising order, an ace as 1

TEN = 10
CARD_VALUES = range(1, TEN + 1)  # an array with an entry for each value has it at `value - 1`
SURRENDER_PROFIT = -0.5

# Between equally good actions, advise the one that risks and draws the least.
_CALMEST_FIRST: tuple[Action, ...] = ("stand", "decline", "hit", "surrender", "double", "split", "insure")
_DECIMALS_THAT_COUNT = 12


def as_hand(cards: Iterable[Card]) -> Hand:
    return tuple(sorted(VALUES[card] for card in cards))


def chips_won(odds: Odds) -> float:
    return TENTHS_WON_PER_CHIP[odds] / 10


def without_noise(value: float) -> float:
    """Round away floating-point error, so that equally good actions compare as equal."""
    return round(value, _DECIMALS_THAT_COUNT)


def best_action(values: Mapping[Action, float]) -> Action:
    return max(values, key=lambda action: (without_noise(values[action]), -_CALMEST_FIRST.index(action)))
