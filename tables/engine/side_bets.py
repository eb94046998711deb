"""The Pair and 21+3 side bets. The deal decides them, and the coach works their edge out from these rules."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from tables.engine.cards import RANKS, Card

Kind = Literal["pair", "poker"]
KINDS: tuple[Kind, ...] = ("pair", "poker")

# What each winning combination pays, to 1, the best first.
PAY_TABLES: dict[Kind, dict[str, int]] = {
    "pair": {"suited_pair": 25, "coloured_pair": 12, "mixed_pair": 6},
    "poker": {"suited_trips": 100, "straight_flush": 40, "trips": 30, "straight": 10, "flush": 5},
}

_RED_SUITS = "HD"
_ACE_LOW_AND_HIGH = RANKS + "A"
_STRAIGHTS = {frozenset(_ACE_LOW_AND_HIGH[low : low + 3]) for low in range(len(RANKS) - 1)}


class SideBet(Struct, frozen=True):
    """It is stored: add fields only with defaults."""

    kind: Kind
    stake_tenths: int
    combination: str | None = None  # the one that it made, once the cards are dealt

    @property
    def net_tenths(self) -> int:
        return self.stake_tenths * profit_per_chip(self.kind, self.combination)


def profit_per_chip(kind: Kind, combination: str | None) -> int:
    return PAY_TABLES[kind][combination] if combination else -1


def combination_of(kind: Kind, hand: Sequence[Card], up_card: Card) -> str | None:
    """The best that a seat's first two cards make, or None if the bet loses."""
    return _pair_of(*hand) if kind == "pair" else _poker_hand_of([*hand, up_card])


def _pair_of(first: Card, second: Card) -> str | None:
    if first[0] != second[0]:
        return None
    if first == second:
        return "suited_pair"
    return "coloured_pair" if (first[1] in _RED_SUITS) == (second[1] in _RED_SUITS) else "mixed_pair"


def _poker_hand_of(cards: Sequence[Card]) -> str | None:
    ranks = frozenset(card[0] for card in cards)
    is_suited = len({card[1] for card in cards}) == 1
    if len(ranks) == 1:
        return "suited_trips" if is_suited else "trips"
    if ranks in _STRAIGHTS:
        return "straight_flush" if is_suited else "straight"
    return "flush" if is_suited else None
