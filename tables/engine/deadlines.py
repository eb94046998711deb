"""Starts and stops a table's timers, which are stored as times in its state, and says which ends next."""

from tables.engine import autoplay, legality, pacing
from tables.engine.change import Change
from tables.engine.state import Table

ABSENCE_MS = 30 * 60_000
HOST_ABSENCE_MS = 2 * 60_000
ABANDONED_MS = 7 * 24 * 3_600_000


def update(change: Change) -> None:
    """Start every timer that should be running and stop the rest.

    A timer that was stopped starts again from its full length.
    """
    table, now_ms, rules = change.table, change.now_ms, change.table.rules
    if animation_ms := pacing.animation_ms(change.events):
        table.shown_ms = max(table.shown_ms, now_ms + animation_ms)
    start_ms = max(now_ms, table.shown_ms)
    running, connected = not table.setup.paused_by, table.connected()

    betting = running and rules.bet_seconds > 0 and table.phase == "betting" and bool(table.seats_in_round())
    table.deadline_ms = _keep_or_start(betting, table.deadline_ms, start_ms + rules.bet_seconds * 1000)
    for seat in table.seats:
        asked = running and rules.turn_seconds > 0 and seat.prompt is not None
        seat.deadline_ms = _keep_or_start(asked, seat.deadline_ms, start_ms + rules.turn_seconds * 1000)
        absent = running and not seat.bot and not seat.leaving and (seat.away or seat.player not in connected)
        seat.absent_since_ms = _keep_or_start(absent, seat.absent_since_ms, now_ms)
    # This one runs in a pause too, or a host who paused and vanished would freeze the table for good.
    table.host_gone_since_ms = _keep_or_start(
        table.setup.host not in connected, table.host_gone_since_ms, now_ms
    )
    table.empty_since_ms = _keep_or_start(not connected, table.empty_since_ms, now_ms)


def next_deadline_ms(table: Table, idle_ms: int) -> int | None:
    due_times_ms = [table.deadline_ms, handover_ms(table), rest_ms(table, idle_ms)]
    for seat in table.seats:
        due_times_ms += (seat.deadline_ms, autoplay.due_ms(table, seat))
        if seat.absent_since_ms is not None:
            due_times_ms.append(seat.absent_since_ms + ABSENCE_MS)
    return min((due_ms for due_ms in due_times_ms if due_ms is not None), default=None)


def handover_ms(table: Table) -> int | None:
    if table.host_gone_since_ms is None or next_host(table) is None:
        return None
    return table.host_gone_since_ms + HOST_ABSENCE_MS


def rest_ms(table: Table, idle_ms: int) -> int | None:
    """When a table that nobody is connected to may leave Redis.

    Absent players lose their seats first, except during a pause, so a paused table waits much longer.
    """
    if table.empty_since_ms is None:
        return None
    if all(seat.bot for seat in table.seats):
        return table.empty_since_ms + idle_ms
    return table.empty_since_ms + ABANDONED_MS if table.setup.paused_by else None


def next_host(table: Table) -> str | None:
    """Whoever is connected and has sat longest; a watcher, if a lock keeps everyone from sitting."""
    connected = table.connected()
    people = sorted((seat for seat in table.seats if not seat.bot), key=lambda seat: seat.sitting)
    candidates = [seat.player for seat in people if not seat.leaving and seat.player in connected]
    if not people and table.setup.locked and not table.setup.closed:
        candidates = sorted(player for player in connected if not legality.is_barred(table, player))
    return candidates[0] if candidates else None


def _keep_or_start(should_run: bool, current_ms: int | None, fresh_ms: int) -> int | None:
    if not should_run:
        return None
    return fresh_ms if current_ms is None else current_ms
