"""The JSON of each event."""

from tables.engine import events
from tables.engine.change import Json
from tables.engine.events import Event, PlayerHand
from tables.engine.money import chips
from tables.engine.rules import OPTIONS, changed_options
from tables.engine.view import parts
from tables.engine.view.results import retired_shoe

# The events that have no fields of their own.
_PLAIN_EVENTS: dict[type[Event], str] = {
    events.Sat: "sat",
    events.BetSealed: "sealed",
    events.WentAway: "away",
    events.CameBack: "back",
    events.CalledClock: "called_clock",
    events.Paused: "paused",
    events.Resumed: "resumed",
    events.Started: "started",
    events.Closed: "closed",
}


def event(happened: Event) -> Json:
    if isinstance(happened, events.SeatEvent):
        kind, fields = _seat_event(happened)
        return {"type": kind, "seat": happened.seat, "name": happened.name, **fields}
    kind, fields = (
        _round_event(happened) if isinstance(happened, events.RoundEvent) else _table_event(happened)
    )
    return {"type": kind, **fields}


def _seat_event(event: events.SeatEvent) -> tuple[str, Json]:
    match event:
        case events.CardDealt(hand=hand):
            return "card", {"hand": event.hand_index, "card": hand.cards[-1], **_player_hand(hand)}
        case events.Decided():
            offer = {"even_money": True} if event.even_money else {}
            return "decision", {"hand": event.hand_index, "action": event.action, "by": event.by, **offer}
        case events.HandSplit():
            return "split", {"hand": event.hand_index, "hands": [_player_hand(hand) for hand in event.hands]}
        case events.BetChanged():
            side = {"side": parts.side_bets(event.side_bets, decided=False)} if event.side_bets else {}
            return "bet", {"amount": chips(event.amount_tenths), **side}
        case events.ToppedUp():
            return "topped_up", {"amount": chips(event.amount_tenths)}
        case events.StackAdjusted():
            return "adjusted", {"amount": chips(event.amount_tenths)}
        case events.Left():
            return "left", {"player": event.player, "reason": event.reason}
        case events.Renamed():
            return "renamed", {"previous": event.previous}
        case events.SeatChanged():
            return "seat_changed", {"previous": event.previous}
        case _:
            return _PLAIN_EVENTS[type(event)], {}


def _round_event(event: events.RoundEvent) -> tuple[str, Json]:
    match event:
        case events.DealStarted():
            bets = [
                {"seat": bet.seat, "name": bet.name, "amount": chips(bet.amount_tenths)} for bet in event.bets
            ]
            return "deal", {"round": event.round, "bets": bets}
        case events.DealerCardDealt(hand=hand):
            return "dealer_card", {
                "card": hand.cards[-1],
                "rank": hand.rank,
                "reason": None,
                **parts.dealer_cards(hand),
            }
        case events.DealerPeeked():
            return "peek", {"blackjack": event.blackjack}
        case events.HoleCardRevealed(hand=hand):
            return "reveal", {"card": hand.cards[0], **parts.dealer_cards(hand), "rank": hand.rank}
        case events.DealerDrew(hand=hand, reason=reason):
            return "dealer_card", {
                "card": hand.cards[-1],
                "reason": reason,
                **parts.dealer_cards(hand),
                "rank": hand.rank,
            }
        case events.RoundSettled():
            return "settled", {"round": event.round}
        case events.RoundVoided():
            return "voided", {"round": event.round, "reason": event.reason}


def _table_event(event: events.TableEvent) -> tuple[str, Json]:
    match event:
        case events.ShoeRetired():
            return "shoe_retired", retired_shoe(event.shoe)
        case events.HostChanged():
            return "host_changed", {"player": event.player}
        case events.SeatsMoved():
            return "seats_moved", {"player": event.player, "to": event.to}
        case events.RulesChanged():
            changed = changed_options(event.old, event.new)
            return "rules_changed", {
                "changes": {name: getattr(event.new, name) for name in OPTIONS if name in changed}
            }
        case events.EndCalled():
            return "end_called", {"rounds_left": event.rounds_left}
        case events.PlayingAgain():
            return "playing_again", {"code": event.code}
        case _:
            return _PLAIN_EVENTS[type(event)], {}


def _player_hand(hand: PlayerHand) -> Json:
    return parts.staked_cards(hand, hand.rank)
