"""The verifiable shuffle, and dealing from it. docs/fairness.md describes the scheme."""

import hashlib
import hmac
from collections.abc import Sequence

from msgspec import Struct

from tables.engine.cards import DECK, Card
from tables.engine.rules import Rules

SCHEME = 1
SEED_BYTES = 32
RESERVE_CARDS_PER_HAND = 5


def commitment_of(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def shuffled(seed: bytes, entropy: Sequence[str], decks: int, pass_number: int = 0) -> list[int]:
    """Card numbers in dealing order."""
    joined = ",".join(entropy)
    return sorted(
        range(decks * len(DECK)),
        key=lambda number: hmac.digest(seed, f"{pass_number}:{number}:{joined}".encode(), "sha256"),
    )


def card_of(number: int) -> Card:
    return DECK[number % len(DECK)]


class Shoe(Struct, kw_only=True):
    """Unshuffled until its first round's bets have supplied the entropy."""

    seed: bytes
    commitment: str
    decks: int
    entropy: list[str] = []
    order: list[int] = []
    position: int = 0
    pass_number: int = 0
    dealt_this_round: list[int] = []
    took_bets: bool = False  # true even if the bet was taken back, because the server saw its entropy
    chosen_cards: tuple[Card, ...] = ()  # that a practice table dealt in this shoe's settled rounds

    @classmethod
    def new(cls, seed: bytes, decks: int) -> "Shoe":
        return cls(seed=seed, commitment=commitment_of(seed), decks=decks)

    @property
    def in_use(self) -> bool:
        return bool(self.order)

    @property
    def cards_left(self) -> int:
        return len(self.order) - self.position if self.in_use else self.decks * len(DECK)

    def dealt_before(self, position: int) -> tuple[Card, ...]:
        """What was seen between the shuffle and the round that began at `position`.

        Once the shoe has run out in mid-round, those cards are back in it.
        """
        return () if self.pass_number else (*self.chosen_cards, *map(card_of, self.order[:position]))

    def begin_round(self, entropy: list[str]) -> None:
        self.dealt_this_round = []
        if not self.in_use:
            self.entropy = entropy
            self.order = shuffled(self.seed, entropy, self.decks)

    def draw(self) -> Card:
        if self.position == len(self.order):
            self._begin_next_pass()
        number = self.order[self.position]
        self.position += 1
        self.dealt_this_round.append(number)
        return card_of(number)

    def is_spent(self, rules: Rules) -> bool:
        return (
            self.pass_number > 0
            or self.position * 100 >= rules.penetration * len(self.order)
            or self.cards_left < RESERVE_CARDS_PER_HAND * (rules.seats + 1)
        )

    def _begin_next_pass(self) -> None:
        self.pass_number += 1
        whole = shuffled(self.seed, self.entropy, self.decks, self.pass_number)
        on_the_table = set(self.dealt_this_round)
        self.order = [number for number in whole if number not in on_the_table] or whole
        self.position = 0
