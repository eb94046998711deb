"""Cards and their totals."""

from collections.abc import Iterable
from typing import NamedTuple

Card = str

RANKS = "A23456789TJQK"
SUITS = "SHDC"
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)
VALUES: dict[Card, int] = {card: min(RANKS.index(card[0]) + 1, 10) for card in DECK}
ACE = 1
ONE_EYED_JACKS = frozenset({"JS", "JH"})


class Total(NamedTuple):
    points: int
    soft: bool


def total(cards: Iterable[Card]) -> Total:
    values = [VALUES[card] for card in cards]
    hard = sum(values)
    if hard <= 11 and ACE in values:
        return Total(hard + 10, soft=True)
    return Total(hard, soft=False)
