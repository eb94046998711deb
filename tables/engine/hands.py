"""A hand's rank, and when it is over."""

from typing import Literal

from msgspec import Struct

from tables.engine.cards import ONE_EYED_JACKS, Card, total
from tables.engine.rules import Rules

Rank = Literal[
    "bust", "surrender", "total", "five_card_charlie", "six_card_charlie", "blackjack", "one_eyed_jack"
]
DrawReason = Literal["sixteen_or_less", "soft_17"]
BLACKJACKS = ("blackjack", "one_eyed_jack")
DEALER_CHARLIE_CARDS = 5


class Hand(Struct, kw_only=True):
    cards: list[Card]
    stake_tenths: int
    split: bool = False
    stood: bool = False
    doubled: bool = False
    surrendered: bool = False


def rank_of(hand: Hand, rules: Rules) -> Rank:
    points = total(hand.cards).points
    if hand.surrendered:
        return "surrender"
    if points > 21:
        return "bust"
    if points == 21 and len(hand.cards) == 2 and not hand.split:
        return _blackjack_rank(hand.cards, rules)
    if rules.charlie and len(hand.cards) >= 5:
        return "five_card_charlie" if len(hand.cards) == 5 else "six_card_charlie"
    return "total"


def dealer_rank(cards: list[Card], rules: Rules) -> Rank:
    points = total(cards).points
    if points > 21 or (rules.dealer_charlie_busts and len(cards) >= DEALER_CHARLIE_CARDS):
        return "bust"
    if points == 21 and len(cards) == 2:
        return _blackjack_rank(cards, rules)
    return "total"


def is_finished(hand: Hand, rules: Rules) -> bool:
    if hand.stood or hand.doubled or rank_of(hand, rules) not in ("total", "five_card_charlie"):
        return True
    points, soft = total(hand.cards)
    return points == 21 and (rules.stand_on_soft_21 or not soft)


def dealer_draw_reason(cards: list[Card], rules: Rules) -> DrawReason | None:
    """Why the dealer must take another card, or None to stop."""
    if dealer_rank(cards, rules) != "total":
        return None
    points, soft = total(cards)
    if points <= 16:
        return "sixteen_or_less"
    return "soft_17" if points == 17 and soft and rules.dealer_hits_soft_17 else None


def _blackjack_rank(cards: list[Card], rules: Rules) -> Rank:
    return "one_eyed_jack" if rules.one_eyed_jack and not ONE_EYED_JACKS.isdisjoint(cards) else "blackjack"
