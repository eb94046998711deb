"""Cards leaving the shoe: the deal, a hand's draws and the dealer's."""

from tables.engine import view
from tables.engine.cards import Card
from tables.engine.change import Change
from tables.engine.hands import Hand, dealer_draw_reason, dealer_rank, rank_of
from tables.engine.money import chips
from tables.engine.state import Deal, Seat, Table


def deal(change: Change) -> None:
    table = change.table
    seats = table.seats_in_round()
    table.shoe.begin_round([seat.entropy for seat in seats if seat.entropy])
    table.deal = Deal(shoe_offset=table.shoe.position)
    table.result = table.voided = None
    bets = [{"seat": seat.number, "name": seat.name, "amount": chips(seat.bet_tenths)} for seat in seats]
    change.tell("deal", round=table.round, bets=bets)
    for seat in seats:
        seat.last_bet_tenths = seat.bet_tenths
        seat.hands = [Hand(cards=[], stake_tenths=seat.bet_tenths)]
    for _ in range(2):
        for seat in seats:
            give_card(change, seat, 0)
        table.deal.dealer_cards.append(_draw(table))
        shown = view.dealer_with_hole_hidden(table.deal.dealer_cards)
        change.tell("dealer_card", card=shown["cards"][-1], rank="total", reason=None, **shown)


def give_card(change: Change, seat: Seat, hand_index: int) -> None:
    hand, card = seat.hands[hand_index], _draw(change.table)
    hand.cards.append(card)
    change.tell_of(seat, "card", hand=hand_index, card=card, **view.hand(hand, change.table.rules))


def play_dealer(change: Change) -> None:
    table, rules, cards = change.table, change.table.rules, change.table.deal.dealer_cards
    change.tell("reveal", card=cards[0], **view.ranked_cards(cards, dealer_rank(cards, rules)))
    if not any(rank_of(hand, rules) == "total" for seat in table.seats for hand in seat.hands):
        return
    while reason := dealer_draw_reason(cards, rules):
        cards.append(_draw(table))
        shown = view.ranked_cards(cards, dealer_rank(cards, rules))
        change.tell("dealer_card", card=cards[-1], reason=reason, **shown)


def _draw(table: Table) -> Card:
    if table.practice_cards:
        card = table.practice_cards.pop(0)
        table.deal.practice_cards += 1
    else:
        card = table.shoe.draw()
    table.deal.cards.append(card)
    return card
