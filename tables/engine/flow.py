"""The order of a round. After every command the table runs on until it needs someone."""

from tables.engine import dealing, decisions, events, legality, settlement
from tables.engine.cards import ACE, VALUES
from tables.engine.change import Change
from tables.engine.hands import BLACKJACKS, dealer_rank
from tables.engine.state import Table


def advance(change: Change) -> None:
    table = change.table
    if table.setup.paused_by:
        return
    if table.phase == "betting" and table.setup.opening != "gathering" and _all_bets_are_in(table):
        start_round(change)
    if table.phase == "insurance":
        _advance_insurance(change)
    if table.phase == "playing":
        _advance_turns(change)


def start_round(change: Change) -> None:
    table = change.table
    table.setup.opening = None
    dealing.deal(change)
    if table.rules.insurance and VALUES[table.deal.dealer_cards[1]] == ACE:
        table.phase = "insurance"
        for seat in table.seats_in_round():
            if legality.can_cover_insurance(seat):
                decisions.ask(change, seat, 0)
    else:
        _peek(change)


def _all_bets_are_in(table: Table) -> bool:
    return bool(table.seats_in_round()) and all(seat.bet_tenths or seat.away for seat in table.seats)


def _advance_insurance(change: Change) -> None:
    seats = change.table.seats
    for seat in seats:
        if seat.leaving and seat.prompt is not None:
            decisions.pass_turn(change, seat, "leaving")
    if all(seat.prompt is None for seat in seats):
        _peek(change)


def _peek(change: Change) -> None:
    table, cards = change.table, change.table.deal.dealer_cards
    table.phase = "playing"
    blackjack = dealer_rank(cards, table.rules) in BLACKJACKS
    if VALUES[cards[1]] in (ACE, 10):
        change.emit(events.DealerPeeked(blackjack))
    if blackjack:
        _finish_round(change)


def _advance_turns(change: Change) -> None:
    table = change.table
    for seat in table.seats:
        if seat.leaving:
            decisions.pass_turn(change, seat, "leaving")
        elif seat.prompt is None and (index := legality.first_unfinished_hand(table, seat)) is not None:
            decisions.ask(change, seat, index)
        if seat.prompt is not None and table.rules.turns == "in_order":
            return
    if all(seat.prompt is None for seat in table.seats):
        _finish_round(change)


def _finish_round(change: Change) -> None:
    dealing.play_dealer(change)
    settlement.settle(change)
