"""What the rules allow a hand to do, and so when it is finished.

This is the only definition. The engine offers these actions to a seat (`legality.py`), and the coach values
the same ones for every hand that it considers.
"""

from collections.abc import Sequence

from msgspec import Struct

from tables.engine.cards import ACE, VALUES, Card
from tables.engine.hands import HandSummary, summary_of
from tables.engine.rules import Rules
from tables.engine.situation import Action, Situation

_DOUBLING_TOTALS = {"9-11": (9, 10, 11), "10-11": (10, 11)}  # A soft hand is never below 12.


class Turn(Struct, frozen=True, kw_only=True):
    """A hand, and everything around it that can decide what it may do."""

    hand: HandSummary
    up: int  # the value of the dealer's up card
    is_pair: bool = False
    hands_held: int = 1  # by the seat, this hand included
    can_match_stake: bool = True  # the seat has the chips for a double or a split


def allowed_actions(turn: Turn, rules: Rules) -> tuple[Action, ...]:
    """In the order that they are offered. Empty if the hand is finished: it could only stand."""
    split: tuple[Action, ...] = ("split",) if _may_split(turn, rules) else ()
    if not may_hit(turn.hand, rules):
        return ("stand", *split) if split else ()
    double: tuple[Action, ...] = ("double",) if _may_double(turn, rules) else ()
    surrender: tuple[Action, ...] = ("surrender",) if _may_surrender(turn, rules) else ()
    return ("hit", "stand", *double, *split, *surrender)


def first_decision(
    rules: Rules, hand: Sequence[Card], up_card: Card, other_cards: Sequence[Card] = ()
) -> Situation:
    """For two cards just dealt to a seat that can afford any move."""
    turn = Turn(hand=summary_of(hand), up=VALUES[up_card], is_pair=is_pair(hand, rules))
    return Situation(
        rules=rules,
        hand=tuple(hand),
        up_card=up_card,
        other_cards=tuple(other_cards),
        hands_held=1,
        actions=allowed_actions(turn, rules),
    )


def may_hit(hand: HandSummary, rules: Rules) -> bool:
    if hand.is_blackjack or hand.card_count == card_limit(rules) or _is_one_card_ace(hand, rules):
        return False
    return hand.points < 21 or (hand.soft and not rules.stand_on_soft_21)


def card_limit(rules: Rules) -> int | None:
    """The most cards that a hand may hold, if there is a limit. A six-card Charlie ends the hand."""
    return 6 if rules.charlie else None


def is_pair(cards: Sequence[Card], rules: Rules) -> bool:
    return len(cards) == 2 and pair_key(cards[0], rules) == pair_key(cards[1], rules)


def pair_key(card: Card, rules: Rules) -> str | int:
    """Two cards are a pair if this is the same for both: their rank or their value, as the rules say."""
    return card[0] if rules.split_by == "rank" else VALUES[card]


def _may_double(turn: Turn, rules: Rules) -> bool:
    if not rules.double or turn.hand.card_count != 2 or not turn.can_match_stake:
        return False
    if rules.double_on != "any" and turn.hand.points not in _DOUBLING_TOTALS[rules.double_on]:
        return False
    return turn.hand.split_from is None or rules.double_after_split


def _may_split(turn: Turn, rules: Rules) -> bool:
    if not turn.is_pair or turn.hands_held >= rules.max_hands or not turn.can_match_stake:
        return False
    return rules.resplit_aces or not _is_one_card_ace(turn.hand, rules)


def _may_surrender(turn: Turn, rules: Rules) -> bool:
    if turn.up == ACE and not rules.surrender_against_ace:
        return False
    return rules.surrender and turn.hand.card_count == 2 and turn.hand.split_from is None


def _is_one_card_ace(hand: HandSummary, rules: Rules) -> bool:
    """A split ace that has had the one card that `split_aces_one_card` gives it."""
    return rules.split_aces_one_card and hand.split_from == ACE and hand.card_count == 2
