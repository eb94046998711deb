"""A recorded round as the scenes that its replay page steps through."""

from typing import NamedTuple

from tables.engine import events, replay
from tables.engine.events import DealerHand, PlayerHand
from tables.engine.records import RoundRecord

# The events that a replay stops at. The whole opening deal is one stop, named after the dealer's up card.
SceneEvent = (
    events.DealerCardDealt
    | events.Decided
    | events.HoleCardRevealed
    | events.DealerDrew
    | events.RoundSettled
)


class Scene(NamedTuple):
    """An event, and the cards that were on the table just after it.

    A decision's scene has the cards that its player saw. Any card that it drew appears in the next scene.
    """

    event: SceneEvent
    dealer: DealerHand
    hands: dict[int, tuple[PlayerHand, ...]]  # by seat number


def scenes_of(record: RoundRecord) -> list[Scene]:
    dealer = DealerHand.with_hole_hidden([], record.rules)
    hands: dict[int, tuple[PlayerHand, ...]] = {}
    scenes: list[Scene] = []
    for event in (event for step in replay.steps(record) for event in step.events):
        match event:
            case events.CardDealt(seat=seat, hand_index=index):
                held = hands.get(seat, ())
                hands[seat] = (*held[:index], event.hand, *held[index + 1 :])
                if len(scenes) == 1:  # Without a hole card, the deal goes on after the up card.
                    scenes[0] = scenes[0]._replace(hands=dict(hands))
            case events.HandSplit():
                hands[event.seat] = event.hands
            case events.DealerCardDealt() | events.HoleCardRevealed() | events.DealerDrew():
                dealer = event.hand
        # Until the dealer has a face-up card, the opening deal is not complete.
        if isinstance(event, SceneEvent) and any(dealer.cards):
            scenes.append(Scene(event, dealer, dict(hands)))
    return scenes
