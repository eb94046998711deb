"""What happens when a deadline passes."""

from tables.engine import (
    commands,
    contest,
    deadlines,
    decisions,
    evening,
    flow,
    guests,
    hosting,
    ownership,
    seating,
    settlement,
)
from tables.engine.change import Change
from tables.engine.pacing import PACE
from tables.engine.state import Seat, Table

TIME_TO_RECONNECT_MS = 2 * 60_000
# Without a limit, a worker that kept dying would hold up every table. One outage can use two of these.
MAX_EXTENSIONS = 4


def tick(change: Change, command: commands.Tick) -> None:
    table = change.table
    _forgive_outage(table, command.resumed_ms, change.now_ms)

    def is_due(due_ms: int | None) -> bool:
        return due_ms is not None and due_ms <= change.now_ms

    for seat in list(table.seats):
        if is_due(seat.deadline_ms):
            _time_out(change, seat)
        if seat.absent_since_ms is not None and is_due(seat.absent_since_ms + deadlines.ABSENCE_MS):
            seating.depart(change, seat, "absent")
    if is_due(contest.unattended_deal_ms(table)) or (
        is_due(table.deadline_ms) and (table.seats_in_round() or table.setup.contest)
    ):
        _close_betting(change)
    if is_due(table.resume_ms):
        hosting.resume(change, commands.Resume())
    if is_due(deadlines.closing_ms(table)):
        evening.close(change, commands.Close())
    # The timeouts may have ended the round. What follows depends on who is seated after that.
    flow.advance(change)
    guests.seat_the_queue(change)
    if is_due(deadlines.handover_ms(table)):
        ownership.stand_in(change, ownership.next_stand_in(table))
    if is_due(deadlines.rest_ms(table, command.idle_ms)):
        if table.shoe.in_use or table.shoe.took_bets:
            settlement.call_off(change, "idle")
        table.resting = True


def _close_betting(change: Change) -> None:
    for seat in contest.still_in(change.table):
        if not (seat.bet_tenths or seat.away or seat.excused_round == change.table.round):
            change.set_away(seat, True, timed_out="bet")
    flow.start_round(change)


def _time_out(change: Change, seat: Seat) -> None:
    if seat.autoplay and not seat.autoplaying and change.table.phase == "playing":
        change.set_away(seat, True, timed_out="autoplay")
        # Clearing the deadline starts a new one. If the strategy has not played by then, the hand stands.
        seat.autoplaying = True
        seat.deadline_ms = None
    else:
        change.set_away(
            seat, True, timed_out="insurance" if change.table.phase == "insurance" else "decision"
        )
        decisions.pass_turn(change, seat, "timeout")


def _forgive_outage(table: Table, resumed_ms: int, now_ms: int) -> None:
    """Nobody could act while the site was down, so a timer that runs out starts again from its return."""

    def extended(timed: Table | Seat, due_ms: int | None, length_ms: int) -> int | None:
        if (
            due_ms is None
            or not due_ms <= now_ms < resumed_ms + length_ms
            or timed.extensions >= MAX_EXTENSIONS
        ):
            return due_ms
        timed.extensions += 1
        return resumed_ms + length_ms

    table.deadline_ms = extended(table, table.deadline_ms, deadlines.time_to_bet_ms(table))
    table.resume_ms = extended(table, table.resume_ms, PACE.called_clock_ms)
    if table.host_gone_since_ms is not None:
        table.host_gone_since_ms = max(table.host_gone_since_ms, resumed_ms)
    for seat in table.seats:
        seat.deadline_ms = extended(seat, seat.deadline_ms, deadlines.time_to_decide_ms(table, seat))
        if seat.absent_since_ms is not None:
            seat.absent_since_ms = max(
                seat.absent_since_ms, resumed_ms + TIME_TO_RECONNECT_MS - deadlines.ABSENCE_MS
            )
