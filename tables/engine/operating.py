"""What only the operator, or the server itself, does to a table."""

from msgspec import structs

from tables.engine import commands, events, hosting, legality, ownership, seating, settlement
from tables.engine.change import Change
from tables.engine.money import tenths
from tables.engine.refusal import Refusal, gettext_noop
from tables.engine.rules import MAX_STARTING_STACK
from tables.engine.state import Table

MAX_REASON_CODE_POINTS = 200


def schedule_rules(change: Change, command: commands.ScheduleRules) -> None:
    legality.require_open(change.table)
    hosting.change_rules(change, command.rules)


def void_round(change: Change, command: commands.VoidRound) -> None:
    if command.round != change.table.round:
        raise Refusal("stale", gettext_noop("That round is already over."))
    if not change.table.seats_in_round():
        raise Refusal("not_allowed", gettext_noop("Nobody has bet yet."))
    settlement.call_off(change, "operator")


def adjust_stack(change: Change, command: commands.AdjustStack) -> None:
    seat = next((seat for seat in change.table.seats if seat.sitting == command.sitting), None)
    if seat is None:
        raise Refusal("stale", gettext_noop("That player is not at this table."))
    reason = command.reason.strip()
    if not 0 < len(reason) <= MAX_REASON_CODE_POINTS:
        template = gettext_noop("An adjustment needs a reason of at most %(limit)s characters.")
        raise Refusal("not_allowed", template, limit=MAX_REASON_CODE_POINTS)
    if not 0 < abs(command.amount_tenths) <= tenths(MAX_STARTING_STACK):
        template = gettext_noop("An adjustment adds or takes at most %(limit)s chips, and is not zero.")
        raise Refusal("bad_amount", template, limit=f"{MAX_STARTING_STACK:,}")
    if seat.stack_tenths + command.amount_tenths < 0:
        raise Refusal("not_enough_chips", gettext_noop("That would leave the stack below zero."))
    change.move_chips(seat, "adjustment", command.amount_tenths, reason)
    change.emit(events.StackAdjusted(seat.number, seat.name, command.amount_tenths))


def forget_player(change: Change, command: commands.ForgetPlayer) -> None:
    hosting.send_away(change, command.player)
    setup = change.table.setup
    setup.final_seats = tuple(seat for seat in setup.final_seats if seat.player != command.player)
    if setup.contest:
        lineup = tuple(
            structs.replace(each, player="") if each.player == command.player else each
            for each in setup.contest.lineup
        )
        setup.contest = structs.replace(setup.contest, lineup=lineup)
    for standing in change.table.standings:
        if standing.player == command.player:
            standing.player = ""
        if standing.first_player == command.player:
            standing.first_player = None


def set_sockets(change: Change, command: commands.SetSockets) -> None:
    for by_worker, counts in (
        (change.table.sockets, command.players),
        (change.table.screens, command.screens),
    ):
        if counts:
            by_worker[command.worker] = dict(counts)
        else:
            by_worker.pop(command.worker, None)


def move_seats(change: Change, command: commands.MoveSeats) -> None:
    """Hand all that one browser has at this table to another, in the middle of a hand if need be."""
    table, setup, old, new = change.table, change.table.setup, command.player, command.to
    moving = seating.seats_claimed_by(table, old)
    if not moving and setup.owner != old:
        raise Refusal("not_your_seat", gettext_noop("There is no seat to move."))
    if old == new:
        return
    if legality.is_barred(table, new) or legality.is_barred(table, old):
        raise Refusal("not_allowed", gettext_noop("You are barred from this table."))
    if moving + seating.seats_claimed_by(table, new) > max(moving, table.rules.seats_per_player):
        raise Refusal("not_allowed", gettext_noop("You already have as many seats as this table allows."))

    note_first_player(table, old)
    reassign(table, old, new)
    # The old browser stays muted too, or its player could go on writing from there as a watcher.
    if old in setup.muted and new not in setup.muted:
        setup.muted = [*setup.muted, new][-hosting.MAX_MUTED :]
    change.emit(events.SeatsMoved(player=old, to=new))
    if setup.owner == old:
        ownership.give_table(change, new)
    elif setup.host == old:
        ownership.stand_in(change, new)


def merge_players(change: Change, command: commands.MergePlayers) -> None:
    """Unlike a move, this is never refused. A bar or a mute on either applies to the person."""
    table, setup, old, new = change.table, change.table.setup, command.player, command.to

    def renamed(player: str) -> str:
        return new if player == old else player

    guests = [structs.replace(guest, player=renamed(guest.player)) for guest in table.guests]
    reassign(table, old, new)
    first = next((guest for guest in guests if guest.player == new and not table.seats_of(new)), None)
    table.guests = [guest for guest in guests if guest.player != new or guest is first]
    setup.muted = list(dict.fromkeys(map(renamed, setup.muted)))
    setup.barred = [structs.replace(person, player=renamed(person.player)) for person in setup.barred]
    setup.final_seats = tuple(
        structs.replace(seat, player=renamed(seat.player)) for seat in setup.final_seats
    )
    setup.host, owner = setup.host and renamed(setup.host), setup.owner and renamed(setup.owner)
    setup.standing_in_for = None if owner == setup.host else owner


def players_at(table: Table) -> set[str]:
    """Everyone who has anything here that `merge_players` would pass on."""
    setup = table.setup
    reserved = [seat.reserved_for for seat in table.seats if seat.reserved_for]
    people = {each.player for each in table.standings} | {
        each.player for each in (*table.guests, *setup.barred, *reserved)
    }
    return people | set(filter(None, [setup.host, setup.owner, *setup.muted]))


def note_first_player(table: Table, player: str) -> None:
    for standing in table.standings:
        if standing.player == player:
            standing.first_player = standing.first_player or player


def reassign(table: Table, old: str, new: str) -> None:
    table.guests = [guest for guest in table.guests if guest.player != new]
    for seat in table.seats:
        if seat.player == old:
            seat.player = new
        if seat.reserved_for and seat.reserved_for.player == old:
            seat.reserved_for = structs.replace(seat.reserved_for, player=new)
    for standing in table.standings:
        if standing.player == old:
            standing.player = new
