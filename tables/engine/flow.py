"""The order of a round. After every command the table runs on until it needs someone."""

from tables.engine import contest, dealing, decisions, events, legality, settlement
from tables.engine.cards import ACE, VALUES
from tables.engine.change import Change
from tables.engine.hands import BLACKJACKS, dealer_rank
from tables.engine.state import Seat, Table


def advance(change: Change) -> None:
    table = change.table
    contest.finish_if_decided(change)
    if table.setup.paused_by:
        return
    if table.phase == "betting" and table.setup.opening != "gathering" and _all_bets_are_in(table):
        start_round(change)
    if table.phase == "insurance":
        _advance_insurance(change)
    if table.phase == "playing":
        _advance_turns(change)
    contest.finish_if_decided(change)


def start_round(change: Change, order: tuple[int, ...] = ()) -> None:
    """A replay gives the `order` of turns that was recorded."""
    table = change.table
    table.setup.opening = None
    table.rounds_of_bots = table.rounds_of_bots + 1 if all(seat.bot for seat in table.seats_in_round()) else 0
    if table.setup.contest:
        contest.stake_minimum_for_the_rest(table)
        order = contest.turn_order(table)
    dealing.deal(change)
    table.deal.order = order
    if table.rules.insurance and VALUES[table.up_card] == ACE:
        table.phase = "insurance"
        for seat in table.seats_in_round():
            if legality.can_cover_insurance(seat):
                decisions.ask(change, seat, 0)
    else:
        _peek(change)


def _all_bets_are_in(table: Table) -> bool:
    if table.setup.contest:
        return contest.all_bets_are_in(table)
    return bool(table.seats_in_round()) and all(seat.bet_tenths or seat.away for seat in table.seats)


def _advance_insurance(change: Change) -> None:
    seats = change.table.seats
    for seat in seats:
        if seat.leaving and seat.prompt is not None:
            decisions.pass_turn(change, seat, "leaving")
    _pass_over_the_absent(change)
    if all(seat.prompt is None for seat in seats):
        _peek(change)


def _peek(change: Change) -> None:
    table, cards = change.table, change.table.deal.dealer_cards
    table.phase = "playing"
    if not table.rules.hole_card:
        return
    blackjack = dealer_rank(cards, table.rules) in BLACKJACKS
    if VALUES[table.up_card] in (ACE, 10):
        change.emit(events.DealerPeeked(blackjack))
    if blackjack:
        _finish_round(change)


def _advance_turns(change: Change) -> None:
    table = change.table
    for seat in _in_turn_order(table):
        if seat.leaving:
            decisions.pass_turn(change, seat, "leaving")
        elif seat.prompt is None and (index := legality.first_unfinished_hand(table, seat)) is not None:
            decisions.ask(change, seat, index)
        if seat.prompt is not None and table.turns == "in_order":
            _pass_over_the_absent(change)
            if seat.prompt is not None:
                return
    _pass_over_the_absent(change)
    if all(seat.prompt is None for seat in table.seats):
        _finish_round(change)


def _in_turn_order(table: Table) -> list[Seat]:
    order = table.deal.order
    return sorted(table.seats_in_round(), key=lambda seat: order.index(seat.number)) if order else table.seats


def _pass_over_the_absent(change: Change) -> None:
    for seat in contest.passed_over(change.table):
        decisions.pass_turn(change, seat, "timeout")


def _finish_round(change: Change) -> None:
    dealing.play_dealer(change)
    settlement.settle(change)
