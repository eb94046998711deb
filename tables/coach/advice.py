"""The value of each action in one decision."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from tables.coach.best_action import best_action, rounded
from tables.coach.peek import blackjack_value, dealer_blackjack_chance, insurance_value
from tables.coach.profits import profit_table
from tables.coach.splits import split_value
from tables.coach.unseen import Unseen, face_up_in, unseen_copies, unseen_in
from tables.engine.cards import DECK, VALUES, Card
from tables.engine.hand_actions import first_decision, is_pair
from tables.engine.hands import HandSummary, summary_of
from tables.engine.payouts import spares_added_stakes
from tables.engine.rules import Rules
from tables.engine.situation import Action, Situation

CACHED_HANDS = 16_384
CACHED_SPLITS = 2_048


class Advice(Struct, frozen=True):
    best: Action
    values: dict[Action, float]  # each offered action's expected profit per chip of the hand's stake


def advise(situation: Situation) -> Advice:
    known = _insurance_values(situation) if situation.is_about_insurance else _turn_values(situation)
    values = {action: rounded(known[action]) for action in situation.actions}
    return Advice(best_action(values), values)


def cost(advice: Advice, action: Action) -> float:
    """How much less `action` is expected to win than the best action, per chip of the hand's stake."""
    return advice.values[advice.best] - advice.values[action]


def deal_value(rules: Rules, hand: Sequence[Card], up_card: Card, other_cards: Sequence[Card]) -> float:
    """The expected profit per chip of two dealt cards before the peek, with best play and no insurance."""
    face_up = (*hand, up_card, *other_cards)
    if summary_of(hand).is_blackjack:
        return blackjack_value(rules, hand, up_card, face_up)
    lost_at_peek = dealer_blackjack_chance(rules, up_card, face_up) if rules.hole_card else 0
    if_played = max(advise(first_decision(rules, hand, up_card, other_cards)).values.values())
    return (1 - lost_at_peek) * if_played - lost_at_peek


def _insurance_values(situation: Situation) -> dict[Action, float]:
    rules, up_card = situation.rules, situation.up_card
    uninsured = deal_value(rules, situation.hand, up_card, situation.other_cards)
    return {
        "decline": uninsured,
        "insure": uninsured + insurance_value(rules, up_card, face_up_in(situation)),
    }


def _turn_values(situation: Situation) -> dict[Action, float]:
    rules, up = situation.rules, VALUES[situation.up_card]
    hand = summary_of(situation.hand, split=situation.hands_held > 1)
    face_up, unseen = face_up_in(situation), unseen_in(situation)
    values = _hand_values(rules, hand, up, unseen).copy()
    if "split" in situation.actions:
        split_card = situation.hand[0]
        value = VALUES[split_card]
        partners = {card for card in DECK if is_pair((split_card, card), rules)}
        # At a practice table, repeats of other ranks can have used up the whole value.
        matches = min(unseen_copies(rules.decks, partners, face_up), unseen[value - 1])
        values["split"] = _split_value(rules, value, up, unseen, matches, situation.hands_held)
    if spares_added_stakes(rules) and not situation.is_first_hand:
        spared = dealer_blackjack_chance(rules, situation.up_card, face_up)
        return {action: profit + spared for action, profit in values.items()}
    return values


@lru_cache(maxsize=CACHED_HANDS)
def _hand_values(rules: Rules, hand: HandSummary, up: int, unseen: Unseen) -> dict[Action, float]:
    return profit_table(rules, hand, up, unseen).values()


_split_value = lru_cache(maxsize=CACHED_SPLITS)(split_value)
