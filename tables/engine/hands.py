"""How a hand ranks, and when the dealer draws. The engine and the coach both use these definitions."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from tables.engine.cards import ACE, CACHED_HANDS, ONE_EYED_JACKS, VALUES, Card, best_total
from tables.engine.rules import Rules

Rank = Literal[
    "bust", "surrender", "total", "five_card_charlie", "six_card_charlie", "blackjack", "one_eyed_jack"
]
DrawReason = Literal["second_card", "sixteen_or_less", "soft_17"]
BLACKJACKS = ("blackjack", "one_eyed_jack")
DEALER_CHARLIE_CARDS = 5


class HandSummary(Struct, frozen=True):
    """What the rules need to know about a hand's cards.

    The coach values thousands of hands for one hint. It asks the rules once for each different summary.
    """

    points: int
    soft: bool
    card_count: int
    split_from: int | None = None  # if the hand came from a split, the value of the cards that were split

    @classmethod
    def of(cls, values: Sequence[int], split_from: int | None = None) -> "HandSummary":
        points, soft = best_total(sum(values), ACE in values)
        return cls(points, soft, len(values), split_from)

    @property
    def hard_total(self) -> int:
        """The total with every ace counted as 1."""
        return self.points - 10 if self.soft else self.points

    @property
    def is_blackjack(self) -> bool:
        return self.points == 21 and self.card_count == 2 and self.split_from is None


class Hand(Struct, kw_only=True):
    """One of a seat's hands in the current round. It is stored: add fields only with defaults."""

    cards: list[Card]
    stake_tenths: int
    split: bool = False  # it came from a split, and its first card is one of the pair
    stood: bool = False
    doubled: bool = False
    surrendered: bool = False


class DealerRules(Struct, frozen=True):
    """The options that decide how the dealer plays.

    The coach lists the dealer's possible hands once for each value of this, which is slow. The dealer's
    rules below are given nothing else, so they cannot depend on an option that the coach's cache ignores.
    """

    hits_soft_17: bool
    charlie_busts: bool

    @classmethod
    def of(cls, rules: Rules) -> "DealerRules":
        return cls(rules.dealer_hits_soft_17, rules.dealer_charlie_busts)

    def is_bust(self, hand: HandSummary) -> bool:
        return hand.points > 21 or (self.charlie_busts and hand.card_count >= DEALER_CHARLIE_CARDS)

    def draw_reason(self, hand: HandSummary) -> DrawReason | None:
        """Why the dealer must take another card, or None if the dealer stops."""
        if self.is_bust(hand):
            return None
        if hand.card_count == 1:
            return "second_card"
        if hand.points <= 16:
            return "sixteen_or_less"
        return "soft_17" if hand.points == 17 and hand.soft and self.hits_soft_17 else None


def summary_of(cards: Iterable[Card], *, split: bool = False) -> HandSummary:
    return _summary_of(tuple(cards), split)


@lru_cache(maxsize=CACHED_HANDS)
def _summary_of(cards: tuple[Card, ...], split: bool) -> HandSummary:
    values = [VALUES[card] for card in cards]
    return HandSummary.of(values, split_from=values[0] if split else None)


def rank_of(hand: Hand, rules: Rules) -> Rank:
    if hand.surrendered:
        return "surrender"
    summary = summary_of(hand.cards, split=hand.split)
    return blackjack_rank(hand.cards, rules) if summary.is_blackjack else played_rank(summary, rules)


def played_rank(hand: HandSummary, rules: Rules) -> Rank:
    """The rank of a player's hand that is neither a blackjack nor surrendered."""
    if hand.points > 21:
        return "bust"
    if rules.charlie and hand.card_count >= 5:
        return "five_card_charlie" if hand.card_count == 5 else "six_card_charlie"
    return "total"


def blackjack_rank(cards: Iterable[Card], rules: Rules) -> Rank:
    """The rank of a blackjack, the player's or the dealer's, that contains these cards."""
    return "one_eyed_jack" if rules.one_eyed_jack and not ONE_EYED_JACKS.isdisjoint(cards) else "blackjack"


def dealer_rank(cards: list[Card], rules: Rules) -> Rank:
    summary = summary_of(cards)
    if summary.is_blackjack:
        return blackjack_rank(cards, rules)
    return "bust" if DealerRules.of(rules).is_bust(summary) else "total"


def dealer_draw_reason(cards: list[Card], rules: Rules) -> DrawReason | None:
    return DealerRules.of(rules).draw_reason(summary_of(cards))
