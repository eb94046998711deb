"""The JSON of a settled round and of a retired shoe."""

from tables.engine.change import Json
from tables.engine.money import chips
from tables.engine.records import RetiredShoe, RoundRecord
from tables.engine.results import HandResult, Result, SeatResult, ShoeProof, Tally
from tables.engine.view import parts


def result(settled: Result) -> Json:
    dealer = parts.ranked_cards(settled.dealer_cards, settled.dealer_rank) | parts.tally(
        settled.add_to_dealer(Tally())
    )
    return {
        "round": settled.round,
        "settled_at": settled.settled_ms,
        "turns": settled.turns,
        "order": settled.order,
        "hole_card": settled.hole_card,
        "cards": settled.cards,
        "dealer": dealer,
        "seats": [_seat_result(seat) for seat in settled.seats],
        "shoe": _proof(settled.shoe)
        | {"offset": settled.shoe_offset, "practice_cards": settled.practice_cards},
    }


def recorded_round(record: RoundRecord) -> Json:
    decisions = [
        {"seat": decision.seat, "hand": decision.hand, "action": decision.action, "by": decision.by}
        | ({"hinted": True} if decision.hinted else {})
        for decision in record.decisions
    ]
    return result(record.result) | {"rules": parts.rules(record.rules), "decisions": decisions}


def retired_shoe(shoe: RetiredShoe) -> Json:
    return _proof(shoe.proof) | {"round": shoe.round}


def _seat_result(seat: SeatResult) -> Json:
    shown: Json = {
        "seat": seat.seat,
        "sitting": seat.sitting,
        "player": seat.player,
        "name": seat.name,
        "bet": chips(seat.bet_tenths),
        "net": chips(seat.net_tenths),
        "insurance_net": chips(seat.insurance_net_tenths),
        "side_net": chips(seat.side_net_tenths),
        "hands": [_hand_result(settled) for settled in seat.hands],
    }
    if seat.side_bets:
        shown["side"] = parts.side_bets(seat.side_bets, decided=True)
    if seat.took_even_money:
        shown["even_money"] = True
    return shown


def _hand_result(settled: HandResult) -> Json:
    shown = parts.staked_cards(settled, settled.rank)
    shown["outcome"], shown["net"] = settled.outcome, chips(settled.net_tenths)
    return shown


def _proof(proof: ShoeProof) -> Json:
    return {
        "scheme": proof.scheme,
        "commitment": proof.commitment,
        "decks": proof.decks,
        "entropy": proof.entropy,
        "seed": proof.seed,
    }
