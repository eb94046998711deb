"""The values that depend on whether the dealer has a blackjack: a player's blackjack, and insurance."""

from collections.abc import Sequence

from tables.coach.notation import TEN, profit_per_chip, values_of
from tables.coach.unseen import blackjack_hole_cards, unseen_cards, unseen_copies
from tables.engine.cards import ACE, ONE_EYED_JACKS, VALUES, Card
from tables.engine.hands import Rank, blackjack_rank
from tables.engine.money import TENTHS_PER_CHIP
from tables.engine.payouts import Score, insurance_net_tenths, insurance_stake_tenths
from tables.engine.rules import Rules

_NO_BLACKJACK = Score("total", 21)  # stands for any other hand of the dealer's: a blackjack beats them all


def dealer_blackjack_chance(rules: Rules, up_card: Card, face_up: Sequence[Card]) -> float:
    unseen = unseen_cards(rules.decks, values_of(face_up))
    return blackjack_hole_cards(unseen, VALUES[up_card]) / max(sum(unseen), 1)


def insurance_value(rules: Rules, up_card: Card, face_up: Sequence[Card]) -> float:
    """The expected profit of the insurance bet alone, per chip staked on the hand."""
    chance = dealer_blackjack_chance(rules, up_card, face_up)
    stake_tenths = insurance_stake_tenths(TENTHS_PER_CHIP)
    if_won = insurance_net_tenths(stake_tenths, dealer_has_blackjack=True)
    if_lost = insurance_net_tenths(stake_tenths, dealer_has_blackjack=False)
    return (chance * if_won + (1 - chance) * if_lost) / TENTHS_PER_CHIP


def blackjack_value(rules: Rules, hand: Sequence[Card], up_card: Card, face_up: Sequence[Card]) -> float:
    """The expected profit of a player's blackjack, before the peek."""
    player = Score(blackjack_rank(hand, rules), 21)
    chance = dealer_blackjack_chance(rules, up_card, face_up)
    against_blackjack = sum(
        share * profit_per_chip(player, Score(rank, 21), rules)
        for rank, share in _dealer_blackjack_ranks(rules, up_card, face_up)
    )
    return chance * against_blackjack + (1 - chance) * profit_per_chip(player, _NO_BLACKJACK, rules)


def _dealer_blackjack_ranks(rules: Rules, up_card: Card, face_up: Sequence[Card]) -> list[tuple[Rank, float]]:
    """If the dealer has a blackjack: the ranks that it could have, and the chance of each."""
    without_hidden_jack = blackjack_rank([up_card], rules)
    jacks = unseen_copies(rules.decks, ONE_EYED_JACKS, face_up)
    if VALUES[up_card] != ACE or jacks == 0:
        return [(without_hidden_jack, 1)]
    tens = unseen_cards(rules.decks, values_of(face_up))[TEN - 1]
    jack_share = jacks / max(tens, jacks)  # a practice table's repeated tens can leave fewer tens than jacks
    return [(blackjack_rank(ONE_EYED_JACKS, rules), jack_share), (without_hidden_jack, 1 - jack_share)]
