"""What the rules allow a hand to do, and so when it is finished.

This is the only definition. The engine offers these actions to a seat (`legality.py`), and the coach values
the same ones for every hand that it considers.
"""

from collections.abc import Sequence

from msgspec import Struct

from tables.engine.cards import ACE, VALUES, Card
from tables.engine.hands import HandSummary
from tables.engine.rules import Rules
from tables.engine.situation import Action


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
    return turn.hand.split_from is None or rules.double_after_split


def _may_split(turn: Turn, rules: Rules) -> bool:
    if not turn.is_pair or turn.hands_held >= rules.max_hands or not turn.can_match_stake:
        return False
    return not _is_one_card_ace(turn.hand, rules)


def _may_surrender(turn: Turn, rules: Rules) -> bool:
    return rules.surrender and turn.hand.card_count == 2 and turn.hand.split_from is None


def _is_one_card_ace(hand: HandSummary, rules: Rules) -> bool:
    """A split ace that has had the one card that `split_aces_one_card` gives it."""
    return rules.split_aces_one_card and hand.split_from == ACE and hand.card_count == 2
