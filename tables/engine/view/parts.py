"""The JSON that frames, events and results have in common."""

from collections.abc import Sequence

from msgspec import structs

from tables.engine.cards import Card, total
from tables.engine.change import Json
from tables.engine.events import DealerHand, PlayerHand
from tables.engine.hands import Hand, Rank
from tables.engine.money import chips
from tables.engine.results import HandResult, Tally
from tables.engine.rules import Rules
from tables.engine.side_bets import SideBet


def rules(options: Rules) -> Json:
    return structs.asdict(options)


def dealer_cards(hand: DealerHand) -> Json:
    points, soft = hand.total
    return {"cards": list(hand.cards), "total": points, "soft": soft}


def staked_cards(hand: PlayerHand | Hand | HandResult, rank: Rank) -> Json:
    shown = ranked_cards(hand.cards, rank)
    shown["stake"], shown["doubled"] = chips(hand.stake_tenths), hand.doubled
    return shown


def ranked_cards(cards: Sequence[Card], rank: Rank) -> Json:
    points, soft = total(cards)
    return {"cards": list(cards), "total": points, "soft": soft, "rank": rank}


def side_bets(bets: Sequence[SideBet], *, decided: bool) -> Json:
    return {
        bet.kind: {
            "amount": chips(bet.stake_tenths),
            "combination": bet.combination,
            "net": chips(bet.net_tenths) if decided else None,
        }
        for bet in bets
    }


def tally(counted: Tally) -> Json:
    return {
        "net": chips(counted.net_tenths),
        "wins": counted.wins,
        "pushes": counted.pushes,
        "losses": counted.losses,
    }
