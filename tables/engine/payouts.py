"""Who won, and how much."""

from tables.engine.cards import Card, total
from tables.engine.hands import BLACKJACKS, Hand, Rank, dealer_rank, rank_of
from tables.engine.money import TENTHS_PER_CHIP
from tables.engine.results import HandResult, Outcome, SeatResult
from tables.engine.rules import TENTHS_WON_PER_CHIP, Odds, Rules
from tables.engine.state import Seat

LOWEST_FIRST: tuple[Rank, ...] = (
    "bust",
    "total",
    "five_card_charlie",
    "six_card_charlie",
    "blackjack",
    "one_eyed_jack",
)
INSURANCE_PAYS = 2


def seat_result(seat: Seat, dealer_cards: list[Card], rules: Rules) -> SeatResult:
    insurance_wins = dealer_rank(dealer_cards, rules) in BLACKJACKS
    return SeatResult(
        seat=seat.number,
        sitting=seat.sitting,
        standing=seat.standing,
        player=seat.player,
        name=seat.name,
        bet_tenths=seat.bet_tenths,
        insurance_net_tenths=seat.insurance_tenths * (INSURANCE_PAYS if insurance_wins else -1),
        hands=[_hand_result(hand, dealer_cards, rules) for hand in seat.hands],
    )


def odds_of(rank: Rank, rules: Rules) -> Odds:
    special: dict[Rank, Odds] = {
        "five_card_charlie": rules.five_card_charlie_pays,
        "six_card_charlie": rules.six_card_charlie_pays,
        "blackjack": rules.blackjack_pays,
        "one_eyed_jack": rules.one_eyed_jack_pays,
    }
    return special.get(rank, "1:1")


def _hand_result(hand: Hand, dealer_cards: list[Card], rules: Rules) -> HandResult:
    rank, stake = rank_of(hand, rules), hand.stake_tenths
    outcome = _outcome(rank, hand.cards, dealer_cards, rules)
    if outcome == "win":
        net = stake // TENTHS_PER_CHIP * TENTHS_WON_PER_CHIP[odds_of(rank, rules)]
    elif outcome == "loss":
        net = -(stake // 2) if rank == "surrender" else -stake
    else:
        net = 0
    return HandResult(
        cards=hand.cards, stake_tenths=stake, doubled=hand.doubled, rank=rank, outcome=outcome, net_tenths=net
    )


def _outcome(rank: Rank, cards: list[Card], dealer_cards: list[Card], rules: Rules) -> Outcome:
    if rank in ("bust", "surrender"):
        return "loss"
    ours = (LOWEST_FIRST.index(rank), total(cards).points)
    dealers = (LOWEST_FIRST.index(dealer_rank(dealer_cards, rules)), total(dealer_cards).points)
    if ours == dealers:
        return "push"
    return "win" if ours > dealers else "loss"
