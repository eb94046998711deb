"""How an evening begins and ends: the host's Start, the last rounds, closing and playing again."""

from tables.engine import commands, events, seating, settlement
from tables.engine.change import Change
from tables.engine.refusal import Refusal, gettext_noop
from tables.engine.state import FinalSeat

LAST_ROUNDS = 3


def start(change: Change, command: commands.Start) -> None:
    table = change.table
    if table.setup.opening != "gathering":
        return
    if not table.seats:
        raise Refusal("not_allowed", gettext_noop("Nobody has sat down yet."))
    table.setup.opening = "first_bets"
    change.emit(events.Started())


def last_rounds(change: Change, command: commands.LastRounds) -> None:
    """A round in play is not one of the three, so that everyone knows of the end when they bet on each."""
    table = change.table
    if not command.enabled:
        _end_after(change, None)
    elif table.setup.rounds_left is None:
        _end_after(change, LAST_ROUNDS + (table.phase != "betting"))


def close(change: Change, command: commands.Close) -> None:
    table, setup = change.table, change.table.setup
    if command.after_round and table.phase != "betting":
        _end_after(change, 1)
        return
    setup.closed = True
    setup.paused_by = setup.opening = setup.rounds_left = None
    setup.final_seats = tuple(
        FinalSeat(
            number=seat.number,
            player=seat.player,
            name=seat.name,
            face=table.standing_of(seat).face,
            bot=seat.bot,
            autoplay=seat.autoplay,
        )
        for seat in table.seats
        if not seat.leaving
    )
    settlement.call_off(change, "closed")
    for seat in list(table.seats):
        seating.cash_out(change, seat, "closed")
    change.emit(events.Closed())


def play_again(change: Change, command: commands.PlayAgain) -> None:
    setup = change.table.setup
    setup.next_table = setup.next_table or command.code
    if command.everyone:
        setup.playing_again = True
        change.emit(events.PlayingAgain(setup.next_table))


def adjourn(change: Change, command: commands.Adjourn) -> None:
    table = change.table
    if table.setup.adjourned_to:
        return
    if table.phase != "betting":
        raise Refusal("not_allowed", gettext_noop("Finish this round first."))
    if not table.setup.closed:
        close(change, commands.Close())
    table.setup.adjourned_to = command.to


def _end_after(change: Change, rounds: int | None) -> None:
    if change.table.setup.rounds_left != rounds:
        change.table.setup.rounds_left = rounds
        change.emit(events.EndCalled(rounds))
