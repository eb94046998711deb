"""The cards that may still come: a full shoe less this round's face-up cards."""

from collections.abc import Iterable, Sequence
from math import ceil

from tables.coach.game import CARD_VALUES, TEN
from tables.engine.cards import ACE, VALUES, Card

Unseen = tuple[int, ...]  # how many cards of each value, the dealer's hole card among them

CARDS_PER_RANK = 4
_ONE_DECK = tuple(list(VALUES.values()).count(value) for value in CARD_VALUES)
_HIGHEST_TOTAL_TO_HIT = 20
_HIGHEST_DEALER_TOTAL = 26


def unseen_cards(decks: int, face_up: Iterable[int]) -> Unseen:
    counts = [count * decks for count in _ONE_DECK]
    for value in face_up:
        # A practice table can show more cards of a value than the shoe holds.
        counts[value - 1] = max(counts[value - 1] - 1, 0)
    return tuple(counts)


def unseen_of_rank(decks: int, card: Card, face_up: Sequence[Card]) -> int:
    return max(CARDS_PER_RANK * decks - sum(other[0] == card[0] for other in face_up), 0)


def blackjack_holes(unseen: Unseen, up: int) -> int:
    """How many of the unseen cards would give the dealer a blackjack."""
    if up == ACE:
        return unseen[TEN - 1]
    return unseen[ACE - 1] if up == TEN else 0


def enough_to_finish(unseen: Unseen, decks: int, hard_total: int, up: int) -> Unseen:
    """`unseen`, or a stand-in for it if the cards could run out before this hand and the dealer's end.

    The last few cards are repeated in proportion, which keeps the odds of the hole card and of the next
    draw. With no card left to draw, or none that the peek allows in the hole, a new shoe stands in.
    """
    if sum(unseen) <= max(blackjack_holes(unseen, up), 1):
        return unseen_cards(decks, ())
    pips_left = sum(value * count for value, count in zip(CARD_VALUES, unseen, strict=True))
    pips_needed = (_HIGHEST_TOTAL_TO_HIT - hard_total) + (_HIGHEST_DEALER_TOTAL - up) + 1
    copies = ceil(pips_needed / pips_left)
    return tuple(count * copies for count in unseen)
