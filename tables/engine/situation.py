"""A decision as its player sees it. The coach is told nothing else, so it cannot use a hidden card."""

from typing import Literal

from msgspec import Struct

from tables.engine.cards import Card
from tables.engine.rules import Rules

Action = Literal["hit", "stand", "double", "split", "surrender", "insure", "decline"]


class Situation(Struct, frozen=True, kw_only=True):
    """If `actions` are about insurance, any peek is still to come. Otherwise it found no blackjack."""

    rules: Rules
    hand: tuple[Card, ...]
    up_card: Card
    other_cards: tuple[Card, ...]  # out of the shoe and seen, apart from `hand` and `up_card`
    hands_held: int  # by this seat; more than one means that `hand` came from a split
    actions: tuple[Action, ...]
    is_first_hand: bool = True  # of the seat's; it alone can lose to a blackjack under `original_bets_only`

    @property
    def is_about_insurance(self) -> bool:
        return "insure" in self.actions or "decline" in self.actions
