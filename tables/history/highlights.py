"""Hands worth remembering: the one that won most, of each kind."""

from collections.abc import Iterable
from typing import Literal, get_args

from msgspec import Struct

from tables.engine.cards import Card, total
from tables.engine.results import HandResult, Result, SeatResult

Kind = Literal[
    "biggest_win",
    "six_card_charlie",
    "one_eyed_jack",
    "five_card_charlie",
    "blackjack",
    "split",
    "double",
    "drawn_21",
]
KINDS: tuple[Kind, ...] = get_args(Kind)


class Highlight(Struct, frozen=True, kw_only=True):
    """Stored in a scorecard: add fields only with defaults."""

    kind: Kind
    round: int
    seat: int
    name: str
    net_tenths: int
    hands: list[list[Card]]


def highlights_of(result: Result, seat: SeatResult) -> list[Highlight]:
    found: list[tuple[Kind, list[HandResult]]] = [("biggest_win", seat.hands)]
    if len(seat.hands) > 1:
        found.append(("split", seat.hands))
    for hand in seat.hands:
        found += [(kind, [hand]) for kind in KINDS if kind == hand.rank]
        if hand.doubled:
            found.append(("double", [hand]))
        elif hand.rank == "total" and total(hand.cards).points == 21:
            found.append(("drawn_21", [hand]))
    # Even money is a blackjack less its insurance, and the player knows it only as the sum.
    insurance_tenths = min(seat.insurance_net_tenths, 0) if seat.hands[0].rank == "blackjack" else 0
    return [
        Highlight(
            kind=kind,
            round=result.round,
            seat=seat.seat,
            name=seat.name,
            net_tenths=net_tenths,
            hands=[hand.cards for hand in hands],
        )
        for kind, hands in found
        if (net_tenths := sum(hand.net_tenths for hand in hands) + insurance_tenths) > 0
    ]


def best_of(highlights: Iterable[Highlight]) -> list[Highlight]:
    """One of each kind, in the order of `KINDS`.

    Of two equal hands the earlier round wins, whichever was graded first.
    """
    best: dict[Kind, Highlight] = {}
    for highlight in sorted(highlights, key=lambda each: (-each.net_tenths, each.round, each.seat)):
        best.setdefault(highlight.kind, highlight)
    return [best[kind] for kind in KINDS if kind in best]
