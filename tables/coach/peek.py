"""What depends on the dealer's peek: blackjacks, one-eyed jacks and insurance."""

from collections.abc import Sequence

from tables.coach.game import TEN, as_hand, chips_won
from tables.coach.unseen import blackjack_holes, unseen_cards
from tables.engine.cards import ACE, ONE_EYED_JACKS, VALUES, Card
from tables.engine.rules import Rules

BLACKJACK = (ACE, TEN)


def dealer_blackjack_chance(rules: Rules, up_card: Card, face_up: Sequence[Card]) -> float:
    unseen = unseen_cards(rules.decks, as_hand(face_up))
    return blackjack_holes(unseen, VALUES[up_card]) / max(sum(unseen), 1)


def insurance_value(rules: Rules, up_card: Card, face_up: Sequence[Card]) -> float:
    """The side bet's own profit per chip of the hand's stake: half a chip, paid 2:1."""
    chance = dealer_blackjack_chance(rules, up_card, face_up)
    return (2 * chance - (1 - chance)) / 2


def blackjack_value(rules: Rules, hand: Sequence[Card], up_card: Card, face_up: Sequence[Card]) -> float:
    """The profit of a player's blackjack before the peek."""
    any_blackjack = dealer_blackjack_chance(rules, up_card, face_up)
    one_eyed = any_blackjack * _one_eyed_share(rules, up_card, face_up)
    if rules.one_eyed_jack and ONE_EYED_JACKS.intersection(hand):
        return (1 - one_eyed) * chips_won(rules.one_eyed_jack_pays)
    return (1 - any_blackjack) * chips_won(rules.blackjack_pays) - one_eyed


def _one_eyed_share(rules: Rules, up_card: Card, face_up: Sequence[Card]) -> float:
    """The share of the dealer's possible blackjacks that rank as a one-eyed jack."""
    if not rules.one_eyed_jack:
        return 0
    if VALUES[up_card] != ACE:
        return 1 if up_card in ONE_EYED_JACKS else 0
    jacks = len(ONE_EYED_JACKS) * rules.decks - sum(card in ONE_EYED_JACKS for card in face_up)
    tens = unseen_cards(rules.decks, as_hand(face_up))[TEN - 1]
    return jacks / max(tens, jacks) if jacks > 0 else 0
