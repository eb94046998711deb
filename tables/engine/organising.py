"""A contest's table and its organiser: seating the line-up, and following the organiser's decisions."""

from msgspec.structs import replace

from tables.engine import commands, evening, events, legality, operating, seating
from tables.engine.change import Change
from tables.engine.commands import Command
from tables.engine.refusal import Refusal, gettext_noop
from tables.engine.state import Person, Table

# Added to the first betting timer, for browsers to get to the table.
ARRIVAL_MS = 3000
_ALLOWED = (
    commands.Bet,
    commands.ClearBet,
    commands.Act,
    commands.SitIn,
    commands.VoidRound,
    commands.ForgetPlayer,
    commands.SetSockets,
    commands.SyncContest,
    commands.Tick,
)
_ABOUT_OWN_SEAT = (commands.SetProfile, commands.TopUp, commands.SitOut, commands.SetAutoplay, commands.Leave)


def require_allowed(table: Table, command: Command, player: str) -> None:
    if table.setup.contest and not isinstance(command, _ALLOWED):
        if isinstance(command, _ABOUT_OWN_SEAT):
            legality.own_seat(table, player, command.seat)
        raise Refusal("not_allowed", gettext_noop("That is not possible at a tournament's table."))


def seat_the_lineup(change: Change) -> None:
    """When the table is first loaded. The buy-ins are recorded with the seats, so this happens only once."""
    table = change.table
    if table.setup.contest and not table.standings:
        for number, contestant in enumerate(table.setup.contest.lineup):
            seating.buy_in(change, number, contestant, bot=contestant.bot)
        table.shown_ms = change.now_ms + ARRIVAL_MS


def sync(change: Change, command: commands.SyncContest) -> None:
    """The command holds all that the organiser has decided, so repeating or missing one does no harm."""
    table, setup, contest = change.table, change.table.setup, change.table.setup.contest
    if contest is None or command.version <= contest.synced_version or setup.closed:
        return
    lineup = list(contest.lineup)
    for seat in list(table.seats):
        player = command.players.get(lineup[seat.number].entry)
        if player is None:
            seating.depart(change, seat, "removed")
        elif player != seat.player:
            change.emit(events.SeatsMoved(player=seat.player, to=player))
            operating.note_first_player(table, seat.player)
            operating.reassign(table, seat.player, player)
            lineup[seat.number] = replace(lineup[seat.number], player=player)
    setup.contest = replace(contest, lineup=tuple(lineup), synced_version=command.version)
    setup.muted = list(command.muted)
    setup.barred = [Person(player=player, name=name) for player, name in command.barred]
    if bool(command.paused_by) != bool(setup.paused_by):
        change.emit(events.Paused() if command.paused_by else events.Resumed())
    setup.paused_by = command.paused_by
    if command.cancelled:
        evening.close(change, commands.Close())
