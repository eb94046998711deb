"""The value of each action in one decision."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from tables.coach.game import SURRENDER_PROFIT, Hand, as_hand, best_action, without_noise
from tables.coach.outlook import look_ahead
from tables.coach.peek import BLACKJACK, blackjack_value, dealer_blackjack_chance, insurance_value
from tables.coach.splits import split_value
from tables.coach.unseen import Unseen, unseen_cards, unseen_of_rank
from tables.engine.cards import VALUES, Card
from tables.engine.rules import Rules
from tables.engine.situation import Action, Situation

CACHED_HANDS = 16_384
CACHED_SPLITS = 2_048


class Advice(Struct, frozen=True):
    best: Action
    values: dict[Action, float]  # each offered action's expected profit per chip of the hand's stake


def advise(situation: Situation) -> Advice:
    deciding_insurance = "insure" in situation.actions or "decline" in situation.actions
    known = _insurance_values(situation) if deciding_insurance else _turn_values(situation)
    values = {action: without_noise(known[action]) for action in situation.actions}
    return Advice(best_action(values), values)


def cost(advice: Advice, action: Action) -> float:
    """What `action` gives up against the best one, per chip of the hand's stake."""
    return advice.values[advice.best] - advice.values[action]


def deal_value(rules: Rules, hand: Sequence[Card], up_card: Card, other_cards: Sequence[Card]) -> float:
    """The expected profit per chip of two dealt cards, before the peek, played at their best uninsured."""
    face_up = (*hand, up_card, *other_cards)
    if as_hand(hand) == BLACKJACK:
        return blackjack_value(rules, hand, up_card, face_up)
    first_turn = Situation(
        rules=rules,
        hand=tuple(hand),
        up_card=up_card,
        other_cards=tuple(other_cards),
        hands_held=1,
        actions=_opening_actions(rules, *hand),
    )
    lost_at_peek = dealer_blackjack_chance(rules, up_card, face_up)
    return (1 - lost_at_peek) * max(advise(first_turn).values.values()) - lost_at_peek


def _opening_actions(rules: Rules, first: Card, second: Card) -> tuple[Action, ...]:
    pair = first[0] == second[0] if rules.split_by == "rank" else VALUES[first] == VALUES[second]
    allowed: dict[Action, bool] = {
        "hit": True,
        "stand": True,
        "double": rules.double,
        "split": pair and rules.max_hands > 1,
        "surrender": rules.surrender,
    }
    return tuple(action for action in allowed if allowed[action])


def _insurance_values(situation: Situation) -> dict[Action, float]:
    rules, up_card = situation.rules, situation.up_card
    uninsured = deal_value(rules, situation.hand, up_card, situation.other_cards)
    return {"decline": uninsured, "insure": uninsured + insurance_value(rules, up_card, _face_up(situation))}


def _turn_values(situation: Situation) -> dict[Action, float]:
    rules, hand, up = situation.rules, as_hand(situation.hand), VALUES[situation.up_card]
    face_up = _face_up(situation)
    unseen = unseen_cards(rules.decks, (VALUES[card] for card in face_up))
    values = _hand_values(rules, hand, up, unseen).copy()
    values["surrender"] = SURRENDER_PROFIT
    if "split" in situation.actions:
        matches = unseen[hand[0] - 1]
        if rules.split_by == "rank":
            matches = min(matches, unseen_of_rank(rules.decks, situation.hand[0], face_up))
        values["split"] = _split_value(rules, hand[0], up, unseen, matches, situation.hands_held)
    return values


def _face_up(situation: Situation) -> tuple[Card, ...]:
    return (*situation.hand, situation.up_card, *situation.other_cards)


@lru_cache(maxsize=CACHED_HANDS)
def _hand_values(rules: Rules, hand: Hand, up: int, unseen: Unseen) -> dict[Action, float]:
    return look_ahead(rules, hand, up, unseen).values()


_split_value = lru_cache(maxsize=CACHED_SPLITS)(split_value)
