"""Cards and their totals."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

Card = str  # a rank and a suit, such as "TS" for the ten of spades

RANKS = "A23456789TJQK"
SUITS = "SHDC"
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)
VALUES: dict[Card, int] = {card: min(RANKS.index(card[0]) + 1, 10) for card in DECK}  # an ace is 1
ACE = 1
# Every frame needs the total and rank of every hand on the table, and most of them have not changed.
CACHED_HANDS = 8192
ONE_EYED_JACKS = frozenset({"JS", "JH"})


class Total(NamedTuple):
    points: int
    soft: bool  # an ace is being counted as 11


def total(cards: Iterable[Card]) -> Total:
    return _total(tuple(cards))


@lru_cache(maxsize=CACHED_HANDS)
def _total(cards: tuple[Card, ...]) -> Total:
    values = [VALUES[card] for card in cards]
    return best_total(sum(values), ACE in values)


def best_total(hard_total: int, has_ace: bool) -> Total:
    """`hard_total` counts every ace as 1. One ace counts as 11 instead if that does not bust the hand."""
    if has_ace and hard_total <= 11:
        return Total(hard_total + 10, True)
    return Total(hard_total, False)
