"""The way into a tournament's rules: apply a command to a tournament, and get the next one."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from tables.engine import commands as table_commands
from tables.engine.commands import OPERATOR, Command
from tables.engine.refusal import Refusal, gettext_noop
from tables.tournaments import commands, entering, hosting, stages
from tables.tournaments.change import Change, CodeSource
from tables.tournaments.state import Tournament

HANDLERS: dict[type[Command], Callable[[Change, Any], None]] = {
    commands.Enter: entering.enter,
    commands.Withdraw: entering.withdraw,
    table_commands.Watch: entering.watch,
    table_commands.AddBot: entering.add_bot,
    table_commands.ReturnBot: entering.add_bot,
    table_commands.ForgetPlayer: entering.forget_player,
    table_commands.MoveSeats: entering.move_player,
    commands.SetUp: hosting.set_up,
    table_commands.Pause: hosting.pause,
    table_commands.Resume: hosting.resume,
    commands.CallClock: hosting.call_clock,
    table_commands.Remove: hosting.remove,
    table_commands.Unbar: hosting.unbar,
    table_commands.Mute: hosting.mute,
    table_commands.PassHost: hosting.pass_host,
    commands.StandIn: hosting.stand_in,
    table_commands.PlayAgain: hosting.play_again,
    table_commands.Start: stages.start,
    commands.Advance: stages.advance,
    commands.Cancel: stages.cancel,
}


def apply(
    tournament: Tournament, command: Command, player: str, now_ms: int, new_code: CodeSource
) -> Tournament:
    """Raises `Refusal`, and never alters `tournament`. If nothing changes, that same one is returned."""
    _require_authority(tournament, command, player)
    changed = deepcopy(tournament)
    HANDLERS[type(command)](Change(changed, player, now_ms, new_code), command)
    hosting.lift_owners_restrictions(changed)
    if changed == tournament:
        return tournament
    changed.version += 1
    changed.changed_ms = now_ms
    return changed


def _require_authority(tournament: Tournament, command: Command, player: str) -> None:
    if isinstance(command, commands.ServerCommand) and player != OPERATOR:
        raise Refusal("not_allowed", gettext_noop("Only the site's operator can do that."))
    if not isinstance(command, commands.HostCommand):
        return
    # The owner may be back a moment before their socket shows it, or be a program that has none.
    if player not in (tournament.host, tournament.owner, OPERATOR):
        raise Refusal("not_allowed", gettext_noop("Only the host can do that."))
    is_repeated_start = isinstance(command, table_commands.Start) and bool(tournament.tables)
    # Chat goes on after the end, so the host can still keep order in it.
    if not (is_repeated_start or isinstance(command, table_commands.Mute | table_commands.Unbar)):
        entering.require_not_over(tournament)
