"""Cards leaving the shoe: the deal, a hand's draws and the dealer's."""

from msgspec.structs import replace

from tables.engine import events
from tables.engine.cards import Card
from tables.engine.change import Change
from tables.engine.events import DealerHand, PlayerHand
from tables.engine.hands import Hand, dealer_draw_reason, rank_of
from tables.engine.side_bets import combination_of
from tables.engine.state import Deal, Seat, Table


def deal(change: Change) -> None:
    table = change.table
    seats = table.seats_in_round()
    table.shoe.begin_round([seat.entropy for seat in seats if seat.entropy])
    table.deal = Deal(shoe_offset=table.shoe.position)
    table.result = table.voided = None
    bets = tuple(events.OpeningBet(seat.number, seat.name, seat.bet_tenths) for seat in seats)
    change.emit(events.DealStarted(table.round, bets))
    for seat in seats:
        seat.last_bet_tenths, seat.last_round, seat.last_net_tenths = seat.bet_tenths, table.round, None
        seat.hands = [Hand(cards=[], stake_tenths=seat.bet_tenths)]
    for dealer_takes_one in (True, table.rules.hole_card):
        for seat in seats:
            give_card(change, seat, 0)
        if dealer_takes_one:
            table.deal.dealer_cards.append(_draw(table))
            change.emit(
                events.DealerCardDealt(DealerHand.with_hole_hidden(table.deal.dealer_cards, table.rules))
            )
    for seat in seats:
        seat.side_bets = tuple(
            replace(bet, combination=combination_of(bet.kind, seat.hands[0].cards, table.up_card))
            for bet in seat.side_bets
        )


def give_card(change: Change, seat: Seat, hand_index: int) -> None:
    hand = seat.hands[hand_index]
    hand.cards.append(_draw(change.table))
    change.emit(events.CardDealt(seat.number, seat.name, hand_index, PlayerHand.of(hand, change.table.rules)))


def play_dealer(change: Change) -> None:
    table, rules, cards = change.table, change.table.rules, change.table.deal.dealer_cards
    if rules.hole_card:
        change.emit(events.HoleCardRevealed(DealerHand.face_up(cards, rules)))
    total_matters = any(rank_of(hand, rules) == "total" for seat in table.seats for hand in seat.hands)
    while (reason := dealer_draw_reason(cards, rules)) and (total_matters or reason == "second_card"):
        cards.append(_draw(table))
        change.emit(events.DealerDrew(DealerHand.face_up(cards, rules), reason))


def _draw(table: Table) -> Card:
    if table.practice_cards:
        card = table.practice_cards.pop(0)
        table.deal.practice_cards += 1
    else:
        card = table.shoe.draw()
    table.deal.cards.append(card)
    return card
