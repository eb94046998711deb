"""What happened at a table during one command, in the order in which it happened.

`view.event` turns an event into JSON for browsers, `pacing` says how long it takes to show, and the history
reads the events of a replayed round. Events are never stored.

Everyone at the table receives every event, so none may hold a face-down card. An event holds its own
unchanging copy of a hand, because the same command may go on to add cards to that hand.
"""

from typing import Self

from msgspec import Struct

from tables.engine.cards import Card, Total, total
from tables.engine.hands import DrawReason, Hand, Rank, dealer_rank, rank_of
from tables.engine.records import RetiredShoe
from tables.engine.results import Decider
from tables.engine.rules import Rules
from tables.engine.side_bets import SideBet
from tables.engine.situation import Action
from tables.engine.state import LeaveReason, VoidReason

# Parts of events


class PlayerHand(Struct, frozen=True):
    cards: tuple[Card, ...]
    rank: Rank
    stake_tenths: int
    doubled: bool

    @classmethod
    def of(cls, hand: Hand, rules: Rules) -> Self:
        return cls(tuple(hand.cards), rank_of(hand, rules), hand.stake_tenths, hand.doubled)

    @property
    def total(self) -> Total:
        return total(self.cards)


class DealerHand(Struct, frozen=True):
    """The dealer's hand as the players see it: a hole card comes first, and is None while face down."""

    cards: tuple[Card | None, ...]
    rank: Rank

    @classmethod
    def with_hole_hidden(cls, cards: list[Card], rules: Rules) -> Self:
        return cls((None, *cards[1:]) if cards and rules.hole_card else tuple(cards), "total")

    @classmethod
    def face_up(cls, cards: list[Card], rules: Rules) -> Self:
        return cls(tuple(cards), dealer_rank(cards, rules))

    @property
    def total(self) -> Total:
        return total(card for card in self.cards if card)


class OpeningBet(Struct, frozen=True):
    seat: int
    name: str
    amount_tenths: int


# Events about one seat


class _AboutSeat(Struct, frozen=True):
    seat: int
    name: str


class Sat(_AboutSeat, frozen=True):
    pass


class Left(_AboutSeat, frozen=True):
    player: str
    reason: LeaveReason


class WentAway(_AboutSeat, frozen=True):
    pass


class CameBack(_AboutSeat, frozen=True):
    pass


class SeatChanged(_AboutSeat, frozen=True):
    """The table lost seats, so the player moved to a lower one."""

    previous: int


class Renamed(_AboutSeat, frozen=True):
    previous: str


class CalledClock(_AboutSeat, frozen=True):
    pass


class BetChanged(_AboutSeat, frozen=True):
    amount_tenths: int  # 0 when the bet was taken back
    side_bets: tuple[SideBet, ...] = ()


class BetSealed(_AboutSeat, frozen=True):
    """A bet whose amount nobody else may know until the deal."""


class ToppedUp(_AboutSeat, frozen=True):
    amount_tenths: int


class StackAdjusted(_AboutSeat, frozen=True):
    amount_tenths: int


class CardDealt(_AboutSeat, frozen=True):
    hand_index: int
    hand: PlayerHand  # the new card is its last


class Decided(_AboutSeat, frozen=True):
    hand_index: int
    action: Action
    by: Decider
    even_money: bool = False  # it answers insurance that was offered as that


class HandSplit(_AboutSeat, frozen=True):
    hand_index: int
    hands: tuple[PlayerHand, ...]  # all of the seat's, before the two halves get their second cards


# Events about the round


class DealStarted(Struct, frozen=True):
    round: int
    bets: tuple[OpeningBet, ...]


class DealerCardDealt(Struct, frozen=True):
    """One of the dealer's cards in the opening deal."""

    hand: DealerHand


class DealerPeeked(Struct, frozen=True):
    blackjack: bool


class HoleCardRevealed(Struct, frozen=True):
    hand: DealerHand


class DealerDrew(Struct, frozen=True):
    """A card that the dealer took after the players had finished."""

    hand: DealerHand
    reason: DrawReason


class RoundSettled(Struct, frozen=True):
    round: int


class RoundVoided(Struct, frozen=True):
    round: int
    reason: VoidReason


# Events about the table


class ShoeRetired(Struct, frozen=True):
    shoe: RetiredShoe


class HostChanged(Struct, frozen=True):
    player: str | None


class SeatsMoved(Struct, frozen=True):
    player: str
    to: str


class RulesChanged(Struct, frozen=True):
    old: Rules
    new: Rules


class Started(Struct, frozen=True):
    pass


class EndCalled(Struct, frozen=True):
    rounds_left: int | None  # None if the host has changed their mind


class PlayingAgain(Struct, frozen=True):
    code: str


class Paused(Struct, frozen=True):
    pass


class Resumed(Struct, frozen=True):
    pass


class Closed(Struct, frozen=True):
    pass


SeatEvent = (
    Sat
    | Left
    | WentAway
    | CameBack
    | SeatChanged
    | Renamed
    | CalledClock
    | BetChanged
    | BetSealed
    | ToppedUp
    | StackAdjusted
    | CardDealt
    | Decided
    | HandSplit
)
RoundEvent = (
    DealStarted | DealerCardDealt | DealerPeeked | HoleCardRevealed | DealerDrew | RoundSettled | RoundVoided
)
TableEvent = (
    ShoeRetired
    | HostChanged
    | SeatsMoved
    | RulesChanged
    | Paused
    | Resumed
    | Started
    | EndCalled
    | Closed
    | PlayingAgain
)
Event = SeatEvent | RoundEvent | TableEvent
