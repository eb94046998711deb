"""What the side bets are worth at a full shoe."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod

from tables.engine.cards import DECK
from tables.engine.side_bets import Kind, combination_of, profit_per_chip

_CARDS_USED = {"pair": 2, "poker": 3}


def side_bet_edge(kind: Kind, decks: int) -> float:
    """The expected profit per chip."""
    profit = sum(
        deals * prod(comb(decks, count) for count in copies) * won
        for (copies, won), deals in _deals(kind).items()
    )
    return profit / comb(len(DECK) * decks, _CARDS_USED[kind])


@cache
def _deals(kind: Kind) -> Counter[tuple[tuple[int, ...], int]]:
    """How many sets of cards there are, by how many copies of each card they need and by what they win."""
    return Counter(
        (
            tuple(cards.count(card) for card in dict.fromkeys(cards)),
            profit_per_chip(kind, combination_of(kind, cards[:2], cards[-1])),
        )
        for cards in combinations_with_replacement(DECK, _CARDS_USED[kind])
    )
