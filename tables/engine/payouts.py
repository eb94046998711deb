"""Who wins, and how much. The engine pays by these definitions, and the coach values hands by them."""

from msgspec import Struct
from msgspec.structs import replace

from tables.engine.cards import Card, total
from tables.engine.hands import BLACKJACKS, Hand, Rank, dealer_rank, rank_of
from tables.engine.money import TENTHS_PER_CHIP
from tables.engine.results import HandResult, Outcome, SeatResult
from tables.engine.rules import TENTHS_WON_PER_CHIP, Odds, Rules
from tables.engine.state import Seat

RANKS_LOWEST_FIRST: tuple[Rank, ...] = (
    "bust",
    "total",
    "five_card_charlie",
    "six_card_charlie",
    "blackjack",
    "one_eyed_jack",
)
INSURANCE_PAYS = 2


class Score(Struct, frozen=True):
    """A finished hand as it is compared with another: by rank, and then by points."""

    rank: Rank
    points: int


def outcome_of(player: Score, dealer: Score) -> Outcome:
    if player.rank in ("bust", "surrender"):
        return "loss"
    players = (RANKS_LOWEST_FIRST.index(player.rank), player.points)
    dealers = (RANKS_LOWEST_FIRST.index(dealer.rank), dealer.points)
    if players == dealers:
        return "push"
    return "win" if players > dealers else "loss"


def net_tenths_per_chip(player: Score, dealer: Score, rules: Rules) -> int:
    """What each chip staked on the player's hand wins, or loses if negative."""
    outcome = outcome_of(player, dealer)
    if outcome == "win":
        return TENTHS_WON_PER_CHIP[_odds_of(player.rank, rules)]
    if outcome == "push":
        return 0
    return -TENTHS_PER_CHIP // 2 if player.rank == "surrender" else -TENTHS_PER_CHIP


def insurance_stake_tenths(bet_tenths: int) -> int:
    return bet_tenths // 2


def insurance_net_tenths(stake_tenths: int, *, dealer_has_blackjack: bool) -> int:
    return stake_tenths * INSURANCE_PAYS if dealer_has_blackjack else -stake_tenths


def is_even_money(hand: Hand, rules: Rules) -> bool:
    """True if insuring this hand wins exactly its bet, whatever the dealer has."""
    return rank_of(hand, rules) == "blackjack" and rules.blackjack_pays == "3:2" and not rules.one_eyed_jack


def spares_added_stakes(rules: Rules) -> bool:
    """True if a dealer's blackjack, found after the players have played, takes only their opening bets."""
    return rules.original_bets_only and not rules.hole_card


def seat_result(seat: Seat, dealer_cards: list[Card], rules: Rules) -> SeatResult:
    dealer = Score(dealer_rank(dealer_cards, rules), total(dealer_cards).points)
    hands = [_hand_result(hand, dealer, rules) for hand in seat.hands]
    if dealer.rank in BLACKJACKS and spares_added_stakes(rules) and (len(hands) > 1 or hands[0].doubled):
        first, *others = hands
        hands = [replace(first, net_tenths=-seat.bet_tenths)]
        hands += [replace(hand, outcome="push", net_tenths=0) for hand in others]
    return SeatResult(
        seat=seat.number,
        sitting=seat.sitting,
        standing=seat.standing,
        player=seat.player,
        name=seat.name,
        bet_tenths=seat.bet_tenths,
        insurance_net_tenths=insurance_net_tenths(
            seat.insurance_tenths, dealer_has_blackjack=dealer.rank in BLACKJACKS
        ),
        hands=hands,
        side_bets=seat.side_bets,
        took_even_money=seat.insurance_tenths > 0 and is_even_money(seat.hands[0], rules),
    )


def _hand_result(hand: Hand, dealer: Score, rules: Rules) -> HandResult:
    player = Score(rank_of(hand, rules), total(hand.cards).points)
    chips_staked = hand.stake_tenths // TENTHS_PER_CHIP  # exact, because bets are whole chips
    return HandResult(
        cards=hand.cards,
        stake_tenths=hand.stake_tenths,
        doubled=hand.doubled,
        rank=player.rank,
        outcome=outcome_of(player, dealer),
        net_tenths=chips_staked * net_tenths_per_chip(player, dealer, rules),
    )


def _odds_of(rank: Rank, rules: Rules) -> Odds:
    special: dict[Rank, Odds] = {
        "five_card_charlie": rules.five_card_charlie_pays,
        "six_card_charlie": rules.six_card_charlie_pays,
        "blackjack": rules.blackjack_pays,
        "one_eyed_jack": rules.one_eyed_jack_pays,
    }
    return special.get(rank, "1:1")
