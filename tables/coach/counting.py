"""The Hi-Lo count."""

from collections.abc import Sequence
from typing import NamedTuple

from tables.engine.cards import DECK, VALUES, Card

TAGS = {card: 1 if 2 <= value <= 6 else -1 if value in (1, 10) else 0 for card, value in VALUES.items()}


class Count(NamedTuple):
    running_count: int
    true_count: float
    unseen: int  # cards, a hole card among them


def count_of(seen: Sequence[Card], decks: int) -> Count:
    # A practice table can show more cards than the shoe holds.
    running, unseen = sum(TAGS[card] for card in seen), max(decks * len(DECK) - len(seen), 1)
    return Count(running, running * len(DECK) / unseen, unseen)
