"""The way into the engine: apply a command to a table, and get the next table."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tables.engine import (
    autoplay,
    betting,
    checkpoints,
    commands,
    contest,
    deadlines,
    decisions,
    evening,
    expired_deadlines,
    flow,
    guests,
    hosting,
    legality,
    operating,
    organising,
    ownership,
    seating,
)
from tables.engine.change import Change, Json, SeedSource
from tables.engine.commands import OPERATOR, Command, HostCommand, ServerCommand
from tables.engine.events import Event
from tables.engine.records import Checkpoint, Record
from tables.engine.refusal import Refusal, gettext_noop
from tables.engine.state import Table

HANDLERS: dict[type[Command], Callable[[Change, Any], None]] = {
    commands.Sit: seating.sit,
    commands.Watch: guests.watch,
    commands.SetProfile: seating.set_profile,
    commands.Leave: seating.leave,
    commands.AddBot: seating.add_bot,
    commands.ReturnBot: seating.add_bot,
    commands.Bet: betting.bet,
    commands.ClearBet: betting.clear_bet,
    commands.TopUp: betting.top_up,
    commands.SitOut: betting.sit_out,
    commands.SitIn: betting.sit_in,
    commands.Act: decisions.act,
    commands.CallClock: deadlines.call_clock,
    commands.SetAutoplay: autoplay.set_autoplay,
    commands.AutoAct: autoplay.auto_act,
    commands.SetRules: hosting.set_rules,
    commands.SetTable: hosting.set_table,
    commands.Pause: hosting.pause,
    commands.Resume: hosting.resume,
    commands.DealNow: hosting.deal_now,
    commands.ForceStand: hosting.force_stand,
    commands.Remove: hosting.remove,
    commands.Unbar: hosting.unbar,
    commands.Mute: hosting.mute,
    commands.PassHost: hosting.pass_host,
    commands.Start: evening.start,
    commands.LastRounds: evening.last_rounds,
    commands.Close: evening.close,
    commands.PlayAgain: evening.play_again,
    commands.Adjourn: evening.adjourn,
    commands.SyncContest: organising.sync,
    commands.ScheduleRules: operating.schedule_rules,
    commands.VoidRound: operating.void_round,
    commands.AdjustStack: operating.adjust_stack,
    commands.MoveSeats: operating.move_seats,
    commands.MergePlayers: operating.merge_players,
    commands.ForgetPlayer: operating.forget_player,
    commands.SetSockets: operating.set_sockets,
    commands.Tick: expired_deadlines.tick,
}


class Transition(NamedTuple):
    table: Table
    events: list[Event]
    reply: Json
    record: Record | None  # set when something must be written to the database


def apply(table: Table, command: Command, player: str, now_ms: int, new_seed: SeedSource) -> Transition:
    """Raises `Refusal`, and never alters `table`. A tick with nothing to do returns that same table."""
    organising.require_allowed(table, command, player)
    _require_authority(table, command, player)
    change = Change(table.copy(), player, now_ms, new_seed)
    change.table.resting = False
    deadlines.follow_clock(change.table, now_ms)
    HANDLERS[type(command)](change, command)
    flow.advance(change)
    guests.seat_the_queue(change)
    ownership.update(change)
    ownership.lift_owners_restrictions(change.table.setup)
    deadlines.update(change)
    if isinstance(command, commands.Tick) and change.table == table:
        return Transition(table, [], {}, None)
    worth_recording = (
        bool(change.movements or change.retired_shoes)
        or change.table.setup != table.setup
        or change.table.resting != table.resting
        or isinstance(
            command, commands.MoveSeats | commands.MergePlayers | commands.ForgetPlayer | commands.SetProfile
        )
    )
    return _next_version(change, worth_recording)


def wake(
    code: str, checkpoint: Checkpoint, seen_version: int, now_ms: int, new_seed: SeedSource
) -> Transition:
    """Make the live state of a new table, a resting one, or one whose state was lost from Redis."""
    change = checkpoints.restore(code, checkpoint, seen_version, now_ms, new_seed)
    organising.seat_the_lineup(change)
    contest.finish_if_decided(change)
    deadlines.update(change)
    return _next_version(change, worth_recording=True)


def _require_authority(table: Table, command: Command, player: str) -> None:
    if isinstance(command, ServerCommand) and player != OPERATOR:
        raise Refusal("not_allowed", gettext_noop("Only the site's operator can do that."))
    if isinstance(command, HostCommand):
        if player not in (table.setup.host, OPERATOR):
            raise Refusal("not_allowed", gettext_noop("Only the host can do that."))
        legality.require_open(table)


def _next_version(change: Change, worth_recording: bool) -> Transition:
    table, record = change.table, None
    table.version += 1
    table.changed_ms = change.now_ms
    if worth_recording:
        record = Record(
            code=table.code,
            at_ms=change.now_ms,
            checkpoint=checkpoints.checkpoint_of(table),
            movements=change.movements,
            round=change.settled,
            shoes=change.retired_shoes,
        )
    return Transition(table, change.events, change.reply, record)
