"""The results of a settled round. These structs are stored: add fields only with defaults."""

from typing import Literal

from msgspec import Struct

from tables.engine.cards import Card
from tables.engine.hands import Rank
from tables.engine.options import Turns
from tables.engine.side_bets import SideBet
from tables.engine.situation import Action

Outcome = Literal["win", "push", "loss"]
Decider = Literal["player", "timeout", "host", "leaving", "autoplay"]


class Decision(Struct, frozen=True, kw_only=True):
    seat: int
    hand: int
    action: Action
    by: Decider
    offered: tuple[Action, ...]
    hinted: bool = False


class Tally(Struct, kw_only=True):
    net_tenths: int = 0
    wins: int = 0
    pushes: int = 0
    losses: int = 0

    def count(self, outcome: Outcome) -> None:
        self.wins += outcome == "win"
        self.pushes += outcome == "push"
        self.losses += outcome == "loss"

    @property
    def hands(self) -> int:
        return self.wins + self.pushes + self.losses


class HandResult(Struct, frozen=True, kw_only=True):
    cards: list[Card]
    stake_tenths: int
    doubled: bool
    rank: Rank
    outcome: Outcome
    net_tenths: int


class SeatResult(Struct, frozen=True, kw_only=True):
    seat: int
    sitting: int
    standing: int
    player: str
    name: str
    bet_tenths: int
    insurance_net_tenths: int
    hands: list[HandResult]
    side_bets: tuple[SideBet, ...] = ()
    took_even_money: bool = False

    @property
    def side_net_tenths(self) -> int:
        return sum(bet.net_tenths for bet in self.side_bets)

    @property
    def net_tenths(self) -> int:
        return self.insurance_net_tenths + self.side_net_tenths + sum(hand.net_tenths for hand in self.hands)


class ShoeProof(Struct, frozen=True, kw_only=True):
    """What is public about a shoe. The seed is there only once the shoe is retired."""

    scheme: int
    commitment: str
    decks: int
    entropy: list[str]
    seed: str | None


class Result(Struct, frozen=True, kw_only=True):
    round: int
    settled_ms: int
    cards: list[Card]  # in dealing order
    practice_cards: int  # how many of `cards` did not come from the shoe
    dealer_cards: list[Card]
    dealer_rank: Rank
    seats: list[SeatResult]
    shoe: ShoeProof
    shoe_offset: int
    turns: Turns = "in_order"
    order: tuple[int, ...] = ()  # the seats in the order of their turns, if that was not by seat
    hole_card: bool = True

    def add_to_dealer(self, tally: Tally) -> Tally:
        """Count the round from the dealer's side."""
        opposite: dict[Outcome, Outcome] = {"win": "loss", "push": "push", "loss": "win"}
        for seat in self.seats:
            tally.net_tenths -= seat.net_tenths
            for hand in seat.hands:
                tally.count(opposite[hand.outcome])
        return tally
