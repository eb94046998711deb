"""Starts and stops a table's timers, which are stored as times in its state, and says which ends next."""

from tables.engine import autoplay, commands, contest, events, legality, ownership, pacing
from tables.engine.change import Change
from tables.engine.refusal import Refusal, gettext_noop
from tables.engine.state import Seat, Table

ABSENCE_MS = 30 * 60_000
HOST_ABSENCE_MS = 2 * 60_000
ABANDONED_MS = 7 * 24 * 3_600_000
# Machines' clocks may differ by this much. A larger step back means that the clock has been set.
CLOCK_TOLERANCE_MS = 5000


def update(change: Change) -> None:
    """Start every timer that should be running and stop the rest.

    A timer that was stopped starts again from its full length.
    """
    table, now_ms = change.table, change.now_ms
    if animation_ms := pacing.animation_ms(change.events, table.turns):
        table.shown_ms = max(table.shown_ms, now_ms + animation_ms)
    start_ms = max(now_ms, table.shown_ms)
    running, connected = not table.setup.paused_by, table.connected()

    if running:
        table.resume_ms = None
    if table.deadline_ms is None and table.resume_ms is None:
        table.extensions = 0
    awaits_bets = _awaits_bets(table)
    table.clock_called &= awaits_bets
    bet_ms = time_to_bet_ms(table)
    table.deadline_ms = _keep_or_start(
        running and awaits_bets and bet_ms > 0, table.deadline_ms, start_ms + bet_ms
    )
    for seat in table.seats:
        if running and seat.prompt is not None:
            turn_ms = time_to_decide_ms(table, seat)
            seat.asked_ms = _keep_or_start(True, seat.asked_ms, start_ms)
            seat.deadline_ms = _keep_or_start(turn_ms > 0, seat.deadline_ms, start_ms + turn_ms)
        else:
            seat.asked_ms = seat.deadline_ms = None
        can_lose_seat = running and not (seat.bot or seat.leaving or table.setup.contest)
        absent = can_lose_seat and (seat.away or seat.player not in connected)
        seat.absent_since_ms = _keep_or_start(absent, seat.absent_since_ms, now_ms)
    # This one runs in a pause too, or a host who paused and vanished would freeze the table for good.
    host_is_gone = table.setup.host not in connected
    table.host_gone_since_ms = _keep_or_start(host_is_gone, table.host_gone_since_ms, now_ms)
    table.empty_since_ms = _keep_or_start(not table.has_viewers, table.empty_since_ms, now_ms)


def follow_clock(table: Table, now_ms: int) -> None:
    """If the clock has been set back, every timer keeps the time that it had left at the last change."""
    step_ms = now_ms - table.changed_ms
    if step_ms >= -CLOCK_TOLERANCE_MS:
        return

    def moved(time_ms: int | None) -> int | None:
        return None if time_ms is None else time_ms + step_ms

    table.shown_ms += step_ms
    table.changed_ms = now_ms
    table.deadline_ms, table.resume_ms = moved(table.deadline_ms), moved(table.resume_ms)
    table.host_gone_since_ms = moved(table.host_gone_since_ms)
    table.empty_since_ms = moved(table.empty_since_ms)
    for seat in table.seats:
        seat.deadline_ms, seat.asked_ms = moved(seat.deadline_ms), moved(seat.asked_ms)
        seat.absent_since_ms = moved(seat.absent_since_ms)


def time_to_bet_ms(table: Table) -> int:
    """0 if there is no limit."""
    seconds = 0 if table.setup.opening else table.rules.bet_seconds
    return seconds * 1000 or (pacing.PACE.called_clock_ms if table.clock_called else 0)


def time_to_decide_ms(table: Table, seat: Seat) -> int:
    """0 if there is no limit."""
    each_ms = table.rules.turn_seconds * 1000 or (pacing.PACE.called_clock_ms if seat.clock_called else 0)
    # Friends who share a screen take turns at it even when asked at once, so each also gets the time of
    # those before them.
    before = sum(
        other.prompt is not None for other in table.seats_of(seat.player) if other.number < seat.number
    )
    return each_ms * (1 + before)


def call_clock(change: Change, command: commands.CallClock) -> None:
    """Whoever already has a timer keeps it, so calling twice changes nothing."""
    table = change.table
    own = table.seats_of(change.player)
    if not own:
        raise Refusal("not_your_seat", gettext_noop("Only a seated player can call the clock."))
    if command.round != table.round:
        raise Refusal("stale", gettext_noop("That round is already over."))
    if table.setup.paused_by == "host":
        if table.resume_ms is None:
            table.resume_ms = change.now_ms + pacing.PACE.called_clock_ms
            change.emit(events.CalledClock(own[0].number, own[0].name))
        return
    legality.require_running(table)
    if not table.seats_in_round():
        raise Refusal("not_allowed", gettext_noop("Nobody has bet yet."))
    untimed: list[Table | Seat] = [
        seat
        for seat in table.seats
        if seat.prompt is not None and seat.deadline_ms is None and seat not in own
    ]
    if table.phase == "betting" and table.deadline_ms is None:
        untimed.append(table)
    for each in untimed:
        each.clock_called = True
    if untimed:
        change.emit(events.CalledClock(own[0].number, own[0].name))


def next_deadline_ms(table: Table, idle_ms: int) -> int | None:
    due_times_ms = [
        table.deadline_ms,
        table.resume_ms,
        handover_ms(table),
        closing_ms(table),
        contest.unattended_deal_ms(table),
        rest_ms(table, idle_ms),
    ]
    for seat in table.seats:
        due_times_ms += (seat.deadline_ms, autoplay.due_ms(table, seat))
        if seat.absent_since_ms is not None:
            due_times_ms.append(seat.absent_since_ms + ABSENCE_MS)
    return min([due_ms for due_ms in due_times_ms if due_ms is not None], default=None)


def handover_ms(table: Table) -> int | None:
    if table.host_gone_since_ms is None or ownership.next_stand_in(table) is None:
        return None
    return table.host_gone_since_ms + HOST_ABSENCE_MS


def closing_ms(table: Table) -> int | None:
    """After the last round, the table stays open long enough for everyone to read its result."""
    return table.shown_ms + pacing.PACE.finale_ms if table.setup.rounds_left == 0 else None


def rest_ms(table: Table, idle_ms: int) -> int | None:
    """When a table that nobody is connected to may leave Redis.

    Absent players lose their seats first, except during a pause, so a paused table waits much longer.
    """
    if table.empty_since_ms is None or (table.setup.contest and not table.setup.closed):
        return None
    if all(seat.bot for seat in table.seats):
        return table.empty_since_ms + idle_ms
    return table.empty_since_ms + ABANDONED_MS if table.setup.paused_by else None


def _awaits_bets(table: Table) -> bool:
    """A free table's betting timer starts with the first bet, and a contest's when the round opens."""
    if table.setup.contest:
        return table.phase == "betting" and bool(table.setup.rounds_left)
    return table.phase == "betting" and bool(table.seats_in_round())


def _keep_or_start(should_run: bool, current_ms: int | None, fresh_ms: int) -> int | None:
    if not should_run:
        return None
    return fresh_ms if current_ms is None else current_ms
