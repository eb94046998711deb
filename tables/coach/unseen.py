"""The cards that may still come: a full shoe less those that have been seen."""

from collections.abc import Collection, Iterable, Sequence
from math import ceil

from tables.coach.notation import CARD_VALUES, TEN
from tables.engine.cards import ACE, VALUES, Card
from tables.engine.situation import Situation

Unseen = tuple[int, ...]  # how many cards there are of each value; the dealer's hole card is one of them

_ONE_DECK = tuple(list(VALUES.values()).count(value) for value in CARD_VALUES)
_HIGHEST_TOTAL_TO_HIT = 20
_HIGHEST_DEALER_TOTAL = 26


def unseen_cards(decks: int, face_up: Iterable[int]) -> Unseen:
    counts = [count * decks for count in _ONE_DECK]
    for value in face_up:
        # A practice table deals chosen cards, so it can show more of a value than the shoe holds.
        counts[value - 1] = max(counts[value - 1] - 1, 0)
    return tuple(counts)


def face_up_in(situation: Situation) -> tuple[Card, ...]:
    return (*situation.hand, situation.up_card, *situation.other_cards)


def unseen_in(situation: Situation) -> Unseen:
    return unseen_cards(situation.rules.decks, (VALUES[card] for card in face_up_in(situation)))


def unseen_copies(decks: int, cards: Collection[Card], face_up: Sequence[Card]) -> int:
    """How many of the unseen cards are one of `cards`, for when the rank or the suit matters."""
    return max(len(cards) * decks - sum(card in cards for card in face_up), 0)


def blackjack_hole_cards(unseen: Unseen, up: int) -> int:
    """How many of the unseen cards would give the dealer a blackjack if they were the hole card."""
    if up == ACE:
        return unseen[TEN - 1]
    return unseen[ACE - 1] if up == TEN else 0


def enough_to_finish(unseen: Unseen, decks: int, hard_total: int, up: int) -> Unseen:
    """`unseen` itself, or a larger shoe if it could run out before this hand and the dealer's are finished.

    The larger shoe is several copies of `unseen`, which keeps the odds of the hole card and of the next card
    drawn. A full shoe is used instead if there is no card to draw besides the hole card, or if every unseen
    card would give the dealer the blackjack that the peek has ruled out.
    """
    if sum(unseen) <= max(blackjack_hole_cards(unseen, up), 1):
        return unseen_cards(decks, ())
    points_left = sum(value * count for value, count in zip(CARD_VALUES, unseen, strict=True))
    points_needed = (_HIGHEST_TOTAL_TO_HIT - hard_total) + (_HIGHEST_DEALER_TOTAL - up) + 1
    copies = ceil(points_needed / points_left)
    return tuple(count * copies for count in unseen)
